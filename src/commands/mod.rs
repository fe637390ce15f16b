//! What the program can be asked to do. Each command joins an engine to the display.

mod advice;
mod count;
mod estimate;
mod list;
mod long_count;
mod merge;
mod trace;
mod verify;

pub use count::{Count, Engine};
pub use long_count::{LongCount, Saving};

use crate::board::Puzzle;
use crate::display::console::Console;
use crate::display::format::Format;
use crate::display::output;
use crate::display::progress::Progress;
use crate::job::Job;
use crate::read::text::Source;
use crate::runtime::memory::Bytes;
use crate::runtime::signals::Signals;
use crate::search::{Resources, Search};
use crate::simd::VectorPath;
use crate::verify::Judge;
use anyhow::Result;
use std::time::Duration;

pub enum Command {
    List { search: Search, limit: Option<u64>, format: Format, look: Look },
    Trace { puzzle: Puzzle, limit: Option<u64>, delay: Duration, look: Look },
    Count(Count),
    LongCount(LongCount),
    Estimate { job: Job, memory: Option<Bytes> },
    Verify { judge: Judge, sources: Vec<Source> },
    Merge { sources: Vec<Source>, only_missing: bool },
    Print(Vec<u8>),
}

#[derive(Clone, Copy)]
pub struct Look {
    /// What numbers count from.
    pub base: u32,
    pub color: bool,
}

/// What every command runs with.
pub struct Context {
    pub console: Console,
    pub threads: usize,
    pub path: VectorPath,
    pub signals: Signals,
}

impl Context {
    fn resources<'a>(&self, progress: &'a Progress) -> Resources<'a> {
        Resources { threads: self.threads, path: self.path, meter: &progress.meter }
    }
}

/// Numbered as the exit codes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    No,
    /// Some input was bad, and the output has said which.
    BadInput,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer> {
        match self {
            Self::List { search, limit, format, look } => {
                list::run(&search, limit, format, look, context)
            }
            Self::Trace { puzzle, limit, delay, look } => {
                trace::run(&puzzle, limit, delay, look, context)
            }
            Self::Count(count) => count.run(context),
            Self::LongCount(count) => count.run(context),
            Self::Estimate { job, memory } => estimate::run(job, memory, context),
            Self::Verify { judge, sources } => verify::run(&judge, &sources, context),
            Self::Merge { sources, only_missing } => merge::run(&sources, only_missing, context),
            Self::Print(text) => output::print(text).map(|()| Answer::Done),
        }
    }
}
