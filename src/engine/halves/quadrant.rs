//! All the ways to fill some rows of one quadrant.

use super::filter;
use super::masks::MaskList;
use super::squares::Squares;
use super::weld::{self, Run};
use crate::board::sets::{ones, subsets};
use crate::runtime::cancel::{Cancel, Cancelled};
use crate::simd::EightLanes;
use std::ops::Range;

/// Placements as masks of their diagonals, grouped by the columns that they take.
pub struct Quadrant {
    masks: MaskList,
    /// The diagonals that any placement takes.
    pub diagonals: u64,
    /// By column set: where its masks are.
    spans: Vec<Range<u32>>,
}

impl Quadrant {
    /// Fills `rows` one after another, each time for every column set at once. The placements on
    /// a set are those on the set less one column, welded to that column's square in the new row.
    ///
    /// Only the column sets that are `wanted` get the last row.
    pub fn build<V: EightLanes>(
        squares: &Squares,
        rows: u32,
        wanted: impl Fn(u32) -> bool,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let mut spans = vec![0..0; 1 << squares.columns];
        spans[0] = 0..1;
        let mut placed = MaskList::zeroed(1 + Run::PADDING);
        for (done, row) in ones(rows).enumerate() {
            let is_last = done + 1 == rows.count_ones() as usize;
            let mut extended = MaskList::with_capacity(4 * placed.len());
            V::enter(
                #[inline(always)]
                || {
                    for columns in subsets(squares.columns, done + 1) {
                        if is_last && !wanted(columns) {
                            continue;
                        }
                        cancel.check()?;
                        let start = extended.len() as u32;
                        for column in ones(columns & squares.allowed[row]) {
                            let before = Run::new(
                                placed.view(),
                                widen(&spans[(columns ^ 1 << column) as usize]),
                            );
                            weld::weld_one::<V>(squares.masks[row][column], before, &mut extended);
                        }
                        spans[columns as usize] = start..extended.len() as u32;
                    }
                    Ok(())
                },
            )?;
            extended.resize(extended.len() + Run::PADDING);
            placed = extended;
        }
        V::enter(
            #[inline(always)]
            || placed.view_mut().keep_bits(squares.shared),
        );
        Ok(Self { diagonals: filter::union::<V>(placed.view()), masks: placed, spans })
    }

    pub fn is_empty(&self) -> bool {
        self.masks.len() == Run::PADDING
    }

    /// `columns` must have as many members as the quadrant has rows.
    pub fn on(&self, columns: u32) -> Run<'_> {
        Run::new(self.masks.view(), widen(&self.spans[columns as usize]))
    }
}

#[inline(always)]
fn widen(span: &Range<u32>) -> Range<usize> {
    span.start as usize..span.end as usize
}
