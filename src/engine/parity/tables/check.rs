//! The self-check: counts a few cells of each table again, by the reference's plain backtracking.

use super::filler::Tables;
use super::tile::Tile;
use crate::engine::parity::plan::{Turn, reference::Rows, words::Width};
use crate::runtime::stop::Cancel;
use anyhow::{Result, bail};
use std::time::{Duration, Instant};

/// The self-check may take 1 / `SHARE` of the count's time. On top of that, one or two cells are
/// always checked at the start of each piece of work.
const SHARE: u32 = 250;
const CELLS_PER_TABLE: usize = 4;

/// Which kind of cell to check. In a table that the traced kernel filled, most cells are zero, and
/// most faults leave them so. A nonzero cell is then usually the better test. But a fault that
/// loses all of a cell's hits shows only in a zero cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Any,
    NotZero,
}

/// Picks a cell to check, and returns the indexes of its even and its odd column set. It starts at
/// a random cell, and moves on to the first cell of the `wanted` kind, if there is one.
fn draw(table: &Tables, tile: &Tile, wanted: Wanted) -> [usize; 2] {
    let [even, odd] = tile.words.each_ref().map(Vec::len);
    let first = fastrand::usize(..even * odd);
    let places = |cell: usize| [cell / odd, cell % odd];
    let mut cells = (first..even * odd).chain(0..first).map(places);
    cells.find(|&places| wanted == Wanted::Any || table.cell(places) > 0).unwrap_or(places(first))
}

pub struct Checker<'a> {
    size: usize,
    start: Instant,
    spent: Duration,
    cancel: &'a Cancel,
}

impl<'a> Checker<'a> {
    pub fn new(size: usize, cancel: &'a Cancel) -> Self {
        Self { size, start: Instant::now(), spent: Duration::ZERO, cancel }
    }

    /// Counts some cells of the two parities' current `tables` again by plain backtracking, and
    /// fails if one differs. It stops when the checks have used up their share of the time, but a
    /// tile's first turn always gets a check.
    pub fn check(
        &mut self,
        tables: &[Tables; 2],
        tile: &Tile,
        turn: Turn,
        is_first_turn: bool,
    ) -> Result<()> {
        let light = turn.light_parity();
        if is_first_turn {
            self.check_cell(tables, tile, turn, light, Wanted::Any)?;
            if tables[1 - light].is_traced {
                self.check_cell(tables, tile, turn, 1 - light, Wanted::NotZero)?;
            }
        }
        for parity in [1 - light, light].repeat(CELLS_PER_TABLE) {
            if self.spent * SHARE > self.start.elapsed() {
                break;
            }
            let is_sparse = tables[parity].is_traced && fastrand::bool();
            self.check_cell(
                tables,
                tile,
                turn,
                parity,
                if is_sparse { Wanted::NotZero } else { Wanted::Any },
            )?;
        }
        Ok(())
    }

    fn check_cell(
        &mut self,
        tables: &[Tables; 2],
        tile: &Tile,
        turn: Turn,
        parity: usize,
        wanted: Wanted,
    ) -> Result<()> {
        let start = Instant::now();
        let places = draw(&tables[parity], tile, wanted);
        let columns = [0, 1].map(|side| match (parity, tile.words[side][places[side]]) {
            (0, word) => word,
            (_, word) => Width::of_board(self.size)[side].complement(word),
        });
        let plain = Rows::new(parity, turn.rows[parity]).placements(columns, self.cancel)?[0];
        let fast = u64::from(tables[parity].cell(places));
        self.spent += start.elapsed();
        if fast == plain {
            return Ok(());
        }
        bail!(
            "the self-check failed, so nothing from this unit was kept: a cell has {fast} placements, and plain backtracking finds {plain}; \
             use another machine, or NQUEENS_SIMD=portable; if it fails there too, report a bug"
        )
    }
}
