//! Prints the total of a count's parts, or which are missing.

use super::{Answer, records};
use crate::console::output;
use crate::console::words::counted;
use crate::display::stats;
use crate::job::merge::Count;
use crate::runner::Runner;
use crate::runtime::source::Source;
use anyhow::{Result, ensure};

pub struct Merge {
    pub sources: Vec<Source>,
    /// The size that every record must have, if the user gave one.
    pub size: Option<usize>,
    pub only_missing: bool,
}

impl Merge {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref sources, size, only_missing } = *self;
        let (count, faults) = records::gather(sources, size, runner)?;
        ensure!(
            faults == 0 || only_missing,
            "no total, for {} in the records",
            counted(faults, "fault")
        );
        let answer = print(&count, only_missing, runner);
        if runner.console.wants_stats {
            stats::report_audit(&runner.console, count.job, &count.into_audit());
        }
        answer
    }
}

fn print(count: &Count, only_missing: bool, runner: &Runner) -> Result<Answer> {
    let missing = count.missing();
    match (only_missing, missing.len()) {
        (true, 0) => {}
        (true, _) => output::print(format!("{missing}\n"))?,
        (false, 0) => output::print(format!("{}\n", count.total()?))?,
        (false, to_do) => {
            let parts = count.job.part.of;
            runner
                .console
                .note(&format!("no total yet: {to_do} of {parts} parts still to do: {missing}"));
            return Ok(Answer::No);
        }
    }
    Ok(Answer::Done)
}
