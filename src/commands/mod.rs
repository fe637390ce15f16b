//! What the program can be asked to do. Each command joins an engine to the display.

mod advice;
mod compare;
mod count;
pub mod estimate;
mod generate;
mod heatmap;
pub mod list;
mod merge;
mod recheck;
mod records;
mod saver;
mod show;
mod trace;
mod verify;

pub use compare::Compare;
pub use count::Count;
pub use generate::Generate;
pub use heatmap::Heatmap;
pub use list::List;
pub use merge::Merge;
pub use recheck::Recheck;
pub use saver::Saving;
pub use show::{Show, Shown};
pub use trace::{Trace, View};
pub use verify::Verify;

use crate::board::Puzzle;
use crate::display::board::BoardStyle;
use crate::display::console::{Console, Stats};
use crate::display::output;
use crate::display::progress::Progress;
use crate::engine::Resources;
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::Effort;
use crate::runtime::memory::Bytes;
use crate::runtime::signals::Signals;
use crate::simd::VectorPath;
use crate::solve::{Budget, Engine, Solver, simple_reason};
use anyhow::Result;
use std::time::Instant;

pub enum Command {
    /// The plain listing of a small empty board.
    Textbook {
        size: usize,
        style: BoardStyle<'static>,
    },
    List(List),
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

/// What every command runs with.
pub struct Context {
    pub console: Console,
    pub threads: usize,
    /// `None` leaves it to the engine.
    pub path: Option<VectorPath>,
    pub signals: Signals,
}

impl Context {
    /// Says so if memory allows fewer threads than were asked for.
    fn budget(
        &self,
        engine: Engine,
        puzzle: &Puzzle,
        limit: Option<u64>,
        cap: Option<Bytes>,
    ) -> Result<Budget> {
        let budget = Budget::new(engine, puzzle, limit, self.threads, cap)?;
        if budget.threads < self.threads && !matches!(engine, Engine::Grid(_)) {
            let Bytes(least) = Budget::least(engine, puzzle, limit, self.threads);
            let fix = match cap {
                Some(_) => format!("use at least --memory {}", Bytes(least)),
                None => format!("allow the process {}", Bytes(2 * least)),
            };
            let (threads, asked) = (budget.threads, self.threads);
            self.console.note(&format!(
                "memory allows {threads} of {asked} threads; for all of them, {fix}"
            ));
        }
        Ok(budget)
    }

    fn solver<'a>(&self, progress: &'a Progress) -> Solver<'a> {
        Solver {
            threads: self.threads,
            path: self.path,
            meter: &progress.meter,
            cancel: &progress.cancel,
        }
    }

    fn resources<'a>(&self, engine: Engine, progress: &'a Progress) -> Resources<'a> {
        self.solver(progress).resources(engine)
    }

    fn report(
        &self,
        engine: Engine,
        threads: usize,
        start: Instant,
        result: (&'static str, String),
        effort: Option<Effort>,
    ) {
        let mut results = vec![result];
        if let Engine::Random { seed } | Engine::Grid(Strategy::MinConflicts { seed }) = engine {
            results.push(("seed", seed.to_string()));
        }
        let strategy = if let Engine::Grid(strategy) = engine { Some(strategy) } else { None };
        let threads = if strategy.is_some() { 1 } else { threads };
        let path = (!matches!(engine, Engine::Grid(_) | Engine::Reference))
            .then(|| engine.path(self.path));
        results.extend(strategy.map(|strategy| ("strategy", strategy.name().into())));
        let effort = strategy.zip(effort);
        self.console.report(Stats { engine: engine.name(), path, threads, start, results, effort });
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
pub fn answer(puzzle: &Puzzle, found: u64, context: &Context) -> Answer {
    if found > 0 {
        return Answer::Done;
    }
    context.console.note(&match simple_reason(puzzle) {
        Some(reason) => format!("no solution: {reason}"),
        None if puzzle.is_empty() => format!("no solution for size {}", puzzle.size()),
        None => "no solution for this puzzle".into(),
    });
    Answer::No
}
