//! Keeps track of the units that are done.

use crate::engine::plan::Sums;
use std::collections::BTreeSet;
use std::ops::Range;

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

    pub fn len(&self) -> u64 {
        self.units.end - self.units.start
    }

    pub fn remaining(&self) -> u64 {
        self.units.end - self.next + self.unfinished.len() as u64
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.remaining() as f64 / self.len().max(1) as f64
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
