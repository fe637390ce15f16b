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
#![allow(unsafe_code)]

use super::code::{CODE_WORDS, LINES, MAX_ROWS, nibble_of};
use super::diagonals::Squares;
use crate::board::sets::ones;
use crate::simd::Vector;
use std::ops::Range;

pub const MAX_LOOKS: usize = MAX_ROWS / 2;
/// The entries of a table for two rows. A few more than it needs spread tables over the cache's sets.
pub const FOR_TWO_ROWS: usize = LINES * LINES + 5;
pub const FOR_THREE_ROWS: usize = LINES * FOR_TWO_ROWS + 5;
/// An offset counts so many bytes, which is the most that an x86 address can multiply by.
const SCALE: usize = 8;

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
    pub len: usize,
    rows: usize,
    /// So many tables are for two rows, and any after them for three. The last may have fewer.
    pairs: usize,
}

impl Looks {
    pub fn in_pairs(rows: usize) -> Self {
        Self { len: rows.div_ceil(2), rows, pairs: MAX_LOOKS }
    }

    /// For codes of one word. The later rows get the larger tables, since they change less often
    /// along a run.
    pub fn fewest(rows: usize) -> Self {
        let len = rows.div_ceil(3);
        Self { len, rows, pairs: (3 * len - rows).min(len) }
    }

    #[inline(always)]
    fn rows_of(self, look: usize) -> Range<usize> {
        let first = |look: usize| (2 * look + look.saturating_sub(self.pairs)).min(self.rows);
        first(look)..first(look + 1)
    }

    /// Writes where two successive look-ups find each placement's entry, in sixteen bits each.
    /// Cutting those apart takes far fewer scalar instructions than cutting up a code.
    #[inline(always)]
    pub fn write_offsets<V: Vector>(self, pair: usize, codes: &[&[u32]], out: &mut [u32]) {
        let looks = [self.rows_of(2 * pair), self.rows_of(2 * pair + 1)];
        let codes = &codes[nibble_of(looks[0].start).0][..out.len()];
        let thirds = &const {
            let (mut thirds, mut line) = ([0; LINES], 0);
            while line < LINES {
                thirds[line] = (line * FOR_TWO_ROWS) as u32;
                line += 1;
            }
            thirds
        };
        for (codes, out) in codes.chunks_exact(V::LANES).zip(out.chunks_exact_mut(V::LANES)) {
            let mut entries = V::splat(0);
            for (rows, shift) in looks.iter().zip([0, 16]) {
                let lines = V::read(codes).shift_right(nibble_of(rows.start).1);
                let mut entry = lines & V::splat(if rows.len() > 1 { 0xff } else { 0xf });
                if rows.len() > 2 {
                    entry = entry.wrapping_add(lines.shift_right(8).look_up(thirds));
                }
                entries = entries | entry.shift_left(shift);
            }
            entries.shift_left((size_of::<V>() / SCALE).ilog2()).write(out);
        }
    }
}

/// Tables of so many `ENTRIES` each.
pub struct Tables<V, const ENTRIES: usize> {
    /// Any sixteen bits, as an offset in any of the tables, are within these.
    entries: Box<[V]>,
    looks: usize,
    pub planes: Planes<V>,
}

impl<V: Vector, const ENTRIES: usize> Tables<V, ENTRIES> {
    pub fn new(looks: usize) -> Self {
        let len = (looks - 1) * ENTRIES + ENTRIES.max((SCALE << 16) / size_of::<V>() + 1);
        Self { entries: vec![V::splat(0); len].into(), looks, planes: [[V::splat(0); _]; _] }
    }

    /// For the block in `planes`, where only the `real` bits stand for placements.
    pub fn fill(&mut self, real: V, held: Known, stream: Known, looks: Looks) {
        let Self { entries, planes, .. } = self;
        V::enter(
            #[inline(always)]
            move || {
                let takers = takers(planes, held);
                let mut free = [[V::splat(!0); LINES]; 3];
                for (look, table) in entries.chunks_mut(ENTRIES).take(looks.len).enumerate() {
                    // A row that the table lacks has one line, which is free.
                    let mut lines = [1; 3];
                    free.iter_mut().for_each(|free| free[0] = real);
                    for ((row, free), lines) in looks.rows_of(look).zip(&mut free).zip(&mut lines) {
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
                            let out = &mut table[third * FOR_TWO_ROWS + second * LINES..][..LINES];
                            for first in ones(lines[0]) {
                                out[first % LINES] = free[0][first % LINES] & both;
                            }
                        }
                    }
                }
            },
        );
    }

    /// `offsets` gives a placement's word for each pair of look-ups.
    #[inline(always)]
    pub fn partners(&self, looks: usize, offsets: impl Fn(usize) -> u32) -> V {
        assert!(looks <= self.looks);
        let mut partners = V::splat(!0);
        for look in 0..looks {
            let in_table = (offsets(look / 2) >> (look % 2 * 16)) as u16;
            let in_table = usize::from(in_table);
            debug_assert!(
                (look * ENTRIES + 1) * size_of::<V>() + in_table * SCALE
                    <= size_of_val(&*self.entries)
            );
            // SAFETY: the offset is within the entries, and any bits make a vector.
            partners = partners
                & unsafe {
                    let table = self.entries.as_ptr().add(look * ENTRIES);
                    table.cast::<[u8; SCALE]>().add(in_table).cast::<V>().read_unaligned()
                };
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
