//! Prints solutions.

use super::{Answer, Context, Look};
use crate::board::Puzzle;
use crate::display::document::{Document, Encoded};
use crate::display::format::{Encoder, Format};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::display::words::counted;
use crate::engine::Resources;
use crate::engine::grid::TEXTBOOK_SIZE;
use crate::solve::{Budget, Engine, Goal, Question, Search, choose};
use anyhow::Result;
use std::sync::OnceLock;
use std::time::Instant;

pub struct List {
    pub puzzle: Puzzle,
    pub unique: bool,
    pub limit: Option<u64>,
    /// `None` takes the fastest.
    pub engine: Option<Engine>,
    pub format: Format,
    pub look: Look,
}

impl List {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let Self { ref puzzle, unique, limit, engine, format, look } = *self;
        let start = Instant::now();
        let engine =
            choose(Question { goal: Goal::List, puzzle, unique, limit, engine, plan: None })
                .engine();
        // A listing remembers its solutions only as it prints them, so nothing is set aside for that.
        let Budget { threads, .. } = context.budget(engine, puzzle, Some(1), None)?;
        let effort = OnceLock::new();
        let search = Search {
            puzzle,
            unique,
            limit,
            engine,
            effort: context.console.stats.then_some(&effort),
        };
        let encoder = Encoder::new(format, puzzle, look.base, look.color);
        let found =
            Progress::during(&context.console, "searching", watch_for(puzzle), |progress| {
                let mut document = Document::new(format, progress);
                let resources = Resources { threads, ..context.resources(engine, progress) };
                let found =
                    search.run(resources, Encoded::new(&encoder), |found| document.add(&found))?;
                document.finish().map(|()| found)
            })?;
        let noun = if unique { "unique solution" } else { "solution" };
        let is_cut_short = limit == Some(found) && !matches!(engine, Engine::Random { .. });
        note_total(found, noun, if is_cut_short { ", stopped at the limit" } else { "" }, context);
        let answer = super::answer(puzzle, found, context);
        context.report(
            engine,
            threads,
            start,
            ("solutions", found.to_string()),
            effort.into_inner(),
        );
        Ok(answer)
    }
}

/// Tells a person at a terminal how many solutions have gone by.
pub fn note_total(found: u64, noun: &str, remark: &str, context: &Context) {
    if found > 0 && output::is_terminal() {
        context.console.note(&(counted(found.into(), noun) + remark));
    }
}

pub fn watch_for(puzzle: &Puzzle) -> Watch {
    if puzzle.size() <= TEXTBOOK_SIZE { Watch::Nothing } else { Watch::ProgressAndReader }
}
