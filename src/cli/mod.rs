//! Turns the command line into one valid [`Command`]. Nothing outside knows of clap.

mod board;
mod completions;
mod flags;
mod manual;
mod names;
mod solve;
mod teaching;
mod tools;
mod usage;
mod values;

pub use usage::Usage;

use crate::board::Puzzle;
use crate::commands::{Command, Look, Merge, Recheck, Saving, Show, Shown, Verify};
use crate::console::{Console, When};
use crate::display::verdict::Layout;
use crate::job::Part;
use crate::read::solutions::Hints;
use crate::runner::Runner;
use crate::runtime::source::Source;
use crate::runtime::{signals::Signals, threads};
use crate::simd::VectorPath;
use crate::verify::{Coverage, Judge};
use anstream::ColorChoice;
use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use flags::Flags;
use std::path::PathBuf;
use tools::{ReadingFlags, RecheckFlags, RunningFlags, ShowFlags, Tool, VerifyFlags};

/// Checking more than this against the list of all solutions would take gigabytes.
const MAX_SIZE_FOR_ALL: usize = 16;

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
    let stats = solve.stats || matches!(subcommand, Some(Tool::Merge { stats: true, .. }));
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
        Some(Tool::Verify(flags)) => verify(flags)?,
        Some(Tool::Show(flags)) => show(flags)?,
        Some(Tool::Merge { files, missing, size, .. }) => {
            Command::Merge(Merge { sources: sources(files), size, only_missing: missing })
        }
        Some(Tool::Recheck(flags)) => recheck(flags),
        Some(Tool::Compare(flags)) => teaching::compare(flags)?,
        Some(Tool::Heatmap(flags)) => teaching::heatmap(flags)?,
        Some(Tool::Generate(flags)) => teaching::generate(flags)?,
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

fn sources(files: Vec<PathBuf>) -> Vec<Source> {
    if files.is_empty() {
        vec![Source::StandardInput]
    } else {
        files.into_iter().map(Source::from).collect()
    }
}

fn recheck(flags: RecheckFlags) -> Command {
    let every = flags.checkpoint_every.unwrap_or(solve::DEFAULT_SAVE_INTERVAL);
    Command::Recheck(Recheck {
        sources: sources(flags.files),
        draws: flags.draws.unwrap_or(Recheck::DEFAULT_DRAWS),
        seed: flags.seed,
        share: flags.part.unwrap_or(Part::WHOLE),
        saving: flags.checkpoint.map(|path| Saving { path, every }),
    })
}

fn verify(
    VerifyFlags { files, size, clues, all, unique, format, reading }: VerifyFlags,
) -> Result<Command> {
    let sources = sources(files);
    let has_clues = clues.puzzle.is_some() || !board::named(&clues, false).is_empty();
    ensure!(
        !all || !reading.last,
        "--last judges one board, and --all requires every solution; leave one of them out"
    );
    ensure!(all || !unique, "--unique says what --all requires; add --all, or leave out --unique");
    ensure!(
        !all || has_clues || size.is_some(),
        "--all needs to know the board; add --size or --puzzle"
    );
    ensure!(
        !unique || !has_clues,
        "a puzzle need not be symmetric, so it has no classes; leave out --unique"
    );
    let readers = sources.iter().cloned().chain(clues.puzzle.clone().map(Source::from));
    ensure!(
        readers.filter(|source| *source == Source::StandardInput).count() <= 1,
        "standard input can be read only once; name a file"
    );
    let puzzle = board::stated(size, &clues, false)?.map(Puzzle::new).transpose()?;
    let is_too_large =
        puzzle.as_ref().is_some_and(|puzzle| puzzle.is_empty() && puzzle.size() > MAX_SIZE_FOR_ALL);
    ensure!(
        !all || !is_too_large,
        "--all takes an empty board up to size {MAX_SIZE_FOR_ALL}; leave it out to check each solution by itself"
    );
    let coverage = match (all, unique) {
        (false, _) => Coverage::Any,
        (true, false) => Coverage::Every,
        (true, true) => Coverage::OneOfEachClass,
    };
    let hints = hints(&reading, puzzle.as_ref().map(Puzzle::size));
    Ok(Command::Verify(Verify {
        judge: Judge {
            puzzle,
            coverage,
            hints,
            only_last: reading.last,
            counts_missing: format == Layout::Json,
        },
        sources,
        layout: format,
    }))
}

fn hints(flags: &ReadingFlags, size: Option<usize>) -> Hints {
    Hints { notation: flags.input_format, size, ignored: flags.ignore.clone() }
}

fn show(
    ShowFlags { source, format, zero_based, size, clues, reading, .. }: ShowFlags,
) -> Result<Command> {
    let shown = if clues.puzzle.is_some() || clues.diagonals.is_some() {
        ensure!(
            reading.input_format.is_none() && !reading.last && reading.ignore.is_empty(),
            "--input-format, --last and --ignore are for solutions; leave them out, or leave out --puzzle"
        );
        Shown::Puzzle(board::stated(size, &clues, zero_based)?.unwrap_or_default())
    } else {
        Shown::File {
            source: source.map_or(Source::StandardInput, Source::from),
            hints: hints(&reading, size),
            only_last: reading.last,
            clues: board::named(&clues, zero_based),
            size: size.unwrap_or(board::DEFAULT_SIZE),
        }
    };
    Ok(Command::Show(Show { shown, format, look: Look::new(zero_based) }))
}
