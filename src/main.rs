//! Lists, counts, completes and checks solutions of the N-queens puzzle.
//!
//! Start with `textbook` below, which joins the search in `backtrack.rs` to the printing in
//! `display/board.rs`. `docs/architecture.md` is the map of the rest.

mod backtrack;
mod board;
mod cli;
mod commands;
mod console;
mod display;
mod engine;
mod job;
mod read;
mod runner;
mod runtime;
mod setting;
mod simd;
#[cfg(test)]
mod testing;
mod verify;

use anyhow::Result;
use backtrack::Grid;
use board::{Puzzle, step::Step};
use commands::{Answer, Command};
use console::output::{self, PipeClosed};
use display::board::BoardStyle;
use runner::Runner;
use runtime::signals::{Interrupted, Signals};
use signal_hook::{consts::SIGINT, low_level};
use std::ops::ControlFlow::Continue;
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

/// The textbook program, which `nqueens --size 8` runs: search a grid, and print that grid whenever
/// it holds a solution.
fn textbook(size: usize, style: BoardStyle, runner: &Runner) -> Result<Answer> {
    let mut text = Vec::new();
    let mut solutions = 0;
    _ = backtrack::fill_from(1, &mut Grid::new(size), &mut |grid: &Grid, step| {
        if step == Step::Solved {
            if solutions > 0 {
                text.extend(style.separator());
            }
            display::board::write(grid, style, &mut text);
            solutions += 1;
        }
        Continue(())
    });
    output::print(text)?;
    commands::list::note_total(solutions, "solution", "", runner);
    Ok(commands::answer(&Puzzle::empty(size), solutions, runner))
}

fn run() -> Result<Answer> {
    let (command, runner) = &cli::parse(Signals::install(end_by)?)?;
    let answer = match command {
        Command::Textbook { size, style } => textbook(*size, *style, runner),
        Command::Listing(list) => list.run(runner),
        Command::Trace(trace) => trace.run(runner),
        Command::Count(count) => count.run(runner),
        Command::Estimate(count) => commands::estimate::run(count, runner),
        Command::Verify(verify) => verify.run(runner),
        Command::Show(show) => show.run(runner),
        Command::Merge(merge) => merge.run(runner),
        Command::Recheck(recheck) => recheck.run(runner),
        Command::Compare(compare) => compare.run(runner),
        Command::Heatmap(heatmap) => heatmap.run(runner),
        Command::Generate(generate) => generate.run(runner),
        Command::Print(text) => output::print(text).map(|()| Answer::Done),
    };
    // A signal may have come at the last moment. It decides the exit code, unless the command has
    // failed.
    if answer.as_ref().err().is_none_or(|error| error.is::<PipeClosed>()) {
        runner.signals.check()?;
    }
    answer
}

/// Ends the process after a signal. For Ctrl-C it dies of the signal itself, because only then does
/// a shell stop a loop that runs the program.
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
