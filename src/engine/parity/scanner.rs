//! Streams past each block of held groups, and adds their partners to the table.

use super::block::{Partners, Tables};
use super::layout::TableRow;
use super::runs::{GROUP, Runs, Span};
use crate::engine::joins::placements::MAX_COLUMNS;
use crate::engine::joins::transpose::transpose_bits;
use crate::runtime::cancel::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// The nibbles in a lane.
const NIBBLES: usize = 8;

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
    /// For each streamed group: by how many words it is ahead of the last.
    advances: Vec<u16>,
    /// For each run of the block: its row of the table, and its groups.
    rows: Vec<(TableRow, Range<usize>)>,
    tables: Box<Tables<V>>,
    /// By streamed word. All zero between blocks.
    partners: Vec<Partners<V>>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    /// In placements.
    pub const BLOCK: usize = GROUP * NIBBLES * V::LANES;

    pub fn new(cancel: &'a Cancel) -> Self {
        Self {
            advances: Vec::new(),
            rows: Vec::new(),
            tables: Tables::new(),
            partners: Vec::new(),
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
        self.advances.clear();
        self.advances.resize(stream.len() / GROUP, 0);
        let mut last_word = 0;
        for (word, run) in stream.iter() {
            self.advances[run.start / GROUP] = (word - last_word) as u16;
            last_word = word;
        }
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
            let len = stream.spans[..runs].last().map_or(0, |span| span.end as usize);
            let words = reach.next_multiple_of(V::LANES).max(self.partners.len());
            self.partners.resize(words, [V::splat(0); 2]);

            self.tabulate(held, first, target);
            self.tables.scan(stream, &self.advances[..len / GROUP], &mut self.partners);
            if self.add_partners(reach, target) {
                self.correct_full_sums(stream, target);
            }
            V::enter(
                #[inline(always)]
                || self.partners[..reach.next_multiple_of(V::LANES)].fill([V::splat(0); 2]),
            );
        }
        Ok(())
    }

    /// The lane and the nibble that a group of the block ends up in.
    #[inline(always)]
    fn position(group: usize) -> (usize, usize) {
        let per_vector = V::LANES / GROUP;
        let square = group / (per_vector * V::LANES);
        (group / per_vector % V::LANES, square * per_vector + group % per_vector)
    }

    fn tabulate(&mut self, held: &Runs, first: usize, target: &Target) {
        let mut takers = [V::splat(0); 64];
        for (array, takers) in held.arrays.iter().zip(takers.as_chunks_mut().0) {
            let mut in_one_lane = [V::splat(0); 32];
            V::enter(
                #[inline(always)]
                || {
                    let squares = array[first..][..Self::BLOCK].chunks_exact(V::LANES * V::LANES);
                    for (words, out) in squares.zip(in_one_lane.chunks_exact_mut(V::LANES)) {
                        let mut square = [V::splat(0); MAX_LANES];
                        for (row, words) in square.iter_mut().zip(words.chunks_exact(V::LANES)) {
                            *row = V::read(words);
                        }
                        V::transpose(&mut square);
                        out.copy_from_slice(&square[..V::LANES]);
                    }
                },
            );
            transpose_bits(
                #[inline(always)]
                |row| in_one_lane[row],
                takers,
            );
        }
        self.tables.fill(&takers, target.squares, target.columns);
    }

    /// Transposes the sums, so that a vector has one group's for several words, and adds them up.
    /// Returns whether some sum may have stopped at 255.
    fn add_partners(&mut self, reach: usize, target: &mut Target) -> bool {
        let rows = &self.rows;
        let partners = &mut self.partners[..reach.next_multiple_of(V::LANES)];
        let table = &mut *target.cells;
        V::enter(
            #[inline(always)]
            move || {
                let mut any = V::splat(0);
                for partners in partners.chunks_exact_mut(V::LANES) {
                    for half in 0..2 {
                        let mut square = [V::splat(0); MAX_LANES];
                        for (row, sums) in square.iter_mut().zip(&*partners) {
                            *row = sums[half];
                            any = any | *row;
                        }
                        V::transpose(&mut square);
                        for (sums, row) in partners.iter_mut().zip(square) {
                            sums[half] = row;
                        }
                    }
                }
                for (TableRow { start, cells }, groups) in rows.iter().cloned() {
                    let row = &mut table[start..][..cells.next_multiple_of(V::LANES)];
                    for first in groups.clone().step_by(4) {
                        match groups.end - first {
                            1 => Self::add_groups::<1>(first, partners, row),
                            2 => Self::add_groups::<2>(first, partners, row),
                            3 => Self::add_groups::<3>(first, partners, row),
                            _ => Self::add_groups::<4>(first, partners, row),
                        }
                    }
                }
                (any & V::splat(0x8080_8080)).zeros() != V::ALL_LANES
            },
        )
    }

    /// Adds a few neighbouring groups to their row in one pass.
    #[inline(always)]
    fn add_groups<const GROUPS: usize>(first: usize, transposed: &[Partners<V>], row: &mut [u32]) {
        for (square, cells) in transposed.chunks_exact(V::LANES).zip(row.chunks_exact_mut(V::LANES))
        {
            let mut sum = V::read(cells);
            for group in 0..GROUPS {
                let (lane, nibble) = Self::position(first + group);
                let bytes = square[lane][nibble % 2].shift_right(nibble as u32 / 2 % 4 * 8);
                sum = sum.wrapping_add(bytes & V::splat(0xff));
            }
            sum.write(cells);
        }
    }

    #[cold]
    fn correct_full_sums(&self, stream: &Runs, target: &mut Target) {
        for (row, group) in
            self.rows.iter().flat_map(|(row, groups)| groups.clone().map(move |group| (row, group)))
        {
            let (lane, nibble) = Self::position(group);
            for (word, run) in stream.iter().take_while(|&(word, _)| word < row.cells) {
                let sums = self.partners[word - word % V::LANES + lane][nibble % 2];
                let bytes = sums.lanes().as_ref()[word % V::LANES].to_le_bytes();
                if bytes[nibble / 2] == u8::MAX {
                    let exact = self.tables.recount(stream, run, lane, nibble);
                    target.cells[row.start + word] += exact - u32::from(u8::MAX);
                }
            }
        }
    }
}
