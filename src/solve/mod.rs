//! Chooses the engine for a question, fits it into memory, and runs it.

mod budget;
mod choose;
mod search;

pub use budget::Budget;
pub use choose::{Goal, Question, choose};
pub use search::Search;

use crate::board::{Allowed, Puzzle};
use crate::engine::bits;
use crate::engine::halves::{self, HalvesPlan};
use crate::engine::plan::Plan;
use crate::job::{Job, PlanName};
use crate::simd::VectorPath;

/// The largest empty board that can be counted whole.
pub const MAX_COUNTED_SIZE: usize = halves::MAX_SIZE;
/// The largest empty board whose solutions come in lexicographic order.
pub const MAX_ORDERED_SIZE: usize = bits::MAX_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Grid,
    Bits,
    Completion,
    Random { seed: u64 },
    Halves,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Bits => "bits",
            Self::Completion => "completion",
            Self::Random { .. } => "random",
            Self::Halves => "halves",
        }
    }

    /// For an engine that counts without finding each solution.
    pub fn plan(self) -> Option<PlanName> {
        match self {
            Self::Halves => Some(PlanName::Halves1),
            Self::Grid | Self::Bits | Self::Completion | Self::Random { .. } => None,
        }
    }

    /// The vector path that it runs on, if it uses vectors.
    pub fn path(self, asked: VectorPath) -> Option<VectorPath> {
        (self != Self::Grid).then_some(asked)
    }
}

/// Only `halves` counts puzzles, and their records are never stored.
pub fn plan_for(job: Job, puzzle: &Puzzle) -> Box<dyn Plan> {
    if puzzle.is_empty() {
        job.build_plan()
    } else {
        Box::new(HalvesPlan::puzzle(Allowed::by(puzzle)))
    }
}
