//! What wraps a count: threads, checkpoints, parts, merging and estimates.

pub mod checkpoint;
pub mod estimate;
pub mod merge;
pub mod record;
pub mod workers;

use crate::count::Sums;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

/// Part `number` of `of`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub number: u32,
    pub of: u32,
}

impl Part {
    pub const WHOLE: Self = Self { number: 1, of: 1 };
    pub const MAX: u32 = 10_000_000;

    /// The plan's order is mixed, so equal runs of its units are about equal work.
    pub fn units(self, plan_len: u64) -> Range<u64> {
        let boundary = |parts: u32| plan_len * u64::from(parts) / u64::from(self.of);
        boundary(self.number - 1)..boundary(self.number)
    }
}

/// A count of an empty board, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub size: usize,
    pub unique: bool,
    pub part: Part,
}

/// As the options that ask for it.
impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--size {}{}", self.size, if self.unique { " --unique" } else { "" })?;
        match self.part {
            Part::WHOLE => Ok(()),
            Part { number, of } => write!(f, " --part {number}/{of}"),
        }
    }
}

/// Which of some units are done: all before `next`, but for the few that are `unfinished`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    pub units: Range<u64>,
    pub next: u64,
    pub unfinished: BTreeSet<u64>,
    /// Of the units that are done.
    pub sums: Sums,
}

impl Ledger {
    pub fn new(units: Range<u64>) -> Self {
        Self { next: units.start, units, unfinished: BTreeSet::new(), sums: Sums::default() }
    }

    pub fn remaining(&self) -> u64 {
        self.units.end - self.next + self.unfinished.len() as u64
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.remaining() as f64 / (self.units.end - self.units.start).max(1) as f64
    }

    /// The units to do, in order.
    pub fn to_do(&self) -> impl Iterator<Item = u64> + use<> {
        self.unfinished.clone().into_iter().chain(self.next..self.units.end)
    }

    /// Units may finish in any order.
    pub fn finish(&mut self, unit: u64, sums: Sums) {
        self.unfinished.extend(self.next..unit);
        self.unfinished.remove(&unit);
        self.next = self.next.max(unit + 1);
        self.sums += sums;
    }
}
