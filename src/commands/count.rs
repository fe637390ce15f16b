//! Prints the number of solutions, for one board or for a range of sizes.

use super::advice::Advice;
use super::{Answer, Context, list};
use crate::board::{Puzzle, Square};
use crate::complete;
use crate::count::{self, Allowed, Budget, Plan};
use crate::display::console::Stats;
use crate::display::output;
use crate::display::progress::Progress;
use crate::job::{Ledger, workers};
use crate::runtime::memory::Bytes;
use crate::search::{Method, Resources, Search};
use anyhow::{Context as _, Result};
use std::ops::ControlFlow;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    OneByOne(Method),
    Halves,
}

pub struct Count {
    pub puzzle: Puzzle,
    /// Makes it a range, which starts at the size of `puzzle`.
    pub last_size: Option<usize>,
    pub unique: bool,
    pub limit: Option<u64>,
    /// `None` takes the fastest.
    pub engine: Option<Engine>,
    pub memory: Option<Bytes>,
}

impl Count {
    /// Listing this many is quicker than starting the join.
    const SMALL_LIMIT: u64 = 10_000;
    /// From this size a unit of the join takes seconds, in which local search finds about a
    /// million solutions. The lexicographically first ones are much harder to find.
    const LARGE_SIZE: usize = 26;
    const LIMIT_AT_LARGE_SIZE: u64 = 1_000_000;

    pub fn run(&self, context: &Context) -> Result<Answer> {
        let mut advice = Advice::default();
        let Some(last_size) = self.last_size else {
            output::print(format!("{}\n", self.count(&self.puzzle, &mut advice, context)?))?;
            return Ok(Answer::Done);
        };
        // A cap that is too small is refused at the start, not days into the range.
        let largest = Puzzle::empty(last_size.min(count::MAX_SIZE));
        self.budget(&largest, self.engine_for(&largest, context), context)?;
        for size in self.puzzle.size()..=last_size {
            let count = self.count(&Puzzle::empty(size), &mut advice, context)?;
            output::print(format!("{size} {count}\n"))?;
        }
        Ok(Answer::Done)
    }

    fn engine_for(&self, puzzle: &Puzzle, context: &Context) -> Engine {
        let (size, method) = (puzzle.size(), Method::best_for(puzzle));
        let is_limited_to = |most: u64| self.limit.is_some_and(|limit| limit <= most);
        if size >= Self::LARGE_SIZE && !self.unique && is_limited_to(Self::LIMIT_AT_LARGE_SIZE) {
            return self.engine.unwrap_or(Engine::OneByOne(Method::Complete));
        }
        let is_join_faster = || match size {
            _ if size > count::MAX_SIZE || is_limited_to(Self::SMALL_LIMIT) => false,
            _ if puzzle.is_empty() => method != Method::Grid,
            ..=13 => false,
            // The join pays for every choice of rows, however few solutions the clues leave. That
            // is about as long as placing this many queens.
            _ => {
                puzzle.contradiction().is_none()
                    && complete::estimate_nodes(puzzle, context.path)
                        > 2.75f64.powi(size as i32) / 24.0
            }
        };
        self.engine.unwrap_or_else(|| {
            if is_join_faster() { Engine::Halves } else { Engine::OneByOne(method) }
        })
    }

    fn budget(&self, puzzle: &Puzzle, engine: Engine, context: &Context) -> Result<Budget> {
        match engine {
            Engine::Halves => Budget::new(puzzle.size(), context.threads, self.memory),
            Engine::OneByOne(method) => Budget::for_search(
                puzzle.size(),
                method.bytes_per_thread(puzzle, self.limit),
                context.threads,
                self.memory,
            ),
        }
    }

    fn count(&self, puzzle: &Puzzle, advice: &mut Advice, context: &Context) -> Result<u128> {
        let (start, engine) = (Instant::now(), self.engine_for(puzzle, context));
        let budget = self.budget(puzzle, engine, context)?;
        if let Some(reason) = puzzle.contradiction() {
            context.console.note(&format!("no solution: {reason}"));
        }
        let label = format!("counting size {}", puzzle.size());
        let work = |progress: &Progress| match engine {
            _ if puzzle.contradiction().is_some() => Ok(0),
            Engine::Halves => self.join(puzzle, budget, progress, advice, context),
            Engine::OneByOne(method) => {
                let resources =
                    Resources { threads: budget.threads, ..context.resources(progress) };
                self.search(puzzle, method, resources)
            }
        };
        let count = Progress::during(&context.console, &label, list::watch_for(puzzle), work)?;
        let count = self.limit.map_or(count, |limit| count.min(limit.into()));
        context.console.report(match engine {
            Engine::Halves => {
                halves_stats(budget, start, vec![("solutions", count.to_string())], context)
            }
            Engine::OneByOne(method) => {
                let stats = list::stats(method, count, start, context);
                Stats { threads: stats.threads.min(budget.threads), ..stats }
            }
        });
        Ok(count)
    }

    fn search(&self, puzzle: &Puzzle, method: Method, resources: Resources) -> Result<u128> {
        if method == Method::Complete && self.limit.is_none() {
            return complete::count(puzzle, resources)?.context(
                "this puzzle leaves too many free squares to count; add --limit, or more clues",
            );
        }
        let search = Search { puzzle: puzzle.clone(), unique: self.unique, method };
        Ok(list::take(&search, self.limit, resources, &|_, _| {}, |_| Ok(()))?.into())
    }

    fn join(
        &self,
        puzzle: &Puzzle,
        budget: Budget,
        progress: &Progress,
        advice: &mut Advice,
        context: &Context,
    ) -> Result<u128> {
        let size = puzzle.size();
        let plan = match puzzle.is_empty() {
            true => Plan::empty_board(size, self.unique),
            false => Plan::puzzle(
                Allowed::all(size).filter(|row, column| puzzle.allows(Square::new(row, column))),
            ),
        };
        let (start, mut ledger, mut reached) = (Instant::now(), Ledger::new(0..plan.len()), None);
        progress.meter.set(0.0);
        workers::run(&plan, ledger.to_do(), budget, context.path, |finished| {
            finished.inspect(|finished| ledger.finish(finished.unit, finished.sums));
            // No unit takes anything away, so the sums so far are a lower bound.
            let (numerator, denominator) = ledger.sums.fraction(self.unique);
            reached = self.limit.map(u128::from).filter(|&limit| numerator / denominator >= limit);
            let of_limit =
                self.limit.map_or(0.0, |limit| (numerator / denominator) as f64 / limit as f64);
            progress.meter.set(ledger.share_done().max(of_limit));
            if puzzle.is_empty() && self.limit.is_none() {
                advice.consider(size, &ledger, budget, start, progress, context);
            }
            Ok(if reached.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        reached.map_or_else(|| ledger.sums.count(size, self.unique), Ok)
    }
}

pub fn halves_stats(
    budget: Budget,
    start: Instant,
    results: Vec<(&'static str, String)>,
    context: &Context,
) -> Stats {
    Stats { engine: "halves", path: Some(context.path), threads: budget.threads, start, results }
}
