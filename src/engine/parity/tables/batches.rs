//! Groups one parity's tables into *batches*, which are filled by one walk.
//!
//! A turn moves one row from the top of the board to the bottom. If that is a walked row, the next
//! table has the same list, and differs only in its tails.

use crate::engine::parity::joins::MAX_SHARED;
use crate::engine::parity::joins::request::{LISTED, WALKED};
use std::ops::Range;

const EVEN_ROWS: u64 = 0x5555_5555_5555_5555;

/// The rows of one table, as two bitsets. The `listed` rows have their queens in even columns, and
/// the `walked` rows in odd columns.
///
/// Moving all the rows up or down doesn't change a table. So they are moved until the first listed
/// row is row 32, and equal tables then have equal rows.
struct TableRows {
    listed: u64,
    walked: u64,
}

impl TableRows {
    fn new(parity: usize, rows: u64) -> Self {
        let [listed, walked] = [LISTED, WALKED].map(|side| rows & EVEN_ROWS << (side ^ parity));
        let first = if listed == 0 { 0 } else { listed.trailing_zeros() };
        let moved = |rows: u64| ((u128::from(rows) << 32) >> first) as u64;
        Self { listed: moved(listed), walked: moved(walked) }
    }
}

pub struct Batch {
    /// The indexes of the turns that use this batch's tables.
    pub turns: Range<usize>,
    pub listed_rows: u64,
    /// For each table of the batch, the bitset of its rows on the walked side.
    pub walked_rows: Vec<u64>,
}

impl Batch {
    /// Finds the table for these rows in the batch, or adds one, and returns its index. Returns
    /// `None` if the batch is full, or if the rows differ too much from its others to share their
    /// walk.
    fn table_for(&mut self, rows: &TableRows, most_tables: usize) -> Option<usize> {
        if rows.listed != self.listed_rows {
            return None;
        }
        if let Some(table) = self.walked_rows.iter().position(|&walked| walked == rows.walked) {
            return Some(table);
        }
        // The walk can fill only the rows that all the tables have, so those must be nearly all.
        let common = self.walked_rows.iter().fold(rows.walked, |common, walked| common & walked);
        let own_rows = (rows.walked ^ common).count_ones() as usize;
        (self.walked_rows.len() < most_tables && own_rows < MAX_SHARED).then(|| {
            self.walked_rows.push(rows.walked);
            self.walked_rows.len() - 1
        })
    }
}

/// Says which tables one parity needs for the turns of a unit, and in what order. Similar tables
/// are grouped into *batches*, and the tables of a batch are filled together.
#[derive(Default)]
pub struct Schedule {
    pub batches: Vec<Batch>,
    /// For each turn, the index of its batch, and the index of its table within that batch.
    pub places: Vec<[usize; 2]>,
}

impl Schedule {
    /// Plans the tables of one parity. `rows_of_turns` gives that parity's rows in each turn, and
    /// `most_tables` is the largest batch allowed.
    pub fn new(
        parity: usize,
        rows_of_turns: impl Iterator<Item = u64>,
        most_tables: usize,
    ) -> Self {
        let (mut batches, mut places) = (Vec::<Batch>::new(), Vec::new());
        for (turn, rows) in rows_of_turns.map(|rows| TableRows::new(parity, rows)).enumerate() {
            let in_last_batch =
                batches.last_mut().and_then(|last| last.table_for(&rows, most_tables));
            if in_last_batch.is_none() {
                batches.push(Batch {
                    turns: turn..turn,
                    listed_rows: rows.listed,
                    walked_rows: vec![rows.walked],
                });
            }
            let batch = batches.len() - 1;
            batches[batch].turns.end = turn + 1;
            places.push([batch, in_last_batch.unwrap_or(0)]);
        }
        Self { batches, places }
    }

    pub fn batch_of(&self, turn: usize) -> &Batch {
        &self.batches[self.places[turn][0]]
    }

    pub fn tables(&self) -> usize {
        self.batches.iter().map(|batch| batch.walked_rows.len()).sum()
    }
}
