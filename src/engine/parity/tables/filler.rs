//! Holds one parity's tables, and has the join fill them as the turns go by.

use super::batches::Schedule;
use super::layout::Layout;
use crate::engine::parity::joins::method::{Kernel, Method};
use crate::engine::parity::joins::request::{JoinRequest, LISTED, ListedWord, WALKED};
use crate::engine::parity::joins::sample::{Omission, WalkExtent};
use crate::engine::parity::joins::{MAX_SHARED, WalkedJoin};
use crate::engine::parity::lists::cache::ListCache;
use crate::engine::parity::memory::{Allowance, Halt, Pages, cache_bytes};
use crate::runtime::stop::Cancel;
use crate::simd::Vector;

/// One parity's batch of tables may take 1 / `PARTS_OF_MEMORY` of a thread's memory. The rest is
/// for the other parity and for the join.
const PARTS_OF_MEMORY: usize = 6;

/// The tables that one parity has in memory. They were filled together, as one batch, and one of
/// them is the *current* table, which is being multiplied.
#[derive(Default)]
pub struct Tables {
    pub layout: Layout,
    pub schedule: Schedule,
    cells: [Pages; MAX_SHARED],
    /// The index of the batch that is filled, and the index of the table in it that is in use.
    current: Option<[usize; 2]>,
    /// Whether the traced kernel filled the batch. Most of its cells may then be zero.
    pub is_traced: bool,
}

impl Tables {
    /// The cells of the current table.
    pub fn cells(&self) -> &[u32] {
        self.current.map_or(&[], |[_, table]| &self.cells[table])
    }

    /// The value of one cell of the current table. The cell's even and odd column sets are given by
    /// their indexes in the lists that were passed to [`Layout::new`].
    pub fn cell(&self, [even, odd]: [usize; 2]) -> u32 {
        let (start, offsets) = self.layout.cells_of(even);
        self.cells()[start + offsets[odd] as usize]
    }

    /// Makes every cell of the current table wrong, to test the self-check.
    pub fn spoil(&mut self) {
        if let Some([_, table]) = self.current {
            self.cells[table].iter_mut().for_each(|cell| *cell ^= 1);
        }
    }
}

/// Fills tables on one thread, within that thread's allowance of memory.
pub struct Filler<'a, V> {
    pub allowance: Allowance,
    join: WalkedJoin<'a, V>,
}

impl<'a, V: Vector> Filler<'a, V> {
    pub fn new(size: usize, bytes: u64, cancel: &'a Cancel) -> Self {
        let lists = ListCache::new(size / 2 + 1, cache_bytes(bytes), cancel);
        Self { allowance: Allowance::new(bytes), join: WalkedJoin::new(lists, cancel) }
    }

    /// Discards the old tables, and prepares to fill those of one parity. `rows_of_turns` gives
    /// that parity's rows in each turn.
    pub fn lay_out(
        &self,
        tables: &mut Tables,
        layout: Layout,
        parity: usize,
        rows_of_turns: impl Iterator<Item = u64>,
    ) {
        let that_fit = self.allowance.total() / PARTS_OF_MEMORY / layout.len;
        tables.schedule = Schedule::new(parity, rows_of_turns, that_fit.clamp(1, MAX_SHARED));
        tables.layout = layout;
        tables.current = None;
    }

    /// Makes the table for a turn the current one, and fills its batch if necessary. Returns
    /// whether it is a different table than before.
    pub fn select(&mut self, tables: &mut Tables, turn: usize) -> Result<bool, Halt> {
        let (before, wanted) = (tables.current.take(), tables.schedule.places[turn]);
        if before.is_none_or(|[batch, _]| batch != wanted[0]) {
            self.fill_batch(tables, turn, WalkExtent::Whole)?;
        }
        tables.current = Some(wanted);
        Ok(before != Some(wanted))
    }

    /// Fills the table of a turn for a forecast, and makes it the current one. `extent` says
    /// whether to do all the work or a random sample, and the result says what was skipped.
    pub fn sample(
        &mut self,
        tables: &mut Tables,
        turn: usize,
        extent: WalkExtent,
    ) -> Result<Omission, Halt> {
        tables.current = Some(tables.schedule.places[turn]);
        self.fill_batch(tables, turn, extent)
    }

    fn fill_batch(
        &mut self,
        tables: &mut Tables,
        turn: usize,
        extent: WalkExtent,
    ) -> Result<Omission, Halt> {
        let Tables { layout, schedule, cells, is_traced, .. } = tables;
        let batch = schedule.batch_of(turn);
        let cells = &mut cells[..batch.walked_rows.len()];
        cells.iter_mut().try_for_each(|cells| self.allowance.reset(cells, layout.len))?;
        *is_traced = false;
        if batch.walked_rows[0] == 0 {
            // If the walked side has no queen, the listed side has at most one. Every cell then has
            // exactly one placement.
            cells.iter_mut().for_each(|cells| cells.fill(1));
            return Ok(Omission::NONE);
        }

        let row_sets: Vec<u64> =
            batch.walked_rows.iter().map(|rows| rows | batch.listed_rows).collect();
        let [listed, walked] = [LISTED, WALKED].map(|side| layout.live_words(side, &row_sets));
        if listed.is_empty() || walked.is_empty() {
            return Ok(Omission::NONE);
        }
        let with_its_cells = |&(lines, place): &(u32, u16)| ListedWord {
            lines,
            cells: layout.rows[usize::from(place)],
        };
        let request = JoinRequest {
            widths: layout.widths(),
            listed_rows: batch.listed_rows,
            walked_rows: &batch.walked_rows,
            listed_words: &listed.iter().map(with_its_cells).collect::<Vec<_>>(),
            walked_words: &walked,
        };
        let scratch = self.allowance.lend()?;
        let method = Method::choose::<V>(&request, scratch.len());
        *is_traced = method.kernel == Kernel::Traced;
        let mut cells: Vec<&mut [u32]> = cells.iter_mut().map(|cells| &mut **cells).collect();
        self.join.fill(request, &method, extent, &mut cells, scratch)
    }
}
