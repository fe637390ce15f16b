//! The plans that a stored file may name. None may ever change, or leave this list.

use crate::engine::halves::{self, HalvesPlan};
use crate::engine::parity::{self, ParityPlan};
use crate::engine::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlanName {
    Halves1,
    Parity1,
}

impl PlanName {
    pub fn parse(name: &str) -> Option<Self> {
        [Self::Halves1, Self::Parity1].into_iter().find(|plan| plan.as_str() == name)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Halves1 => "halves-1",
            Self::Parity1 => "parity-1",
        }
    }

    /// A plan keeps the format that it came with, so that the releases since then can read it.
    pub fn record_version(self) -> u32 {
        match self {
            Self::Halves1 => 1,
            Self::Parity1 => 2,
        }
    }

    /// The name of the engine that counts it.
    pub fn engine(self) -> &'static str {
        self.as_str().trim_end_matches(|c: char| !c.is_alphabetic())
    }

    pub fn max_size(self) -> usize {
        match self {
            Self::Halves1 => halves::MAX_SIZE,
            Self::Parity1 => parity::MAX_SIZE,
        }
    }

    /// What each solution adds to the sums.
    pub fn weight(self) -> u128 {
        match self {
            Self::Halves1 => halves::WEIGHT,
            Self::Parity1 => 1,
        }
    }

    /// Counts an empty board, and with `unique`, its symmetric solutions too.
    pub fn build(self, size: usize, unique: bool) -> Box<dyn Plan> {
        match self {
            Self::Halves1 => Box::new(HalvesPlan::empty_board(size, unique)),
            Self::Parity1 => Box::new(ParityPlan::new(size, unique)),
        }
    }
}
