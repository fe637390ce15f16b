//! What counted each part of a count, and how often.

use super::record::Record;
use std::collections::BTreeSet;
use std::time::Duration;

/// What tells one count of a part from another. A copy of a record is no second count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Run {
    pub reference: bool,
    pub core_time: Duration,
}

impl Run {
    pub fn of(record: &Record) -> Self {
        Self { reference: record.job.reference, core_time: record.effort.core_time }
    }
}

#[derive(Default)]
pub struct Audit {
    pub versions: BTreeSet<String>,
    pub paths: BTreeSet<String>,
    /// Of one count of each finished part, and of all the others.
    pub core_time: Duration,
    pub checking_time: Duration,
    pub finished: usize,
    /// The numbers of the parts that the fast path counted more than once.
    pub counted_twice: Vec<u32>,
    /// Those that both the fast path and the reference counted, and those that only the reference did.
    pub confirmed: Vec<u32>,
    pub reference_only: Vec<u32>,
    /// Finished records that can't be told from an earlier one.
    pub copies: usize,
}

impl Audit {
    /// `runs` are distinct, and agree.
    pub fn add_part(&mut self, number: u32, runs: &mut [Run]) {
        runs.sort_by_key(|run| run.reference);
        let [first, others @ ..] = &*runs else { return };
        self.finished += 1;
        self.core_time = self.core_time.saturating_add(first.core_time);
        for run in others {
            self.checking_time = self.checking_time.saturating_add(run.core_time);
        }
        self.counted_twice.extend(others.iter().any(|run| !run.reference).then_some(number));
        if first.reference {
            self.reference_only.push(number);
        } else if others.iter().any(|run| run.reference) {
            self.confirmed.push(number);
        }
    }
}
