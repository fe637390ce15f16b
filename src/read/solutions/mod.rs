//! Finds the boards in a program's output, as a stream. Pieces flow one way:
//!
//! ```text
//! scan -> line, json     cut the text into pieces, by the shape of each line or value
//!      -> runs           gathers lines that each have a number, or some queens
//!      -> pictures       gathers rows
//!      -> lists          sets rulers and line numbers aside
//!      -> account        lets other text pass if it is harmless, and makes each board a `claim`
//! ```

mod account;
mod claim;
mod json;
mod line;
mod lists;
mod pictures;
mod piece;
mod runs;
mod scan;

pub use claim::Claim;
pub use piece::{Form, Hints, Notation, Place};

use super::text::Lines;
use anyhow::Result;

/// Hands each board to `take`, or the error for a line that is neither a board nor harmless, and
/// goes on unless `take` fails. Returns how many lines of other text it passed over.
pub fn read(mut lines: Lines, hints: &Hints, take: account::Take) -> Result<u64> {
    lines.ignored.clone_from(&hints.ignored);
    // A board of size 1 looks like a count, unless it is all that there is.
    let first = String::from_utf8_lossy(lines.piece()?);
    let is_tiny = pattern!(r#"^[\[" ]*([01Q]|a1)[\]" ]*\n"#).is_match(&first);
    let size = hints.size.or((is_tiny && lines.peek()?.is_none()).then_some(1));
    let hints = &Hints { size, ..hints.clone() };
    let (mut runs, mut pictures) = (runs::Runs::default(), pictures::Pictures::default());
    let (mut lists, mut account) = (lists::Lists::default(), account::Account::default());
    let mut passed = Vec::new();
    scan::scan(&mut lines, size, &mut |pieces| {
        for stage in [&mut runs as &mut dyn piece::Stage, &mut pictures, &mut lists] {
            pieces.drain(..).for_each(|piece| stage.feed(piece, hints, &mut passed));
            std::mem::swap(pieces, &mut passed);
        }
        pieces.drain(..).try_for_each(|piece| account.feed(piece, hints, take))
    })?;
    Ok(account.passed_over)
}
