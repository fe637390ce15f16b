//! What one record claims about its part: a sum for each slice that it has finished.
//!
//! A slice is a run of a part's units. Two records of one part may be cut into different numbers of
//! slices, so claims are compared over runs of units that begin and end at a boundary of both.

use super::ledger::{Ledger, slice_units};
use crate::engine::plan::Sums;
use std::collections::BTreeMap;
use std::ops::Range;

/// The sums that one record gives for its *slices*, which are ranges of its units. A merge holds
/// millions of slices, so most are stored in only eight bytes.
#[derive(PartialEq, Eq)]
pub struct ClaimedSums {
    units: Range<u64>,
    /// The weighted sum of each slice, except for the slices in `exceptions`.
    weighted: Box<[u64]>,
    /// The slices that don't fit in `weighted`, by index. `None` stands for a slice that is
    /// unfinished.
    exceptions: BTreeMap<usize, Option<Sums>>,
    /// The number of slices. Those past the end of `weighted` have not been started.
    slices: usize,
}

impl ClaimedSums {
    pub fn of(ledger: &Ledger) -> Self {
        let (units, slices) = (ledger.units.clone(), ledger.slices.len());
        let (mut weighted, mut exceptions) = (Vec::with_capacity(slices), BTreeMap::new());
        for (index, &sums) in ledger.slices.iter().enumerate() {
            let slice = slice_units(&units, index, slices);
            if slice.end > ledger.next {
                break;
            }
            let is_finished = ledger.unfinished.range(slice).next().is_none();
            let narrow = sums.weighted as u64;
            weighted.push(narrow);
            if !is_finished || sums != Sums::of(narrow.into()) {
                exceptions.insert(index, is_finished.then_some(sums));
            }
        }
        Self { units, weighted: weighted.into(), exceptions, slices }
    }

    /// The units of the whole part.
    pub fn units(&self) -> Range<u64> {
        self.units.clone()
    }

    pub fn slices(&self) -> usize {
        self.slices
    }

    pub fn is_finished(&self) -> bool {
        self.weighted.len() == self.slices && self.exceptions.values().all(Option::is_some)
    }

    /// Roughly how many bytes of memory the slices take.
    pub fn bytes(&self) -> usize {
        // A B-tree's nodes may be only half full.
        size_of_val(&*self.weighted)
            + 2 * self.exceptions.len() * size_of::<(usize, Option<Sums>)>()
    }

    /// The index of the slice that holds one of the part's units.
    pub fn slice_holding(&self, unit: u64) -> usize {
        super::ledger::slice_holding(&self.units, unit, self.slices)
    }

    pub fn units_of_slice(&self, index: usize) -> Range<u64> {
        slice_units(&self.units, index, self.slices)
    }

    fn sums_of_slice(&self, index: usize) -> Option<Sums> {
        match self.exceptions.get(&index) {
            Some(&sums) => sums,
            None => self.weighted.get(index).map(|&sum| Sums::of(sum.into())),
        }
    }

    /// The sums of the whole part, if it is finished.
    pub fn sums(&self) -> Option<Sums> {
        (0..self.slices).map(|index| self.sums_of_slice(index)).sum()
    }

    /// The sums of a run of units, if that run consists of whole slices that are finished.
    pub fn sums_of(&self, run: &Range<u64>) -> Option<Sums> {
        if run.is_empty() || run.start < self.units.start || run.end > self.units.end {
            return None;
        }
        let (first, last) = (self.slice_holding(run.start), self.slice_holding(run.end - 1));
        if *run != (self.units_of_slice(first).start..self.units_of_slice(last).end) {
            return None;
        }
        (first..=last).map(|index| self.sums_of_slice(index)).sum()
    }

    /// The shortest runs of units for which this claim and another of the same part have different
    /// sums. A run is compared only if both claims have finished it.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Range<u64>> + 'a {
        let ends = (0..self.slices).map(|index| self.units_of_slice(index).end);
        let is_shared = |&end: &u64| {
            end > self.units.start && other.units_of_slice(other.slice_holding(end - 1)).end == end
        };
        let mut start = self.units.start;
        let runs = ends.filter(is_shared).map(move |end| std::mem::replace(&mut start, end)..end);
        runs.filter(|run| {
            self.sums_of(run).zip(other.sums_of(run)).is_some_and(|(ours, theirs)| ours != theirs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::UnitStep;
    use crate::testing::seeded;
    use proptest::prelude::*;

    const FIRST_UNIT: u64 = 7;

    /// The claim of a record that has finished the units whose sums are `Some`.
    fn claim(sums: &[Option<u128>], slices: usize) -> ClaimedSums {
        let mut ledger = Ledger::new(FIRST_UNIT..FIRST_UNIT + sums.len() as u64, slices);
        for (unit, sum) in (FIRST_UNIT..).zip(sums) {
            sum.map(|sum| ledger.finish(UnitStep::whole(unit), Sums::of(sum)));
        }
        ClaimedSums::of(&ledger)
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn one_wrong_unit_is_found_however_the_two_records_are_sliced(
            sums in prop::collection::vec(prop_oneof![0..9u128, 0..1u128 << 70], 1..40),
            picks in any::<[prop::sample::Index; 4]>(),
        ) {
            let [wrong, unfinished, our_slices, their_slices] = picks.map(|it| it.index(sums.len()));
            let right: Vec<Option<u128>> = sums.iter().copied().map(Some).collect();
            let ours = claim(&right, our_slices + 1);
            prop_assert_eq!(ours.sums(), Some(Sums::of(sums.iter().sum())));

            let mut other = right.clone();
            other[wrong] = Some(sums[wrong] + 1);
            let runs: Vec<_> = ours.differences(&claim(&other, their_slices + 1)).collect();
            prop_assert!(runs.len() == 1 && runs[0].contains(&(FIRST_UNIT + wrong as u64)));

            let mut other = right.clone();
            other[unfinished] = None;
            let theirs = claim(&other, their_slices + 1);
            prop_assert!(!theirs.is_finished() && theirs.differences(&ours).next().is_none());
        }
    }
}
