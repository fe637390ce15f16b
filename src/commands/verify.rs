//! Prints a verdict for each file of solutions.

use super::{Answer, Context};
use crate::display::progress::{Progress, Watch};
use crate::display::{output, verdict};
use crate::engine::Resources;
use crate::read::text::Source;
use crate::remedy;
use crate::runtime::meter::Meter;
use crate::solve::Engine;
use crate::verify::{Grade, Judge};
use anyhow::Result;
use std::io::{self, IsTerminal};

pub fn run(judge: &Judge, sources: &[Source], context: &Context) -> Result<Answer> {
    let mut worst = Grade::Ok;
    // A folder that can't be listed, or is empty, gets a verdict of its own.
    let files_of = |source: &Source| {
        source.files().ok().filter(|files| !files.is_empty()).unwrap_or(vec![source.clone()])
    };
    for source in &sources.iter().flat_map(files_of).collect::<Vec<_>>() {
        // A spinner would draw over what someone types.
        let is_typed = *source == Source::StandardInput && io::stdin().is_terminal();
        let watch = if is_typed { Watch::Nothing } else { Watch::Progress };
        let judged = Progress::during(&context.console, "checking", watch, |progress| {
            judge.judge(
                source,
                Resources { meter: &Meter::default(), ..context.resources(Engine::Bits, progress) },
            )
        });
        let (grade, detail) = match judged {
            Ok(verdict) => (verdict.grade(), verdict::detail(&verdict)),
            Err(error) => (Grade::Unreadable, remedy::explain(&error, context.console.spell)),
        };
        output::print_verdict(verdict::line(&source.to_string(), grade, &detail))?;
        worst = worst.max(grade);
    }
    Ok(match worst {
        Grade::Ok => Answer::Done,
        Grade::Wrong => Answer::No,
        Grade::Unreadable => Answer::BadInput,
    })
}
