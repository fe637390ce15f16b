//! Builds the board that the size, the clue options and the puzzle file describe together.

use super::tools::PuzzleFlags;
use crate::board::{Clues, Named, Puzzle};
use crate::read::puzzle::{Text, Told};
use crate::read::text::Lines;
use crate::runtime::source::Source;
use anyhow::{Context, Result, ensure};

pub const DEFAULT_SIZE: usize = 8;

/// The puzzle that the user stated, or `None` if they gave no size and no clue.
pub fn stated(
    size: Option<usize>,
    flags: &PuzzleFlags,
    is_zero_based: bool,
) -> Result<Option<Clues>> {
    let named = named(flags, is_zero_based);
    let Some(source) = flags.puzzle.clone().map(Source::from) else {
        ensure!(
            flags.diagonals.is_none(),
            "--diagonals picks from a puzzle file; add --puzzle FILE"
        );
        let size = size.or((!named.is_empty()).then_some(DEFAULT_SIZE));
        return size.map(|size| named.added_to(Clues { size, ..Clues::default() })).transpose();
    };
    let told = Told { size, diagonals: flags.diagonals, is_zero_based };
    let read = || Text::read(Lines::new(source.open()?))?.clues(told);
    let clues = read().with_context(|| format!("puzzle {source}"))?;
    ensure!(
        size.is_none_or(|size| size == clues.size),
        "the puzzle {source} has size {}; leave out the size, or give that one",
        clues.size
    );
    named.added_to(clues).map(Some)
}

/// The puzzle to solve. If the user stated nothing, that is the empty board of the default size.
pub fn puzzle(size: Option<usize>, flags: &PuzzleFlags, is_zero_based: bool) -> Result<Puzzle> {
    stated(size, flags, is_zero_based)?.map_or(Ok(Puzzle::empty(DEFAULT_SIZE)), Puzzle::new)
}

pub fn named(flags: &PuzzleFlags, is_zero_based: bool) -> Named {
    Named {
        queens: flags.queen.clone(),
        blocked: flags.block.clone(),
        base: (!is_zero_based).into(),
    }
}
