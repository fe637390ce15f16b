//! Counts with a checkpoint, or one part, or both.

use super::advice::Advice;
use super::count::halves_stats;
use super::{Answer, Context};
use crate::count::{Budget, Plan};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::job::checkpoint::Checkpoint;
use crate::job::record::Record;
use crate::job::{Job, Ledger, workers};
use crate::read::text::Source;
use crate::runtime::memory::Bytes;
use anyhow::{Context as _, Result, anyhow};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub struct LongCount {
    pub job: Job,
    pub prints_record: bool,
    pub saving: Option<Saving>,
    pub memory: Option<Bytes>,
}

pub struct Saving {
    pub path: PathBuf,
    pub every: Duration,
}

impl LongCount {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let (start, job) = (Instant::now(), self.job);
        let plan = Plan::empty_board(job.size, job.unique);
        let budget = Budget::new(job.size, context.threads, self.memory)?;
        let mut record = Record { job, ledger: Ledger::new(job.part.units(plan.len())) };
        let saver = self
            .saving
            .as_ref()
            .map(|saving| Saver::open(saving, &mut record, context))
            .transpose()?;
        if !record.is_finished() {
            Progress::during(
                &context.console,
                &format!("counting size {}", job.size),
                Watch::Progress,
                |progress| count(&plan, &mut record, budget, saver, progress, context),
            )?;
        }
        let result = if self.prints_record {
            // Whoever merges the parts is waiting for this, so a closed pipe is a failure too.
            output::print(record.to_json())
                .map_err(|error| anyhow!("the part's record was not delivered: {error:#}"))?;
            (
                "units",
                format!(
                    "{} of {}",
                    record.ledger.units.end - record.ledger.units.start,
                    plan.len()
                ),
            )
        } else {
            let count = record.ledger.sums.count(job.size, job.unique)?;
            output::print(format!("{count}\n"))?;
            ("solutions", count.to_string())
        };
        context.console.report(halves_stats(budget, start, vec![result], context));
        Ok(Answer::Done)
    }
}

fn count(
    plan: &Plan,
    record: &mut Record,
    budget: Budget,
    mut saver: Option<Saver>,
    progress: &Progress,
    context: &Context,
) -> Result<()> {
    let (start, mut advice) = (Instant::now(), Advice::default());
    progress.meter.set(record.ledger.share_done());
    workers::run(plan, record.ledger.to_do(), budget, context.path, |finished| {
        finished.inspect(|finished| record.ledger.finish(finished.unit, finished.sums));
        progress.meter.set(record.ledger.share_done());
        match &mut saver {
            Some(saver) => saver.attend(record, progress, context)?,
            None => advice.consider(plan.size(), &record.ledger, budget, start, progress, context),
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// Decides when a checkpoint is written, and what a failure means.
struct Saver {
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
    fn open(saving: &Saving, record: &mut Record, context: &Context) -> Result<Self> {
        let name = format!("checkpoint {}", Source::File(saving.path.clone()));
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
    fn attend(&mut self, record: &Record, progress: &Progress, context: &Context) -> Result<()> {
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
        (self.last_attempt, self.is_failing) = (Instant::now(), saved.is_err());
        Ok(())
    }
}
