//! What the program can be asked to do. Each command joins an engine to the display.

mod advice;
mod compare;
mod count;
mod estimate;
mod generate;
mod heatmap;
mod list;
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
pub use recheck::Recheck;
pub use saver::Saving;
pub use show::{Show, Shown};
pub use trace::{Trace, View};

use crate::board::Puzzle;
use crate::display::console::{Console, Stats};
use crate::display::output;
use crate::display::progress::Progress;
use crate::display::verdict::Layout;
use crate::engine::Resources;
use crate::engine::grid::Strategy;
use crate::engine::grid::effort::Effort;
use crate::runtime::memory::Bytes;
use crate::runtime::signals::Signals;
use crate::runtime::source::Source;
use crate::simd::VectorPath;
use crate::solve::{Budget, Engine, Solver};
use crate::verify::Judge;
use anyhow::Result;
use std::time::Instant;

pub enum Command {
    List(List),
    Trace(Trace),
    Count(Count),
    Estimate(Count),
    Verify { judge: Judge, sources: Vec<Source>, layout: Layout },
    Show(Show),
    Merge { sources: Vec<Source>, size: Option<usize>, only_missing: bool },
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

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::List(list) => list.run(context),
            Self::Trace(trace) => trace.run(context),
            Self::Count(count) => count.run(context),
            Self::Estimate(count) => estimate::run(&count, context),
            Self::Verify { judge, sources, layout } => {
                verify::run(&judge, &sources, layout, context)
            }
            Self::Show(show) => show.run(context),
            Self::Merge { sources, size, only_missing } => {
                merge::run(&sources, size, only_missing, context)
            }
            Self::Recheck(recheck) => recheck.run(context),
            Self::Compare(compare) => compare.run(context),
            Self::Heatmap(heatmap) => heatmap.run(context),
            Self::Generate(generate) => generate.run(context),
            Self::Print(text) => output::print(text).map(|()| Answer::Done),
        }
    }
}
