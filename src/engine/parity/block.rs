//! The heart of the count: the partners of each streamed placement among a *block* of held ones.
//!
//! A block has a held placement for each bit of a vector, and so a group for each nibble. A table
//! for each two of the stream's rows gives, for any two columns, the held placements that leave
//! both squares free:
//!
//! ```text
//! code    [ rows 5, 6 ][ rows 3, 4 ][ rows 1, 2 ]
//!               |            |            +--> table 0 --> 1101 0111 ...
//!               |            +---------------> table 1 --> 0101 1110 ...
//!               +----------------------------> table 2 --> 1111 0100 ...
//!                                                      AND 0101 0100 ...
//!                                                             2    1  partners, by group
//! ```
#![allow(unsafe_code)]

use super::code::{CODE_WORDS, ROWS};
use super::runs::{GROUP, Runs};
use super::sums::Partners;
use super::tally::Tally;
use crate::engine::joins::placements::MAX_COLUMNS;
use crate::simd::Vector;
use std::ops::Range;

const MAX_LOOKS: usize = 2 * CODE_WORDS;
/// So many rows after the last table keep any sixteen bits within bounds, whatever they are.
const MARGIN: usize = (1 << 16) / 32;

#[repr(C, align(64))]
pub struct Tables<V> {
    rows: [[V; ROWS]; MAX_LOOKS],
    margin: [V; MARGIN],
    looks: usize,
}

impl<V: Vector> Tables<V> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            rows: [[V::splat(0); ROWS]; MAX_LOOKS],
            margin: [V::splat(0); MARGIN],
            looks: 0,
        })
    }

    /// `takers` has a vector for each diagonal, and `squares` the two diagonals of each square of
    /// the stream's rows, of which there is at least one.
    pub fn fill(&mut self, takers: &[V; 64], squares: &[[[u8; 2]; MAX_COLUMNS]], columns: usize) {
        self.looks = squares.len().div_ceil(2);
        V::enter(
            #[inline(always)]
            || {
                for (table, rows) in self.rows.iter_mut().zip(squares.chunks(2)) {
                    let mut free = [[V::splat(!0); MAX_COLUMNS]; 2];
                    for (free, squares) in free.iter_mut().zip(rows) {
                        for (free, &[rising, falling]) in free[..columns].iter_mut().zip(squares) {
                            *free = free.and_not(
                                takers[usize::from(rising) % 64]
                                    | takers[usize::from(falling) % 64],
                            );
                        }
                    }
                    let seconds = &free[1][..if rows.len() == 2 { columns } else { 1 }];
                    for (table, &second) in table.chunks_mut(columns).zip(seconds) {
                        for (row, &first) in table.iter_mut().zip(&free[0]) {
                            *row = first & second;
                        }
                    }
                }
            },
        );
    }

    /// Finds the partners of the first streamed runs, as many as there is room for.
    pub fn scan(&self, stream: &Runs, partners: &mut [Partners<V>]) {
        match self.looks {
            1 => self.scan_with::<1>(stream, partners),
            2 => self.scan_with::<2>(stream, partners),
            3 => self.scan_with::<3>(stream, partners),
            4 => self.scan_with::<4>(stream, partners),
            5 => self.scan_with::<5>(stream, partners),
            _ => self.scan_with::<MAX_LOOKS>(stream, partners),
        }
    }

    fn scan_with<const LOOKS: usize>(&self, stream: &Runs, partners: &mut [Partners<V>]) {
        let groups = stream.len() / GROUP + 1;
        let codes = |word: usize| &stream.arrays[1 + word].as_chunks::<GROUP>().0[..groups];
        let codes: [_; CODE_WORDS] = std::array::from_fn(|word| codes(word.min((LOOKS - 1) / 2)));
        V::enter(
            #[inline(always)]
            move || {
                // The look-ups run a group ahead, so that they hide a mispredicted end of a run.
                let mut found = self.look_up_group::<LOOKS>(codes.map(|codes| &codes[0]));
                let mut next = 1;
                for (span, partners) in stream.spans.iter().zip(partners) {
                    let ahead = next..span.end as usize / GROUP + 1;
                    next = ahead.end;
                    let [first, second, third] = codes.map(|codes| &codes[ahead.clone()]);
                    let mut tally = Tally::new();
                    for ((first, second), third) in first.iter().zip(second).zip(third) {
                        tally.add(found);
                        found = self.look_up_group::<LOOKS>([first, second, third]);
                    }
                    *partners = tally.by_nibble();
                }
            },
        );
    }

    #[inline(always)]
    fn look_up_group<const LOOKS: usize>(&self, codes: [&[u32; GROUP]; CODE_WORDS]) -> [V; GROUP] {
        let mut group = [V::splat(!0); GROUP];
        for (place, found) in group.iter_mut().enumerate() {
            for look in 0..LOOKS {
                *found = *found & self.look_up(look, codes[look / 2][place]);
            }
        }
        group
    }

    /// `word` is the one of a code that has this look-up's half.
    #[inline(always)]
    fn look_up(&self, look: usize, word: u32) -> V {
        let offset = look * size_of::<[V; ROWS]>() + usize::from((word >> (look % 2 * 16)) as u16);
        assert!(look < MAX_LOOKS);
        debug_assert!(offset + size_of::<V>() <= std::mem::offset_of!(Self, looks));
        // SAFETY: the offset is within the rows and their margin, and any bits make a vector.
        unsafe { std::ptr::from_ref(self).cast::<V>().byte_add(offset).read_unaligned() }
    }

    /// One held group's partners among some of the stream, with no ceiling.
    pub fn recount(&self, stream: &Runs, run: Range<usize>, lane: usize, nibble: usize) -> u32 {
        let partners = |place: usize| {
            let row = |look: usize| self.look_up(look, stream.arrays[1 + look / 2][place]);
            let lane = |look: usize| row(look).lanes().as_ref()[lane];
            ((0..self.looks).map(lane).fold(!0, |all, lane| all & lane) >> (4 * nibble) & 15)
                .count_ones()
        };
        run.map(partners).sum()
    }
}
