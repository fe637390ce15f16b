//! The commands that the program can run. Each file here does one, by giving work to the runner and
//! the results to the display.
//!
//! [`Command`] in this file lists them. `list.rs` is a short one to read first.

mod compare;
mod count;
pub mod estimate;
mod generate;
mod heatmap;
pub mod list;
mod merge;
mod recheck;
mod saver;
mod show;
mod trace;
mod verify;

pub use compare::Compare;
pub use count::Count;
pub use generate::Generate;
pub use heatmap::Heatmap;
pub use list::Listing;
pub use merge::Merge;
pub use recheck::{Draws, Recheck, Selection};
pub use saver::Saving;
pub use show::{Show, Shown, ShownFile};
pub use trace::{Trace, View};
pub use verify::Verify;

use crate::board::Puzzle;
use crate::console::output;
use crate::display::board::BoardStyle;
use crate::engine::completion::simple_reason;
use crate::runner::Runner;

pub enum Command {
    /// Lists the solutions of a small empty board, as the textbook program does. See `main.rs`.
    Textbook {
        size: usize,
        style: BoardStyle<'static>,
    },
    Listing(Listing),
    Trace(Trace),
    Count(Count),
    Estimate(Count),
    Verify(Verify),
    Show(Show),
    Merge(Merge),
    Recheck(Recheck),
    Compare(Compare),
    Heatmap(Heatmap),
    Generate(Generate),
    Print(Vec<u8>),
}

/// How the user wants boards and numbers to be shown.
#[derive(Clone, Copy)]
pub struct Look {
    /// The number of the first row and column: 0 or 1.
    pub base: u32,
    pub color: bool,
}

impl Look {
    pub fn new(zero_based: bool) -> Self {
        Self { base: (!zero_based).into(), color: output::takes_color() }
    }
}

/// How a command ended. The three cases give the exit codes 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    No,
    /// Some input was bad, and the output has said which.
    BadInput,
}

/// The answer after a complete search that `found` this many solutions. If there were none, this
/// also tells the user so, with the reason if there is a simple one.
pub fn answer(puzzle: &Puzzle, found: u128, runner: &Runner) -> Answer {
    if found > 0 {
        return Answer::Done;
    }
    runner.console.note(&match simple_reason(puzzle) {
        Some(reason) => format!("no solution: {reason}"),
        None if puzzle.is_empty() => format!("no solution for size {}", puzzle.size()),
        None => "no solution for this puzzle".into(),
    });
    Answer::No
}
