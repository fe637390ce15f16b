//! Decides when a checkpoint is written, and what a failure means.

use crate::console::words::percent;
use crate::job::PlanName;
use crate::job::checkpoint::Checkpoint;
use crate::job::record::Record;
use crate::runner::Runner;
use anyhow::{Context as _, Result};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct Saving {
    pub path: PathBuf,
    pub every: Duration,
}

impl Saving {
    fn name(&self) -> String {
        format!("checkpoint {}", self.path.display())
    }

    /// The plan that the file names, if it exists.
    pub fn stored_plan(&self) -> Result<Option<PlanName>> {
        let records = Checkpoint::at(&self.path).and_then(|checkpoint| checkpoint.read());
        Ok(records.with_context(|| self.name())?.first().map(|record| record.job.plan))
    }
}

pub struct Saver {
    checkpoint: Checkpoint,
    name: String,
    every: Duration,
    last_attempt: Instant,
    /// A count has one record, and a recheck one for each slice. These were the latest at some time.
    records: Vec<Record>,
    /// The place of the record that was at work at the last save, and how much it had done.
    saved: (usize, f64),
    failure: Option<io::Error>,
}

impl Saver {
    /// Puts what the file holds into `records`, and makes sure that it can be saved again.
    pub fn open(saving: &Saving, records: &mut Vec<Record>, runner: &Runner) -> Result<Self> {
        let name = saving.name();
        let mut open = || -> Result<Checkpoint> {
            let mut checkpoint = Checkpoint::at(&saving.path)?;
            // A file that is refused, or finished, needs no lock beside it.
            checkpoint.load(records)?;
            if saving.path.exists() && records.iter().all(Record::is_finished) {
                return Ok(checkpoint);
            }
            runner.signals.defer_warnings()?;
            if let Err(error) = checkpoint.lock()? {
                runner.console.note(&format!(
                    "warning: can't lock {name} ({error}); make sure that no other count uses it"
                ));
            }
            checkpoint.load(records)?;
            checkpoint.save(records).context("can't write there")?;
            Ok(checkpoint)
        };
        let checkpoint = open().with_context(|| name.clone())?;
        let (every, last_attempt) = (saving.every, Instant::now());
        let (saved, records) = ((0, records[0].ledger.done()), records.clone());
        Ok(Self { checkpoint, name, every, last_attempt, records, saved, failure: None })
    }

    /// Takes the record at some place. Saves if it is time, if all are finished, or if a signal has come.
    pub fn attend(&mut self, place: usize, record: &Record, runner: &Runner) -> Result<()> {
        let (name, signal) = (&self.name, runner.signals.check());
        let is_time = self.last_attempt.elapsed() >= self.every;
        if signal.is_err() || is_time || record.is_finished() {
            self.records[place].clone_from(record);
        }
        if let Err(signal) = signal {
            self.checkpoint.save(&self.records).with_context(|| {
                format!("stopped, and can't save {name}, so the work since its last save is lost")
            })?;
            let done =
                percent((place as f64 + record.ledger.share_done()) / self.records.len() as f64);
            let stopped =
                format!("stopped at {done}, and saved {name}; run the same command to resume");
            runner.console.note(&stopped);
            return Err(signal.into());
        }
        let is_last = record.is_finished() && self.records[place..].iter().all(Record::is_finished);
        if !is_last && (!is_time || self.saved == (place, record.ledger.done())) {
            return Ok(());
        }
        let saved = self.checkpoint.save(&self.records);
        match &saved {
            Ok(()) => self.saved = (place, record.ledger.done()),
            Err(error) if self.failure.is_none() && !is_last => {
                let warning = format!("warning: can't save {name} ({error}); the count goes on");
                runner.console.note(&warning);
            }
            Err(_) => {}
        }
        (self.last_attempt, self.failure) = (Instant::now(), saved.err());
        Ok(())
    }

    /// Fails if the last save did. Call it once the result has been printed.
    pub fn close(self) -> Result<()> {
        let lost = || format!("can't save the result in {}; keep what was printed", self.name);
        self.failure.map_or(Ok(()), Err).with_context(lost)
    }
}
