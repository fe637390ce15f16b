//! Prints the total of a count's parts, or which are missing.

use super::{Answer, Context};
use crate::display::output;
use crate::job::Reader;
use crate::job::checkpoint::is_side_file;
use crate::job::merge::{Merger, Origin};
use crate::read::text::Source;
use crate::remedy::Remedy;
use anyhow::{Context as _, Result};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;
use std::{fs, io};

pub fn run(sources: &[Source], only_missing: bool, context: &Context) -> Result<Answer> {
    let mut reader = Reader::default();
    let mut merger = None;
    for source in sources {
        for file in files_of(source).with_context(|| source.to_string())? {
            let name: Rc<str> = file.to_string().into();
            let mut read = || {
                reader.read(file.lines()?, |record, line| {
                    let origin = Origin { file: name.clone(), line };
                    merger
                        .get_or_insert_with(|| Merger::for_count_of(&record, &origin))
                        .add(&record, origin)
                })
            };
            read().with_context(|| name.to_string())?;
        }
    }
    let merger = merger.ok_or_else(|| Remedy::Parts.cures("there is no record to merge"))?;
    let missing = merger.missing();
    let runs: Vec<String> = missing.iter().map(slurm_range).collect();
    match (only_missing, missing.is_empty()) {
        (true, true) => {}
        (true, false) => output::print(runs.join(",") + "\n")?,
        (false, true) => output::print(format!("{}\n", merger.total()?))?,
        (false, false) => {
            let count: u32 = missing.iter().map(|run| run.end() - run.start() + 1).sum();
            context.console.note(&format!(
                "no total yet: {count} of {} parts still to do: {}",
                merger.parts(),
                runs.join(",")
            ));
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

fn slurm_range(run: &RangeInclusive<u32>) -> String {
    if run.start() == run.end() {
        run.start().to_string()
    } else {
        format!("{}-{}", run.start(), run.end())
    }
}
