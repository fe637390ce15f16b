//! The plans that a stored file may name, and the counters that can count them.
//!
//! A plan cuts a count into numbered units. Users' files depend on that numbering, so no plan may
//! ever change or leave this list.

use crate::engine::halves::{self, HalvesPlan};
use crate::engine::parity::{self, ParityPlan, Reference};
use crate::engine::plan::Plan;
use std::ops::RangeInclusive;

/// An engine that counts a plan's units without visiting each solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counter {
    Halves,
    Parity,
    /// Counts the same units as `Parity`, by plain backtracking, as a check on it.
    Reference,
}

impl Counter {
    pub fn can_count(self, plan: PlanName) -> bool {
        self == plan.fast_counter()
            || self == Self::Reference && plan.fast_counter() == Self::Parity
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlanName {
    Halves1,
    Parity1,
    Parity2,
    Parity3,
}

struct Definition {
    name: &'static str,
    /// How a plan of the `parity` engine cuts its large units. It is `None` for the plan of the
    /// `halves` engine.
    cuts: Option<parity::Cuts>,
    sizes: RangeInclusive<usize>,
    first_record_version: u32,
}

impl PlanName {
    /// All the plans, from the slowest to the fastest.
    pub const ALL: [Self; 4] = [Self::Halves1, Self::Parity1, Self::Parity2, Self::Parity3];

    fn definition(self) -> Definition {
        let (name, cuts, sizes, first_record_version) = match self {
            Self::Halves1 => ("halves-1", None, 1..=halves::MAX_SIZE, 1),
            Self::Parity1 => ("parity-1", Some(parity::PARITY_1), 1..=parity::MAX_SIZE, 2),
            Self::Parity2 => ("parity-2", Some(parity::PARITY_2), 29..=30, 3),
            Self::Parity3 => ("parity-3", Some(parity::PARITY_3), 29..=30, 3),
        };
        Definition { name, cuts, sizes, first_record_version }
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|plan| plan.as_str() == name)
    }

    pub fn as_str(self) -> &'static str {
        self.definition().name
    }

    /// The counter that a count by this plan takes, unless the user asks for the reference.
    pub fn fast_counter(self) -> Counter {
        if self.definition().cuts.is_some() { Counter::Parity } else { Counter::Halves }
    }

    /// The board sizes that the plan is defined for.
    pub fn sizes(self) -> RangeInclusive<usize> {
        self.definition().sizes
    }

    /// The oldest version of the record format that may name this plan.
    pub fn first_record_version(self) -> u32 {
        self.definition().first_record_version
    }

    /// The amount that each solution adds to the sum in a record. The final sum is divided by this.
    pub fn weight(self) -> u128 {
        if self.fast_counter() == Counter::Halves { halves::WEIGHT } else { 1 }
    }

    /// Builds the plan for an empty board. With `unique`, it counts the symmetric solutions too.
    /// `counter` must be able to count this plan.
    pub fn build(self, size: usize, unique: bool, counter: Counter) -> Box<dyn Plan> {
        match self.definition().cuts {
            None => Box::new(HalvesPlan::empty_board(size, unique)),
            Some(cuts) if counter == Counter::Reference => {
                Box::new(Reference(ParityPlan::new(cuts, size, unique)))
            }
            Some(cuts) => Box::new(ParityPlan::new(cuts, size, unique)),
        }
    }
}
