//! Prints the number of solutions, for one board or for a range of sizes, or the record of a part.

use super::saver::{Saver, Saving};
use super::{Answer, list};
use crate::board::Puzzle;
use crate::console::output;
use crate::console::progress::Watch;
use crate::display::count::CountFormat;
use crate::display::stats;
use crate::engine::completion::simple_reason;
use crate::job::record::Record;
use crate::job::{Job, Part, PlanName};
use crate::runner::{Engine, Found, MAX_ORDERED_SIZE, Query, Runner, choose, least_memory};
use anyhow::{Result, anyhow, ensure};
use std::sync::Once;
use std::time::{Duration, Instant};

pub struct Count {
    pub puzzle: Puzzle,
    /// If the user gave a range of sizes, the last of them. The first is the size of `puzzle`.
    pub last_size: Option<usize>,
    pub unique: bool,
    pub limit: Option<u64>,
    pub format: CountFormat,
    pub engine: Option<Engine>,
    pub plan: Option<PlanName>,
    /// The part to count, from `--part`. It needs one empty board and no limit.
    pub part: Option<Part>,
    /// The checkpoint to keep, from `--checkpoint`. It too needs one empty board and no limit.
    pub saving: Option<Saving>,
}

impl Count {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        match self.last_size {
            Some(last_size) => self.count_range(last_size, runner)?,
            None if self.part.is_some() || self.saving.is_some() => self.count_stored(runner)?,
            None => self.count_board(&self.puzzle, runner)?,
        }
        Ok(Answer::Done)
    }

    pub(super) fn query<'a>(&self, puzzle: &'a Puzzle) -> Query<'a> {
        let Self { unique, limit, engine, plan, .. } = *self;
        Query { puzzle, unique, limit, engine, plan }
    }

    /// Prints the count of one size, below the format's header if it is the first size.
    fn print(&self, size: usize, solutions: u128) -> Result<()> {
        let header = if size == self.puzzle.size() { self.format.header() } else { "" };
        output::print(header.to_owned() + &self.format.line(size, solutions))
    }

    fn count_board(&self, puzzle: &Puzzle, runner: &Runner) -> Result<()> {
        let start = Instant::now();
        let could_be_stored = puzzle.is_empty() && self.limit.is_none();
        let Found { solutions, stats } =
            runner.watch(&label(puzzle), list::watch_for(puzzle), || {
                runner.count(self.query(puzzle), |record| {
                    if could_be_stored {
                        suggest_checkpoint(record, start, runner);
                    }
                    Ok(())
                })
            })?;
        if solutions == 0
            && !puzzle.is_empty()
            && let Some(reason) = simple_reason(puzzle)
        {
            runner.console.note(&format!("no solution: {reason}"));
        }
        self.print(puzzle.size(), solutions)?;
        stats::report(&runner.console, &stats, ("solutions", solutions.to_string()));
        Ok(())
    }

    fn count_range(&self, last_size: usize, runner: &Runner) -> Result<()> {
        // A memory cap that is too small is refused at the start, not days into the range. Above
        // the ordered sizes there is one engine, and it needs the most at the last size.
        let sizes = self.puzzle.size()..=last_size;
        let small_sizes = sizes.clone().take_while(|&size| size <= MAX_ORDERED_SIZE);
        let engine_for = |puzzle: &Puzzle| choose::engine_to_count(self.query(puzzle));
        let boards = small_sizes.chain([last_size]).map(Puzzle::empty);
        let neediest =
            boards.max_by_key(|board| least_memory(engine_for(board), board, self.limit, 1));
        if let Some(board) = &neediest {
            runner.grant(engine_for(board), board, self.limit)?;
        }
        sizes.into_iter().try_for_each(|size| self.count_board(&Puzzle::empty(size), runner))
    }

    /// Counts a part, or a whole board with a checkpoint.
    fn count_stored(&self, runner: &Runner) -> Result<()> {
        let stored = self.saving.as_ref().map(Saving::stored).transpose()?.unwrap_or_default();
        let stored_plan = stored.first().map(|record| record.job.plan);
        let whole = choose::job(self.query(&self.puzzle), stored_plan);
        let job = Job { part: self.part.unwrap_or(Part::WHOLE), ..whole };
        // A job that doesn't fit in memory is refused before it can leave a checkpoint behind.
        runner.grant_to_job(job)?;
        let plan = &*job.build_plan();
        let (mut saver, mut record) = match &self.saving {
            None => (None, Record::new(job, plan.len())),
            Some(saving) => {
                let resume = |stored| resume(job, plan.len(), stored);
                let (saver, mut records) = Saver::open(saving, resume, runner)?;
                (Some(saver), records.remove(0))
            }
        };
        let start = Instant::now();
        // Stored work is worth finishing whether or not anyone still reads the output.
        let stats = runner.watch(&label(&self.puzzle), Watch::Progress, || {
            runner.count_record(plan, &mut record, |record| match &mut saver {
                Some(saver) => saver.attend(0, record, runner),
                None => {
                    suggest_checkpoint(record, start, runner);
                    Ok(())
                }
            })
        })?;
        let saved = saver.map_or(Ok(()), Saver::close);
        let result = if self.part.is_some() {
            // Whoever merges the parts is waiting for this, so a closed pipe is a failure too.
            output::print(record.to_json())
                .map_err(|error| anyhow!("the part's record was not delivered: {error:#}"))?;
            ("units", format!("{} of {}", record.ledger.len(), plan.len()))
        } else {
            let total = job.total(record.ledger.sums)?;
            let printed = self.print(job.size, total);
            // If both failed, the lost checkpoint is the one to report.
            if saved.is_ok() {
                printed?;
            }
            ("solutions", total.to_string())
        };
        stats::report(&runner.console, &stats, result);
        saved
    }
}

/// Picks the record that a count works on: the one from the checkpoint, or a new one if the
/// checkpoint has none.
fn resume(job: Job, plan_len: u64, stored: Vec<Record>) -> Result<Vec<Record>> {
    let Some(found) = stored.first().map(|record| record.job) else {
        return Ok(vec![Record::new(job, plan_len)]);
    };
    let fix = match found.rechecked {
        Some(_) => "use another name".into(),
        None => format!("use `{}`, or another name", found.options()),
    };
    ensure!(found == job, "the file is for {found}, not {job}; {fix}");
    Ok(stored)
}

fn label(puzzle: &Puzzle) -> String {
    format!("counting size {}", puzzle.size())
}

/// Suggests a checkpoint, once in a run, if the count that began at `start` is going to be long.
fn suggest_checkpoint(record: &Record, start: Instant, runner: &Runner) {
    const LONG: Duration = Duration::from_secs(600);
    /// A forecast from less time than this is mostly noise.
    const EARLIEST: Duration = Duration::from_secs(2);
    static SUGGESTED: Once = Once::new();
    let (elapsed, units) = (start.elapsed(), record.ledger.len());
    // Taking the units under way as done gives a forecast even before one ends. It errs on the
    // short side.
    let done = units - record.ledger.remaining() + runner.threads as u64;
    if elapsed >= EARLIEST
        && elapsed.as_secs_f64() * units as f64 > LONG.as_secs_f64() * done as f64
    {
        SUGGESTED.call_once(|| {
            runner.console.note(&format!(
                "size {} is going to take over ten minutes; with --checkpoint FILE, such a count can stop and resume",
                record.job.size
            ))
        });
    }
}
