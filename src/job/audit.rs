//! What the records of a count say about who counted each part, and how often. Anyone can write a
//! record, so these are only claims.

use super::record::Record;
use std::collections::BTreeSet;
use std::time::Duration;

/// Who counted one record of a part. Comparing these shows whether two records come from
/// independent counts.
#[derive(PartialEq)]
pub struct PartHistory {
    pub reference: bool,
    core_time: Duration,
    /// The id of each run, and the number of units that it finished. Records before format version
    /// 3 list no runs, so any two of them may be copies of the same work.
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
    /// The total core time, with one count taken for each finished part.
    pub core_time: Duration,
    pub finished: usize,
    /// The numbers of the parts in which the fast counter counted every unit twice, in different
    /// runs.
    pub counted_twice: Vec<u32>,
    /// The number of units that the fast counter counted twice, over all the parts.
    pub units_counted_twice: u64,
    /// The parts that both the fast counter and the reference search counted.
    pub confirmed: Vec<u32>,
    /// The parts that only the reference search counted.
    pub reference_only: Vec<u32>,
    /// The number of finished records that may be mere copies of an earlier record.
    pub copies: usize,
}

impl Audit {
    /// Adds a finished part that has this many `units`. The `histories` are those of its records,
    /// which all agree.
    pub fn add_part(&mut self, number: u32, units: u64, histories: &[PartHistory]) {
        let (plain, fast): (Vec<_>, Vec<_>) =
            histories.iter().partition(|history| history.reference);
        let Some(first) = fast.first().or(plain.first()) else { return };
        self.finished += 1;
        self.core_time = self.core_time.saturating_add(first.core_time);
        // A checkpoint may have been copied while a run was going on. Both records then list that
        // run, and the work that they share is the least that either gives it.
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
