//! Adds up the parts of a count.

use super::audit::{Audit, PartHistory};
use super::record::Record;
use super::{Job, Ledger, Part, PlanName, slice_units};
use crate::engine::plan::Sums;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::{Range, RangeInclusive};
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
pub struct PartNumbers(Vec<RangeInclusive<u32>>);

impl PartNumbers {
    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.clone().count()).sum()
    }
}

/// From numbers in order.
impl FromIterator<u32> for PartNumbers {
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

impl fmt::Display for PartNumbers {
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

struct FinishedPart {
    units: Range<u64>,
    /// Those of the record that has the most.
    slices: Vec<Sums>,
    origin: Origin,
    histories: Vec<PartHistory>,
}

impl FinishedPart {
    /// Where another count of the part differs, if it does.
    fn difference(&self, other: &Ledger) -> Option<String> {
        let len = self.slices.len();
        if len != other.slices.len() || len == 1 {
            return (self.slices.iter().copied().sum::<Sums>() != other.sums).then(String::new);
        }
        let differing = || (0..len).filter(|&slice| self.slices[slice] != other.slices[slice]);
        let units = slice_units(&self.units, differing().next()?, len);
        let (differing, first, last) = (differing().count(), units.start, units.end - 1);
        Some(format!(", in {differing} of {len} slices, first in the units {first} to {last}"))
    }
}

/// A run of a part's units, and the sums that its record claims for them.
pub struct Slice {
    /// What counts it again.
    pub job: Job,
    /// From 1, within its part.
    pub number: usize,
    pub sums: Sums,
}

/// The records of one count by one plan.
pub struct Campaign {
    /// The others may differ from it only in the part's number, and in which search counted them.
    pub job: Job,
    origin: Origin,
    /// By number. `None` if the part has only begun.
    parts: BTreeMap<u32, Option<FinishedPart>>,
    /// The parts whose records disagree.
    disputed: BTreeSet<u32>,
    /// But for what it takes from `parts`.
    audit: Audit,
}

impl Campaign {
    /// Gives the conflict, if it has one with an earlier record.
    fn add(&mut self, record: Record, origin: Origin) -> Option<anyhow::Error> {
        let number = record.job.part.number;
        let part = self.parts.entry(number).or_default();
        if !record.is_finished() {
            return None;
        }
        let (history, Record { job, ledger, provenance }) = (PartHistory::of(&record), record);
        let new = || FinishedPart {
            units: ledger.units.clone(),
            slices: vec![ledger.sums],
            origin,
            histories: Vec::with_capacity(1),
        };
        let first = part.get_or_insert_with(new);
        if let Some(place) = first.difference(&ledger) {
            self.disputed.insert(number);
            let has_reference =
                job.is_by_reference() || first.histories.iter().any(|it| it.reference);
            let job =
                job.by_reference().filter(|_| !has_reference).unwrap_or(job.by_fast_counter());
            let cause = format!("part {number} has other sums in {}{place}", first.origin);
            return Some(anyhow!(
                "{cause}; see which is right with `{}` on another machine, and remove the other",
                job.options()
            ));
        }
        if ledger.slices.len() > first.slices.len() {
            first.slices = ledger.slices;
        }
        if first.histories.contains(&history) {
            self.audit.copies += 1;
        } else {
            first.histories.push(history);
        }
        self.audit.versions.extend(provenance.versions);
        self.audit.paths.extend(provenance.paths);
        self.audit.processors.extend(provenance.runs.into_iter().map(|run| run.processor));
        None
    }

    pub fn into_audit(mut self) -> Audit {
        for (number, part) in self.parts.into_iter().filter(|(it, _)| !self.disputed.contains(it)) {
            let Some(FinishedPart { units, histories, .. }) = part else { continue };
            self.audit.add_part(number, units.end - units.start, &histories);
        }
        self.audit
    }

    /// The parts that are not finished, or not agreed on.
    pub fn missing(&self) -> PartNumbers {
        let is_finished = |number: &u32| matches!(self.parts.get(number), Some(Some(_)));
        (1..=self.job.part.of).filter(|it| !is_finished(it) || self.disputed.contains(it)).collect()
    }

    /// Those of the finished parts that have any unit, in order.
    pub fn slices(&self) -> impl Iterator<Item = Slice> {
        let parts = self.parts.iter().filter_map(|(&number, part)| Some((number, part.as_ref()?)));
        parts.filter(|(_, part)| !part.units.is_empty()).flat_map(
            |(number, FinishedPart { units, slices, .. })| {
                let job = Job { part: Part { number, ..self.job.part }, ..self.job };
                slices.iter().enumerate().map(move |(slice, &sums)| {
                    let Range { start, end } = slice_units(units, slice, slices.len());
                    Slice {
                        job: Job { rechecked: Some([start, end]), ..job },
                        number: slice + 1,
                        sums,
                    }
                })
            },
        )
    }

    /// No part may be missing.
    pub fn total(&self) -> Result<u128> {
        self.job.total(self.sums())
    }

    pub fn sums(&self) -> Sums {
        self.parts.values().flatten().flat_map(|part| &part.slices).copied().sum()
    }
}

pub struct Merger {
    /// The one size that records may have, if that was stated.
    size: Option<usize>,
    counts: BTreeMap<PlanName, Campaign>,
}

impl Merger {
    pub fn new(size: Option<usize>) -> Self {
        Self { size, counts: BTreeMap::new() }
    }

    /// Fails for a record of another count. Gives the conflict, if it has one with an earlier record.
    pub fn add(&mut self, record: Record, origin: Origin) -> Result<Option<anyhow::Error>> {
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
        let new = || Campaign {
            job,
            origin: origin.clone(),
            parts: BTreeMap::new(),
            disputed: BTreeSet::new(),
            audit: Audit::default(),
        };
        Ok(self.counts.entry(job.plan).or_insert_with(new).add(record, origin))
    }

    /// Parts by different plans hold different solutions, so they can't be added up.
    pub fn finish(self) -> Result<Campaign> {
        let mut counts: Vec<Campaign> = self.counts.into_values().collect();
        counts.sort_by_key(|count| count.parts.len());
        let most = counts
            .pop()
            .context("there is no record to merge; give the output of --part, or checkpoints")?;
        let Some(odd) = counts.pop() else { return Ok(most) };
        let cause = format!(
            "the records mix two plans, which can't be added up: most follow {}, but these parts follow {}: {} (the first is in {})",
            most.job.plan.as_str(),
            odd.job.plan.as_str(),
            odd.parts.keys().copied().collect::<PartNumbers>(),
            odd.origin,
        );
        let options = most.job.options_for_part(Some("K".into()));
        bail!("{cause}; remove their records, and count each again with `{options}`")
    }
}
