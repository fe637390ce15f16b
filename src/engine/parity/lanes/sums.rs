//! Takes a block's partners from the kernel, by streamed run, and adds them to the table, by held run.

use super::runs::Runs;
use crate::engine::parity::layout::TableRow;
use crate::simd::{MAX_LANES, Vector, prefetch};
use std::ops::Range;

/// The partners of each held group in one streamed run: a byte for the low nibble, and for the high.
/// They stop at 255.
pub type Partners<V> = [V; 2];

/// Neighbouring groups have their partners in the four bytes of one lane: a *quad*.
const QUAD: usize = 4;

/// The partners of as many words as there are lanes: a vector for each quad. A spare one lets the
/// last quad be half of a pair, and spreads the others over the sets of the cache.
type Transposed<V> = [V; 2 * MAX_LANES + 1];

/// The lane and the nibble that a group of the block must have.
pub fn position(group: usize) -> (usize, usize) {
    let quad = group / QUAD;
    (quad / 2, 2 * (group % QUAD) + quad % 2)
}

/// The group that must have a nibble of the first lane.
#[inline(always)]
pub fn group_at(nibble: usize) -> usize {
    nibble % 2 * QUAD + nibble / 2
}

pub struct BlockSums<V> {
    /// The stream has no word before this one, which starts a vector of cells.
    first_word: usize,
    /// For each word from there on: the place of its run's partners.
    places: Vec<u16>,
    /// Zeros, for the words that have no run, and then those of each streamed run.
    partners: Vec<Partners<V>>,
    transposed: Vec<Transposed<V>>,
}

impl<V: Vector> BlockSums<V> {
    pub fn new() -> Self {
        Self { first_word: 0, places: Vec::new(), partners: Vec::new(), transposed: Vec::new() }
    }

    pub fn prepare(&mut self, stream: &Runs) {
        let words = || stream.spans.iter().map(|span| span.word as usize);
        self.first_word = words().next().unwrap_or(0) / V::LANES * V::LANES;
        let squares = words().next_back().map_or(0, |last| (last - self.first_word) / V::LANES + 1);
        self.places.clear();
        self.places.resize(squares * V::LANES, 0);
        (1..).zip(words()).for_each(|(place, word)| self.places[word - self.first_word] = place);
        self.partners.resize(self.partners.len().max(1 + stream.spans.len()), [V::splat(0); 2]);
        self.transposed.resize(self.transposed.len().max(squares), [V::splat(0); _]);
    }

    /// By streamed run.
    pub fn partners(&mut self) -> &mut [Partners<V>] {
        &mut self.partners[1..]
    }

    /// Takes the words below `reach`. Returns whether some sum may have stopped at 255.
    pub fn transpose(&mut self, reach: usize) -> bool {
        let squares = reach.saturating_sub(self.first_word).div_ceil(V::LANES);
        let (places, partners) = (&self.places[..], &self.partners[..]);
        let transposed = &mut self.transposed[..squares.min(places.len() / V::LANES)];
        V::enter(
            #[inline(always)]
            move || {
                let mut any = V::splat(0);
                for half in 0..2 {
                    for (out, places) in transposed.iter_mut().zip(places.chunks_exact(V::LANES)) {
                        let mut square = [V::splat(0); MAX_LANES];
                        for (row, &place) in square.iter_mut().zip(places) {
                            *row = partners[usize::from(place)][half];
                            any = any | *row;
                        }
                        V::transpose(&mut square);
                        for (lane, &row) in square[..V::LANES].iter().enumerate() {
                            out[2 * lane + half] = row;
                        }
                    }
                }
                (any & V::splat(0x8080_8080)).zeros() != V::ALL_LANES
            },
        )
    }

    /// Adds the transposed sums of some groups to each of some rows, two quads in a pass.
    pub fn add_to(&self, table: &mut [u32], rows: &[(TableRow, Range<usize>)]) {
        const EVERY_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let first_word = self.first_word;
        let transposed = &self.transposed[..self.places.len() / V::LANES];
        V::enter(
            #[inline(always)]
            move || {
                for (number, (TableRow { start, cells }, groups)) in rows.iter().enumerate() {
                    // A large table is not in the cache, and its rows are too short for the processor to see ahead.
                    let next =
                        rows.get(number + 1).map_or(0, |(row, _)| row.start.wrapping_sub(*start));
                    let row = &mut table[*start..][..cells.next_multiple_of(V::LANES)];
                    let row = row.get_mut(first_word..).unwrap_or_default();
                    let mut quad = groups.start / QUAD;
                    let mut chosen = EVERY_BYTE << (8 * (groups.start % QUAD));
                    while quad * QUAD < groups.end {
                        let beyond = ((quad + 2) * QUAD).saturating_sub(groups.end);
                        chosen &= EVERY_BYTE >> (8 * beyond);
                        for (cells, sums) in row.chunks_exact_mut(V::LANES).zip(transposed) {
                            prefetch(cells, next);
                            let first = sums[quad].sum_bytes(chosen as u32);
                            let second = sums[quad + 1].sum_bytes((chosen >> 32) as u32);
                            V::read(cells).wrapping_add(first.wrapping_add(second)).write(cells);
                        }
                        (quad, chosen) = (quad + 2, EVERY_BYTE);
                    }
                }
            },
        );
    }
}
