//! The trace for a pipe: a line for each step that tests a square or changes the board.

use crate::board::Square;
use crate::board::step::{Position, Step};
use crate::console::words::columns;
use std::io::{self, Write};

/// `base` is what numbers count from.
pub fn write_step(
    out: &mut impl Write,
    position: &Position,
    step: Step,
    base: u32,
) -> io::Result<()> {
    let at = |square: Square| format!("{} {}", square.row + base, square.column + base);
    match step {
        Step::Place(square) => writeln!(out, "place {}", at(square)),
        Step::Attacked { square, by } => {
            writeln!(out, "reject {} attacked-by {}", at(square), at(by))
        }
        Step::Blocked(square) => writeln!(out, "reject {} blocked", at(square)),
        Step::Remove(square) => writeln!(out, "remove {}", at(square)),
        Step::Solved => writeln!(out, "solution {}", columns(&position.solution(), base)),
        Step::Prune(square) => writeln!(out, "prune {}", at(square)),
        Step::WipeOut { row } => writeln!(out, "wipe-out {}", row + base),
        Step::Move { from, to } => writeln!(out, "move {} {}", at(from), to.column + base),
        Step::DeadEnd { .. } | Step::Choose { .. } | Step::Stay(_) | Step::GiveUp => Ok(()),
    }
}
