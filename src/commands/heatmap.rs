//! Prints how many solutions have a queen on each square.

use super::{Answer, Look, list};
use crate::board::Puzzle;
use crate::console::output;
use crate::display::{TableFormat, heatmap};
use crate::runner::Runner;
use crate::setting::heat::Heat;
use anyhow::Result;

pub struct Heatmap {
    pub puzzle: Puzzle,
    pub table: TableFormat,
    pub look: Look,
}

impl Heatmap {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref puzzle, table, look: Look { color, .. } } = *self;
        let heat = runner
            .watch("counting each square", list::watch_for(puzzle), || Heat::of(puzzle, runner))?;
        if heat.total() == 0 {
            return Ok(super::answer(puzzle, 0, runner));
        }
        output::print(heatmap::write(puzzle, &heat, table, color))?;
        if table == TableFormat::Text && output::is_terminal() {
            runner.console.note(&heatmap::hints(puzzle, &heat));
        }
        Ok(Answer::Done)
    }
}
