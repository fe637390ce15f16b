//! The one place where a search or a plan is chosen.

use super::{Engine, MAX_COUNTED_SIZE, MAX_ORDERED_SIZE};
use crate::board::Puzzle;
use crate::engine::completion;
use crate::engine::grid::TEXTBOOK_SIZE;
use crate::job::{Job, Part, PlanName};
use crate::simd::VectorPath;

/// Up to here, bit masks get through even a loose puzzle in about a second.
const SMALL_PUZZLE: usize = 16;
/// Up to here, they do so sooner than a join gets started.
const TINY_PUZZLE: usize = 13;
/// Listing this many is quicker than starting a join.
const FEW: u64 = 10_000;
/// From this size a unit of a join takes seconds, in which local search finds about a million
/// solutions. The lexicographically first ones are much harder to find.
const LARGE_SIZE: usize = 26;
const FEW_AT_LARGE_SIZE: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    List,
    Count,
    /// In numbered units, which can be stored, shared out and sampled.
    CountByPlan {
        /// The plan of a checkpoint that exists.
        stored: Option<PlanName>,
    },
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub goal: Goal,
    pub puzzle: &'a Puzzle,
    pub unique: bool,
    pub limit: Option<u64>,
    /// The user's own choices, which must suit the rest.
    pub engine: Option<Engine>,
    pub plan: Option<PlanName>,
}

impl<'a> Question<'a> {
    /// About every solution, with the means left open.
    pub fn plain(goal: Goal, puzzle: &'a Puzzle) -> Self {
        Self { goal, puzzle, unique: false, limit: None, engine: None, plan: None }
    }
}

#[derive(Clone, Copy)]
pub enum Choice {
    /// Meets each solution.
    Search(Engine),
    Plan {
        plan: PlanName,
        by_reference: bool,
    },
}

impl Choice {
    /// For all the solutions, if it is a plan.
    pub fn job(self, size: usize) -> Option<Job> {
        let Self::Plan { plan, by_reference: reference } = self else { return None };
        Some(Job { plan, size, unique: false, part: Part::WHOLE, reference, rechecked: None })
    }

    pub fn engine(self) -> Engine {
        match self {
            Self::Search(engine) => engine,
            Self::Plan { by_reference: true, .. } => Engine::Reference,
            Self::Plan { plan, .. } => Engine::of(plan),
        }
    }
}

pub fn choose(question: Question) -> Choice {
    let Question { goal, puzzle, unique, limit, engine, plan } = question;
    let size = puzzle.size();
    let counts_at_most = |few: u64| goal == Goal::Count && limit.is_some_and(|limit| limit <= few);
    let may_join = goal == Goal::Count && size <= MAX_COUNTED_SIZE && !counts_at_most(FEW);
    let by_plan = || Choice::Plan {
        plan: plan.unwrap_or_else(|| choose_plan(question)),
        by_reference: engine == Some(Engine::Reference),
    };
    match engine {
        Some(engine) if !engine.has_plans() => Choice::Search(engine),
        _ if engine.is_some() || plan.is_some() || matches!(goal, Goal::CountByPlan { .. }) => {
            by_plan()
        }
        // The textbook's board gets the textbook's algorithm.
        _ if puzzle.is_empty() && size <= TEXTBOOK_SIZE => Choice::Search(Engine::TEXTBOOK),
        // Any few solutions will do for a count, so take those that are easiest to find.
        _ if size >= LARGE_SIZE && !unique && counts_at_most(FEW_AT_LARGE_SIZE) => {
            Choice::Search(Engine::Completion)
        }
        // A join counts solutions without meeting them.
        _ if may_join && (puzzle.is_empty() || is_loose(puzzle)) => by_plan(),
        // Row by row gives the promised order, and is the fastest while few squares are ruled out.
        _ if puzzle.is_empty() && size <= MAX_ORDERED_SIZE => Choice::Search(Engine::Bits),
        _ if size <= SMALL_PUZZLE => Choice::Search(Engine::Bits),
        _ => Choice::Search(Engine::Completion),
    }
}

/// Stored work goes on as it began. Anything else takes the fastest plan that can do it.
fn choose_plan(Question { goal, puzzle, engine, .. }: Question) -> PlanName {
    let stored = if let Goal::CountByPlan { stored } = goal { stored } else { None };
    let suits = |&plan: &PlanName| {
        plan.sizes().contains(&puzzle.size())
            && engine.is_none_or(|engine| engine.can_count(plan))
            && (puzzle.is_empty() || Engine::of(plan) == Engine::Halves)
    };
    let mut plans = stored.into_iter().chain(PlanName::ALL.into_iter().rev());
    plans.find(suits).expect("the size and the engine were checked")
}

/// A join pays for every choice of rows, however few solutions the clues leave.
fn is_loose(puzzle: &Puzzle) -> bool {
    // What a join costs, in queens that a search would place meanwhile: a fit to measurements.
    let join = 2.75f64.powi(puzzle.size() as i32) / 24.0;
    puzzle.size() > TINY_PUZZLE
        && puzzle.contradiction().is_none()
        && completion::estimate_nodes(puzzle, VectorPath::fastest()) > join
}
