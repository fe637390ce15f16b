//! Prints how many solutions have a queen on each square.

use super::{Answer, Context, Look, list};
use crate::board::Puzzle;
use crate::display::progress::Progress;
use crate::display::{Table, heatmap, output};
use crate::solve::heat::Heat;
use anyhow::Result;

pub struct Heatmap {
    pub puzzle: Puzzle,
    pub table: Table,
    pub look: Look,
}

impl Heatmap {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let Self { ref puzzle, table, look: Look { base, color } } = *self;
        let heat = Progress::during(
            &context.console,
            "counting each square",
            list::watch_for(puzzle),
            |progress| Heat::of(puzzle, context.solver(progress)),
        )?;
        if heat.total() == 0 {
            return Ok(super::answer(puzzle, 0, context));
        }
        output::print(heatmap::write(puzzle, &heat, table, base, color))?;
        if table == Table::Text && output::is_terminal() {
            context.console.note(&heatmap::hints(puzzle, &heat, base));
        }
        Ok(Answer::Done)
    }
}
