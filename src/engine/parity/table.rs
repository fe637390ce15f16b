//! One parity's table: its placements on some rows, counted for each set of columns.

use super::diagonals::{Centre, Squares, raised};
use super::join::{Join, Joins};
use super::layout::{HELD, Layout, STREAMED};
use super::list::Builder;
use super::memory::{Allowance, Halt, scratch_words};
use super::pages::Pages;
use super::shelf::{Keep, Shelf};
use super::source::{Source, Target};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;

const EVEN_ROWS: u64 = 0x5555_5555_5555_5555;

#[derive(Default)]
pub struct Table {
    pub layout: Layout,
    /// The rows that it was filled for, raised.
    rows: Option<u64>,
    /// For the even columns, and for the odd ones.
    shelves: [Shelf; 2],
    pub cells: Pages<u32>,
    pub is_traced: bool,
}

impl Table {
    pub fn lay_out(&mut self, layout: Layout, keep: Keep) {
        self.layout = layout;
        self.rows = None;
        for (shelf, side) in self.shelves.iter_mut().zip(&self.layout.sides) {
            shelf.lay_out(side, keep);
        }
    }

    /// Each word goes by its place in the lists that the table was laid out for.
    pub fn cell(&self, [even, odd]: [usize; 2]) -> u32 {
        let (start, offsets) = self.layout.cells_of(even);
        self.cells[start + offsets[odd] as usize]
    }

    pub fn is_for(&self, rows: u64) -> bool {
        self.rows == Some(raised(rows))
    }
}

/// What it takes to fill tables.
pub struct Filler<'a, V> {
    size: usize,
    pub allowance: Allowance,
    builder: Builder<'a>,
    joins: Joins<'a, V>,
}

impl<'a, V: Vector> Filler<'a, V> {
    pub fn new(size: usize, bytes: u64, cancel: &'a Cancel) -> Self {
        let builder = Builder::new(scratch_words(bytes), cancel);
        Self { size, allowance: Allowance::new(bytes), builder, joins: Joins::new(cancel) }
    }

    /// Builds only the lists whose rows have changed.
    pub fn fill(&mut self, table: &mut Table, parity: usize, rows: u64) -> Result<(), Halt> {
        table.rows = None;
        let by_side = [0, 1].map(|side| rows & EVEN_ROWS << (side ^ parity));
        self.allowance.reset(&mut table.cells, table.layout.len)?;
        for ((shelf, side), rows) in table.shelves.iter_mut().zip(&table.layout.sides).zip(by_side)
        {
            shelf.select::<V>(raised(rows), side, &mut self.builder, &mut self.allowance)?;
        }
        table.is_traced = false;
        if by_side[STREAMED] == 0 {
            // With no queen to stream, there is one at most to hold, and so one placement.
            table.cells.fill(1);
        } else {
            table.is_traced = self.join(table, by_side)? == Join::Traced;
        }
        table.rows = Some(raised(rows));
        Ok(())
    }

    fn join(&mut self, table: &mut Table, rows: [u64; 2]) -> Result<Join, Halt> {
        let Table { layout: Layout { sides, rows: table_rows, .. }, shelves, cells, .. } = table;
        let centre = Centre::new(self.size, rows[HELD] | rows[STREAMED]);
        let live = [HELD, STREAMED].map(|side| {
            let mut words = sides[side].live_words(&sides[1 - side], rows[HELD] | rows[STREAMED]);
            words.iter_mut().for_each(|(_, word)| *word = shelves[side].find(*word));
            words
        });
        let squares = [HELD, STREAMED]
            .map(|side| Squares::new(centre, rows[side], side, sides[side].width.0));
        let sources = [HELD, STREAMED].map(|side| Source {
            list: shelves[side].current(),
            words: &live[side],
            squares: &squares[side],
        });
        let mut target = Target { cells, rows: table_rows };
        self.joins.fill(sources, &mut target, &mut self.allowance)
    }
}
