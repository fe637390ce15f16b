//! Which bit stands for which diagonal.
//!
//! One parity has at most 31 diagonals of each direction on a board, so their numbers may wrap
//! modulo 32.

use super::code::{CODE_WORDS, Diagonal, LINES, MAX_ROWS, nibble_of};
use crate::board::sets::ones;
use crate::simd::Vector;

/// The numbers of a square's rising and falling diagonal.
pub fn through(row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2 % 32, (row + 64 - column) / 2 % 32]
}

/// Gives the sixteen most central diagonals of each direction the low 32 bits of a mask. They are
/// the busiest, and the only ones that the sieves use.
#[derive(Clone, Copy)]
pub struct Centre {
    /// The first of each sixteen.
    first: [usize; 2],
}

impl Centre {
    pub fn new(size: usize, rows: u64) -> Self {
        let row = ones(rows).sum::<usize>() / rows.count_ones().max(1) as usize;
        Self { first: through(row + 1, size / 2).map(|number| (number + 24) % 32) }
    }
}

/// By direction, and by number from the first central one: a diagonal's bit.
const BITS: [[u8; 32]; 2] = {
    let (mut bits, mut place) = ([[0; 32]; 2], 0);
    while place < 64 {
        let (direction, number) = (place / 32, place % 32);
        bits[direction][number] = (number / 16 * 32 + 16 * direction + number % 16) as u8;
        place += 1;
    }
    bits
};

/// The diagonals of one side's squares. Its rows are numbered as in a code.
pub struct Squares {
    pub rows: usize,
    lines: usize,
    /// By row and line.
    pub bits: [[[u8; 2]; LINES]; MAX_ROWS],
    /// The same as masks, of the central ones only.
    central: [[u32; LINES]; MAX_ROWS],
}

impl Squares {
    pub fn new(centre: Centre, rows: u64, side: usize, lines: usize) -> Self {
        let mut squares = Self {
            rows: rows.count_ones() as usize,
            lines,
            bits: Default::default(),
            central: Default::default(),
        };
        for (row, on_board) in ones(rows).enumerate() {
            let [rising, falling] = through(on_board, side);
            let [rising, falling] = [rising + 32 - centre.first[0], falling + 64 - centre.first[1]];
            for line in 0..lines.min(LINES) {
                let bits = [BITS[0][(rising + line) % 32], BITS[1][(falling - line) % 32]];
                squares.bits[row][line] = bits;
                squares.central[row][line] = (1u64 << bits[0] | 1 << bits[1]) as u32;
            }
        }
        squares
    }

    /// The lines where a row's square is on none of some central diagonals.
    #[inline(always)]
    pub fn lines_without<V: Vector>(&self, row: usize, diagonals: u32) -> u32 {
        let mut lines = 0;
        for first in (0..LINES).step_by(V::LANES) {
            lines |= (V::read(&self.central[row][first..]) & V::splat(diagonals)).zeros() << first;
        }
        lines & ((1 << self.lines) - 1)
    }

    /// One of the central ones.
    pub fn diagonal<V: Vector>(&self, bit: usize) -> Diagonal {
        V::enter(
            #[inline(always)]
            || {
                let mut diagonal = Diagonal::NOWHERE;
                for row in 0..self.rows {
                    let line = self.lines_without::<V>(row, 1 << bit).trailing_ones() as usize;
                    if line < self.lines {
                        diagonal.add_square(row, line);
                    }
                }
                diagonal
            },
        )
    }

    /// The central diagonals that some placements take.
    #[inline(always)]
    pub fn central_masks<V: Vector>(&self, codes: [V; CODE_WORDS]) -> V {
        let mut masks = V::splat(0);
        for row in 0..MAX_ROWS {
            if row < self.rows {
                let (word, shift) = nibble_of(row);
                masks = masks | codes[word].shift_right(shift).look_up(&self.central[row]);
            }
        }
        masks
    }

    /// All the diagonals that a placement takes.
    pub fn mask(&self, code: [u32; CODE_WORDS]) -> u64 {
        let bits = |row| {
            let (word, shift) = nibble_of(row);
            self.bits[row][(code[word] >> shift) as usize % LINES]
        };
        (0..self.rows).flat_map(bits).fold(0, |mask, bit| mask | 1 << bit)
    }
}

/// Some rows, moved up by as many pairs of rows as they can be, which changes no code.
pub fn raised(rows: u64) -> u64 {
    rows >> (rows.trailing_zeros() % 64 / 2 * 2)
}
