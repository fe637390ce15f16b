//! Prints a verdict for each file of solutions.

use super::Answer;
use crate::console::output;
use crate::console::progress::Watch;
use crate::display::verdict::{self, VerdictFormat};
use crate::read::text::Lines;
use crate::runner::Runner;
use crate::runtime::source::Source;
use crate::verify::{Grade, Judge};
use anyhow::Result;
use std::io::{self, IsTerminal};

pub struct Verify {
    pub judge: Judge,
    pub sources: Vec<Source>,
    pub layout: VerdictFormat,
}

impl Verify {
    pub fn run(&self, runner: &Runner) -> Result<Answer> {
        let Self { ref judge, ref sources, layout } = *self;
        let mut worst = Grade::Ok;
        for source in &sources.iter().flat_map(|source| source.files()).collect::<Vec<_>>() {
            // A progress display would draw over what the user is typing.
            let is_typed = *source == Source::StandardInput && io::stdin().is_terminal();
            let watch = if is_typed { Watch::Nothing } else { Watch::Progress };
            let judged =
                runner.watch("checking", watch, || judge.judge(Lines::new(source.open()?), runner));
            let judged = judged.map_err(|error| format!("{error:#}"));
            output::print_verdict(verdict::line(
                layout,
                &source.to_string(),
                &judged,
                runner.console.wants_stats,
            ))?;
            worst = worst.max(verdict::grade(&judged));
        }
        Ok(match worst {
            Grade::Ok => Answer::Done,
            Grade::Wrong => Answer::No,
            Grade::Unreadable => Answer::BadInput,
        })
    }
}
