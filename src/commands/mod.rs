//! What the program can be asked to do. Each command joins an engine to the display.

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
    /// The plain listing of a small empty board.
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

#[derive(Clone, Copy)]
pub struct Look {
    /// What numbers count from.
    pub base: u32,
    pub color: bool,
}

impl Look {
    pub fn new(zero_based: bool) -> Self {
        Self { base: (!zero_based).into(), color: output::takes_color() }
    }
}

/// Numbered as the exit codes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    No,
    /// Some input was bad, and the output has said which.
    BadInput,
}

/// Says so if a whole search found nothing.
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
