//! Forward checking: as soon as a queen is placed, it prunes the squares that it attacks from the
//! empty rows.
//!
//! The textbook search looks up from a square, so it finds a dead end only when it gets to that
//! row. This search looks ahead from a queen, and turns back as soon as any row has no option left.
//!
//! ```text
//! * . . .      The first queen has taken the squares marked 1, and the second those marked 2.
//! . . * .      Row 3 is wiped out, so the second queen moves on, and no square is tested.
//! 1 2 1 2
//! 1 . 2 1
//! ```

use super::Report;
use crate::board::step::Step;
use crate::board::{Puzzle, Square};
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

/// Tries every way to give each of `rows` a queen.
fn fill(rows: &[OpenRow], next_row: NextRow, report: &mut impl Report) -> Flow {
    if let Some(row) = rows.iter().find(|row| row.options.is_empty()) {
        return report(Step::WipeOut { row: row.number });
    }
    let Some(row) = next_row(rows) else {
        return report(Step::Solved);
    };
    report(Step::Choose { row: row.number })?;
    for &queen in &row.options {
        report(Step::Place(queen))?; // choose
        let rest = prune(rows, queen, report)?; // look ahead
        fill(&rest, next_row, report)?; // explore
        report(Step::Remove(queen))?; // undo
    }
    Continue(())
}

/// Returns the other rows, without the squares that `queen` attacks. The result is a copy, so the
/// caller undoes the pruning just by dropping it.
fn prune(rows: &[OpenRow], queen: Square, report: &mut impl Report) -> Flow<Vec<OpenRow>> {
    let mut rest = Vec::with_capacity(rows.len());
    for row in rows.iter().filter(|row| row.number != queen.row) {
        let mut options = Vec::with_capacity(row.options.len());
        for &square in &row.options {
            if queen.attacks(square) {
                report(Step::Prune(square))?;
            } else {
                options.push(square);
            }
        }
        rest.push(OpenRow { number: row.number, options });
    }
    Continue(rest)
}

/// A row with no queen yet.
pub struct OpenRow {
    number: u32,
    /// The row's safe squares, from left to right.
    pub options: Vec<Square>,
}

/// A function that picks the row to fill next. It gets the empty rows from the top down.
pub type NextRow = fn(&[OpenRow]) -> Option<&OpenRow>;

pub fn top_row(rows: &[OpenRow]) -> Option<&OpenRow> {
    rows.first()
}

/// Finds every solution, filling the rows in the order that `next_row` picks.
pub fn search(puzzle: &Puzzle, next_row: NextRow, mut report: impl Report) -> Flow {
    let row = |number| OpenRow { number, options: puzzle.allowed_in(number).collect() };
    let rows: Vec<OpenRow> = (0..puzzle.size() as u32).map(row).collect();
    fill(&rows, next_row, &mut report)
}
