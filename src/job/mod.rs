//! Everything around a long count, whatever its plan: running it on threads, saving it, splitting
//! it into parts, and merging the parts.
//!
//! A *job* is a count or one part of it, and a *record* is a job's progress. Read [`Job`] in this
//! file first, and then `supervisor.rs`, which runs one.

pub mod audit;
pub mod campaign;
pub mod checkpoint;
pub mod claim;
pub mod draws;
pub mod estimate;
mod fields;
mod ledger;
pub mod merge;
mod plans;
mod provenance;
pub mod record;
mod records;
pub mod supervisor;

pub use fields::sums_text;
pub use ledger::Ledger;
pub use plans::{Counter, PlanName};
pub use provenance::own_run_id;
pub use records::Reader;

use crate::engine::plan::{Plan, Sums};
use anyhow::{Result, ensure};
use std::fmt;
use std::ops::Range;

/// One of the equal parts of a count. There are `of` parts, and `number` counts them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub number: u32,
    pub of: u32,
}

impl Part {
    pub const WHOLE: Self = Self { number: 1, of: 1 };
    pub const MAX: u32 = 10_000_000;

    /// The units of this part. A plan shuffles its units, so parts with equally many units take
    /// about equally long.
    pub fn units(self, plan_len: u64) -> Range<u64> {
        let boundary = |parts: u32| plan_len * u64::from(parts) / u64::from(self.of);
        boundary(self.number - 1)..boundary(self.number)
    }

    /// The part that holds `unit`, when a plan of `plan_len` units is cut into `of` parts.
    pub fn holding(unit: u64, plan_len: u64, of: u32) -> Self {
        Self { number: ledger::slice_holding(&(0..plan_len), unit, of as usize) as u32 + 1, of }
    }
}

/// A count of an empty board, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub plan: PlanName,
    pub size: usize,
    pub unique: bool,
    pub part: Part,
    pub counter: Counter,
    /// If the job rechecks one slice of the part, this is the slice's first unit and the unit after
    /// its last.
    pub rechecked: Option<[u64; 2]>,
}

impl Job {
    pub fn units(self, plan_len: u64) -> Range<u64> {
        self.rechecked.map_or(self.part.units(plan_len), |[first, end]| first..end)
    }

    /// The number of slices in a new record of this job. A small board's units are so quick that a
    /// few slices are enough.
    pub fn slices(self, plan_len: u64) -> usize {
        let most = if self.rechecked.is_some() { 1 } else { 1 << self.size.saturating_sub(12) };
        self.units(plan_len).count().clamp(1, Ledger::MOST_SLICES.min(most))
    }

    pub fn is_by_reference(self) -> bool {
        self.counter == Counter::Reference
    }

    /// The same job, to be counted by the plan's fast counter.
    pub fn by_fast_counter(self) -> Self {
        Self { counter: self.plan.fast_counter(), ..self }
    }

    /// The same job, to be counted by the reference search. It is `None` if that search can't count
    /// the plan.
    pub fn by_reference(self) -> Option<Self> {
        let counter = Counter::Reference;
        counter.can_count(self.plan).then_some(Self { counter, ..self })
    }

    pub fn build_plan(self) -> Box<dyn Plan> {
        self.plan.build(self.size, self.unique, self.counter)
    }

    /// The options that ask for this job on the command line.
    pub fn options(self) -> String {
        let Part { number, of } = self.part;
        self.options_for_part((of > 1).then(|| number.to_string()))
    }

    /// The options that ask for this job, with the given text in place of the part's number. With
    /// `None`, there is no `--part`.
    fn options_for_part(self, number: Option<String>) -> String {
        let unique = if self.unique { " --unique" } else { "" };
        let part = number.map(|it| format!(" --part {it}/{}", self.part.of)).unwrap_or_default();
        let reference = if self.is_by_reference() { " --reference" } else { "" };
        format!("--size {}{unique}{part} --plan {}{reference}", self.size, self.plan.as_str())
    }

    /// What some units contribute to the result, as a numerator and a denominator. For `--unique`,
    /// the formula is Burnside's lemma.
    pub fn share(self, sums: Sums) -> (u128, u128) {
        let weight = self.plan.weight();
        if self.unique {
            (sums.weighted + weight * (sums.half_turn + 2 * sums.quarter_turn), 8 * weight)
        } else {
            (sums.weighted, weight)
        }
    }

    /// The number of solutions of an empty board, or of their classes, from the sums of a whole
    /// plan. It fails if the sums can't be right.
    pub fn total(self, sums: Sums) -> Result<u128> {
        check_total(self.size, Self { unique: false, ..self }.quotient(sums)?)?;
        self.quotient(sums)
    }

    /// Turns the sums of a whole plan into a number of solutions or of classes. Unlike `total`, it
    /// leaves out the check that only holds for an empty board.
    pub fn quotient(self, sums: Sums) -> Result<u128> {
        // No reflection leaves a solution unchanged, except at size 1, where all four do.
        let reflected = if self.unique && self.size == 1 { 4 * sums.weighted } else { 0 };
        let (numerator, denominator) = self.share(sums);
        let is_whole = sums.weighted.is_multiple_of(self.plan.weight())
            && (numerator + reflected).is_multiple_of(denominator);
        ensure!(is_whole, "the sums don't divide evenly, {MISCOUNTED}");
        Ok((numerator + reflected) / denominator)
    }
}

const MISCOUNTED: &str = "so something was miscounted; count again, on another machine if you can";

/// Checks a total for an empty board. From size 6, it must be a multiple of 4 (Nielsen,
/// arXiv:2601.05856).
pub fn check_total(size: usize, solutions: u128) -> Result<u128> {
    ensure!(
        size < 6 || solutions.is_multiple_of(4),
        "the total of size {size} is not divisible by 4, {MISCOUNTED}"
    );
    Ok(solutions)
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rechecked.is_some() {
            f.write_str("a recheck of ")?;
        }
        if self.part != Part::WHOLE {
            write!(f, "part {} of {} of ", self.part.number, self.part.of)?;
        }
        write!(f, "{}size {}", if self.unique { "the classes of " } else { "" }, self.size)?;
        let search = if self.is_by_reference() { " and the reference search" } else { "" };
        write!(f, " by the plan {}{search}", self.plan.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_that_do_not_divide_are_an_error() {
        let total = |unique, weighted, half_turn| {
            let job = Job {
                plan: PlanName::Halves1,
                size: 8,
                unique,
                part: Part::WHOLE,
                counter: Counter::Halves,
                rechecked: None,
            };
            job.total(Sums { weighted, half_turn, quarter_turn: 0 }).ok()
        };
        assert_eq!([total(false, 277, 0), total(true, 276, 5)], [None, None]);
        assert_eq!([total(false, 282, 0), total(true, 282, 2)], [None, None]);
        assert_eq!([total(false, 276, 0), total(true, 276, 4)], [Some(92), Some(12)]);
    }
}
