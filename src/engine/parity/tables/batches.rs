//! Groups one parity's tables into *batches*, which are filled by one walk.
//!
//! A turn moves one row from the top of the board to the bottom. If that is a walked row, the next
//! table has the same list, and differs only in its tails.

use crate::engine::parity::joins::MAX_SHARED;
use crate::engine::parity::joins::request::{LISTED, WALKED};
use std::ops::Range;

const EVEN_ROWS: u64 = 0x5555_5555_5555_5555;

/// One parity's rows as two bitsets, by the side whose columns their squares are in.
///
/// Moving all the rows up or down changes no cell. So they are moved until the first listed row is
/// row 32, which makes the rows of different turns comparable.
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
    /// The walked rows of each table.
    pub walked_rows: Vec<u64>,
}

impl Batch {
    /// The index of this batch's table for some rows. The table is added if the batch lacks it.
    /// Returns `None` if it can't share this batch's walk.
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

/// Says which tables to fill for some turns, and in what order. The tables are grouped into
/// *batches*, each of which shares one walk.
#[derive(Default)]
pub struct Schedule {
    pub batches: Vec<Batch>,
    /// For each turn, the index of its batch, and the index of its table within that batch.
    pub places: Vec<[usize; 2]>,
}

impl Schedule {
    /// `rows_of_turns` gives the parity's rows in each turn. A batch has up to `most_tables`.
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
