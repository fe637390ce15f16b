//! Turns the command line into one valid [`Command`]. No code outside this folder uses clap.
//!
//! Read `flags.rs` first, which defines the main options. `solve.rs` and `subcommands.rs` then
//! check that the options make sense together.

mod board;
mod completions;
mod flags;
mod manual;
mod names;
mod solve;
mod subcommands;
mod tools;
mod usage;
mod values;

pub use usage::Usage;

use crate::commands::{Command, Merge};
use crate::console::{Console, When};
use crate::runner::Runner;
use crate::runtime::{signals::Signals, threads};
use crate::simd::VectorPath;
use anstream::ColorChoice;
use anyhow::{Context as _, Result};
use clap::Parser;
use flags::Flags;
use tools::{RunningFlags, Tool};

pub fn parse(signals: Signals) -> Result<(Command, Runner)> {
    let cores = threads::cores().min(values::MAX_THREADS as usize);
    let Flags { subcommand, solve, quiet } = match Flags::try_parse() {
        Ok(flags) => flags,
        Err(help) if !help.use_stderr() => {
            set_color(manual::color_beside_help());
            let console = Console::new(false, false, When::Never);
            let runner = Runner { threads: 1, path: None, memory: None, console, signals };
            return Ok((Command::Print(manual::help(&help)), runner));
        }
        Err(error) => return Err(Usage::of(&error).into()),
    };
    set_color(match &subcommand {
        Some(Tool::Show(flags)) => flags.color,
        Some(Tool::Heatmap(flags)) => flags.board.color,
        Some(Tool::Generate(flags)) => flags.board.color,
        _ => solve.color,
    });
    let stats = match &subcommand {
        Some(Tool::Merge { stats, .. }) => *stats,
        Some(Tool::Verify(flags)) => flags.stats,
        _ => solve.stats,
    };
    let RunningFlags { threads, progress } = match &subcommand {
        Some(Tool::Recheck(flags)) => flags.running,
        Some(Tool::Compare(flags)) => flags.running,
        Some(Tool::Heatmap(flags)) => flags.running,
        Some(Tool::Generate(flags)) => flags.running,
        _ => RunningFlags { threads: solve.threads, progress: solve.progress },
    };
    let threads = threads.unwrap_or(cores);
    let runner = Runner {
        // Threads beyond the cores would only slow down each unit that a forecast times.
        threads: if solve.estimate { threads.min(cores) } else { threads },
        path: vector_path()?,
        memory: solve.memory,
        console: Console::new(quiet, stats, progress),
        signals,
    };
    let command = match subcommand {
        None => solve::command(solve)?,
        Some(Tool::Verify(flags)) => subcommands::verify(flags)?,
        Some(Tool::Show(flags)) => subcommands::show(flags)?,
        Some(Tool::Merge { files, missing, size, .. }) => Command::Merge(Merge {
            sources: subcommands::sources(files),
            size,
            only_missing: missing,
        }),
        Some(Tool::Recheck(flags)) => subcommands::recheck(flags),
        Some(Tool::Compare(flags)) => subcommands::compare(flags)?,
        Some(Tool::Heatmap(flags)) => subcommands::heatmap(flags)?,
        Some(Tool::Generate(flags)) => subcommands::generate(flags)?,
        Some(Tool::Completions { shell }) => Command::Print(completions::script(shell).into()),
        Some(Tool::Man) => Command::Print(manual::man_page()?),
    };
    Ok((command, runner))
}

fn set_color(when: When) {
    match when {
        When::Auto => ColorChoice::Auto,
        When::Always => ColorChoice::Always,
        When::Never => ColorChoice::Never,
    }
    .write_global();
}

fn vector_path() -> Result<Option<VectorPath>> {
    let asked = std::env::var_os("NQUEENS_SIMD").filter(|name| !name.is_empty() && name != "auto");
    let Some(name) = asked else { return Ok(None) };
    VectorPath::all().find(|path| name.eq_ignore_ascii_case(path.to_string())).map(Some).with_context(|| {
        let paths: Vec<String> = VectorPath::all().map(|path| format!("`{path}`")).collect();
        format!(
            "NQUEENS_SIMD is {name:?}, which is no vector path of this processor; set it to {}, or unset it",
            paths.join(" or ")
        )
    })
}
