//! Counts slices with the reference search, and keeps the results in the user's checkpoint.

use crate::commands::saver::{Saver, Saving};
use crate::console::progress::Watch;
use crate::console::say;
use crate::console::words::counted;
use crate::engine::plan::{Plan, Sums};
use crate::job::record::Record;
use crate::job::{Job, Part};
use crate::runner::Runner;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// A run of one part's units that is counted again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slice {
    pub part: Part,
    pub units: Range<u64>,
}

impl Slice {
    /// The slice that a record in a recheck's checkpoint is for.
    pub fn of(record: &Record) -> Self {
        Self { part: record.job.part, units: record.ledger.units.clone() }
    }
}

/// Counts slices again with the reference search. It is never told the sums that the records claim.
pub struct Recount<'a> {
    /// The job that counts the whole board with the reference search.
    pub job: Job,
    pub plan: &'a dyn Plan,
    pub saving: Option<&'a Saving>,
    pub runner: &'a Runner,
}

impl Recount<'_> {
    /// The records that the checkpoint holds now, if there is one.
    pub fn stored(&self) -> Result<Vec<Record>> {
        self.saving.map_or(Ok(Vec::new()), Saving::stored)
    }

    /// Counts each slice, or takes its sums from the checkpoint, and hands them to `report`.
    pub fn count(
        &self,
        slices: &[Slice],
        mut report: impl FnMut(&Slice, Sums) -> Result<()>,
    ) -> Result<()> {
        let Self { plan, runner, .. } = *self;
        let (mut saver, mut records) = match self.saving {
            None => (None, self.resume(slices, Vec::new())?),
            Some(saving) => {
                let resume = |stored| self.resume(slices, stored);
                let (saver, records) = Saver::open(saving, resume, runner)?;
                (Some(saver), records)
            }
        };
        let index_of: HashMap<Slice, usize> = records.iter().map(Slice::of).zip(0..).collect();
        self.say_what_is_trusted(slices.iter().map(|slice| &records[index_of[slice]]));
        for (number, slice) in (1..).zip(slices) {
            let index = index_of[slice];
            let record = &mut records[index];
            let label = format!("rechecking slice {number} of {}", slices.len());
            runner.watch(&label, Watch::Progress, || {
                runner.count_record(plan, record, |record| {
                    saver.as_mut().map_or(Ok(()), |saver| saver.attend(index, record, runner))
                })
            })?;
            report(slice, record.ledger.sums)?;
        }
        saver.map_or(Ok(()), Saver::close)
    }

    /// Makes the list of records for the checkpoint. It keeps every stored record that has any work
    /// in it, in the same order. It then adds a new record for each of the `slices` that has none
    /// yet.
    fn resume(&self, slices: &[Slice], mut stored: Vec<Record>) -> Result<Vec<Record>> {
        for &Record { job: found, .. } in &stored {
            let whole = Job { part: Part::WHOLE, rechecked: None, ..found };
            ensure!(
                whole == self.job && found.rechecked.is_some(),
                "the file is for {found}, not a recheck of {}; use another name",
                self.job
            );
        }
        stored.retain(|record| record.ledger.done() > 0.0);
        let begun: HashSet<Slice> = stored.iter().map(Slice::of).collect();
        for Slice { part, units } in slices.iter().filter(|slice| !begun.contains(slice)) {
            let job = Job { part: *part, rechecked: Some([units.start, units.end]), ..self.job };
            stored.push(Record::new(job, self.plan.len()));
        }
        Ok(stored)
    }

    /// Says how many results come from the checkpoint, and so are not counted in this run. A verdict
    /// that rests on such results must never look like a fresh one, so `--quiet` doesn't hide them.
    fn say_what_is_trusted<'r>(&self, records: impl ExactSizeIterator<Item = &'r Record>) {
        let Some(saving) = self.saving else { return };
        let results = counted(records.len() as u128, "result");
        let begun = records.filter(|record| record.ledger.done() > 0.0);
        let (finished, partial): (Vec<_>, Vec<_>) = begun.partition(|record| record.is_finished());
        let mut message = format!(
            "{} of {results} taken from the checkpoint {}",
            finished.len(),
            saving.path.display()
        );
        if !partial.is_empty() {
            message += &format!(", and part of {} more", partial.len());
        }
        if finished.is_empty() && partial.is_empty() {
            self.runner.console.note(&message);
        } else {
            say(&message);
        }
    }
}
