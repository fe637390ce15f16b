//! The one way to run work. Every command puts a [`Query`] to [`Runner::list`] or
//! [`Runner::count`]. The runner chooses an engine (`choose.rs`), fits it into the memory that it
//! may use (`budget.rs`), and starts it.

mod budget;
pub mod choose;
#[cfg(test)]
mod tests;

pub use budget::least_memory;
pub use choose::{Engine, Search};

use crate::board::{Allowed, Puzzle};
use crate::console::Console;
use crate::console::progress::Watch;
use crate::engine::grid::effort::Effort;
use crate::engine::halves::HalvesPlan;
use crate::engine::plan::Plan;
use crate::engine::random::{self, PackedSolutions};
use crate::engine::sink::{Accumulator, Kept, Sink, Tally};
use crate::engine::{Resources, bits, completion, grid, parity};
use crate::job::record::Record;
use crate::job::{Job, PlanName, check_total, supervisor};
use crate::runtime::memory::Bytes;
use crate::runtime::meter::Meter;
use crate::runtime::signals::Signals;
use crate::runtime::stop::{Flow, OrStop, Stop, into_result};
use crate::simd::VectorPath;
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Once;
use std::time::Instant;

/// The largest empty board that can be counted whole.
pub const MAX_COUNTED_SIZE: usize = parity::MAX_SIZE;
/// The largest empty board whose solutions come in lexicographic order.
pub const MAX_ORDERED_SIZE: usize = bits::MAX_SIZE;

/// What the user allows all work to use, and the console that it reports to.
pub struct Runner {
    pub threads: usize,
    /// The vector path that the user asked for. `None` leaves the choice to each engine.
    pub path: Option<VectorPath>,
    /// The user's cap on the memory of the whole process.
    pub memory: Option<Bytes>,
    pub console: Console,
    pub signals: Signals,
}

/// Which solutions to list or count.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub puzzle: &'a Puzzle,
    /// Whether to take only one solution from each class under rotation and reflection.
    pub unique: bool,
    pub limit: Option<u64>,
    /// The engine that the user asked for, which must suit the rest of the query. `None` takes the
    /// fastest.
    pub engine: Option<Engine>,
    /// The plan that the user asked for, if any.
    pub plan: Option<PlanName>,
}

impl<'a> Query<'a> {
    /// Asks for every solution, by the fastest engine.
    pub fn all(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, unique: false, limit: None, engine: None, plan: None }
    }
}

/// The number of solutions that a query found, and how the run went.
pub struct Found {
    pub solutions: u128,
    pub stats: Stats,
}

/// How a run went, for `--stats`.
pub struct Stats {
    pub engine: Engine,
    /// The vector path that was used, or `None` for an engine that uses no vectors.
    pub path: Option<VectorPath>,
    pub threads: usize,
    pub start: Instant,
    /// Only the `grid` engine reports its effort, and only if the user wants statistics.
    pub effort: Option<Effort>,
}

impl Runner {
    /// Lists solutions. Workers put them into copies of `empty`, and `take` gets those in order.
    /// The limit counts only the solutions that the accumulator keeps.
    pub fn list<A: Accumulator>(
        &self,
        query: Query,
        empty: A,
        take: impl FnMut(A) -> Result<()>,
    ) -> Result<Found> {
        self.list_with_meter(query, self.meter(), empty, take)
    }

    /// Counts solutions. If a counter does the work, `attend` sees its record from time to time.
    pub fn count(&self, query: Query, attend: impl FnMut(&Record) -> Result<()>) -> Result<Found> {
        let Query { puzzle, unique, limit, .. } = query;
        let engine = choose::engine_to_count(query);
        let (resources, mut stats) = self.grant(engine, puzzle, limit)?;
        let solutions = match engine {
            _ if puzzle.contradiction().is_some() => 0,
            Engine::Counter(_) => count_by_plan(query, resources, attend)?,
            Engine::Search(Search::Completion) if limit.is_none() => {
                completion::count(puzzle, resources)?
            }
            Engine::Search(search) => {
                let effort = stats.effort.as_mut();
                list_up_to_limit(search, query, resources, effort, Tally::default(), |_| Ok(()))?
            }
        };
        if puzzle.is_empty() && !unique && limit.map(u128::from) != Some(solutions) {
            check_total(puzzle.size(), solutions)?;
        }
        Ok(Found { solutions, stats })
    }

    /// Counts the units that a record still lacks. This is [`Self::count`] for work that is stored:
    /// a part, a checkpoint or a recheck. `plan` must be the one that the record's job builds.
    pub fn count_record(
        &self,
        plan: &dyn Plan,
        record: &mut Record,
        attend: impl FnMut(&Record) -> Result<()>,
    ) -> Result<Stats> {
        let (resources, stats) = self.grant_to_job(record.job)?;
        supervisor::finish(plan, resources, record, None, attend).map(|_| stats)
    }

    /// Collects the solutions of a short search, without showing its progress.
    pub fn solutions(&self, query: Query) -> Result<Vec<Vec<u32>>> {
        let mut all = Vec::new();
        let empty = Kept { test: |_: &[u32]| true, solutions: Vec::new() };
        self.list_with_meter(query, &Meter::default(), empty, |mut found| {
            all.append(&mut found.solutions);
            Ok(())
        })?;
        Ok(all)
    }

    /// Runs `work` under a progress display with this label.
    pub fn watch<R>(
        &self,
        label: &str,
        watch: Watch,
        work: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        self.console.progress.during(label, watch, work)
    }

    /// The meter that the progress display shows.
    pub fn meter(&self) -> &Meter {
        &self.console.progress.meter
    }

    /// Grants the resources for a job, or fails if it doesn't fit in memory.
    pub fn grant_to_job(&self, job: Job) -> Result<(Resources<'_>, Stats)> {
        self.grant(Engine::Counter(job.counter), &Puzzle::empty(job.size), None)
    }

    /// Grants an engine its threads, its vector path and its share of the memory, and starts its
    /// statistics. `limit` is the most solutions that it may have to remember.
    pub fn grant(
        &self,
        engine: Engine,
        puzzle: &Puzzle,
        limit: Option<u64>,
    ) -> Result<(Resources<'_>, Stats)> {
        let is_grid = matches!(engine, Engine::Search(Search::Grid(_)));
        let wanted = if is_grid { 1 } else { self.threads };
        let (threads, bytes_each) = budget::share_out(engine, puzzle, limit, wanted, self.memory)?;
        if threads < wanted {
            self.note_fewer_threads(threads, least_memory(engine, puzzle, limit, wanted));
        }
        let path = self.path.unwrap_or_else(|| engine.fastest_path());
        let (meter, cancel) = (self.meter(), &self.console.progress.cancel);
        let stats = Stats {
            engine,
            path: engine.uses_vectors().then_some(path),
            threads,
            start: Instant::now(),
            effort: (is_grid && self.console.wants_stats).then(|| Effort::new(puzzle.size())),
        };
        Ok((Resources { threads, path, bytes_each, meter, cancel }, stats))
    }

    /// Tells the user, once in a run, that there is too little memory for all the threads. `needed`
    /// is what all of them would take.
    fn note_fewer_threads(&self, threads: usize, needed: Bytes) {
        static NOTED: Once = Once::new();
        let fix = match self.memory {
            Some(_) => format!("use at least --memory {needed}"),
            None => format!("allow the process {}", Bytes(2 * needed.0)),
        };
        let asked = self.threads;
        let note = format!("memory allows {threads} of {asked} threads; for all of them, {fix}");
        NOTED.call_once(|| self.console.note(&note));
    }

    fn list_with_meter<A: Accumulator>(
        &self,
        query: Query,
        meter: &Meter,
        empty: A,
        take: impl FnMut(A) -> Result<()>,
    ) -> Result<Found> {
        let search = choose::search_to_list(query);
        // A listing remembers solutions only as it prints them, so no memory is set aside for that.
        let (resources, mut stats) = self.grant(Engine::Search(search), query.puzzle, Some(1))?;
        resources.cancel.check()?;
        let (resources, effort) = (Resources { meter, ..resources }, stats.effort.as_mut());
        let solutions = list_up_to_limit(search, query, resources, effort, empty, take)?;
        Ok(Found { solutions, stats })
    }
}

/// Runs a search until it ends or reaches the query's limit, and returns how many solutions it gave.
fn list_up_to_limit<A: Accumulator>(
    search: Search,
    query: Query,
    resources: Resources,
    effort: Option<&mut Effort>,
    empty: A,
    mut take: impl FnMut(A) -> Result<()>,
) -> Result<u128> {
    let mut total = 0;
    // Under a limit, the work ends with the search or at the limit. The meter shows the nearer end.
    let searched = Meter::default();
    let consume = &mut |mut found: A| {
        if let Some(limit) = query.limit {
            found.truncate((limit - total).try_into().unwrap_or(usize::MAX));
            resources.meter.set(searched.done().unwrap_or(0.0).max(total as f64 / limit as f64));
        }
        total += found.len() as u64;
        take(found).or_stop()?;
        if query.limit == Some(total) { Break(Stop::Enough) } else { Continue(()) }
    };
    let meter = if query.limit.is_some() { &searched } else { resources.meter };
    let sink = &mut Sink { empty, consume };
    into_result(start_search(search, query, Resources { meter, ..resources }, effort, sink))?;
    Ok(total.into())
}

fn start_search<A: Accumulator>(
    search: Search,
    Query { puzzle, unique, limit, .. }: Query,
    resources: Resources,
    effort: Option<&mut Effort>,
    sink: &mut Sink<A>,
) -> Flow {
    match search {
        _ if puzzle.contradiction().is_some() => Continue(()),
        Search::Grid(strategy) => grid::list(strategy, puzzle, unique, effort, resources, sink),
        Search::Bits => bits::list(puzzle, unique, resources, sink),
        Search::Completion => completion::list(puzzle, None, resources, sink),
        Search::Random { seed } if puzzle.size() <= random::MAX_SIZE => {
            let list_all = || list_packed(puzzle, resources);
            random::list(puzzle, seed, limit.unwrap_or(u64::MAX), resources, list_all, sink)
        }
        Search::Random { seed } => completion::list(puzzle, Some(seed), resources, sink),
    }
}

/// Every solution of a small board, for the `random` engine to shuffle.
fn list_packed(puzzle: &Puzzle, resources: Resources) -> Flow<PackedSolutions> {
    let mut all = PackedSolutions::default();
    let consume = &mut |found: PackedSolutions| {
        all.0.extend(found.0);
        Continue(())
    };
    bits::list(puzzle, false, resources, &mut Sink { empty: PackedSolutions::default(), consume })?;
    Continue(all)
}

fn count_by_plan(
    query: Query,
    resources: Resources,
    attend: impl FnMut(&Record) -> Result<()>,
) -> Result<u128> {
    let job = choose::job(query, None);
    // Only `halves` counts puzzles, and a puzzle's record is never stored.
    let plan = if query.puzzle.is_empty() {
        job.build_plan()
    } else {
        Box::new(HalvesPlan::puzzle(Allowed::by(query.puzzle)))
    };
    let mut record = Record::new(job, plan.len());
    match supervisor::finish(&*plan, resources, &mut record, query.limit, attend)? {
        Some(reached_limit) => Ok(reached_limit.into()),
        None if query.puzzle.is_empty() => job.total(record.ledger.sums),
        None => job.quotient(record.ledger.sums),
    }
}
