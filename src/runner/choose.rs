//! The engines, and the one place where an engine or a plan is chosen.

use super::{MAX_COUNTED_SIZE, MAX_ORDERED_SIZE, Query};
use crate::board::Puzzle;
use crate::engine::completion;
use crate::engine::grid::{Strategy, TEXTBOOK_SIZE};
use crate::job::{Counter, Job, Part, PlanName};
use crate::simd::VectorPath;

/// Up to this size, the `bits` engine gets through even a puzzle with few clues in about a second.
const SMALL_PUZZLE: usize = 16;
/// Up to this size, the `bits` engine counts a puzzle in less time than a counter takes to start.
const TINY_PUZZLE: usize = 13;
/// Up to this limit on solutions, a count lists them one by one, which is quicker than starting a
/// counter.
const FEW: u64 = 10_000;
/// From this size on, one unit of a counter takes seconds. Local search finds about a million
/// solutions in that time, so it is used for any lower limit.
const LARGE_SIZE: usize = 26;
const FEW_AT_LARGE_SIZE: u64 = 1_000_000;

/// An engine that visits each solution, and so can list them as well as count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Grid(Strategy),
    Bits,
    Completion,
    Random { seed: u64 },
}

/// An engine: either a search, which visits solutions, or a counter, which only adds up sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Search(Search),
    Counter(Counter),
}

impl Engine {
    pub const TEXTBOOK: Self = Self::Search(Search::Grid(Strategy::Textbook));
    pub const BITS: Self = Self::Search(Search::Bits);

    pub fn name(self) -> &'static str {
        match self {
            Self::Search(Search::Grid(_)) => "grid",
            Self::Search(Search::Bits) => "bits",
            Self::Search(Search::Completion) => "completion",
            Self::Search(Search::Random { .. }) => "random",
            Self::Counter(Counter::Halves) => "halves",
            Self::Counter(Counter::Parity) => "parity",
            Self::Counter(Counter::Reference) => "parity, by the reference search",
        }
    }

    pub fn uses_vectors(self) -> bool {
        !matches!(self, Self::Search(Search::Grid(_)) | Self::Counter(Counter::Reference))
    }

    /// The vector path on which this engine is fastest. Only the counters gain from the widest
    /// vectors, so the searches use eight lanes.
    pub fn fastest_path(self) -> VectorPath {
        match self {
            Self::Counter(_) => VectorPath::fastest(),
            Self::Search(_) => VectorPath::fastest().eight_lanes(),
        }
    }
}

pub fn search_to_list(Query { puzzle, engine, .. }: Query) -> Search {
    let size = puzzle.size();
    match engine {
        Some(Engine::Search(search)) => search,
        // The textbook's board gets the textbook's algorithm.
        _ if puzzle.is_empty() && size <= TEXTBOOK_SIZE => Search::Grid(Strategy::Textbook),
        // The `bits` engine gives the order that we promise, and is the fastest while few squares
        // are ruled out.
        _ if puzzle.is_empty() && size <= MAX_ORDERED_SIZE => Search::Bits,
        _ if size <= SMALL_PUZZLE => Search::Bits,
        _ => Search::Completion,
    }
}

pub fn engine_to_count(query: Query) -> Engine {
    let Query { puzzle, unique, limit, engine, plan } = query;
    if let Some(asked) = engine.or(plan.map(|plan| Engine::Counter(plan.fast_counter()))) {
        return asked;
    }
    let size = puzzle.size();
    let wants_at_most = |few: u64| limit.is_some_and(|limit| limit <= few);
    let may_use_counter =
        (TEXTBOOK_SIZE + 1..=MAX_COUNTED_SIZE).contains(&size) && !wants_at_most(FEW);
    if size >= LARGE_SIZE && !unique && wants_at_most(FEW_AT_LARGE_SIZE) {
        // A count with a low limit can use any solutions, so it takes the engine that finds some
        // soonest.
        Engine::Search(Search::Completion)
    } else if may_use_counter && puzzle.is_empty() {
        Engine::Counter(Counter::Parity)
    } else if may_use_counter && has_many_solutions(puzzle) {
        Engine::Counter(Counter::Halves)
    } else {
        Engine::Search(search_to_list(query))
    }
}

/// The job that counts a query by a plan. Work that has a checkpoint continues with the `stored`
/// plan. Any other work takes the fastest plan that can do it.
pub fn job(Query { puzzle, unique, engine, plan, .. }: Query, stored: Option<PlanName>) -> Job {
    let size = puzzle.size();
    let counter = match engine {
        Some(Engine::Counter(asked)) => Some(asked),
        _ => (!puzzle.is_empty()).then_some(Counter::Halves),
    };
    let suits = |&plan: &PlanName| {
        plan.sizes().contains(&size) && counter.is_none_or(|counter| counter.can_count(plan))
    };
    let mut plans = plan.into_iter().chain(stored).chain(PlanName::ALL.into_iter().rev());
    let plan = plans.find(suits).expect("the command line has checked the size and the engine");
    let counter = counter.unwrap_or(plan.fast_counter());
    Job { plan, size, unique, part: Part::WHOLE, counter, rechecked: None }
}

/// Whether a search would take longer than the `halves` counter, whose time hardly depends on the
/// clues.
fn has_many_solutions(puzzle: &Puzzle) -> bool {
    // This is the counter's time, measured in the queens that a search would place meanwhile. The
    // formula is fitted to measurements.
    let counter_cost = 2.75f64.powi(puzzle.size() as i32) / 24.0;
    puzzle.size() > TINY_PUZZLE
        && puzzle.contradiction().is_none()
        && completion::estimate_nodes(puzzle, VectorPath::fastest()) > counter_cost
}
