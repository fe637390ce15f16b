//! Builds all the ways to put a queen in each of some rows. The placements that use the same set of
//! columns are stored together, as a *run*.

use super::weld::{PADDING, PaddedRun, Welder};
use crate::board::sets::{ones, subsets};
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;
use std::ops::Range;

pub const MAX_COLUMNS: usize = 16;

/// One row of a quadrant. `squares` has the two diagonals of each square, as the low and the high
/// half of a 64-bit mask.
pub struct QuadrantRow {
    /// The columns where the queen may stand.
    pub allowed: u32,
    pub squares: [[u32; 2]; MAX_COLUMNS],
}

pub struct PlacementRuns {
    /// The diagonals of every placement, as the low and the high halves of 64-bit masks. Each array
    /// has spare entries at its end, so that it can be read in whole vectors.
    words: [Vec<u32>; 2],
    /// Where in `words` to find the placements that use each set of columns. The index is that set,
    /// as a bitset.
    spans: Vec<Range<u32>>,
}

impl PlacementRuns {
    /// Lists the ways to put a queen in each of `rows`, on the sets of columns that `is_wanted`
    /// accepts. If it accepts a set, it must accept every subset too.
    ///
    /// This adds one row at a time. To get the placements on a set, it takes each column of the set
    /// in turn. It then adds a queen in that column to the placements on the other columns.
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

    /// The placements that use exactly this bitset of columns. There must be as many columns as
    /// there were rows.
    #[inline]
    pub fn on(&self, columns: u32) -> PaddedRun<'_> {
        PaddedRun::new([&self.words[0], &self.words[1]], widen(&self.spans[columns as usize]))
    }

    /// The diagonals of all the placements, as the low and the high halves of their masks.
    pub fn diagonals_mut(&mut self) -> [&mut [u32]; 2] {
        let len = self.words[0].len() - PADDING;
        self.words.each_mut().map(|words| &mut words[..len])
    }
}

#[inline(always)]
fn widen(span: &Range<u32>) -> Range<usize> {
    span.start as usize..span.end as usize
}
