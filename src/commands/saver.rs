//! Decides when a checkpoint is written, and what a failure to write it means.

use crate::console::words::percent;
use crate::job::checkpoint::Checkpoint;
use crate::job::record::Record;
use crate::runner::Runner;
use anyhow::{Context as _, Result};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The values of `--checkpoint` and `--checkpoint-every`.
pub struct Saving {
    pub path: PathBuf,
    pub every: Duration,
}

impl Saving {
    fn name(&self) -> String {
        format!("checkpoint {}", self.path.display())
    }

    /// The records that the checkpoint holds now. There are none if the file doesn't exist yet.
    pub fn stored(&self) -> Result<Vec<Record>> {
        let records = Checkpoint::at(&self.path).and_then(|checkpoint| checkpoint.read());
        records.with_context(|| self.name())
    }
}

/// Keeps a checkpoint up to date while a count or a recheck runs.
pub struct Saver {
    checkpoint: Checkpoint,
    /// What messages call the checkpoint.
    name: String,
    every: Duration,
    last_attempt: Instant,
    /// What the next save writes: one record for a count, or one for each slice of a recheck.
    records: Vec<Record>,
    /// Whether `records` holds work that the file lacks.
    has_unsaved_work: bool,
    /// Whether the last save failed. A series of failures gets only one warning.
    is_failing: bool,
}

impl Saver {
    /// Opens and locks the checkpoint, and makes sure that it can be written. Returns the records
    /// to work on. The closure `resume` makes those from the stored records, and fails if they
    /// belong to another job.
    pub fn open(
        saving: &Saving,
        resume: impl Fn(Vec<Record>) -> Result<Vec<Record>>,
        runner: &Runner,
    ) -> Result<(Self, Vec<Record>)> {
        let name = saving.name();
        let open = || -> Result<(Checkpoint, Vec<Record>)> {
            let mut checkpoint = Checkpoint::at(&saving.path)?;
            // A file that is refused, or finished, needs no lock beside it.
            let records = resume(checkpoint.read()?)?;
            if saving.path.exists() && records.iter().all(Record::is_finished) {
                return Ok((checkpoint, records));
            }
            runner.signals.defer_warnings()?;
            if let Err(error) = checkpoint.lock()? {
                runner.console.note(&format!(
                    "warning: can't lock {name} ({error}); make sure that no other count uses it"
                ));
            }
            // Another process may have saved more work before this one had the lock.
            let records = resume(checkpoint.read()?)?;
            checkpoint.save(&records).context("can't write there")?;
            Ok((checkpoint, records))
        };
        let (checkpoint, records) = open().with_context(|| name.clone())?;
        let saver = Self {
            checkpoint,
            name,
            every: saving.every,
            last_attempt: Instant::now(),
            records: records.clone(),
            has_unsaved_work: false,
            is_failing: false,
        };
        Ok((saver, records))
    }

    /// Takes note of the latest state of the record at `index`, and saves if it is time to. If a
    /// signal has come, it saves and returns the signal as an error.
    pub fn attend(&mut self, index: usize, record: &Record, runner: &Runner) -> Result<()> {
        let (name, signal) = (&self.name, runner.signals.check());
        let is_time = self.last_attempt.elapsed() >= self.every;
        if signal.is_err() || is_time || record.is_finished() {
            self.has_unsaved_work |= self.records[index] != *record;
            self.records[index].clone_from(record);
        }
        if let Err(signal) = signal {
            self.checkpoint.save(&self.records).with_context(|| {
                format!("stopped, and can't save {name}, so the work since its last save is lost")
            })?;
            let shares_done = self.records.iter().map(|record| record.ledger.share_done());
            let done = percent(shares_done.sum::<f64>() / self.records.len() as f64);
            let stopped =
                format!("stopped at {done}, and saved {name}; run the same command to resume");
            runner.console.note(&stopped);
            return Err(signal.into());
        }
        if is_time && self.has_unsaved_work {
            let saved = self.checkpoint.save(&self.records);
            if let Err(error) = &saved
                && !self.is_failing
            {
                let warning = format!("warning: can't save {name} ({error}); the count goes on");
                runner.console.note(&warning);
            }
            self.last_attempt = Instant::now();
            self.has_unsaved_work = saved.is_err();
            self.is_failing = saved.is_err();
        }
        Ok(())
    }

    /// Writes the checkpoint for the last time, at the end of the work. The caller should print its
    /// result even if this fails.
    pub fn close(self) -> Result<()> {
        if !self.has_unsaved_work {
            return Ok(());
        }
        let lost = || format!("can't save the result in {}; keep what was printed", self.name);
        self.checkpoint.save(&self.records).with_context(lost)
    }
}
