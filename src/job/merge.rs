//! Sorts records into one [`Campaign`], and refuses those that belong to another count.

use super::campaign::{Campaign, Conflict, Origin};
use super::record::Record;
use super::{Job, Part, PlanName};
use crate::runtime::memory::{self, Bytes};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

pub struct Merger {
    /// The size that every record must have, if the user stated one.
    size: Option<usize>,
    /// The records, grouped by their plans. More than one plan is an error, which `finish` reports.
    counts: BTreeMap<PlanName, Campaign>,
    /// The memory that the process may use, if the system says how much that is.
    available: Option<Bytes>,
}

impl Merger {
    pub fn new(size: Option<usize>) -> Self {
        Self { size, counts: BTreeMap::new(), available: memory::available() }
    }

    /// Adds a record, and returns its conflict with an earlier record if it has one. Fails if the
    /// record belongs to another count, or if the records no longer fit in memory.
    pub fn add(&mut self, record: Record, origin: Origin) -> Result<Option<Conflict>> {
        let job = record.job.by_fast_counter();
        if let Some(size) = self.size {
            ensure!(
                job.size == size,
                "this is for {job}, not size {size}; keep the records of each count apart"
            );
        }
        if let Some(first) = self.counts.values().next() {
            ensure!(
                job == Job {
                    plan: job.plan,
                    counter: job.counter,
                    part: Part { of: first.job.part.of, ..job.part },
                    ..first.job
                },
                "this is for {job}, but {} is for {}; merge the parts of one count only",
                first.origin,
                first.job
            );
        }
        if let Some(available) = self.available {
            let held: usize = self.counts.values().map(Campaign::bytes).sum();
            ensure!(
                held as u64 <= available.0 / 2,
                "the records take over half of the {available} that this process may use; allow it more memory"
            );
        }
        let new = || Campaign::new(job, origin.clone());
        Ok(self.counts.entry(job.plan).or_insert_with(new).add(record, origin))
    }

    /// Returns the gathered records. It is an error if they use different plans, since the parts of
    /// different plans can't be added up.
    pub fn finish(self) -> Result<Campaign> {
        let mut counts: Vec<Campaign> = self.counts.into_values().collect();
        counts.sort_by_key(|count| count.recorded().len());
        let most = counts
            .pop()
            .context("there is no record to merge; give the output of --part, or checkpoints")?;
        let Some(odd) = counts.pop() else { return Ok(most) };
        let cause = format!(
            "the records mix two plans, which can't be added up: most follow {}, but these parts follow {}: {} (the first is in {})",
            most.job.plan.as_str(),
            odd.job.plan.as_str(),
            odd.recorded(),
            odd.origin,
        );
        let options = most.job.options_for_part(Some("K".into()));
        bail!("{cause}; remove their records, and count each again with `{options}`")
    }
}
