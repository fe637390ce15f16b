//! One parity's table: its placements on some rows, counted for each set of columns.

use super::diagonals::{Centre, headroom, raised};
use super::layout::{HELD, Layout, STREAMED, Slid};
use super::list::Builder;
use super::memory::{Allowance, scratch_placements};
use super::portions;
use super::runs::{GROUP, Runs};
use super::scanner::{Scanner, Target};
use super::shelf::{Keep, Shelf};
use super::sieve::{COPIES, Join};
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
    pub fn reset(&mut self, len: usize, allowance: &mut Allowance) -> Result<(), Halt> {
        self.padded.clear();
        allowance.reserve(&mut self.padded, len + MAX_LANES)?;
        self.start = self.padded.as_ptr().align_offset(4 * MAX_LANES).min(MAX_LANES);
        self.padded.resize(self.start + len, 0);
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
    scanner: Scanner<'a, V>,
}

impl<'a, V: Vector> Filler<'a, V> {
    pub fn new(size: usize, bytes: u64, cancel: &'a Cancel) -> Self {
        let builder = Builder::new(scratch_placements(bytes), cancel);
        Self { size, allowance: Allowance::new(bytes), builder, scanner: Scanner::new(cancel) }
    }

    /// Builds only the lists whose rows have changed.
    pub fn fill(&mut self, table: &mut Table, parity: usize, rows: u64) -> Result<(), Halt> {
        table.rows = None;
        let by_side = [0, 1].map(|side| rows & EVEN_ROWS << (side ^ parity));
        table.cells.reset(table.layout.len, &mut self.allowance)?;
        for ((shelf, side), rows) in table.shelves.iter_mut().zip(&table.layout.sides).zip(by_side)
        {
            shelf.select::<V>(raised(rows), side, &mut self.builder, &mut self.allowance)?;
        }
        match by_side[STREAMED].count_ones() {
            // With no queen to stream, there is one at most to hold, and so one placement.
            0 => table.cells.get_mut().fill(1),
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
        let Self { allowance, scanner, .. } = self;
        let centre = Centre::new(self.size, rows[HELD] | rows[STREAMED]);
        let centres = rows.map(|rows| centre.raised(headroom(rows)));
        let squares_of = |row| std::array::from_fn(|line| centre.bits(row, 2 * line + STREAMED));
        let target = Target {
            cells: cells.get_mut(),
            rows: table_rows,
            squares: &ones(rows[STREAMED]).map(squares_of).collect::<Vec<_>>(),
            columns: sides[STREAMED].width.0,
        };
        let mut join = Join::<V, N> { scanner, target };

        let lists = shelves.each_ref().map(Shelf::current);
        let live = [HELD, STREAMED].map(|side| {
            let mut words = sides[side].live_words(&sides[1 - side], rows[HELD] | rows[STREAMED]);
            words.iter_mut().for_each(|(_, word)| *word = shelves[side].find(*word));
            words
        });
        let len = |side: usize, word: &Slid| lists[side].lens[word.shape] + GROUP;
        let needs = [HELD, STREAMED].map(|side| {
            let placements: usize = live[side].iter().map(|(_, word)| len(side, word)).sum();
            ((placements * [2, N][side]) as f32 * COPIES[side]) as usize
        });
        let portions = portions::how_many(needs, allowance.free_words())?;
        let [held, streamed] = [HELD, STREAMED]
            .map(|side| portions::cut(&live[side], |(_, word)| len(side, word), portions[side]));
        let lent = allowance.lend(LEAST_SIEVE + needs[HELD] + needs[STREAMED]);
        for streamed in streamed {
            let mut free = &mut *lent;
            let stream =
                Runs::from_list::<V, N>(lists[STREAMED], streamed, centres[STREAMED], &mut free);
            let stream = stream.ok_or(Halt::NoRoom)?;
            // The short rows come last, and may end before this portion.
            let first_word = streamed[0].0 as usize;
            let meets = |&(word, _): &(u32, Slid)| table_rows[word as usize].cells > first_word;
            for held in &held {
                let (held, mut free) = (&held[..held.partition_point(meets)], &mut *free);
                let held = Runs::from_list::<V, 2>(lists[HELD], held, centres[HELD], &mut free);
                join.run(held.ok_or(Halt::NoRoom)?, &stream, free)?;
            }
        }
        Ok(())
    }
}

/// Room for the slack of the shortest lists, and for a last block.
const LEAST_SIEVE: usize = 1 << 14;
