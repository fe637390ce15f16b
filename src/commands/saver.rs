//! Decides when a checkpoint is written, and what a failure means.

use super::Context;
use crate::display::progress::Progress;
use crate::job::PlanName;
use crate::job::checkpoint::Checkpoint;
use crate::job::record::Record;
use anyhow::{Context as _, Result};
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
        let record = Checkpoint::at(&self.path).and_then(|checkpoint| checkpoint.read());
        Ok(record.with_context(|| self.name())?.map(|record| record.job.plan))
    }
}

pub struct Saver {
    checkpoint: Checkpoint,
    name: String,
    every: Duration,
    last_attempt: Instant,
    /// The units that the file has still to do.
    saved_remaining: u64,
    is_failing: bool,
}

impl Saver {
    /// Puts what the file holds into `record`, and makes sure that it can be saved again.
    pub fn open(saving: &Saving, record: &mut Record, context: &Context) -> Result<Self> {
        let name = saving.name();
        let mut open = || -> Result<Checkpoint> {
            let mut checkpoint = Checkpoint::at(&saving.path)?;
            // A file that is refused, or finished, needs no lock beside it.
            if let Some(finished) = checkpoint.load(record.job)?.filter(Record::is_finished) {
                *record = finished;
                return Ok(checkpoint);
            }
            context.signals.defer();
            if let Err(error) = checkpoint.lock()? {
                context.console.note(&format!(
                    "warning: can't lock {name} ({error}); make sure that no other count uses it"
                ));
            }
            if let Some(saved) = checkpoint.load(record.job)? {
                *record = saved;
            }
            checkpoint.save(record).context("can't write there")?;
            Ok(checkpoint)
        };
        let checkpoint = open().with_context(|| name.clone())?;
        let saved_remaining = record.ledger.remaining();
        Ok(Self {
            checkpoint,
            name,
            every: saving.every,
            last_attempt: Instant::now(),
            saved_remaining,
            is_failing: false,
        })
    }

    /// Saves if it is time, if the count is finished, or if a signal has come.
    pub fn attend(
        &mut self,
        record: &Record,
        progress: &Progress,
        context: &Context,
    ) -> Result<()> {
        let name = &self.name;
        if let Err(signal) = context.signals.check() {
            self.checkpoint.save(record).with_context(|| {
                format!("stopped, and can't save {name}, so the work since its last save is lost")
            })?;
            let done = 100.0 * record.ledger.share_done();
            progress.note(
                &context.console,
                &format!("stopped at {done:.1}%, and saved {name}; run the same command to resume"),
            );
            return Err(signal.into());
        }
        let is_due = record.is_finished() || self.last_attempt.elapsed() >= self.every;
        if !is_due || record.ledger.remaining() == self.saved_remaining {
            return Ok(());
        }
        let saved = self.checkpoint.save(record);
        match &saved {
            Ok(()) => self.saved_remaining = record.ledger.remaining(),
            Err(error) if !self.is_failing || record.is_finished() => {
                let warning = format!("warning: can't save {name} ({error}); the count goes on");
                progress.note(&context.console, &warning);
            }
            Err(_) => {}
        }
        self.last_attempt = Instant::now();
        self.is_failing = saved.is_err();
        Ok(())
    }
}
