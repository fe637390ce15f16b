//! Streams past each block of held groups, and adds their partners to the table.

use super::block::{Partners, Tables};
use super::layout::TableRow;
use super::runs::{GROUP, Runs, Span};
use crate::engine::joins::placements::MAX_COLUMNS;
use crate::engine::joins::transpose::transpose_bits;
use crate::runtime::cancel::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// Neighbouring groups have their sums in the four bytes of one lane: a *quad*.
const QUAD: usize = 4;

/// The partners of as many words as there are lanes: a vector for each quad. A spare one lets the
/// last quad be half of a pair, and spreads the others over the sets of the cache.
type Transposed<V> = [V; 2 * MAX_LANES + 1];

/// One table in the making.
pub struct Target<'a> {
    pub cells: &'a mut [u32],
    /// By held word.
    pub rows: &'a [TableRow],
    /// For each of the stream's rows and columns: the bits of the square's diagonals.
    pub squares: &'a [[[u8; 2]; MAX_COLUMNS]],
    pub columns: usize,
    /// How many the streamed side has.
    pub words: usize,
}

pub struct Scanner<'a, V> {
    /// By streamed word: the place of its run's partners.
    places: Vec<u16>,
    /// For each run of the block: its row of the table, and its groups.
    rows: Vec<(TableRow, Range<usize>)>,
    tables: Box<Tables<V>>,
    /// Zeros, for the words that have no run, and then those of each streamed run.
    partners: Vec<Partners<V>>,
    transposed: Vec<Transposed<V>>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    /// In placements.
    pub const BLOCK: usize = 32 * V::LANES;

    pub fn new(cancel: &'a Cancel) -> Self {
        Self {
            places: Vec::new(),
            rows: Vec::new(),
            tables: Tables::new(),
            partners: Vec::new(),
            transposed: Vec::new(),
            cancel,
        }
    }

    /// Takes the whole blocks of `held`.
    pub fn scan(
        &mut self,
        held: &Runs,
        stream: &Runs,
        target: &mut Target,
    ) -> Result<(), Cancelled> {
        if held.len() < Self::BLOCK {
            return Ok(());
        }
        self.places.clear();
        self.places.resize(target.words.next_multiple_of(V::LANES), 0);
        for (place, span) in (1..).zip(&stream.spans) {
            self.places[span.word as usize] = place;
        }
        self.partners.resize(self.partners.len().max(1 + stream.spans.len()), [V::splat(0); 2]);
        let squares = self.transposed.len().max(self.places.len() / V::LANES);
        self.transposed.resize(squares, [V::splat(0); _]);
        let mut spans = &held.spans[..];
        for first in (0..held.len() / Self::BLOCK).map(|block| block * Self::BLOCK) {
            self.cancel.check()?;
            self.rows.clear();
            let mut start = 0;
            while start < Self::BLOCK {
                let Span { word, end } = spans[0];
                let end = end as usize - first;
                self.rows.push((
                    target.rows[word as usize],
                    start / GROUP..end.min(Self::BLOCK) / GROUP,
                ));
                spans = &spans[usize::from(end <= Self::BLOCK)..];
                start = end;
            }
            let reach = self.rows.iter().map(|(row, _)| row.cells).max().unwrap_or(0);
            let runs = stream.spans.partition_point(|span| (span.word as usize) < reach);

            self.tabulate(held, first, target);
            self.tables.scan(stream, &mut self.partners[1..=runs]);
            let may_be_full = self.transpose_partners(reach);
            self.add_partners(target.cells);
            if may_be_full {
                self.correct_full_sums(stream, target);
            }
        }
        Ok(())
    }

    /// The lane and the nibble that a group of the block ends up in.
    fn position(group: usize) -> (usize, usize) {
        let quad = group / QUAD;
        (quad / 2, 2 * (group % QUAD) + quad % 2)
    }

    fn tabulate(&mut self, held: &Runs, first: usize, target: &Target) {
        let mut takers = [V::splat(0); 64];
        for (array, takers) in held.arrays.iter().zip(takers.as_chunks_mut().0) {
            let mut in_one_lane = [V::splat(0); 32];
            V::enter(
                #[inline(always)]
                || {
                    let lanes = array[first..][..Self::BLOCK].as_chunks::<32>().0;
                    for (number, out) in in_one_lane.chunks_exact_mut(V::LANES).enumerate() {
                        let mut square = [V::splat(0); MAX_LANES];
                        for (row, words) in square.iter_mut().zip(lanes) {
                            *row = V::read(&words[number * V::LANES..]);
                        }
                        V::transpose(&mut square);
                        out.copy_from_slice(&square[..V::LANES]);
                    }
                },
            );
            // Each group goes to its position.
            transpose_bits(
                #[inline(always)]
                |bit| in_one_lane[(bit / 4 % 2 * QUAD + bit / 8) * GROUP + bit % 4],
                takers,
            );
        }
        self.tables.fill(&takers, target.squares, target.columns);
    }

    /// Returns whether some sum may have stopped at 255.
    fn transpose_partners(&mut self, reach: usize) -> bool {
        let (places, partners) = (&self.places[..], &self.partners[..]);
        let transposed = &mut self.transposed[..reach.div_ceil(V::LANES)];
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

    /// Adds each run's groups to its row, two quads in a pass.
    fn add_partners(&self, table: &mut [u32]) {
        let (rows, transposed) = (&self.rows[..], &self.transposed[..]);
        V::enter(
            #[inline(always)]
            move || {
                for (TableRow { start, cells }, groups) in rows {
                    let row = &mut table[*start..][..cells.next_multiple_of(V::LANES)];
                    let mut quad = groups.start / QUAD;
                    // A one in the byte of each group.
                    let mut chosen = 0x0101_0101_0101_0101u64 << (groups.start % QUAD * 8);
                    while quad * QUAD < groups.end {
                        let beyond = ((quad + 2) * QUAD).saturating_sub(groups.end);
                        chosen &= !0 >> (8 * beyond);
                        for (cells, sums) in row.chunks_exact_mut(V::LANES).zip(transposed) {
                            let first = sums[quad].sum_bytes(chosen as u32);
                            let second = sums[quad + 1].sum_bytes((chosen >> 32) as u32);
                            V::read(cells).wrapping_add(first.wrapping_add(second)).write(cells);
                        }
                        (quad, chosen) = (quad + 2, 0x0101_0101_0101_0101);
                    }
                }
            },
        );
    }

    #[cold]
    fn correct_full_sums(&self, stream: &Runs, target: &mut Target) {
        for (row, group) in
            self.rows.iter().flat_map(|(row, groups)| groups.clone().map(move |group| (row, group)))
        {
            let (lane, nibble) = Self::position(group);
            let runs = stream.iter().take_while(|&(word, _)| word < row.cells);
            for ((word, run), sums) in runs.zip(&self.partners[1..]) {
                let bytes = sums[nibble % 2].lanes().as_ref()[lane].to_le_bytes();
                if bytes[nibble / 2] == u8::MAX {
                    let exact = self.tables.recount(stream, run, lane, nibble);
                    target.cells[row.start + word] += exact - u32::from(u8::MAX);
                }
            }
        }
    }
}
