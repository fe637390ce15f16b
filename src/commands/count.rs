//! Prints the number of solutions, for one board or for a range of sizes, or the record of a part.

use super::advice::Advice;
use super::saver::{Saver, Saving};
use super::{Answer, Context, list};
use crate::board::Puzzle;
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::engine::Resources;
use crate::job::record::Record;
use crate::job::workers::Workers;
use crate::job::{Job, Part, PlanName, check_total, supervisor};
use crate::runtime::memory::Bytes;
use crate::solve::{
    self, Budget, Choice, Engine, Goal, MAX_ORDERED_SIZE, Question, Search, choose, simple_reason,
};
use anyhow::{Result, anyhow, ensure};
use std::sync::OnceLock;
use std::time::Instant;

pub struct Count {
    pub puzzle: Puzzle,
    /// Makes it a range, which starts at the size of `puzzle`.
    pub last_size: Option<usize>,
    pub unique: bool,
    pub limit: Option<u64>,
    /// With neither of these, it takes the fastest.
    pub engine: Option<Engine>,
    pub plan: Option<PlanName>,
    pub memory: Option<Bytes>,
    /// These two are for one empty board, with no limit.
    pub part: Option<Part>,
    pub saving: Option<Saving>,
}

/// What counting one board gave.
enum Outcome {
    Solutions(u128),
    Part { record: Box<Record>, plan_len: u64 },
}

impl Count {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let mut advice = Advice::default();
        let Some(last_size) = self.last_size else {
            return self.print(&self.puzzle, "", &mut advice, context).map(|()| Answer::Done);
        };
        // A cap that is too small is refused at the start, not days into the range. Above the
        // ordered sizes there is one engine, whose needs only grow.
        let sizes = self.puzzle.size()..=last_size;
        let small = sizes.clone().take_while(|&size| size <= MAX_ORDERED_SIZE);
        let need = |&size: &usize| {
            let puzzle = &Puzzle::empty(size);
            Budget::least(self.choose(puzzle, None).engine(), puzzle, self.limit, 1)
        };
        let neediest =
            &Puzzle::empty(small.chain([last_size]).max_by_key(need).unwrap_or(last_size));
        Budget::new(self.choose(neediest, None).engine(), neediest, self.limit, 1, self.memory)?;
        for size in sizes {
            self.print(&Puzzle::empty(size), &format!("{size} "), &mut advice, context)?;
        }
        Ok(Answer::Done)
    }

    fn choose(&self, puzzle: &Puzzle, stored: Option<PlanName>) -> Choice {
        let Self { unique, limit, engine, plan, .. } = *self;
        let goal = if self.is_stored() { Goal::CountByPlan { stored } } else { Goal::Count };
        choose(Question { goal, puzzle, unique, limit, engine, plan })
    }

    fn is_stored(&self) -> bool {
        self.part.is_some() || self.saving.is_some()
    }

    fn print(
        &self,
        puzzle: &Puzzle,
        prefix: &str,
        advice: &mut Advice,
        context: &Context,
    ) -> Result<()> {
        let start = Instant::now();
        let stored = self.saving.as_ref().map(Saving::stored_plan).transpose()?.flatten();
        let choice = self.choose(puzzle, stored);
        let engine = choice.engine();
        let budget = context.budget(engine, puzzle, self.limit, self.memory)?;
        let is_only_copy = self.part.is_some() && self.saving.is_none();
        ensure!(
            !is_only_copy || !output::may_be_closed(),
            "standard output is closed, or is a /dev/null that looks so, and the part's record would be lost; send it to a file or a pipe"
        );
        let mut saver = None;
        let label = format!("counting size {}", puzzle.size());
        // Stored work is worth finishing whether or not anyone reads on.
        let watch = if self.is_stored() { Watch::Progress } else { list::watch_for(puzzle) };
        let effort = OnceLock::new();
        let counted = Progress::during(&context.console, &label, watch, |progress| {
            let resources =
                Resources { threads: budget.threads, ..context.resources(engine, progress) };
            if puzzle.contradiction().is_some() {
                return Ok(Outcome::Solutions(0));
            }
            let Some(job) = self.job(choice, puzzle) else {
                let effort = context.console.stats.then_some(&effort);
                let search =
                    Search { puzzle, unique: self.unique, limit: self.limit, engine, effort };
                let count = search.count(resources)?;
                let is_total =
                    puzzle.is_empty() && !self.unique && self.limit.map(u128::from) != Some(count);
                return Ok(Outcome::Solutions(if is_total {
                    check_total(puzzle.size(), count)?
                } else {
                    count
                }));
            };
            let plan = &*solve::plan_for(job, puzzle);
            let workers = Workers { plan, resources, bytes_each: budget.bytes_each };
            let advice = Some(advice).filter(|_| puzzle.is_empty() && self.limit.is_none());
            self.supervise(job, workers, &mut saver, advice, progress, context)
        })?;
        let closed = saver.map_or(Ok(()), Saver::close);
        let result = match counted {
            Outcome::Solutions(count) => {
                if let Some(reason) =
                    (count == 0 && !puzzle.is_empty()).then(|| simple_reason(puzzle)).flatten()
                {
                    context.console.note(&format!("no solution: {reason}"));
                }
                output::print(format!("{prefix}{count}\n"))
                    .or_else(|error| closed.as_ref().map_or(Ok(()), |()| Err(error)))?;
                ("solutions", count.to_string())
            }
            Outcome::Part { record, plan_len } => {
                // Whoever merges the parts is waiting for this, so a closed pipe is a failure too.
                output::print(record.to_json())
                    .map_err(|error| anyhow!("the part's record was not delivered: {error:#}"))?;
                ("units", format!("{} of {plan_len}", record.ledger.len()))
            }
        };
        context.report(engine, budget.threads, start, result, effort.into_inner());
        closed
    }

    /// If the choice is a plan.
    pub(super) fn job(&self, choice: Choice, puzzle: &Puzzle) -> Option<Job> {
        let (unique, part) = (self.unique, self.part.unwrap_or(Part::WHOLE));
        choice.job(puzzle.size()).map(|job| Job { unique, part, ..job })
    }

    fn supervise(
        &self,
        job: Job,
        workers: Workers,
        saver: &mut Option<Saver>,
        mut advice: Option<&mut Advice>,
        progress: &Progress,
        context: &Context,
    ) -> Result<Outcome> {
        let plan_len = workers.plan.len();
        let mut records = vec![Record::new(job, plan_len)];
        let open = |saving| Saver::open(saving, &mut records, context);
        *saver = self.saving.as_ref().map(open).transpose()?;
        let mut record = records.remove(0);
        let reached = supervisor::run(workers, &mut record, self.limit, |record| {
            match (&mut *saver, &mut advice) {
                (Some(saver), _) => saver.attend(0, record, progress, context)?,
                (None, Some(advice)) => {
                    advice.consider(record, workers.resources.threads, progress, &context.console)
                }
                (None, None) => {}
            }
            Ok(())
        })?;
        Ok(match reached {
            Some(limit) => Outcome::Solutions(limit.into()),
            None if self.part.is_some() => Outcome::Part { record: record.into(), plan_len },
            None if self.puzzle.is_empty() => Outcome::Solutions(job.total(record.ledger.sums)?),
            None => Outcome::Solutions(job.quotient(record.ledger.sums)?),
        })
    }
}
