//! A placement's *code* has a nibble for each of its rows: the line of that row's queen.
//!
//! That is half the size of a mask of its diagonals, and the sieves' time goes on moving placements.
//! A diagonal has one square in a row at most, so it is a code too, and a placement takes it if
//! they agree in some nibble:
//!
//! ```text
//! placement   7 2 b 0 5
//! diagonal    - 6 3 0 -      it misses the first and the last row
//! differences 1 4 8 0 1      a zero: the placement takes it
//! ```

use crate::simd::Vector;

pub const LINES: usize = 16;
pub const ROWS_PER_WORD: usize = 8;
/// A board of size 30 has no room for more than 22 queens of one parity, or 11 a side.
pub const MAX_ROWS: usize = 12;
pub const CODE_WORDS: usize = MAX_ROWS.div_ceil(ROWS_PER_WORD);

const LOW_BITS: u32 = 0x1111_1111;

pub fn words_for(rows: usize) -> usize {
    rows.div_ceil(ROWS_PER_WORD).max(1)
}

/// The word that has a row's nibble, and how far up it is.
#[inline(always)]
pub fn nibble_of(row: usize) -> (usize, u32) {
    (row / ROWS_PER_WORD, (4 * (row % ROWS_PER_WORD)) as u32)
}

/// A one in the nibble of each of the first rows. Adding it slides a placement right by a line.
pub fn ones_in(rows: usize) -> [u32; CODE_WORDS] {
    let ones = 0x1111_1111_1111_1111 & ((1u64 << (4 * rows)) - 1);
    [ones as u32, (ones >> 32) as u32]
}

#[derive(Clone, Copy)]
pub struct Diagonal {
    lines: [u32; CODE_WORDS],
    /// A one in each other nibble, so that whatever a placement has there, it differs.
    missed: [u32; CODE_WORDS],
}

impl Diagonal {
    pub const NOWHERE: Self = Self { lines: [0; _], missed: [LOW_BITS; _] };

    pub fn add_square(&mut self, row: usize, line: usize) {
        let (word, shift) = nibble_of(row);
        self.lines[word] |= (line as u32) << shift;
        self.missed[word] &= !(1 << shift);
    }

    /// Zero in the lanes of the placements that lack it.
    #[inline(always)]
    pub fn clashes<V: Vector>(&self, codes: &[V]) -> V {
        let mut borrows = V::splat(0);
        for (word, &code) in codes.iter().enumerate() {
            let differences = code ^ V::splat(self.lines[word]) | V::splat(self.missed[word]);
            // Taking one from each nibble sets a top bit that was clear only if some nibble is zero.
            let lessened = differences.wrapping_add(V::splat(LOW_BITS.wrapping_neg()));
            borrows = borrows | lessened.and_not(differences);
        }
        borrows & V::splat(LOW_BITS << 3)
    }
}
