//! The trace for a pipe: a line for each step.

use super::words::columns;
use crate::board::Square;
use crate::engine::grid::backtrack::{Grid, Step};
use std::io::{self, Write};

/// `base` is what numbers count from.
pub fn write_step(out: &mut impl Write, grid: &Grid, step: Step, base: u32) -> io::Result<()> {
    let at = |square: Square| format!("{} {}", square.row + base, square.column + base);
    match step {
        Step::Place(square) => writeln!(out, "place {}", at(square)),
        Step::Attacked { square, by } => {
            writeln!(out, "reject {} attacked-by {}", at(square), at(by))
        }
        Step::Blocked(square) => writeln!(out, "reject {} blocked", at(square)),
        Step::Remove(square) => writeln!(out, "remove {}", at(square)),
        Step::Solved => writeln!(out, "solution {}", columns(&grid.queens(), base)),
    }
}
