//! The description of a join: the rows and the words of the tables that it is to fill.

use crate::engine::parity::lists::code::CodeRows;

/// The index of the *listed* side, whose placements are all stored in a list. It has a parity's
/// queens in the even columns.
pub const LISTED: usize = 0;
/// The index of the *walked* side, whose queens are placed by backtracking. It has a parity's
/// queens in the odd columns.
pub const WALKED: usize = 1;

/// Where one row of a table is stored. A row has the cells of one listed word (a set of even
/// columns), with one cell for each of the first `len` walked words (sets of odd columns).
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

/// Describes the tables that one join is to fill. They all have the same rows on the listed side,
/// and nearly the same rows on the walked side, so one walk can serve them all.
#[derive(Clone, Copy)]
pub struct JoinRequest<'a> {
    /// The number of columns on each side.
    pub widths: [usize; 2],
    /// The rows whose queens are on the listed side, as a bitset. The walked rows of each table are
    /// bitsets too.
    pub listed_rows: u64,
    pub walked_rows: &'a [u64],
    /// The column sets of the listed side, each with its row in the table. Those with the longest
    /// rows come first.
    pub listed_words: &'a [ListedWord],
    /// The column sets of the walked side. Each comes with the index of its cell within a row of
    /// the table, and they are sorted by that index.
    pub walked_words: &'a [(u32, u16)],
}

impl JoinRequest<'_> {
    /// The bitset of the rows that are on the walked side in every one of the tables. A shared walk
    /// can fill only these.
    pub fn common_rows(&self) -> u64 {
        self.walked_rows.iter().fold(u64::MAX, |common, rows| common & rows)
    }

    /// The walked side's rows in the table that is in the middle of the request's list. The tables
    /// differ little, so a cost estimate uses this one for them all.
    pub fn middle_walked_rows(&self) -> u64 {
        self.walked_rows[self.walked_rows.len() / 2]
    }

    pub fn code_rows(&self, side: usize, rows: impl IntoIterator<Item = usize>) -> CodeRows {
        CodeRows::new(side, self.widths[side], rows)
    }

    /// Narrows the request to some of its listed words. If their rows in the table are short, the
    /// walked words beyond the end of those rows are dropped too.
    pub fn for_portion<'a>(&'a self, listed_words: &'a [ListedWord]) -> JoinRequest<'a> {
        let reach = listed_words[0].cells.len;
        let reached = self.walked_words.partition_point(|&(_, place)| usize::from(place) < reach);
        JoinRequest { listed_words, walked_words: &self.walked_words[..reached], ..*self }
    }
}
