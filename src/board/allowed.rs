//! The squares of a small board where a queen may stand.

use super::sets::{first, ones};
use super::{Puzzle, Square};

/// A set of squares on a board of up to size 32. Each row is a bitset of its columns.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    size: usize,
    rows: [u32; Self::MAX_SIZE],
}

impl Allowed {
    pub const MAX_SIZE: usize = u32::BITS as usize;

    pub fn all(size: usize) -> Self {
        Self { size, rows: [first(size); Self::MAX_SIZE] }
    }

    /// The squares that a puzzle allows: those that are neither blocked nor attacked by a given
    /// queen.
    pub fn by(puzzle: &Puzzle) -> Self {
        Self::all(puzzle.size()).filter(|row, column| puzzle.allows(Square::new(row, column)))
    }

    /// Keeps the squares whose row and column pass `test`.
    pub fn filter(mut self, test: impl Fn(usize, usize) -> bool) -> Self {
        for (row, columns) in self.rows[..self.size].iter_mut().enumerate() {
            *columns =
                ones(*columns).filter(|&column| test(row, column)).map(|column| 1 << column).sum();
        }
        self
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.size]
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }
}
