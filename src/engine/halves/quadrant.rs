//! All the ways to fill some rows of one quadrant.

use super::filter;
use super::masks::{MasksMut, words};
use super::placements::{Placements, Row};
use super::squares::Squares;
use super::weld::Run;
use crate::board::sets::ones;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::EightLanes;

/// Placements as masks of their diagonals, in runs by the columns that they take.
pub struct Quadrant {
    placements: Placements,
    pub is_empty: bool,
    /// The diagonals that any placement takes.
    pub diagonals: u64,
}

impl Quadrant {
    /// Only the column sets that are `wanted` get the last row.
    pub fn build<V: EightLanes>(
        squares: &Squares,
        rows: u32,
        wanted: impl Fn(u32) -> bool,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let row = |row: usize| Row {
            allowed: squares.allowed[row],
            squares: squares.masks[row].map(|mask| words(mask).into()),
        };
        let is_wanted = |columns: u32| columns.count_ones() < rows.count_ones() || wanted(columns);
        let rows: Vec<Row> = ones(rows).map(row).collect();
        let mut placements = Placements::build::<V>(&rows, squares.columns, is_wanted, cancel)?;
        let mut masks = MasksMut::from(placements.diagonals_mut());
        V::enter(
            #[inline(always)]
            || masks.keep_bits(squares.shared),
        );
        Ok(Self {
            is_empty: masks.is_empty(),
            diagonals: filter::union::<V>(masks.view()),
            placements,
        })
    }

    /// `columns` must have as many members as the quadrant has rows.
    pub fn on(&self, columns: u32) -> Run<'_> {
        self.placements.on(columns)
    }
}
