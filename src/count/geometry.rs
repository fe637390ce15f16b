//! Where the quadrants lie, and which bit of a mask stands for which diagonal.
//!
//! Within a quadrant, *lines* (rows and columns) are numbered outwards from the centre. An odd
//! board's middle line comes after them, and belongs to the north or the west. For size 5:
//!
//! ```text
//! board row   0 1 2 3 4
//! line        1 0 2 0 1
//!             north south
//! ```

use crate::bits::{first, ones};
use crate::simd::packing::INDEX_BITS;

/// The largest board that the plan covers. Its 58 shared diagonals fit in one mask.
pub const MAX_SIZE: usize = 30;
pub const MAX_LINES: usize = MAX_SIZE / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Corner {
    pub south: bool,
    pub east: bool,
}

/// A diagonal, by its direction and its offset from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    /// The squares with this `row - column`.
    Down(i32),
    /// The squares with this `row + column - (size - 1)`.
    Up(i32),
}

impl Diagonal {
    pub fn through(size: usize, row: usize, column: usize) -> [Self; 2] {
        let (size, row, column) = (size as i32, row as i32, column as i32);
        [Self::Down(row - column), Self::Up(row + column - (size - 1))]
    }

    pub fn offset(self) -> i32 {
        let (Self::Down(offset) | Self::Up(offset)) = self;
        offset
    }

    /// This diagonal's bit, if it passes through more than one quadrant.
    ///
    /// The shortest diagonals come first. The sieve settles the long ones, which empties the top
    /// bytes and so saves their look-ups.
    pub fn bit(self, size: usize) -> Option<u64> {
        let from_edge = ((size - 1) / 2).checked_sub(self.offset().unsigned_abs() as usize)?;
        let place = 4 * from_edge
            + 2 * usize::from(self.offset() > 0)
            + usize::from(matches!(self, Self::Up(_)));
        let position = ones(INDEX_BITS).chain(ones(!INDEX_BITS)).nth(place);
        Some(1 << position.expect("size is at most MAX_SIZE"))
    }
}

/// The squares where a queen may stand: for each row, a bit for each column.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    pub size: usize,
    rows: [u32; MAX_SIZE],
}

impl Allowed {
    pub fn all(size: usize) -> Self {
        Self { size, rows: [first(size); MAX_SIZE] }
    }

    /// Keeps the squares whose row and column pass `test`.
    pub fn filter(mut self, test: impl Fn(usize, usize) -> bool) -> Self {
        for (row, columns) in self.rows[..self.size].iter_mut().enumerate() {
            *columns =
                ones(*columns).filter(|&column| test(row, column)).map(|column| 1 << column).sum();
        }
        self
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }
}

/// The number of lines in the north or west, or if `far`, in the south or east.
pub fn lines(size: usize, far: bool) -> usize {
    if far { size / 2 } else { size.div_ceil(2) }
}

/// The board's row or column for a line of the north or west, or if `far`, of the south or east.
pub fn coordinate(size: usize, far: bool, line: usize) -> usize {
    let half = size / 2;
    match far {
        true => size - half + line,
        false if line == half => half,
        false => half - 1 - line,
    }
}

/// The masks of one quadrant's squares.
pub struct Squares {
    pub columns: usize,
    /// By row line: the column lines where a queen may stand.
    pub allowed: [u32; MAX_LINES],
    /// By row line and column line: the bits of the square's two diagonals.
    pub masks: [[u64; MAX_LINES]; MAX_LINES],
    /// The bits that other quadrants understand. A diagonal that stays in this quadrant borrows
    /// one of the others until the quadrant is built.
    pub shared: u64,
}

impl Squares {
    /// `identify` maps the diagonals that are to count as one to the same diagonal.
    pub fn new(allowed: &Allowed, corner: Corner, identify: impl Fn(Diagonal) -> Diagonal) -> Self {
        let size = allowed.size;
        let (rows, columns) = (lines(size, corner.south), lines(size, corner.east));
        let mut squares = Self {
            columns,
            allowed: [0; MAX_LINES],
            masks: [[0; MAX_LINES]; MAX_LINES],
            shared: 0,
        };
        let mut private = Vec::new();
        for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
            let (row, column) =
                (coordinate(size, corner.south, i), coordinate(size, corner.east, j));
            squares.allowed[i] |= u32::from(allowed.contains(row, column)) << j;
            for diagonal in Diagonal::through(size, row, column).map(&identify) {
                match diagonal.bit(size) {
                    Some(bit) => squares.masks[i][j] |= bit,
                    None => private.push((i, j, diagonal.offset().unsigned_abs() as usize)),
                }
            }
            squares.shared |= squares.masks[i][j];
        }
        // A quadrant's private diagonals all cut the same corner, so their offsets tell them apart.
        let spare: Vec<usize> = ones(!squares.shared).collect();
        for (i, j, offset) in private {
            squares.masks[i][j] |= 1 << spare[size - 1 - offset];
        }
        squares
    }
}

/// Whether a square's row, column or one of its diagonals passes through the board's centre.
pub fn meets_centre(size: usize, row: usize, column: usize) -> bool {
    row == column || [row + column, 2 * row, 2 * column].contains(&(size - 1))
}
