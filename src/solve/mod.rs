//! Chooses the engine for a question, fits it into memory, and runs it. `heat` and `setter` answer
//! larger questions by asking many such.

mod budget;
mod choose;
pub mod heat;
mod search;
pub mod setter;
mod solver;

pub use crate::engine::completion::simple_reason;
pub use budget::Budget;
pub use choose::{Choice, Goal, Question, choose};
pub use search::Search;
pub use solver::Solver;

use crate::board::{Allowed, Puzzle};
use crate::engine::bits;
use crate::engine::grid::Strategy;
use crate::engine::halves::HalvesPlan;
use crate::engine::parity;
use crate::engine::plan::Plan;
use crate::job::{CountedBy, Job, PlanName};
use crate::simd::VectorPath;

/// The largest empty board that can be counted whole.
pub const MAX_COUNTED_SIZE: usize = parity::MAX_SIZE;
/// The largest empty board whose solutions come in lexicographic order.
pub const MAX_ORDERED_SIZE: usize = bits::MAX_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Grid(Strategy),
    Bits,
    Completion,
    Random {
        seed: u64,
    },
    Halves,
    Parity,
    /// `Parity`'s units, by plain backtracking.
    Reference,
}

impl Engine {
    pub const TEXTBOOK: Self = Self::Grid(Strategy::Textbook);

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid(_) => "grid",
            Self::Bits => "bits",
            Self::Completion => "completion",
            Self::Random { .. } => "random",
            Self::Halves => "halves",
            Self::Parity => "parity",
            Self::Reference => "parity, by the reference search",
        }
    }

    /// The one that counts a plan.
    pub fn of(plan: PlanName) -> Self {
        match plan.counted_by() {
            CountedBy::Halves => Self::Halves,
            CountedBy::Parity(_) => Self::Parity,
        }
    }

    pub fn can_count(self, plan: PlanName) -> bool {
        self == Self::of(plan) || self == Self::Reference && plan.has_reference()
    }

    /// Whether it counts without finding each solution.
    pub fn has_plans(self) -> bool {
        PlanName::ALL.into_iter().any(|plan| self.can_count(plan))
    }

    /// The vector path that it runs on. Only the counters measure faster on the widest vectors, so
    /// the others take them only when asked.
    pub fn path(self, asked: Option<VectorPath>) -> VectorPath {
        match (self, asked) {
            (Self::Parity | Self::Halves, None) => VectorPath::fastest(),
            (_, Some(asked)) => asked,
            (_, None) => VectorPath::fastest().eight_lanes(),
        }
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
