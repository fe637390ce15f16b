//! Shows the grid engine at work.

use super::{Answer, Context, Look, list};
use crate::board::Puzzle;
use crate::display::animation::Animation;
use crate::display::{is_dumb_terminal, output, steps};
use crate::engine::grid::backtrack::{self, Grid, Step};
use crate::solve::Engine;
use anyhow::Result;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow::{self, Continue};
use std::time::{Duration, Instant};

pub fn run(
    puzzle: &Puzzle,
    limit: Option<u64>,
    delay: Duration,
    look: Look,
    context: &Context,
) -> Result<Answer> {
    let start = Instant::now();
    let (found, is_whole) = if puzzle.contradiction().is_some() {
        (0, true)
    } else if output::is_terminal() && !is_dumb_terminal() {
        let mut animation =
            Animation::start(puzzle, look.base, look.color, delay, &context.signals)?;
        let outcome = follow(puzzle, limit, |grid, step| animation.show(grid, step))?;
        animation.finish()?;
        outcome
    } else {
        let mut out = BufWriter::new(output::Stdout);
        let outcome = follow(puzzle, limit, |grid, step| {
            output::explain(steps::write_step(&mut out, grid, step, look.base)).map(Continue)
        })?;
        output::explain(out.flush())?;
        outcome
    };
    let answer = if is_whole { list::answer(puzzle, found, context) } else { Answer::Done };
    context.report(Engine::Grid, 1, start, ("solutions", found.to_string()));
    Ok(answer)
}

/// Returns the solutions that it reached, and whether the search ran to its end.
fn follow(
    puzzle: &Puzzle,
    limit: Option<u64>,
    mut show: impl FnMut(&Grid, Step) -> Result<ControlFlow<()>>,
) -> Result<(u64, bool)> {
    let mut found = 0;
    let end = backtrack::search(puzzle, |grid, step| {
        found += u64::from(step == Step::Solved);
        match show(grid, step) {
            Ok(Continue(())) if limit != Some(found) => Ok(()),
            stop => Err(stop),
        }
    });
    Ok((found, end.err().transpose()?.is_none()))
}
