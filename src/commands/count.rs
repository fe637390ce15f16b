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
use crate::remedy::Remedy;
use crate::runtime::memory::Bytes;
use crate::solve::{self, Budget, Engine, Goal, MAX_ORDERED_SIZE, Question, Search, choose};
use anyhow::{Result, anyhow};
use std::sync::OnceLock;
use std::time::Instant;

/// From this size, the faster plan is worth a mention.
const LONG_COUNT: usize = 20;

pub struct Count {
    pub puzzle: Puzzle,
    /// Makes it a range, which starts at the size of `puzzle`.
    pub last_size: Option<usize>,
    pub unique: bool,
    pub limit: Option<u64>,
    /// `None` takes the fastest.
    pub engine: Option<Engine>,
    pub memory: Option<Bytes>,
    /// These two are for one empty board, with no limit.
    pub part: Option<Part>,
    pub saving: Option<Saving>,
}

/// What counting one board gave.
enum Outcome {
    Solutions(u128),
    Part { record: Record, plan_len: u64 },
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
            Budget::least(self.engine_for(puzzle, None), puzzle, self.limit, 1)
        };
        let neediest =
            &Puzzle::empty(small.chain([last_size]).max_by_key(need).unwrap_or(last_size));
        Budget::new(self.engine_for(neediest, None), neediest, self.limit, 1, self.memory)?;
        for size in sizes {
            self.print(&Puzzle::empty(size), &format!("{size} "), &mut advice, context)?;
        }
        Ok(Answer::Done)
    }

    fn engine_for(&self, puzzle: &Puzzle, stored: Option<PlanName>) -> Engine {
        let Self { unique, limit, engine, .. } = *self;
        let goal = if self.is_stored() {
            Goal::CountByPlan { stored, is_part: self.part.is_some() }
        } else {
            Goal::Count
        };
        choose(Question { goal, puzzle, unique, limit, engine })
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
        let engine = self.engine_for(puzzle, stored);
        let budget = Budget::new(engine, puzzle, self.limit, context.threads, self.memory)?;
        if self.engine.is_none()
            && self.part.is_some()
            && engine == Engine::Halves
            && puzzle.size() >= LONG_COUNT
        {
            let advice = (context.console.spell)(&Remedy::Parity);
            context.console.note(&format!("this part follows the plan halves-1; {advice}"));
        }
        let label = format!("counting size {}", puzzle.size());
        // Stored work is worth finishing whether or not anyone reads on.
        let watch = if self.is_stored() { Watch::Progress } else { list::watch_for(puzzle) };
        let effort = OnceLock::new();
        let counted = Progress::during(&context.console, &label, watch, |progress| {
            let resources = Resources {
                threads: budget.threads,
                effort: context.console.stats.then_some(&effort),
                ..context.resources(engine, progress)
            };
            if let Some(reason) = puzzle.contradiction() {
                progress.note(&context.console, &format!("no solution: {reason}"));
                return Ok(Outcome::Solutions(0));
            }
            let Some(name) = engine.plan() else {
                let search = Search { puzzle, unique: self.unique, limit: self.limit, engine };
                let count = search.count(resources)?;
                let is_total =
                    puzzle.is_empty() && !self.unique && self.limit.map(u128::from) != Some(count);
                return Ok(Outcome::Solutions(if is_total {
                    check_total(puzzle.size(), count)?
                } else {
                    count
                }));
            };
            let job = self.job(name, puzzle);
            let plan = &*solve::plan_for(job, puzzle);
            let workers = Workers { plan, resources, bytes_each: budget.bytes_each };
            let advice = Some(advice).filter(|_| puzzle.is_empty() && self.limit.is_none());
            self.supervise(job, workers, advice, progress, context)
        })?;
        let result = match counted {
            Outcome::Solutions(count) => {
                output::print(format!("{prefix}{count}\n"))?;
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
        Ok(())
    }

    pub(super) fn job(&self, plan: PlanName, puzzle: &Puzzle) -> Job {
        Job {
            plan,
            size: puzzle.size(),
            unique: self.unique,
            part: self.part.unwrap_or(Part::WHOLE),
            reference: self.engine == Some(Engine::Reference),
        }
    }

    fn supervise(
        &self,
        job: Job,
        workers: Workers,
        mut advice: Option<&mut Advice>,
        progress: &Progress,
        context: &Context,
    ) -> Result<Outcome> {
        let plan_len = workers.plan.len();
        let mut record = Record::new(job, plan_len);
        let open = |saving| Saver::open(saving, &mut record, context);
        let mut saver = self.saving.as_ref().map(open).transpose()?;
        let reached = supervisor::run(workers, &mut record, self.limit, |record| {
            match (&mut saver, &mut advice) {
                (Some(saver), _) => saver.attend(record, progress, context)?,
                (None, Some(advice)) => {
                    advice.consider(record, workers.resources.threads, progress, &context.console)
                }
                (None, None) => {}
            }
            Ok(())
        })?;
        Ok(match reached {
            Some(limit) => Outcome::Solutions(limit.into()),
            None if self.part.is_some() => Outcome::Part { record, plan_len },
            None if self.puzzle.is_empty() => Outcome::Solutions(job.total(record.ledger.sums)?),
            None => Outcome::Solutions(job.quotient(record.ledger.sums)?),
        })
    }
}
