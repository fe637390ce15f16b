//! Adds up the parts of a count.

use super::audit::{Audit, Run};
use super::record::Record;
use super::{Job, Part, PlanName};
use crate::engine::plan::Sums;
use crate::remedy::{JobOptions, Remedy};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// Where a record was read.
#[derive(Clone)]
pub struct Origin {
    pub file: Rc<str>,
    pub line: u64,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}", self.file, self.line)
    }
}

/// Some parts' numbers. They show as Slurm's arrays take them: `3,7-9`.
#[derive(Default)]
pub struct Numbers(Vec<RangeInclusive<u32>>);

impl Numbers {
    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.clone().count()).sum()
    }
}

/// From numbers in order.
impl FromIterator<u32> for Numbers {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut runs: Vec<RangeInclusive<u32>> = Vec::new();
        for number in numbers {
            match runs.last_mut() {
                Some(last) if last.end() + 1 == number => *last = *last.start()..=number,
                _ => runs.push(number..=number),
            }
        }
        Self(runs)
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, run) in self.0.iter().enumerate() {
            write!(f, "{}{}", if place > 0 { "," } else { "" }, run.start())?;
            if run.end() > run.start() {
                write!(f, "-{}", run.end())?;
            }
        }
        Ok(())
    }
}

struct Finished {
    sums: Sums,
    origin: Origin,
    runs: Vec<Run>,
}

/// The records of one count by one plan.
pub struct Count {
    /// The others may differ from it only in the part's number, and in which search counted them.
    pub job: Job,
    origin: Origin,
    /// By number. `None` if the part has only begun.
    parts: BTreeMap<u32, Option<Finished>>,
    /// But for what it takes from `parts`.
    audit: Audit,
}

impl Count {
    fn add(&mut self, record: Record, origin: Origin) -> Result<()> {
        let number = record.job.part.number;
        let part = self.parts.entry(number).or_default();
        if !record.is_finished() {
            return Ok(());
        }
        let (sums, run) = (record.ledger.sums, Run::of(&record));
        let first = part.get_or_insert(Finished { sums, origin, runs: Vec::new() });
        if first.sums != sums {
            let job = Job { reference: record.job.plan.has_reference(), ..record.job };
            let cause = format!("part {number} has other sums in {}", first.origin);
            return Err(Remedy::Arbitrate(job.options()).cures(cause));
        }
        if first.runs.contains(&run) {
            self.audit.copies += 1;
        } else {
            first.runs.push(run);
        }
        self.audit.versions.extend(record.effort.versions);
        self.audit.paths.extend(record.effort.paths);
        Ok(())
    }

    pub fn into_audit(mut self) -> Audit {
        for (number, mut part) in self.parts {
            part.iter_mut().for_each(|part| self.audit.add_part(number, &mut part.runs));
        }
        self.audit
    }

    /// The parts that are not finished.
    pub fn missing(&self) -> Numbers {
        (1..=self.job.part.of)
            .filter(|number| !matches!(self.parts.get(number), Some(Some(_))))
            .collect()
    }

    /// No part may be missing.
    pub fn total(&self) -> Result<u128> {
        let mut total = Sums::default();
        self.parts.values().flatten().for_each(|part| total += part.sums);
        self.job.total(total)
    }
}

pub struct Merger {
    /// The one size that records may have, if that was stated.
    size: Option<usize>,
    counts: BTreeMap<PlanName, Count>,
}

impl Merger {
    pub fn new(size: Option<usize>) -> Self {
        Self { size, counts: BTreeMap::new() }
    }

    pub fn add(&mut self, record: Record, origin: Origin) -> Result<()> {
        let job = Job { reference: false, ..record.job };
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
                    part: Part { of: first.job.part.of, ..job.part },
                    ..first.job
                },
                "this is for {job}, but {} is for {}; merge the parts of one count only",
                first.origin,
                first.job
            );
        }
        let new = || Count {
            job,
            origin: origin.clone(),
            parts: BTreeMap::new(),
            audit: Audit::default(),
        };
        self.counts.entry(job.plan).or_insert_with(new).add(record, origin)
    }

    /// Parts by different plans hold different solutions, so they can't be added up.
    pub fn finish(self) -> Result<Count> {
        let mut counts: Vec<Count> = self.counts.into_values().collect();
        counts.sort_by_key(|count| count.parts.len());
        let most =
            counts.pop().ok_or_else(|| Remedy::Parts.cures("there is no record to merge"))?;
        let Some(odd) = counts.pop() else { return Ok(most) };
        let cause = format!(
            "the records mix two plans, which can't be added up: most follow {}, but these parts follow {}: {} (the first is in {})",
            most.job.plan.as_str(),
            odd.job.plan.as_str(),
            odd.parts.keys().copied().collect::<Numbers>(),
            odd.origin,
        );
        let part = Some(format!("K/{}", most.job.part.of));
        Err(Remedy::Recount(JobOptions { part, ..most.job.options() }).cures(cause))
    }
}
