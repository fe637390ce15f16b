//! Prints solutions.

use super::{Answer, Look};
use crate::board::Puzzle;
use crate::console::output;
use crate::console::progress::Watch;
use crate::console::words::counted;
use crate::display::document::{Document, Encoded};
use crate::display::format::{Encoder, Format};
use crate::display::stats;
use crate::engine::grid::TEXTBOOK_SIZE;
use crate::runner::Runner;
use crate::runner::{Engine, Query, Search};
use anyhow::Result;

pub struct Listing {
    pub puzzle: Puzzle,
    pub unique: bool,
    pub limit: Option<u64>,
    /// The engine that the user asked for. `None` takes the fastest.
    pub engine: Option<Engine>,
    pub format: Format,
    pub look: Look,
}

impl Listing {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref puzzle, unique, limit, engine, format, look } = *self;
        let query = Query { puzzle, unique, limit, engine, plan: None };
        let encoder = Encoder::new(format, puzzle, look.base, look.color);
        let found = runner.watch("searching", watch_for(puzzle), || {
            let mut document = Document::new(format, &runner.console.progress);
            let found = runner.list(query, Encoded::new(encoder), |found| document.add(&found))?;
            document.finish().map(|()| found)
        })?;
        let noun = if unique { "unique solution" } else { "solution" };
        let is_random = matches!(engine, Some(Engine::Search(Search::Random { .. })));
        let is_cut_short = limit.map(u128::from) == Some(found.solutions) && !is_random;
        let remark = if is_cut_short { ", stopped at the limit" } else { "" };
        note_total(found.solutions, noun, remark, runner);
        let answer = super::answer(puzzle, found.solutions, runner);
        stats::report(&runner.console, &found.stats, ("solutions", found.solutions.to_string()));
        Ok(answer)
    }
}

/// After a listing, says on standard error how many solutions were printed. It does so only if they
/// went to a terminal.
pub fn note_total(found: u128, noun: &str, remark: &str, runner: &Runner) {
    if found > 0 && output::is_terminal() {
        runner.console.note(&(counted(found, noun) + remark));
    }
}

pub fn watch_for(puzzle: &Puzzle) -> Watch {
    if puzzle.size() <= TEXTBOOK_SIZE { Watch::Nothing } else { Watch::ProgressAndReader }
}
