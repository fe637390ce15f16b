//! Prints a verdict for each file of solutions.

use super::{Answer, Context};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::read::text::{Source, printable};
use crate::runtime::meter::Meter;
use crate::search::Resources;
use crate::verify::{Grade, Judge};
use anyhow::Result;
use std::io::{self, IsTerminal};

pub fn run(judge: &Judge, sources: &[Source], context: &Context) -> Result<Answer> {
    let mut worst = Grade::Ok;
    for source in sources {
        // A spinner would draw over what someone types.
        let is_typed = *source == Source::StandardInput && io::stdin().is_terminal();
        let watch = if is_typed { Watch::Nothing } else { Watch::Progress };
        let (grade, detail) = Progress::during(&context.console, "checking", watch, |progress| {
            judge.judge(
                source,
                Resources { meter: &Meter::default(), ..context.resources(progress) },
            )
        });
        let word = match grade {
            Grade::Ok => "ok",
            Grade::Wrong => "wrong",
            Grade::Unreadable => "unreadable",
        };
        output::print_verdict(format!("{source}\t{word}\t{}\n", printable(&detail)))?;
        worst = worst.max(grade);
    }
    Ok(match worst {
        Grade::Ok => Answer::Done,
        Grade::Wrong => Answer::No,
        Grade::Unreadable => Answer::BadInput,
    })
}
