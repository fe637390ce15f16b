//! Rules out rows and columns that stand too close together.
//!
//! The k queens of one parity have distinct diagonals, two apart, in each direction. So the
//! variances of their rows and of their columns add up to (k² − 1) / 3 at least.

use crate::board::sets::{first, ones};

/// The sums from which the variance of some rows' or columns' numbers can be computed.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    pub lines: usize,
    sum: usize,
    squares: usize,
}

impl Moments {
    pub fn of(lines: impl Iterator<Item = usize>) -> Self {
        let of_one = |line| Self { lines: 1, sum: line, squares: line * line };
        lines.map(of_one).fold(Self::default(), Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            lines: self.lines + other.lines,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    /// The variance times k², where k is the number of lines. That is a whole number.
    pub fn scaled_variance(self) -> usize {
        self.lines * self.squares - self.sum.pow(2)
    }

    /// Whether these rows and these columns are spread widely enough to hold one parity's queens.
    /// There must be as many of each.
    pub fn may_cross(self, columns: Self) -> bool {
        3 * (self.scaled_variance() + columns.scaled_variance()) + self.lines.pow(2)
            >= self.lines.pow(4)
    }
}

/// Whether some rows can hold one parity's queens with any columns at all. It tests the outermost
/// columns, which are the most widely spread.
pub fn may_hold_queens(size: usize, rows: u64) -> bool {
    let queens = rows.count_ones() as usize;
    let outermost = first(size) ^ first(size - queens) << (queens / 2);
    Moments::of(ones(rows)).may_cross(Moments::of(ones(outermost)))
}
