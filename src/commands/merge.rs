//! Gathers the records of a count from files and folders, and prints their total or the missing parts.

use super::Answer;
use crate::console::output;
use crate::console::say;
use crate::console::words::counted;
use crate::display::stats;
use crate::job::Reader;
use crate::job::campaign::{Campaign, Origin};
use crate::job::checkpoint::is_side_file;
use crate::job::merge::Merger;
use crate::job::record::NotARecord;
use crate::read::text::Lines;
use crate::runner::Runner;
use crate::runtime::source::Source;
use anyhow::{Context as _, Error, Result, anyhow, ensure};
use std::rc::Rc;

pub struct Merge {
    pub sources: Vec<Source>,
    /// The size that every record must have, if the user gave one.
    pub size: Option<usize>,
    pub only_missing: bool,
}

impl Merge {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref sources, size, only_missing } = *self;
        let (count, faults) = gather(sources, size, Conflicts::AreFaults, runner)?;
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

fn print(count: &Campaign, only_missing: bool, runner: &Runner) -> Result<Answer> {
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

/// What to make of two records of one part that have different sums.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conflicts {
    AreFaults,
    /// A difference is not reported as a fault, because the caller is going to count again to see
    /// which record is right.
    AreExpected,
}

/// Reads the records of one count. It reports each fault, such as a damaged record, on standard
/// error, and returns the number of faults with the count.
pub fn gather(
    sources: &[Source],
    size: Option<usize>,
    conflicts: Conflicts,
    runner: &Runner,
) -> Result<(Campaign, u128)> {
    let mut gatherer = Gatherer { merger: Merger::new(size), conflicts, faults: Vec::new() };
    let (mut reader, mut faults, mut others) = (Reader::default(), 0, Vec::new());
    for source in sources {
        for file in source.files().into_iter().filter(|file| !holds_nothing(file)) {
            let name: Rc<str> = file.to_string().into();
            let may_be_other =
                file != *source && !name.ends_with(".json") && !name.ends_with(".jsonl");
            let lines = Lines::new(file.open().with_context(|| name.to_string())?);
            gatherer
                .read(&mut reader, lines, &name, may_be_other)
                .with_context(|| name.to_string())?;
            for fault in gatherer.faults.drain(..) {
                if !may_be_other || !fault.is::<NotARecord>() {
                    faults += 1;
                    say(&format!("{name}: {fault:#}"));
                } else if others.last() != Some(&name) {
                    others.push(name.clone());
                }
            }
        }
    }
    if let Some(first) = others.first() {
        let files = counted(others.len() as u128, "file");
        runner
            .console
            .note(&format!("passed over text that is no record in {files}, such as {first}"));
    }
    Ok((gatherer.merger.finish()?, faults))
}

fn holds_nothing(file: &Source) -> bool {
    matches!(file, Source::File(path) if is_side_file(path) || path.is_dir() && path.read_dir().is_ok())
}

struct Gatherer {
    merger: Merger,
    conflicts: Conflicts,
    faults: Vec<Error>,
}

impl Gatherer {
    /// Reads the records of one file. Most errors are added to `faults`, and the merge goes on.
    /// Only an error from [`Merger::add`] ends it.
    fn read(
        &mut self,
        reader: &mut Reader,
        lines: Lines,
        file: &Rc<str>,
        may_be_other: bool,
    ) -> Result<()> {
        let (mut is_first, mut is_fatal) = (true, false);
        let read = reader.read(lines, |record, line| {
            let fault = match record {
                // What doesn't start with a record is read no further, since a README may quote one.
                Err(error) if is_first && may_be_other && error.is::<NotARecord>() => {
                    return Err(error);
                }
                Err(error) => Some(error),
                Ok(record) if record.job.rechecked.is_some() => {
                    return Err(anyhow!("it is the checkpoint of a recheck").context(NotARecord));
                }
                Ok(record) => {
                    let added = self.merger.add(record, Origin { file: file.clone(), line });
                    let conflict = added.inspect_err(|_| is_fatal = true)?;
                    conflict
                        .filter(|_| self.conflicts == Conflicts::AreFaults)
                        .map(|it| anyhow!("{it}"))
                }
            };
            is_first = false;
            self.faults.extend(fault.map(|fault| fault.context(format!("line {line}"))));
            Ok(())
        });
        if is_fatal {
            return read;
        }
        self.faults.extend(read.err());
        Ok(())
    }
}
