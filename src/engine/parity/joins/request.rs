//! The description of a join: the rows and the words of the tables that it is to fill.

use crate::engine::parity::lists::code::CodeRows;

/// The index of the *listed* side, whose placements are all stored in a list. It has a parity's
/// queens in the even columns.
pub const LISTED: usize = 0;
/// The index of the *walked* side, whose queens are placed by backtracking. It has those in the odd
/// columns.
pub const WALKED: usize = 1;

/// A row of a table: the cells of one listed word, with each of the first `len` walked words.
#[derive(Clone, Copy)]
pub struct TableRow {
    pub start: usize,
    pub len: usize,
}

#[derive(Clone, Copy)]
pub struct ListedWord {
    pub lines: u32,
    pub cells: TableRow,
}

/// Some tables to fill, which have the same listed rows and most of their walked rows in common.
#[derive(Clone, Copy)]
pub struct JoinRequest<'a> {
    /// The number of columns on each side.
    pub widths: [usize; 2],
    /// The rows whose queens are on the listed side, as a bitset. The walked rows of each table are
    /// bitsets too.
    pub listed_rows: u64,
    pub walked_rows: &'a [u64],
    /// The words of the listed side. Those that have the most cells come first.
    pub listed_words: &'a [ListedWord],
    /// The words of the walked side, in order. Each comes with its index within a row of the table.
    pub walked_words: &'a [(u32, u16)],
}

impl JoinRequest<'_> {
    /// The walked rows that all the tables have.
    pub fn common_rows(&self) -> u64 {
        self.walked_rows.iter().fold(u64::MAX, |common, rows| common & rows)
    }

    /// The walked rows of the middle table. A cost estimate uses them to stand for all the tables.
    pub fn middle_walked_rows(&self) -> u64 {
        self.walked_rows[self.walked_rows.len() / 2]
    }

    pub fn code_rows(&self, side: usize, rows: impl IntoIterator<Item = usize>) -> CodeRows {
        CodeRows::new(side, self.widths[side], rows)
    }

    /// The same request for a portion of the listed words. It keeps only the walked words that
    /// share a cell with them.
    pub fn for_portion<'a>(&'a self, listed_words: &'a [ListedWord]) -> JoinRequest<'a> {
        let reach = listed_words[0].cells.len;
        let reached = self.walked_words.partition_point(|&(_, place)| usize::from(place) < reach);
        JoinRequest { listed_words, walked_words: &self.walked_words[..reached], ..*self }
    }
}
