//! Adds up the parts of a count.

use super::record::Record;
use super::{Job, Part};
use crate::engine::plan::Sums;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// Where a record was read.
#[derive(Clone)]
pub struct Origin {
    pub file: Rc<str>,
    pub line: u64,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} line {}", self.file, self.line)
    }
}

pub struct Merger {
    /// Of the first record. The others may differ from it only in the part's number.
    job: Job,
    origin: Origin,
    finished: BTreeMap<u32, (Sums, Origin)>,
}

impl Merger {
    pub fn for_count_of(record: &Record, origin: &Origin) -> Self {
        Self { job: record.job, origin: origin.clone(), finished: BTreeMap::new() }
    }

    pub fn parts(&self) -> u32 {
        self.job.part.of
    }

    pub fn add(&mut self, record: &Record, origin: Origin) -> Result<()> {
        let job = record.job;
        let number = job.part.number;
        ensure!(
            job == Job { part: Part { number, ..self.job.part }, ..self.job },
            "this is for {job}, but {} is for {}; merge the parts of one count only",
            self.origin,
            self.job
        );
        if record.is_finished() {
            let (sums, first) = self.finished.entry(number).or_insert((record.ledger.sums, origin));
            ensure!(
                *sums == record.ledger.sums,
                "part {number} has other sums in {first}; count it again to see which is right"
            );
        }
        Ok(())
    }

    /// The runs of parts that are not finished.
    pub fn missing(&self) -> Vec<RangeInclusive<u32>> {
        let starts = [1].into_iter().chain(self.finished.keys().map(|done| done + 1));
        let ends = self.finished.keys().map(|done| done - 1).chain([self.parts()]);
        starts.zip(ends).map(|(start, end)| start..=end).filter(|run| !run.is_empty()).collect()
    }

    /// No part may be missing.
    pub fn total(&self) -> Result<u128> {
        let mut total = Sums::default();
        self.finished.values().for_each(|&(sums, _)| total += sums);
        self.job.total(total)
    }
}
