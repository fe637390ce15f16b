//! Fewest options first: forward checking, but always on the row that has the least choice.
//!
//! Every row needs a queen sooner or later. A row with one option is a forced move, which costs no
//! branch and prunes other rows for nothing. And if the queens so far are hopeless, the tightest row
//! is where that shows soonest. Textbooks call this "minimum remaining values", or "fail first".
//!
//! ```text
//! * - - - - - - -
//! - - * - - - - -
//! - - - - * - - -
//! - . - - - - . .      3 options
//! - . - . - - - .      3
//! - - - . - - - -      1, so this row is next
//! - . - . - . - -      3
//! - . - . - . . -      4
//! ```

use super::Report;
use super::forward_checking::{self, OpenRow};
use crate::board::Puzzle;
use crate::runtime::stop::Flow;

/// The row with the fewest options. If several tie, this is the top one.
fn tightest_row(rows: &[OpenRow]) -> Option<&OpenRow> {
    rows.iter().min_by_key(|row| row.options.len())
}

/// Finds every solution, though not in lexicographic order.
pub fn search(puzzle: &Puzzle, report: impl Report) -> Flow {
    forward_checking::search(puzzle, tightest_row, report)
}
