//! What the records of a count say about who counted each part, and how often. Anyone can write a
//! record, so these are only claims.

use super::record::Record;
use std::collections::BTreeSet;
use std::time::Duration;

/// What tells one count of a part from another.
#[derive(PartialEq)]
pub struct PartHistory {
    pub reference: bool,
    core_time: Duration,
    /// Each run's id, and the units that it finished. Work from before runs were listed has no id,
    /// and so may be the same in any two records.
    runs: Vec<(String, u64)>,
}

impl PartHistory {
    pub fn of(Record { job, ledger, provenance }: &Record) -> Self {
        let listed = provenance.runs.iter().map(|run| (run.id.clone(), run.units));
        let unlisted =
            provenance.runs.iter().fold(ledger.len(), |left, run| left.saturating_sub(run.units));
        let runs = listed.chain((unlisted > 0).then(|| (String::new(), unlisted))).collect();
        Self { reference: job.is_by_reference(), core_time: provenance.core_time, runs }
    }

    fn units_of(&self, id: &str) -> u64 {
        self.runs.iter().find(|run| run.0 == id).map_or(0, |run| run.1)
    }
}

#[derive(Default)]
pub struct Audit {
    pub versions: BTreeSet<String>,
    pub paths: BTreeSet<String>,
    pub processors: BTreeSet<String>,
    /// Of one count of each finished part.
    pub core_time: Duration,
    pub finished: usize,
    /// The numbers of the parts whose every unit distinct runs of the fast path counted.
    pub counted_twice: Vec<u32>,
    /// Such units, in those parts and others.
    pub units_counted_twice: u64,
    /// Those that both the fast path and the reference counted, and those that only the reference did.
    pub confirmed: Vec<u32>,
    pub reference_only: Vec<u32>,
    /// Finished records that can't be told from an earlier one.
    pub copies: usize,
}

impl Audit {
    /// The `histories` agree on the sums of so many units.
    pub fn add_part(&mut self, number: u32, units: u64, histories: &[PartHistory]) {
        let (plain, fast): (Vec<_>, Vec<_>) =
            histories.iter().partition(|history| history.reference);
        let Some(first) = fast.first().or(plain.first()) else { return };
        self.finished += 1;
        self.core_time = self.core_time.saturating_add(first.core_time);
        // A copy of a checkpoint has the start of a run that went on in the original.
        let in_all =
            |(id, _): &(String, u64)| fast.iter().map(|it| it.units_of(id)).min().unwrap_or(units);
        let twice = first.runs.iter().map(in_all).fold(units, u64::saturating_sub);
        self.units_counted_twice += twice;
        self.counted_twice.extend((twice == units && twice > 0).then_some(number));
        self.copies += if twice == 0 { fast.len().saturating_sub(1) } else { 0 };
        match (fast.is_empty(), plain.is_empty()) {
            (true, _) => self.reference_only.push(number),
            (false, false) => self.confirmed.push(number),
            (false, true) => {}
        }
    }
}
