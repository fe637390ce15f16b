//! Prints a verdict for each file of solutions.

use super::{Answer, Context};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::display::verdict::{self, Layout};
use crate::engine::Resources;
use crate::read::text::Lines;
use crate::runtime::meter::Meter;
use crate::runtime::source::Source;
use crate::solve::Engine;
use crate::verify::{Grade, Judge};
use anyhow::Result;
use std::io::{self, IsTerminal};

pub struct Verify {
    pub judge: Judge,
    pub sources: Vec<Source>,
    pub layout: Layout,
}

impl Verify {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let Self { ref judge, ref sources, layout } = *self;
        let mut worst = Grade::Ok;
        for source in &sources.iter().flat_map(|source| source.files()).collect::<Vec<_>>() {
            // A spinner would draw over what someone types.
            let is_typed = *source == Source::StandardInput && io::stdin().is_terminal();
            let watch = if is_typed { Watch::Nothing } else { Watch::Progress };
            let judged = Progress::during(&context.console, "checking", watch, |progress| {
                judge.judge(
                    Lines::new(source.open()?),
                    Resources {
                        meter: &Meter::default(),
                        ..context.resources(Engine::Bits, progress)
                    },
                )
            });
            let judged = judged.map_err(|error| format!("{error:#}"));
            output::print_verdict(verdict::line(layout, &source.to_string(), &judged))?;
            worst = worst.max(verdict::grade(&judged));
        }
        Ok(match worst {
            Grade::Ok => Answer::Done,
            Grade::Wrong => Answer::No,
            Grade::Unreadable => Answer::BadInput,
        })
    }
}
