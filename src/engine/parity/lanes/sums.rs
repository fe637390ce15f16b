//! Takes a block's partners from the kernel, by streamed run, and adds them to the table, by held run.

use crate::engine::parity::layout::TableRow;
use crate::simd::{MAX_LANES, Vector, prefetch};
use std::ops::{Range, RangeInclusive};

/// The partners of each held group in one streamed run: a byte for the low nibble, and for the high.
/// They stop at 255.
type Partners<V> = [V; 2];

/// A run of a block: its row of the table, and its groups.
pub type HeldRun = (TableRow, Range<usize>);

/// Neighbouring groups have their partners in the four bytes of one lane: a *quad*.
const QUAD: usize = 4;

/// The partners of as many words as there are lanes: a vector for each quad. A spare one lets the
/// last quad be half of a pair, and spreads the others over the sets of the cache.
type Transposed<V> = [V; 2 * MAX_LANES + 1];

/// A large table is not in the cache, and its rows are too short for the processor to see ahead. So
/// each row sends for the one so far on.
const AHEAD: usize = 3;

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
    /// The stretch starts a vector of cells at this word, and has so many vectors.
    first_word: usize,
    squares: usize,
    /// For each word of the stretch.
    partners: Vec<Partners<V>>,
    transposed: Vec<Transposed<V>>,
}

/// Where the kernel puts its sums.
pub struct ByWord<'a, V> {
    first_word: usize,
    partners: &'a mut [Partners<V>],
}

impl<V> ByWord<'_, V> {
    #[inline(always)]
    pub fn set(&mut self, word: usize, partners: Partners<V>) {
        self.partners[word - self.first_word] = partners;
    }
}

impl<V: Vector> BlockSums<V> {
    pub fn new() -> Self {
        Self { first_word: 0, squares: 0, partners: Vec::new(), transposed: Vec::new() }
    }

    /// Starts on a stretch.
    pub fn start(&mut self, words: RangeInclusive<usize>) -> ByWord<'_, V> {
        self.first_word = words.start() / V::LANES * V::LANES;
        self.squares = (words.end() - self.first_word) / V::LANES + 1;
        if self.transposed.len() < self.squares {
            self.partners.resize(self.squares * V::LANES, [V::splat(0); 2]);
            self.transposed.resize(self.squares, [V::splat(0); _]);
        }
        ByWord { first_word: self.first_word, partners: &mut self.partners }
    }

    /// Whether a group's sum for a word has stopped at 255.
    pub fn is_full(&self, group: usize, word: usize) -> bool {
        let place = word - self.first_word;
        let quads = self.transposed[place / V::LANES][group / QUAD];
        quads.lanes().as_ref()[place % V::LANES].to_le_bytes()[group % QUAD] == u8::MAX
    }

    /// Leaves zeros, for the words that the next stretch has no run for. Returns whether some sum
    /// may have stopped at 255.
    pub fn transpose(&mut self) -> bool {
        let (partners, transposed) = (&mut self.partners[..], &mut self.transposed[..self.squares]);
        V::enter(
            #[inline(always)]
            move || {
                let mut any = V::splat(0);
                for (out, words) in transposed.iter_mut().zip(partners.chunks_exact_mut(V::LANES)) {
                    for half in 0..2 {
                        let mut square = [V::splat(0); MAX_LANES];
                        for (row, partners) in square.iter_mut().zip(&mut *words) {
                            *row = std::mem::replace(&mut partners[half], V::splat(0));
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
    pub fn add_to(&self, table: &mut [u32], rows: &[HeldRun]) {
        const EVERY_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let first_word = self.first_word;
        let transposed = &self.transposed[..self.squares];
        V::enter(
            #[inline(always)]
            move || {
                for (number, (TableRow { start, cells }, groups)) in rows.iter().enumerate() {
                    let next = rows
                        .get(number + AHEAD)
                        .map_or(0, |(row, _)| row.start.wrapping_sub(*start));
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
