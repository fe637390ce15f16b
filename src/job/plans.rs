//! The plans that a stored file may name. None may ever change, or leave this list.

use crate::engine::halves::{self, HalvesPlan};
use crate::engine::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlanName {
    Halves1,
}

impl PlanName {
    pub fn parse(name: &str) -> Option<Self> {
        [Self::Halves1].into_iter().find(|plan| plan.as_str() == name)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Halves1 => "halves-1",
        }
    }

    pub fn max_size(self) -> usize {
        match self {
            Self::Halves1 => halves::MAX_SIZE,
        }
    }

    /// What each solution adds to the sums.
    pub fn weight(self) -> u128 {
        match self {
            Self::Halves1 => halves::WEIGHT,
        }
    }

    /// Counts an empty board, and with `unique`, its symmetric solutions too.
    pub fn build(self, size: usize, unique: bool) -> Box<dyn Plan> {
        match self {
            Self::Halves1 => Box::new(HalvesPlan::empty_board(size, unique)),
        }
    }
}
