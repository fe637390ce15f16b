//! Checks the flags of `compare`, `heatmap` and `generate`.

use super::board;
use super::tools::{CompareFlags, GenerateFlags, HeatmapFlags};
use super::values::Sizes;
use crate::board::Puzzle;
use crate::commands::{Command, Compare, Generate, Heatmap, Look};
use crate::display::Table;
use crate::display::format::Format;
use crate::runner::{MAX_COUNTED_SIZE, MAX_ORDERED_SIZE};
use anyhow::{Result, ensure};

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
        Some(most) if format == Table::Svg => ("in svg", most),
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
