//! The trace for a pipe: a line for each step that tests a square or changes the board.

use crate::board::Square;
use crate::board::step::{Position, Step};
use crate::console::words::columns;
use std::io::{self, Write};

pub struct StepWriter {
    /// The number of the first row and column: 0 or 1.
    pub base: u32,
    /// Whether to write calls and returns too, and to indent each line by the calls that are waiting.
    pub shows_calls: bool,
}

impl StepWriter {
    /// Writes the line for a step, if it has one. `position` is the one after the step.
    pub fn write(&self, out: &mut impl Write, position: &Position, step: Step) -> io::Result<()> {
        let Some(line) = self.line(position, step) else { return Ok(()) };
        let depth = position.calls.len() - usize::from(matches!(step, Step::Call { .. }));
        let indent = if self.shows_calls { 2 * depth } else { 0 };
        writeln!(out, "{:indent$}{line}", "")
    }

    fn line(&self, position: &Position, step: Step) -> Option<String> {
        let Self { base, shows_calls } = *self;
        let at = |square: Square| format!("{} {}", square.row + base, square.column + base);
        Some(match step {
            Step::Place(square) => format!("place {}", at(square)),
            Step::Attacked { square, by } => {
                format!("reject {} attacked-by {}", at(square), at(by))
            }
            Step::Blocked(square) => format!("reject {} blocked", at(square)),
            Step::Remove(square) => format!("remove {}", at(square)),
            Step::Solved => format!("solution {}", columns(&position.solution(), base)),
            Step::Prune(square) => format!("prune {}", at(square)),
            Step::WipeOut { row } => format!("wipe-out {}", row + base),
            Step::Move { from, to } => format!("move {} {}", at(from), to.column + base),
            Step::Call { row } if shows_calls => format!("call {}", row + base),
            Step::Return { row, .. } if shows_calls => format!("return {}", row + base),
            _ => return None,
        })
    }
}
