//! Reads a file that may hold a puzzle or solutions.

use super::puzzle::{Format, MAX_BYTES, Text};
use super::solutions::{self, Hints};
use super::text::Lines;
use crate::board::Clues;
use crate::remedy::Remedy;
use anyhow::{Context, Result, anyhow, ensure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Puzzle,
    Solution,
}

pub fn read(
    mut lines: Lines,
    hints: Hints,
    take: &mut dyn FnMut(Clues, Kind) -> Result<()>,
) -> Result<()> {
    let opening = lines.opening(MAX_BYTES)?;
    if opening.is_all && hints.notation.is_none() {
        let text = Text::read(opening.lines())?;
        match text.clues(hints.size, None) {
            // A whole line is for the other reader, which knows more ways to take one.
            Ok(clues) if text.format() == Format::Line && clues.queens.len() >= clues.size => {}
            Ok(clues)
                if clues.queens.is_empty()
                    && clues.blocked.len() == clues.size
                    && !text.is_parameter_file() =>
            {
                return Err(
                    Remedy::PuzzleOrPicture.cures("its x marks may be blocked squares, or queens")
                );
            }
            Ok(clues) if hints.size.is_none_or(|size| size == clues.size) => {
                // Queens in every row leave nothing to solve.
                let kind =
                    if clues.queens.len() < clues.size { Kind::Puzzle } else { Kind::Solution };
                return take(clues, kind);
            }
            Err(error) if text.is_parameter_file() => return Err(error),
            _ => {}
        }
    }
    drop(opening);
    let mut boards = 0;
    solutions::read(lines, hints, &mut |claim| {
        boards += 1;
        let shown =
            claim.board.map_err(|why| anyhow!(why)).and_then(|board| take(board, Kind::Solution));
        shown.with_context(|| format!("line {}", claim.line))
    })?;
    ensure!(boards > 0, "there is no board in it; expected solutions or a puzzle");
    Ok(())
}
