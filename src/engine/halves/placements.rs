//! Builds all the ways to put a queen in each of some rows. The placements that use the same set of
//! columns are stored together, as a *run*.

use super::weld::{PADDING, PaddedRun, Welder};
use crate::board::sets::{ones, subsets};
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;
use std::ops::Range;

pub const MAX_COLUMNS: usize = 16;

/// One row of a quadrant, with the mask of each of its squares.
pub struct QuadrantRow {
    /// The columns where the queen may stand.
    pub allowed: u32,
    pub squares: [[u32; 2]; MAX_COLUMNS],
}

pub struct Placements {
    /// The low and the high 32 bits of every placement's mask. Each array ends with padding.
    words: [Vec<u32>; 2],
    /// For each set of columns, the range of its run in `words`.
    spans: Vec<Range<u32>>,
}

impl Placements {
    /// Adds one row at a time, for all the sets of columns at once. To get the placements on a set,
    /// it takes each column of the set in turn. It then adds a queen in that column to the
    /// placements on the other columns.
    ///
    /// If `is_wanted` accepts a set of columns, it must accept every subset of it too.
    pub fn build<V: Vector>(
        rows: &[QuadrantRow],
        columns: usize,
        is_wanted: impl Fn(u32) -> bool,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let mut spans = vec![0..0; 1 << columns];
        spans[0] = 0..1;
        let mut words = [vec![0; 1 + PADDING], vec![0; 1 + PADDING]];
        let mut spare = [Vec::new(), Vec::new()];
        for (done, row) in rows.iter().enumerate() {
            spare.iter_mut().for_each(Vec::clear);
            V::enter(
                #[inline(always)]
                || {
                    let placed = [&words[0][..], &words[1][..]];
                    let mut welder = Welder::new(spare.each_mut());
                    for columns in subsets(columns, done + 1) {
                        if !is_wanted(columns) {
                            continue;
                        }
                        cancel.check()?;
                        let start = welder.len();
                        for column in ones(columns & row.allowed) {
                            let before = widen(&spans[(columns ^ 1 << column) as usize]);
                            let square = row.squares[column].each_ref().map(std::slice::from_ref);
                            welder.weld::<V>(square, PaddedRun::new(placed, before));
                        }
                        spans[columns as usize] = start as u32..welder.len() as u32;
                    }
                    Ok(())
                },
            )?;
            spare.iter_mut().for_each(|words| words.extend([0; PADDING]));
            std::mem::swap(&mut words, &mut spare);
        }
        Ok(Self { words, spans })
    }

    /// The run of placements on these columns. There must be as many columns as there were rows.
    #[inline]
    pub fn on(&self, columns: u32) -> PaddedRun<'_> {
        PaddedRun::new([&self.words[0], &self.words[1]], widen(&self.spans[columns as usize]))
    }

    /// The masks of all the runs, without the padding.
    pub fn diagonals_mut(&mut self) -> [&mut [u32]; 2] {
        let len = self.words[0].len() - PADDING;
        self.words.each_mut().map(|words| &mut words[..len])
    }
}

#[inline(always)]
fn widen(span: &Range<u32>) -> Range<usize> {
    span.start as usize..span.end as usize
}
