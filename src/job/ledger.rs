//! Keeps track of the units that are done, and of their sums.

use crate::engine::plan::{Sums, UnitStep};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The progress through a range of units. All the units before `next` are done, except the few that
/// are `unfinished`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    pub units: Range<u64>,
    pub next: u64,
    pub unfinished: BTreeSet<u64>,
    /// The sums of all the units that are done.
    pub sums: Sums,
    /// For each *slice*, which is a range of the units, the sums of its finished units. There is
    /// always at least one slice.
    pub slices: Vec<Sums>,
    /// For each unit that is partly done, a ledger of its steps.
    pub begun: BTreeMap<u64, Ledger>,
}

impl Ledger {
    pub const MOST_SLICES: usize = 4096;

    pub fn new(units: Range<u64>, slices: usize) -> Self {
        let (next, slices) = (units.start, vec![Sums::default(); slices]);
        Self {
            next,
            units,
            unfinished: BTreeSet::new(),
            sums: Sums::default(),
            slices,
            begun: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> u64 {
        self.units.end - self.units.start
    }

    pub fn remaining(&self) -> u64 {
        self.units.end - self.next + self.unfinished.len() as u64
    }

    /// The number of units that are done. A unit that is partly done counts as a fraction.
    pub fn done(&self) -> f64 {
        (self.len() - self.remaining()) as f64
            + self.begun.values().map(Self::share_done).sum::<f64>()
    }

    pub fn share_done(&self) -> f64 {
        if self.remaining() == 0 { 1.0 } else { self.done() / self.len() as f64 }
    }

    pub fn is_to_do(&self, unit: u64) -> bool {
        self.unfinished.contains(&unit) || (self.next..self.units.end).contains(&unit)
    }

    /// The units to do, in order.
    fn to_do(&self) -> impl Iterator<Item = u64> + use<> {
        self.unfinished.clone().into_iter().chain(self.next..self.units.end)
    }

    /// The steps that are still to do, in order. `steps` gives the number of steps that a unit has.
    pub fn steps_to_do<F: Fn(u64) -> u64>(
        &self,
        steps: F,
    ) -> impl Iterator<Item = UnitStep> + use<F> {
        let mut begun = self.begun.clone();
        self.to_do().flat_map(move |unit| {
            let ledger = begun.remove(&unit).unwrap_or_else(|| Self::new(0..steps(unit), 0));
            ledger.to_do().map(move |number| UnitStep { unit, number, of: ledger.units.end })
        })
    }

    /// Enters the sums of a finished step, and returns whether that completes its unit. Steps may
    /// finish in any order.
    pub fn finish(&mut self, UnitStep { unit, number, of }: UnitStep, mut sums: Sums) -> bool {
        if of > 1 {
            let steps = self.begun.entry(unit).or_insert_with(|| Self::new(0..of, 1));
            steps.finish(UnitStep::whole(number), sums);
            if steps.remaining() > 0 {
                return false;
            }
            sums = steps.sums;
            self.begun.remove(&unit);
        }
        self.unfinished.extend(self.next..unit);
        self.unfinished.remove(&unit);
        self.next = self.next.max(unit + 1);
        self.sums += sums;
        let slice = slice_holding(&self.units, unit, self.slices.len());
        self.slices[slice] += sums;
        true
    }
}

/// The units of one slice, when `units` are cut into this many `slices`.
pub fn slice_units(units: &Range<u64>, slice: usize, slices: usize) -> Range<u64> {
    let boundary =
        |slice: usize| units.start + (units.end - units.start) * slice as u64 / slices as u64;
    boundary(slice)..boundary(slice + 1)
}

/// The index of the slice that holds `unit`, when `units` are cut into this many slices.
pub fn slice_holding(units: &Range<u64>, unit: u64, slices: usize) -> usize {
    (((unit - units.start + 1) * slices as u64 - 1) / (units.end - units.start)) as usize
}
