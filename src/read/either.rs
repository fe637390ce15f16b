//! Tells a puzzle from a file of solutions, for `show`, which takes both.

use super::puzzle::{PuzzleFormat, Text, Told};
use super::solutions::Hints;
use super::text::Lines;
use crate::board::Clues;
use anyhow::{Result, ensure};

/// Reads the file as a puzzle, if it is one. If it returns `None`, the lines are still unread, and
/// are for the reader of solutions.
pub fn puzzle_in(lines: &mut Lines, hints: &Hints) -> Result<Option<Clues>> {
    lines.ignored.clone_from(&hints.ignored);
    let Some(copy) = lines.copy()?.filter(|_| hints.notation.is_none()) else { return Ok(None) };
    let text = Text::read(copy)?;
    let clues = match text.clues(Told { size: hints.size, ..Told::default() }) {
        Ok(clues) => clues,
        Err(error) if text.is_parameter_file() => return Err(error),
        Err(_) => return Ok(None),
    };
    // The reader of solutions knows more ways to take a whole list.
    let is_whole_list = text.format() == PuzzleFormat::Listed && clues.queens.len() >= clues.size;
    if is_whole_list || hints.size.is_some_and(|size| size != clues.size) {
        return Ok(None);
    }
    let has_a_cross_for_each_row = clues.queens.is_empty() && clues.blocked.len() == clues.size;
    ensure!(
        text.format() != PuzzleFormat::Drawn || !has_a_cross_for_each_row,
        "its marks may be blocks, or queens; use --puzzle FILE for the one, or --input-format picture for the other"
    );
    Ok(Some(clues))
}
