//! Streams past each block of held groups, and adds their partners to the table.

use super::block::Tables;
use super::layout::TableRow;
use super::runs::{GROUP, Runs, Span};
use super::sums::{BlockSums, group_at, position};
use crate::engine::joins::placements::MAX_COLUMNS;
use crate::engine::joins::transpose::transpose_bits;
use crate::runtime::cancel::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// One table in the making.
pub struct Target<'a> {
    pub cells: &'a mut [u32],
    /// By held word.
    pub rows: &'a [TableRow],
    /// For each of the stream's rows and columns: the bits of the square's diagonals.
    pub squares: &'a [[[u8; 2]; MAX_COLUMNS]],
    pub columns: usize,
}

pub struct Scanner<'a, V> {
    /// For each run of the block: its row of the table, and its groups.
    rows: Vec<(TableRow, Range<usize>)>,
    tables: Box<Tables<V>>,
    sums: BlockSums<V>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    /// In placements.
    pub const BLOCK: usize = 32 * V::LANES;

    pub fn new(cancel: &'a Cancel) -> Self {
        Self { rows: Vec::new(), tables: Tables::new(), sums: BlockSums::new(), cancel }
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
        self.sums.prepare(stream);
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
            self.tables.scan(stream, &mut self.sums.partners()[..runs]);
            let may_be_full = self.sums.transpose(reach);
            self.sums.add_to(target.cells, &self.rows);
            if may_be_full {
                self.correct_full_sums(stream, target);
            }
        }
        Ok(())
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
            transpose_bits(
                #[inline(always)]
                |bit| in_one_lane[group_at(bit / GROUP) * GROUP + bit % GROUP],
                takers,
            );
        }
        self.tables.fill(&takers, target.squares, target.columns);
    }

    #[cold]
    fn correct_full_sums(&mut self, stream: &Runs, target: &mut Target) {
        for (row, group) in
            self.rows.iter().flat_map(|(row, groups)| groups.clone().map(move |group| (row, group)))
        {
            let (lane, nibble) = position(group);
            let runs = stream.iter().take_while(|&(word, _)| word < row.cells);
            for ((word, run), sums) in runs.zip(self.sums.partners()) {
                let bytes = sums[nibble % 2].lanes().as_ref()[lane].to_le_bytes();
                if bytes[nibble / 2] == u8::MAX {
                    let exact = self.tables.recount(stream, run, lane, nibble);
                    target.cells[row.start + word] += exact - u32::from(u8::MAX);
                }
            }
        }
    }
}
