//! The heart of both joins: the *partners* of a streamed placement among a *block* of held ones.
//!
//! A block has a held placement for each bit of a vector. A table for each two of the stream's rows
//! gives, for any two lines, the held placements that leave both squares free:
//!
//! ```text
//! code    [ rows 5, 6 ][ rows 3, 4 ][ rows 1, 2 ]
//!               |            |            +--> table 0 --> 1101 0111 ...
//!               |            +---------------> table 1 --> 0101 1110 ...
//!               +----------------------------> table 2 --> 1111 0100 ...
//!                                                      AND 0101 0100 ...
//! ```

use super::code::{CODE_WORDS, LINES, MAX_ROWS, nibble_of};
use super::diagonals::Squares;
use crate::board::sets::ones;
use crate::simd::Vector;
use std::ops::Range;

pub const MAX_LOOKS: usize = MAX_ROWS / 2;
/// The entries of a table. A few more than it needs spread the tables over the cache's sets.
pub const FOR_TWO_ROWS: usize = LINES.pow(2) + 5;
pub const FOR_THREE_ROWS: usize = LINES.pow(3) + 5;

/// In placements.
pub const fn block_len<V: Vector>() -> usize {
    32 * V::LANES
}

/// What is known of all the placements on one side of a join.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub squares: &'a Squares,
    /// The central diagonals that the sieve has taken out. Their squares need no tables.
    pub lacked: u32,
}

impl<'a> Known<'a> {
    pub fn new(squares: &'a Squares) -> Self {
        Self { squares, lacked: 0 }
    }

    pub fn without(self, bit: usize) -> Self {
        Self { lacked: self.lacked | 1 << bit, ..self }
    }
}

/// A block's codes: for each of their bits, the placements that have it set.
pub type Planes<V> = [[V; 32]; CODE_WORDS];

/// How the stream's rows are shared out among the tables.
#[derive(Clone, Copy)]
pub struct Looks {
    /// So many tables are for two rows, and so many after them for three. The last may have fewer.
    pub pairs: usize,
    pub triples: usize,
}

impl Looks {
    pub fn in_pairs(rows: usize) -> Self {
        Self { pairs: rows.div_ceil(2), triples: 0 }
    }

    /// For codes of one word. The later rows get the larger tables, since they change less often
    /// along a run.
    pub fn fewest(rows: usize) -> Self {
        let len = rows.div_ceil(3);
        let pairs = (3 * len - rows).min(len);
        Self { pairs, triples: len - pairs }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.pairs + self.triples
    }

    /// Where a table has a placement whose code is one word.
    #[inline(always)]
    pub fn entry(self, look: usize, code: u32) -> usize {
        let rows = self.rows_of(look);
        (code >> nibble_of(rows.start).1) as usize % LINES.pow(rows.len() as u32)
    }

    #[inline(always)]
    fn rows_of(self, look: usize) -> Range<usize> {
        let first = |look: usize| 2 * look + look.saturating_sub(self.pairs);
        first(look)..first(look + 1)
    }
}

/// So many tables, of so many entries each.
pub struct Tables<V, const LEN: usize, const ENTRIES: usize> {
    entries: Box<[[V; ENTRIES]; LEN]>,
    pub planes: Planes<V>,
}

impl<V: Vector, const LEN: usize, const ENTRIES: usize> Tables<V, LEN, ENTRIES> {
    pub fn new() -> Self {
        let entries = vec![[V::splat(0); ENTRIES]; LEN].try_into().ok().expect("there are so many");
        Self { entries, planes: [[V::splat(0); _]; _] }
    }

    /// For the block in `planes`, where only the `real` bits stand for placements.
    pub fn fill(&mut self, real: V, held: Known, stream: Known, looks: Looks) {
        let Self { entries, planes } = self;
        V::enter(
            #[inline(always)]
            move || {
                let takers = takers(planes, held);
                let mut free = [[V::splat(!0); LINES]; 3];
                for (look, table) in entries.iter_mut().take(looks.len()).enumerate() {
                    // A row that the table lacks has one line, which is free.
                    let mut lines = [1; 3];
                    free.iter_mut().for_each(|free| free[0] = real);
                    let rows = looks.rows_of(look).take_while(|&row| row < stream.squares.rows);
                    for ((row, free), lines) in rows.zip(&mut free).zip(&mut lines) {
                        *lines = stream.squares.lines_without::<V>(row, stream.lacked);
                        for line in ones(*lines) {
                            let [rising, falling] =
                                stream.squares.bits[row][line % LINES].map(usize::from);
                            free[line % LINES] =
                                real.and_not(takers[rising % 64] | takers[falling % 64]);
                        }
                    }
                    for third in ones(lines[2]) {
                        for second in ones(lines[1]) {
                            let both = free[2][third % LINES] & free[1][second % LINES];
                            let out = &mut table[(third * LINES + second) * LINES..][..LINES];
                            for first in ones(lines[0]) {
                                out[first % LINES] = free[0][first % LINES] & both;
                            }
                        }
                    }
                }
            },
        );
    }

    /// `entry` gives a streamed placement's place in each table.
    #[inline(always)]
    pub fn partners(&self, looks: usize, entry: impl Fn(usize) -> usize) -> V {
        let mut partners = V::splat(!0);
        for look in 0..looks {
            partners = partners & self.entries[look][entry(look)];
        }
        partners
    }
}

/// For each diagonal: the placements of a block that take it.
#[inline(always)]
fn takers<V: Vector>(planes: &Planes<V>, held: Known) -> [V; 64] {
    let mut takers = [V::splat(0); 64];
    let nibbles = planes.as_flattened().as_chunks::<4>().0;
    for (row, &[a, b, c, d]) in nibbles[..held.squares.rows].iter().enumerate() {
        let [low, high] = [by_value(a, b), by_value(c, d)];
        for line in ones(held.squares.lines_without::<V>(row, held.lacked)) {
            let queens = low[line % 4] & high[line / 4 % 4];
            for bit in held.squares.bits[row][line % LINES] {
                takers[usize::from(bit) % 64] = takers[usize::from(bit) % 64] | queens;
            }
        }
    }
    takers
}

/// The placements where two bits make 0, 1, 2 and 3.
#[inline(always)]
fn by_value<V: Vector>(ones: V, twos: V) -> [V; 4] {
    [V::splat(!0).and_not(ones | twos), ones.and_not(twos), twos.and_not(ones), ones & twos]
}
