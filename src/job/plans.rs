//! The plans that a stored file may name. None may ever change, or leave this list.

use crate::engine::halves::{self, HalvesPlan};
use crate::engine::parity::{self, ParityPlan, Reference};
use crate::engine::plan::Plan;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlanName {
    Halves1,
    Parity1,
    Parity2,
}

/// The engine that counts a plan, with what it needs to know.
#[derive(Clone, Copy)]
pub enum CountedBy {
    Halves,
    Parity(parity::Cuts),
}

struct Definition {
    name: &'static str,
    counted_by: CountedBy,
    sizes: RangeInclusive<usize>,
    first_record_version: u32,
}

impl PlanName {
    /// Each is faster than those before it, at the sizes that it has.
    pub const ALL: [Self; 3] = [Self::Halves1, Self::Parity1, Self::Parity2];

    fn definition(self) -> Definition {
        let (name, counted_by, sizes, first_record_version) = match self {
            Self::Halves1 => ("halves-1", CountedBy::Halves, 1..=halves::MAX_SIZE, 1),
            Self::Parity1 => {
                ("parity-1", CountedBy::Parity(parity::PARITY_1), 1..=parity::MAX_SIZE, 2)
            }
            Self::Parity2 => ("parity-2", CountedBy::Parity(parity::PARITY_2), 29..=30, 3),
        };
        Definition { name, counted_by, sizes, first_record_version }
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|plan| plan.as_str() == name)
    }

    pub fn as_str(self) -> &'static str {
        self.definition().name
    }

    pub fn counted_by(self) -> CountedBy {
        self.definition().counted_by
    }

    pub fn sizes(self) -> RangeInclusive<usize> {
        self.definition().sizes
    }

    pub fn first_record_version(self) -> u32 {
        self.definition().first_record_version
    }

    /// Whether plain backtracking can count its units too.
    pub fn has_reference(self) -> bool {
        matches!(self.counted_by(), CountedBy::Parity(_))
    }

    /// What each solution adds to the sums.
    pub fn weight(self) -> u128 {
        match self.counted_by() {
            CountedBy::Halves => halves::WEIGHT,
            CountedBy::Parity(_) => 1,
        }
    }

    /// Counts an empty board, and with `unique`, its symmetric solutions too. `reference` is for a
    /// plan that has one.
    pub fn build(self, size: usize, unique: bool, reference: bool) -> Box<dyn Plan> {
        match self.counted_by() {
            CountedBy::Halves => Box::new(HalvesPlan::empty_board(size, unique)),
            CountedBy::Parity(cuts) if reference => {
                Box::new(Reference(ParityPlan::new(cuts, size, unique)))
            }
            CountedBy::Parity(cuts) => Box::new(ParityPlan::new(cuts, size, unique)),
        }
    }
}
