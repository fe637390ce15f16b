//! One parity's table: its placements on some rows, counted for each set of columns.

use super::diagonals::{Centre, headroom, raised};
use super::layout::{HELD, Layout, STREAMED};
use super::list::{Builder, Shelf};
use super::memory::Allowance;
use super::scanner::{Scanner, Target};
use super::sieve::{Join, Levels};
use crate::board::sets::ones;
use crate::engine::joins::Halt;
use crate::runtime::cancel::Cancel;
use crate::simd::{MAX_LANES, Vector};

const EVEN_ROWS: u64 = 0x5555_5555_5555_5555;

#[derive(Default)]
pub struct Table {
    pub layout: Layout,
    /// The rows that it was filled for, raised.
    rows: Option<u64>,
    /// For the even columns, and for the odd ones.
    shelves: [Shelf; 2],
    pub cells: Cells,
}

impl Table {
    pub fn lay_out(&mut self, layout: Layout, keeps_lists: bool) {
        self.layout = layout;
        self.rows = None;
        self.shelves.iter_mut().for_each(|shelf| shelf.clear(keeps_lists));
    }

    /// Each word goes by its place in the lists that the table was laid out for.
    pub fn cell(&self, [even, odd]: [usize; 2]) -> u32 {
        let (start, offsets) = self.layout.cells_of(even);
        self.cells.get()[start + offsets[odd] as usize]
    }

    pub fn is_for(&self, rows: u64) -> bool {
        self.rows == Some(raised(rows))
    }
}

/// Counts that start on a cache line, so that no vector of them straddles two.
#[derive(Default)]
pub struct Cells {
    padded: Vec<u32>,
    start: usize,
}

impl Cells {
    pub fn reset(&mut self, len: usize, value: u32, allowance: &mut Allowance) -> Result<(), Halt> {
        self.padded.clear();
        allowance.reserve(&mut self.padded, len + MAX_LANES)?;
        self.start = self.padded.as_ptr().align_offset(4 * MAX_LANES).min(MAX_LANES);
        self.padded.resize(self.start + len, value);
        Ok(())
    }

    pub fn get(&self) -> &[u32] {
        &self.padded[self.start..]
    }

    pub fn get_mut(&mut self) -> &mut [u32] {
        &mut self.padded[self.start..]
    }
}

/// What it takes to fill tables.
pub struct Filler<'a, V> {
    size: usize,
    pub allowance: Allowance,
    builder: Builder<'a>,
    levels: Levels,
    scanner: Scanner<'a, V>,
}

impl<'a, V: Vector> Filler<'a, V> {
    pub fn new(size: usize, bytes: u64, cancel: &'a Cancel) -> Self {
        Self {
            size,
            allowance: Allowance::new(bytes),
            builder: Builder::new(cancel),
            levels: Levels::default(),
            scanner: Scanner::new(cancel),
        }
    }

    /// Builds only the lists whose rows have changed.
    pub fn fill(&mut self, table: &mut Table, parity: usize, rows: u64) -> Result<(), Halt> {
        table.rows = None;
        let by_side = [0, 1].map(|side| rows & EVEN_ROWS << (side ^ parity));
        // With no queen to stream, there is one at most to hold, and so one placement.
        let least = u32::from(by_side[STREAMED] == 0);
        table.cells.reset(table.layout.len, least, &mut self.allowance)?;
        for ((shelf, side), rows) in table.shelves.iter_mut().zip(&table.layout.sides).zip(by_side)
        {
            shelf.select::<V>(raised(rows), side, &mut self.builder, &mut self.allowance)?;
        }
        match by_side[STREAMED].count_ones() {
            0 => {}
            1..=4 => self.join::<2>(table, by_side)?,
            5..=8 => self.join::<3>(table, by_side)?,
            _ => self.join::<4>(table, by_side)?,
        }
        table.rows = Some(raised(rows));
        Ok(())
    }

    /// `N` is the arrays that the stream needs.
    fn join<const N: usize>(&mut self, table: &mut Table, rows: [u64; 2]) -> Result<(), Halt> {
        let Table { layout: Layout { sides, rows: table_rows, .. }, shelves, cells, .. } = table;
        let Self { allowance, levels, scanner, .. } = self;
        let centre = Centre::new(self.size, rows[HELD] | rows[STREAMED]);
        let centres = rows.map(|rows| centre.raised(headroom(rows)));
        let top = &mut levels[0];
        top.held.fill::<V, 2>(
            shelves[HELD].current(),
            &sides[HELD].words,
            centres[HELD],
            allowance,
        )?;
        let (list, words) = (shelves[STREAMED].current(), &sides[STREAMED].words);
        top.stream.fill::<V, N>(list, words, centres[STREAMED], allowance)?;
        let squares_of = |row| std::array::from_fn(|line| centre.bits(row, 2 * line + STREAMED));
        let target = Target {
            cells: cells.get_mut(),
            rows: table_rows,
            squares: &ones(rows[STREAMED]).map(squares_of).collect::<Vec<_>>(),
            columns: sides[STREAMED].width.0,
        };
        Join::<V, N> { scanner, target, allowance }.run(levels)
    }
}
