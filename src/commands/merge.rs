//! Prints the total of a count's parts, or which are missing.

use super::{Answer, Context};
use crate::display::{audit, output};
use crate::job::Reader;
use crate::job::checkpoint::is_side_file;
use crate::job::merge::{Count, Merger, Origin};
use crate::read::text::Source;
use anyhow::{Context as _, Result};
use std::path::PathBuf;
use std::rc::Rc;
use std::{fs, io};

pub fn run(
    sources: &[Source],
    size: Option<usize>,
    only_missing: bool,
    context: &Context,
) -> Result<Answer> {
    let mut reader = Reader::default();
    let mut merger = Merger::new(size);
    for source in sources {
        for file in files_of(source).with_context(|| source.to_string())? {
            let name: Rc<str> = file.to_string().into();
            let add = |record, line| merger.add(record, Origin { file: name.clone(), line });
            let read = || reader.read(file.lines()?, add);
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

/// A folder stands for the files in it, but for hidden ones.
fn files_of(source: &Source) -> io::Result<Vec<Source>> {
    let mut paths = match source {
        Source::StandardInput => return Ok(vec![Source::StandardInput]),
        Source::File(folder) if folder.is_dir() => fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<PathBuf>>>()?,
        Source::File(file) => {
            return Ok(if is_side_file(file) { Vec::new() } else { vec![source.clone()] });
        }
    };
    let is_hidden = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| path.is_file() && !is_hidden(path) && !is_side_file(path));
    paths.sort();
    Ok(paths.into_iter().map(Source::File).collect())
}
