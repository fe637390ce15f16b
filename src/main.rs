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
mod remedy;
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
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(match run() {
        Ok(Answer::Done) => 0,
        Ok(Answer::No) => 1,
        Ok(Answer::BadInput) => 2,
        Err(error) if error.is::<PipeClosed>() => 0,
        Err(error) => match error.downcast_ref::<Interrupted>() {
            Some(signal) => signal.exit_code,
            None => {
                console::say(&format!("error: {}", remedy::explain(&error, cli::spell)));
                2
            }
        },
    })
}

fn run() -> Result<Answer> {
    let (command, context) = cli::parse(Signals::install()?)?;
    command.run(&context)
}
