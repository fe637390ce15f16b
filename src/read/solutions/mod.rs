//! Finds the boards in a program's output, as a stream.
//!
//! `scan.rs` cuts the text into *pieces*, by the shape of each line (`line/`) or JSON value
//! (`json.rs`). Read `piece.rs` first, which says what kinds of piece there are. The pieces then pass
//! through these stages in turn:
//!
//! ```text
//! grids      objects to text that has the outline of a board, but could not be read as one
//! lone       gathers lines that have one number each
//! pairs      gathers lines that have a row and a column for each queen
//! pictures   gathers rows into pictures
//! lists      tells lists from rulers, and drops the numbers of their lines
//! account    hands each board on as a claim, and checks that all other text is harmless
//! ```

mod account;
mod claim;
mod grids;
mod json;
mod line;
mod lists;
mod lone;
mod pairs;
mod pictures;
mod piece;
mod place;
mod scan;
mod symbols;
mod total;
pub mod wording;

pub use account::Item;
pub use claim::{Caption, Claim};
pub use piece::{Form, Hints, Notation};
pub use place::Place;
pub use total::Total;

use super::text::Lines;
use crate::runtime::stop::{Flow, into_result};
use account::Account;
use anyhow::Result;
use piece::Stage;

patterns! {
    /// A line with the board of size 1, in any notation.
    SMALLEST_BOARD = r#"^[\[" ]*([01Q]|a1)[\]" ]*\n"#;
}

/// Reads a program's output, and calls `take` with each board, stated total or unreadable line in
/// it, until `take` says to stop. Returns the number of lines that were skipped as ordinary text.
pub fn read(mut lines: Lines, hints: &Hints, take: &mut dyn FnMut(Item) -> Flow) -> Result<u64> {
    lines.ignored.clone_from(&hints.ignored);
    // A board of size 1 looks like a count, unless it is all that the file has.
    let is_smallest = SMALLEST_BOARD.is_match(&String::from_utf8_lossy(lines.piece()?));
    let size = hints.size.or((is_smallest && lines.peek()?.is_none()).then_some(1));
    let hints = &Hints { size, ..hints.clone() };

    let mut stages: [Box<dyn Stage>; 5] = [
        Box::<grids::Grids>::default(),
        Box::<lone::LoneNumbers>::default(),
        Box::<pairs::PairRuns>::default(),
        Box::<pictures::Pictures>::default(),
        Box::<lists::Lists>::default(),
    ];
    let mut account = Account::default();
    let mut passed_on = Vec::new();
    into_result(scan::scan(&mut lines, size, &mut |pieces| {
        for stage in &mut stages {
            pieces.drain(..).for_each(|piece| stage.feed(piece, hints, &mut passed_on));
            std::mem::swap(pieces, &mut passed_on);
        }
        pieces.drain(..).try_for_each(|piece| account.feed(piece, hints, take))
    }))?;
    Ok(account.harmless_lines)
}
