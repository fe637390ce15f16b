//! Prints the total of a count's parts, or which are missing.

use super::{Answer, Context};
use crate::display::{audit, output};
use crate::job::Reader;
use crate::job::checkpoint::is_side_file;
use crate::job::merge::{Count, Merger, Origin};
use crate::read::text::Lines;
use crate::runtime::source::Source;
use anyhow::{Context as _, Result};
use std::rc::Rc;

pub fn run(
    sources: &[Source],
    size: Option<usize>,
    only_missing: bool,
    context: &Context,
) -> Result<Answer> {
    let mut reader = Reader::default();
    let mut merger = Merger::new(size);
    for source in sources {
        let mut files = source.files(1);
        files.retain(
            |file| !matches!(file, Source::File(path) if path.is_dir() || is_side_file(path)),
        );
        for file in files {
            let name: Rc<str> = file.to_string().into();
            let add = |record, line| merger.add(record, Origin { file: name.clone(), line });
            let read = || reader.read(Lines::new(file.open()?), add);
            read().with_context(|| name.to_string())?;
        }
    }
    let count = merger.finish()?;
    let answer = print(&count, only_missing, context);
    if context.console.stats {
        context.console.table(audit::lines(count.job, &count.into_audit()));
    }
    answer
}

fn print(count: &Count, only_missing: bool, context: &Context) -> Result<Answer> {
    let missing = count.missing();
    match (only_missing, missing.len()) {
        (true, 0) => {}
        (true, _) => output::print(format!("{missing}\n"))?,
        (false, 0) => output::print(format!("{}\n", count.total()?))?,
        (false, to_do) => {
            let parts = count.job.part.of;
            context
                .console
                .note(&format!("no total yet: {to_do} of {parts} parts still to do: {missing}"));
            return Ok(Answer::No);
        }
    }
    Ok(Answer::Done)
}
