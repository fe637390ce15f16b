//! The records of one count, gathered by part: which parts are finished, where records disagree,
//! and what they add up to.

use super::audit::{Audit, PartHistory};
use super::claim::ClaimedSums;
use super::record::Record;
use super::{Job, Part};
use crate::engine::plan::Sums;
use anyhow::Result;
use std::collections::BTreeMap;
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

/// A set of part numbers. It is displayed as Slurm's `--array` takes it: `3,7-9`.
#[derive(Default)]
pub struct PartNumbers(Vec<RangeInclusive<u32>>);

impl PartNumbers {
    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.clone().count()).sum()
    }
}

/// The numbers must come in increasing order.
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

/// Two records of one part that have different sums.
pub struct Conflict {
    job: Job,
    /// Where the earlier of the two records was read.
    earlier: Origin,
    /// The ranges of units in which the two records differ. There is at least one.
    runs: Vec<Range<u64>>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { job, earlier, runs } = self;
        let (first, last) = (runs[0].start, runs[0].end - 1);
        write!(
            f,
            "part {} has other sums in {earlier}, in the units {first} to {last}",
            job.part.number
        )?;
        if runs.len() > 1 {
            write!(f, " and in {} more runs of units", runs.len() - 1)?;
        }
        match job.by_reference() {
            Some(_) => write!(f, "; give both records to `nqueens recheck --unit {first}`")?,
            None => write!(f, "; run `nqueens {}` on another machine", job.options())?,
        }
        f.write_str(" to see which is right, and remove the other")
    }
}

/// One set of sums for a part, with every record that gives those sums.
pub struct Witness {
    pub claim: ClaimedSums,
    pub origins: Vec<Origin>,
}

/// All that the records say about one part.
#[derive(Default)]
struct PartRecords {
    /// The different sets of sums that this part's records give, whether those records are finished
    /// or not.
    witnesses: Vec<Witness>,
    /// Whether any two of this part's records disagree.
    is_disputed: bool,
    /// Who counted the finished records, for `merge --stats`.
    histories: Vec<PartHistory>,
}

impl PartRecords {
    /// The sums that this part's finished records give. If there are several such records, this
    /// takes the one with the most slices. It is `None` if no record of the part is finished, or if
    /// its records disagree.
    fn agreed_claim(&self) -> Option<&ClaimedSums> {
        let claims = self.witnesses.iter().map(|witness| &witness.claim);
        let finished = claims.filter(|claim| claim.is_finished() && !self.is_disputed);
        finished.max_by_key(|claim| claim.slices())
    }
}

/// The records of one count by one plan.
pub struct Campaign {
    /// The job of the first record. The other records may differ from it only in the part's number,
    /// and in whether the reference search counted them.
    pub job: Job,
    /// Where the first record was read.
    pub origin: Origin,
    /// The parts that have any record, by number.
    parts: BTreeMap<u32, PartRecords>,
    /// The statistics for `merge --stats`, as far as they can be gathered record by record.
    /// `into_audit` adds those that depend on all the records of a part.
    audit: Audit,
    /// Roughly how many bytes of memory the records take.
    bytes: usize,
}

impl Campaign {
    pub fn new(job: Job, origin: Origin) -> Self {
        Self { job, origin, parts: BTreeMap::new(), audit: Audit::default(), bytes: 0 }
    }

    /// Adds a record, and returns its conflict with an earlier record if it has one.
    pub fn add(&mut self, record: Record, origin: Origin) -> Option<Conflict> {
        /// A generous estimate of the memory that a record takes, apart from its slices.
        const BYTES_PER_RECORD: usize = 768;
        let (job, claim) = (record.job.by_fast_counter(), ClaimedSums::of(&record.ledger));
        let part = self.parts.entry(job.part.number).or_default();
        let conflict = part.witnesses.iter().find_map(|earlier| {
            let runs: Vec<Range<u64>> = earlier.claim.differences(&claim).collect();
            (!runs.is_empty()).then(|| Conflict { job, earlier: earlier.origins[0].clone(), runs })
        });
        part.is_disputed |= conflict.is_some();
        self.bytes += BYTES_PER_RECORD;
        match part.witnesses.iter_mut().find(|witness| witness.claim == claim) {
            Some(witness) => witness.origins.push(origin),
            None => {
                self.bytes += claim.bytes();
                part.witnesses.reserve_exact(1);
                part.witnesses.push(Witness { claim, origins: vec![origin] });
            }
        }
        if record.is_finished() && conflict.is_none() {
            let history = PartHistory::of(&record);
            if part.histories.contains(&history) {
                self.audit.copies += 1;
            } else {
                part.histories.reserve_exact(1);
                part.histories.push(history);
            }
            let provenance = record.provenance;
            self.audit.versions.extend(provenance.versions);
            self.audit.paths.extend(provenance.paths);
            self.audit.processors.extend(provenance.runs.into_iter().map(|run| run.processor));
        }
        conflict
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn into_audit(mut self) -> Audit {
        for (number, part) in self.parts {
            if let Some(units) = part.agreed_claim().map(ClaimedSums::units) {
                self.audit.add_part(number, units.end - units.start, &part.histories);
            }
        }
        self.audit
    }

    /// The parts that have any record, finished or not.
    pub fn recorded(&self) -> PartNumbers {
        self.parts.keys().copied().collect()
    }

    /// The parts that are not finished, or whose records disagree.
    pub fn missing(&self) -> PartNumbers {
        let is_missing =
            |number: &u32| self.parts.get(number).and_then(PartRecords::agreed_claim).is_none();
        (1..=self.job.part.of).filter(is_missing).collect()
    }

    /// The different sets of sums that the records give for a part, each with the records that give
    /// it.
    pub fn witnesses(&self, part: Part) -> &[Witness] {
        self.parts.get(&part.number).map_or(&[], |part| &part.witnesses)
    }

    /// The sums that the total uses for a part. It is `None` if the part is unfinished, or if its
    /// records disagree.
    pub fn agreed_claim(&self, part: Part) -> Option<&ClaimedSums> {
        self.parts.get(&part.number)?.agreed_claim()
    }

    /// The result of the count. No part may be missing.
    pub fn total(&self) -> Result<u128> {
        let sums = self.parts.values().filter_map(|part| part.agreed_claim()?.sums());
        self.job.total(sums.sum::<Sums>())
    }
}
