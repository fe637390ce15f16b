//! Lists, counts, completes and checks solutions of the N-queens puzzle.
//!
//! Start with `engine/grid/backtrack.rs` for the algorithm, or `docs/architecture.md` for the map.

mod board;
mod cli;
mod commands;
mod display;
mod engine;
mod job;
mod read;
mod runtime;
mod simd;
mod solve;
#[cfg(test)]
mod testing;
mod verify;

use anyhow::Result;
use commands::Answer;
use display::{console, output::PipeClosed};
use runtime::signals::{Interrupted, Signals};
use signal_hook::{consts::SIGINT, low_level};
use std::process::ExitCode;

fn main() -> ExitCode {
    runtime::memory::spare_addresses();
    ExitCode::from(match run() {
        Ok(Answer::Done) => 0,
        Ok(Answer::No) => 1,
        Ok(Answer::BadInput) => 2,
        Err(error) if error.is::<PipeClosed>() => 0,
        Err(error) if error.is::<cli::Usage>() => {
            error.to_string().lines().for_each(console::say);
            2
        }
        Err(error) => match error.downcast_ref::<Interrupted>() {
            Some(&signal) => end_by(signal),
            None => {
                console::say(&format!("error: {error:#}"));
                2
            }
        },
    })
}

fn run() -> Result<Answer> {
    let (command, context) = cli::parse(Signals::install(end_by)?)?;
    let answer = command.run(&context);
    // Only a failure matters more than a signal that came at the last moment.
    if answer.as_ref().err().is_none_or(|error| error.is::<PipeClosed>()) {
        context.signals.check()?;
    }
    answer
}

/// A shell stops its loop after Ctrl-C only if the program has died of the signal.
fn end_by(signal: Interrupted) -> ! {
    let number = match signal {
        Interrupted::Sent(number) => number.into(),
        Interrupted::CtrlC => {
            #[cfg(unix)]
            let _ = low_level::emulate_default_handler(SIGINT);
            SIGINT
        }
    };
    low_level::exit(128 + number)
}
