//! Checks the flags of each subcommand.

use super::tools::{CompareFlags, GenerateFlags, HeatmapFlags};
use super::tools::{ReadingFlags, RecheckFlags, ShowFlags, VerifyFlags};
use super::values::Sizes;
use super::{board, solve};
use crate::board::Puzzle;
use crate::commands::{Command, Compare, Generate, Heatmap, Look};
use crate::commands::{Draws, Recheck, Saving, Selection, Show, Shown, ShownFile, Verify};
use crate::display::TableFormat;
use crate::display::format::Format;
use crate::display::verdict::VerdictFormat;
use crate::job::Part;
use crate::read::solutions::Hints;
use crate::runner::{MAX_COUNTED_SIZE, MAX_ORDERED_SIZE};
use crate::runtime::source::Source;
use crate::verify::{Coverage, Judge};
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// The largest size for `verify --all`. Holding the solutions of a larger board would take
/// gigabytes.
const MAX_SIZE_FOR_ALL: usize = 16;

pub fn compare(CompareFlags { sizes, limit, format, .. }: CompareFlags) -> Result<Command> {
    let sizes = match sizes {
        Sizes::One(size) => size..=size,
        Sizes::Range(sizes) => sizes,
    };
    let last = *sizes.end();
    ensure!(
        last <= MAX_ORDERED_SIZE,
        "compare goes up to size {MAX_ORDERED_SIZE}, not {last}; use smaller sizes"
    );
    Ok(Command::Compare(Compare { sizes, limit, table: format }))
}

pub fn heatmap(HeatmapFlags { board, clues, format, .. }: HeatmapFlags) -> Result<Command> {
    let puzzle = board::puzzle(board.size.or(board.bare_size), &clues, board.zero_based)?;
    let size = puzzle.size();
    let (what, most) = match Format::Svg.max_size() {
        _ if puzzle.is_empty() => ("of an empty board", MAX_COUNTED_SIZE),
        Some(most) if format == TableFormat::Svg => ("in svg", most),
        _ => ("of a puzzle", Puzzle::MAX_SIZE_WITH_BLOCKS),
    };
    ensure!(
        size <= most,
        "a heat map {what} goes up to size {most}, not {size}; use a smaller size"
    );
    Ok(Command::Heatmap(Heatmap { puzzle, table: format, look: Look::new(board.zero_based) }))
}

pub fn generate(
    GenerateFlags { board, clues: kind, limit, seed, answers, format, .. }: GenerateFlags,
) -> Result<Command> {
    let (size, most) =
        (board.size.or(board.bare_size).unwrap_or(board::DEFAULT_SIZE), kind.max_size());
    ensure!(
        size <= most,
        "with these --clues, generate goes up to size {most}, not {size}; use a smaller size"
    );
    let look = Look::new(board.zero_based);
    Ok(Command::Generate(Generate { size, kind, puzzles: limit, seed, answers, format, look }))
}

pub fn sources(files: Vec<PathBuf>) -> Vec<Source> {
    if files.is_empty() {
        vec![Source::StandardInput]
    } else {
        files.into_iter().map(Source::from).collect()
    }
}

pub fn recheck(flags: RecheckFlags) -> Command {
    let every = flags.checkpoint_every.unwrap_or(solve::DEFAULT_SAVE_INTERVAL);
    let selection = if flags.unit.is_empty() {
        Selection::Drawn(Draws {
            count: flags.draws.unwrap_or(Recheck::DEFAULT_DRAWS),
            seed: flags.seed,
            share: flags.part.unwrap_or(Part::WHOLE),
        })
    } else {
        Selection::Named(flags.unit)
    };
    Command::Recheck(Recheck {
        sources: sources(flags.files),
        selection,
        saving: flags.checkpoint.map(|path| Saving { path, every }),
    })
}

pub fn verify(
    VerifyFlags { files, size, clues, all, unique, format, reading, .. }: VerifyFlags,
) -> Result<Command> {
    let sources = sources(files);
    let has_clues = clues.puzzle.is_some() || !board::named(&clues, false).is_empty();
    ensure!(
        !all || !reading.last,
        "--last judges one board, and --all requires every solution; leave one of them out"
    );
    ensure!(all || !unique, "--unique works only with --all; add --all, or leave out --unique");
    ensure!(
        !all || has_clues || size.is_some(),
        "--all needs to know the board; add --size or --puzzle"
    );
    ensure!(
        !unique || !has_clues,
        "a rotated or reflected solution may not fit the puzzle; leave out --unique"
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
            always_counts_missing: format == VerdictFormat::Json,
        },
        sources,
        layout: format,
    }))
}

fn hints(flags: &ReadingFlags, size: Option<usize>) -> Hints {
    Hints { notation: flags.input_format, size, ignored: flags.ignore.clone() }
}

pub fn show(
    ShowFlags { source, format, zero_based, size, wrong, limit, clues, reading, .. }: ShowFlags,
) -> Result<Command> {
    let shown = if clues.puzzle.is_some() || clues.diagonals.is_some() {
        ensure!(
            reading.input_format.is_none()
                && !reading.last
                && reading.ignore.is_empty()
                && !wrong
                && limit.is_none(),
            "--input-format, --last, --ignore, --wrong and --limit are for solutions; leave them out, or leave out --puzzle"
        );
        Shown::Puzzle(board::stated(size, &clues, zero_based)?.unwrap_or_default())
    } else {
        Shown::File(ShownFile {
            source: source.map_or(Source::StandardInput, Source::from),
            hints: hints(&reading, size),
            only_last: reading.last,
            only_wrong: wrong,
            limit,
            clues: board::named(&clues, zero_based),
            size_if_empty: size.unwrap_or(board::DEFAULT_SIZE),
        })
    };
    Ok(Command::Show(Show { shown, format, look: Look::new(zero_based) }))
}
