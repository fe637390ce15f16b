//! How a placement is stored, and how to tell whether a queen attacks it.
//!
//! A placement has one queen in each of some rows of one side. Its *code* has a nibble for each of
//! those rows, which holds the queen's *line*: its column, divided by two. A diagonal has at most
//! one square in a row, so a diagonal is a code too. A placement has a queen on the diagonal if the
//! two codes agree in some nibble:
//!
//! ```text
//! placement   7 2 b 0 5
//! diagonal    - 6 3 0 -      it misses the first and the last row
//! difference  1 4 8 0 1      a zero: a queen stands on it
//! ```
//!
//! A code is a `u32`, so it holds eight rows at most. Where a side has more, the join fixes the
//! queens of the others.

use crate::board::sets::{first, ones};
use crate::simd::Vector;

/// The number of values that a nibble can hold, which is the most columns that a side can have.
pub const LINES: usize = 16;
pub const ROWS_IN_CODE: usize = 8;
/// The lowest bit of each nibble.
const LOW_BITS: u32 = 0x1111_1111;

/// A queen, identified by the numbers of its rising and its falling diagonal. One parity has at
/// most 31 diagonals in each direction, so the numbers are kept modulo 32. Both grow by one when
/// the queen moves to its side's next column.
#[derive(Clone, Copy, Default)]
pub struct Queen(pub [u8; 2]);

/// The rising and the falling diagonals that some queens stand on, as two bitsets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TakenDiagonals([u32; 2]);

impl TakenDiagonals {
    #[inline(always)]
    pub fn with(self, Queen([rising, falling]): Queen) -> Self {
        Self([self.0[0] | 1 << rising, self.0[1] | 1 << falling])
    }

    #[inline(always)]
    pub fn are_disjoint_from(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] == 0
    }
}

/// The rows that the nibbles of a code stand for, from the lowest nibble up.
#[derive(Clone, Copy, Default)]
pub struct CodeRows {
    /// For each row, the queen that would stand in the side's first column. The diagonals of the
    /// row's other squares are computed from that queen's.
    first_squares: [Queen; ROWS_IN_CODE],
    len: u8,
    /// The number of columns on this side.
    width: u8,
}

impl CodeRows {
    /// Describes a code whose nibbles stand for `rows`, on a side that has `width` columns. `side`
    /// is 0 for the even columns, and 1 for the odd ones. Every row's number must be below 64.
    pub fn new(side: usize, width: usize, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut all = Self { width: width as u8, ..Self::default() };
        for row in rows {
            let diagonals = [(row + side) / 2, (side + 64 - row) / 2];
            all.first_squares[all.len()] = Queen(diagonals.map(|number| number as u8 % 32));
            all.len += 1;
        }
        all
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The spacing of the rows, as a bitset: bit `i` is set if a row lies `2 * i` below the first.
    /// Rows with the same pattern have the same placements, on either side. The rows must be sorted
    /// from the top down.
    pub fn pattern(self) -> u32 {
        let rising = |row: usize| self.first_squares[row].0[0];
        (0..self.len()).map(|row| 1 << (rising(row).wrapping_sub(rising(0)) % 32)).sum()
    }

    /// The number to add to a code to move each of its queens to the side's next column.
    #[inline(always)]
    pub fn one_line_right(self) -> u32 {
        LOW_BITS & first(4 * self.len())
    }

    pub fn with_width(self, width: usize) -> Self {
        Self { width: width as u8, ..self }
    }

    #[inline(always)]
    pub fn queen(&self, row: usize, line: usize) -> Queen {
        let Queen([rising, falling]) = self.first_squares[row];
        Queen([(rising + line as u8) % 32, (falling + line as u8) % 32])
    }

    /// The bitset of a row's squares that are on none of the `taken` diagonals.
    #[inline(always)]
    pub fn open_lines(&self, row: usize, TakenDiagonals(taken): TakenDiagonals) -> u32 {
        let Queen([rising, falling]) = self.first_squares[row];
        first(self.width())
            & !(taken[0].rotate_right(rising.into()) | taken[1].rotate_right(falling.into()))
    }

    /// The diagonals that a placement's queens stand on.
    pub fn diagonals_of(&self, code: u32) -> TakenDiagonals {
        let queens =
            (0..self.len()).map(|row| self.queen(row, (code >> (4 * row)) as usize % LINES));
        queens.fold(TakenDiagonals::default(), TakenDiagonals::with)
    }

    /// The squares of these rows that lie on a queen's rising diagonal, and on its falling one.
    #[inline(always)]
    pub fn attacked_by(&self, queen: Queen) -> [Ray; 2] {
        let mut rays = [Ray::default(); 2];
        for (row, first_square) in self.first_squares[..self.len()].iter().enumerate() {
            for (direction, ray) in rays.iter_mut().enumerate() {
                let line = queen.0[direction].wrapping_sub(first_square.0[direction]) % 32;
                ray.lines |= u32::from(line % LINES as u8) << (4 * row);
                ray.rows |= u32::from(line < LINES as u8) << (4 * row);
            }
        }
        rays
    }

    /// The word of each code in a vector. A code's word is the set of its queens' columns.
    #[inline(always)]
    pub fn words_of<V: Vector>(&self, codes: V) -> V {
        let mut words = V::splat(0);
        // A loop of fixed length is unrolled. The nibbles past the last row add nothing.
        for row in 0..ROWS_IN_CODE {
            let lines = codes.shift_right(4 * row as u32) & V::splat(LINES as u32 - 1);
            words = words | V::splat((row < self.len()).into()).shift_each_left(lines);
        }
        words
    }
}

/// Iterates over the members of a bitset that has at most [`LINES`] bits.
#[inline(always)]
pub fn lines_of(bitset: u32) -> impl Iterator<Item = usize> {
    // The remainder changes nothing, but it lets the compiler drop its bounds checks.
    ones(bitset).map(|line| line % LINES)
}

/// The squares at which one diagonal crosses the rows of a code. It is laid out like a code, so a
/// placement can be compared with it in all its rows at once.
#[derive(Clone, Copy, Default)]
pub struct Ray {
    /// A nibble for each row, which holds the column where the diagonal crosses that row.
    lines: u32,
    /// A 1 in the nibble of each row that the diagonal crosses.
    rows: u32,
}

impl Ray {
    /// The same ray, cut down to the first `len` rows of the code.
    #[inline(always)]
    pub fn in_first_rows(self, len: usize) -> Self {
        Self { rows: self.rows & first(4 * len), ..self }
    }
}

/// Tests a vector of placements against the two diagonals of a queen. Returns the bitset of the
/// lanes whose placements have no queen on either diagonal.
#[inline(always)]
pub fn avoiding<V: Vector>(codes: V, rays: &[Ray; 2]) -> u32 {
    let mut carries = V::splat(0);
    for ray in rays {
        // A nibble of `agreement` is 15 where the queen is on the ray's line. Adding one to some
        // nibbles clears a top bit that was set only if one of those nibbles is 15.
        let agreement = codes ^ V::splat(!ray.lines);
        carries = carries | agreement.and_not(agreement.wrapping_add(V::splat(ray.rows)));
    }
    (carries & V::splat(LOW_BITS << 3)).zeros()
}

/// Whether one placement has no queen on either of two diagonals. It uses the same trick as
/// [`avoiding`].
#[inline(always)]
pub fn avoids(code: u32, rays: &[Ray; 2]) -> bool {
    let carries = |ray: &Ray| {
        let agreement = code ^ !ray.lines;
        agreement & !agreement.wrapping_add(ray.rows)
    };
    (carries(&rays[0]) | carries(&rays[1])) & LOW_BITS << 3 == 0
}
