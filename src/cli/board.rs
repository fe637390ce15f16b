//! The board that the flags and the puzzle file describe together.

use super::flags::{PuzzleFlags, SolveFlags};
use crate::board::{Clues, Puzzle, Square, SquareName};
use crate::read::{self, text::Source};
use anyhow::{Context, Result, ensure};

const DEFAULT_SIZE: usize = 8;

/// What `--size` and `--puzzle` say, if either is there.
pub fn stated(size: Option<usize>, flags: &PuzzleFlags) -> Result<Option<Clues>> {
    let Some(source) = flags.puzzle.clone().map(Source::from) else {
        ensure!(
            flags.diagonals.is_none(),
            "--diagonals picks from a puzzle file; add --puzzle FILE"
        );
        return Ok(size.map(|size| Clues { size, ..Clues::default() }));
    };
    let read = || read::puzzle::read(source.lines()?, size, flags.diagonals);
    let clues = read().with_context(|| format!("puzzle {source}"))?;
    ensure!(
        size.is_none_or(|size| size == clues.size),
        "the puzzle {source} has size {}; leave out the size, or give that one",
        clues.size
    );
    Ok(Some(clues))
}

pub fn puzzle(size: Option<usize>, flags: &SolveFlags) -> Result<Puzzle> {
    let mut clues =
        stated(size, &flags.file)?.unwrap_or(Clues { size: DEFAULT_SIZE, ..Clues::default() });
    let (size, base) = (clues.size, u64::from(!flags.zero_based));
    let squares = |flag: &str, names: &[SquareName]| -> Result<Vec<Square>> {
        let last = size as u64 + base - 1;
        let off_board = |name| {
            format!(
                "{flag} {name} is off a board of size {size}; use rows and columns from {base} to {last}, or another --size"
            )
        };
        names
            .iter()
            .map(|name| name.on_board(size, base).with_context(|| off_board(name)))
            .collect()
    };
    clues.queens.extend(squares("--queen", &flags.queen)?);
    clues.blocked.extend(squares("--block", &flags.block)?);
    Puzzle::new(clues)
}
