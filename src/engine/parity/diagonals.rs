//! Which bit stands for which diagonal.
//!
//! One parity has at most 31 diagonals of each direction on a board, so their numbers may wrap
//! modulo 32. Sliding a placement by two rows or columns then rotates each direction's word.

use crate::board::sets::ones;
use crate::simd::Vector;

/// The numbers of a square's rising and falling diagonal.
pub fn through(row: usize, column: usize) -> [u32; 2] {
    [(row + column) / 2 % 32, (row + 64 - column) / 2 % 32].map(|number| number as u32)
}

/// Puts the sixteen most central diagonals of each direction in the low word of a mask. They are
/// the busiest, and the only ones that the sieve uses.
#[derive(Clone, Copy)]
pub struct Centre {
    /// The first of each sixteen.
    first: [u32; 2],
}

impl Centre {
    pub fn new(size: usize, rows: u64) -> Self {
        let row = ones(rows).sum::<usize>() / rows.count_ones().max(1) as usize;
        Self { first: through(row + 1, size / 2).map(|number| (number + 24) % 32) }
    }

    /// For a list that was built `lines` pairs of rows too high.
    pub fn raised(self, lines: u32) -> Self {
        Self { first: self.first.map(|first| (first + 32 - lines) % 32) }
    }

    /// How far to rotate each direction's word to the right, for a placement that slides right.
    pub fn rotations(self, lines: u32) -> [u32; 2] {
        [(self.first[0] + 32 - lines) % 32, (self.first[1] + lines) % 32]
    }

    /// The central and the outer word of a mask, from each direction's rotated word.
    #[inline(always)]
    pub fn mask<V: Vector>(rising: V, falling: V) -> [V; 2] {
        let low = V::splat(0xffff);
        [rising & low | falling.shift_left(16), rising.shift_right(16) | falling.and_not(low)]
    }

    /// The two bits of a mask that a queen takes.
    pub fn bits(self, row: usize, column: usize) -> [u8; 2] {
        let numbers = through(row, column);
        [0, 1].map(|direction| {
            let rotated = (numbers[direction] + 32 - self.first[direction]) % 32;
            (rotated / 16 * 32 + 16 * direction as u32 + rotated % 16) as u8
        })
    }
}

/// By how many pairs of rows some rows can move up, which changes no count.
pub fn headroom(rows: u64) -> u32 {
    rows.trailing_zeros() % 64 / 2
}

pub fn raised(rows: u64) -> u64 {
    rows >> (2 * headroom(rows))
}
