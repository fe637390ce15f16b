//! Reads a file that may hold a puzzle or solutions.

use super::puzzle::{PuzzleFormat, Text, Told};
use super::solutions::{self, Claim, Hints};
use super::text::Lines;
use crate::board::{Clues, Square};
use anyhow::{Context, Result, anyhow, ensure};

/// It gets each board as the queens of a solution, and the rest as a puzzle.
type Take<'a> = &'a mut dyn FnMut(Vec<Square>, Clues) -> Result<()>;

pub fn read(mut lines: Lines, hints: &Hints, only_last: bool, take: Take) -> Result<()> {
    lines.ignored.clone_from(&hints.ignored);
    if let Some(copy) = lines.copy()?.filter(|_| hints.notation.is_none()) {
        let text = Text::read(copy)?;
        let (format, told) = (text.format(), Told { size: hints.size, ..Told::default() });
        match text.clues(told).map(|clues| (clues.queens.len() >= clues.size, clues)) {
            // A whole list is for the other reader, which knows more ways to take one.
            Ok((true, _)) if format == PuzzleFormat::Listed => {}
            Ok((_, clues)) if hints.size.is_some_and(|size| size != clues.size) => {}
            Ok((true, mut clues)) => return take(std::mem::take(&mut clues.queens), clues),
            Ok((false, clues)) => {
                let has_one_mark = clues.queens.is_empty() && clues.blocked.len() == clues.size;
                ensure!(
                    format != PuzzleFormat::Drawn || !has_one_mark,
                    "its marks may be blocks, or queens; use --puzzle FILE for the one, or --input-format picture for the other"
                );
                return take(Vec::new(), clues);
            }
            Err(error) => ensure!(!text.is_parameter_file(), error),
        }
    }
    let (mut boards, mut last) = (0, None);
    let mut show = |claim: Result<Claim>| {
        let Claim { place, size, queens, .. } = claim?;
        boards += 1;
        let board = Clues::with_queens(size, Vec::new());
        let shown = queens.map_err(|why| anyhow!(why)).and_then(|queens| take(queens, board));
        shown.with_context(|| format!("line {}", place.line))
    };
    solutions::read(lines, hints, &mut |claim| {
        if !claim.as_ref().is_ok_and(|claim| claim.numbers.is_empty()) {
            last = Some(claim);
        }
        last.take_if(|_| !only_last).map_or(Ok(()), &mut show)
    })?;
    last.map_or(Ok(()), show)?;
    (boards > 0).then_some(()).context("there is no board in it; expected solutions or a puzzle")
}
