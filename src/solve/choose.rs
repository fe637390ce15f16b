//! The one place where an engine is chosen.

use super::{Engine, MAX_COUNTED_SIZE, MAX_ORDERED_SIZE};
use crate::board::Puzzle;
use crate::engine::completion;
use crate::engine::grid::TEXTBOOK_SIZE;
use crate::job::PlanName;
use crate::simd::VectorPath;

/// Up to here, bit masks get through even a loose puzzle in about a second.
const SMALL_PUZZLE: usize = 16;
/// Up to here, they do so sooner than a join gets started.
const TINY_PUZZLE: usize = 13;
/// Below this, the parity split's blocks are too empty to beat the other join.
const PARITY_SIZE: usize = 17;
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
        is_part: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub goal: Goal,
    pub puzzle: &'a Puzzle,
    pub unique: bool,
    pub limit: Option<u64>,
    /// The user's own choice, which must suit the rest.
    pub engine: Option<Engine>,
}

pub fn choose(Question { goal, puzzle, unique, limit, engine }: Question) -> Engine {
    let size = puzzle.size();
    let counts_at_most = |few: u64| goal == Goal::Count && limit.is_some_and(|limit| limit <= few);
    let may_join = goal == Goal::Count && size <= MAX_COUNTED_SIZE && !counts_at_most(FEW);
    let fastest_join = if size >= PARITY_SIZE { Engine::Parity } else { Engine::Halves };
    match (engine, goal) {
        (Some(engine), _) => engine,
        // Stored work goes on as it began, and so may a part: an earlier release had no other plan.
        (_, Goal::CountByPlan { stored: Some(PlanName::Parity1), .. }) => Engine::Parity,
        (_, Goal::CountByPlan { stored: Some(PlanName::Halves1), .. }) => Engine::Halves,
        (_, Goal::CountByPlan { is_part: true, .. }) => Engine::Halves,
        (_, Goal::CountByPlan { .. }) => fastest_join,
        // The textbook's board gets the textbook's algorithm.
        _ if puzzle.is_empty() && size <= TEXTBOOK_SIZE => Engine::Grid,
        // Any few solutions will do for a count, so take those that are easiest to find.
        _ if size >= LARGE_SIZE && !unique && counts_at_most(FEW_AT_LARGE_SIZE) => {
            Engine::Completion
        }
        // A join counts solutions without meeting them.
        _ if may_join && puzzle.is_empty() => fastest_join,
        _ if may_join && is_loose(puzzle) => Engine::Halves,
        // Row by row gives the promised order, and is the fastest while few squares are ruled out.
        _ if puzzle.is_empty() && size <= MAX_ORDERED_SIZE => Engine::Bits,
        _ if size <= SMALL_PUZZLE => Engine::Bits,
        _ => Engine::Completion,
    }
}

/// A join pays for every choice of rows, however few solutions the clues leave.
fn is_loose(puzzle: &Puzzle) -> bool {
    // What a join costs, in queens that a search would place meanwhile: a fit to measurements.
    let join = 2.75f64.powi(puzzle.size() as i32) / 24.0;
    puzzle.size() > TINY_PUZZLE
        && puzzle.contradiction().is_none()
        && completion::estimate_nodes(puzzle, VectorPath::fastest()) > join
}
