//! Finds the boards in a program's output, as a stream.
//!
//! Three rules hold, in this order. Nothing that could be a board is passed over. Nothing is called
//! a board while its notation is in doubt. And what people print is read.
//!
//! `joiner` makes whole lines. `reader` tells their structure, with `rows` and `numbers`, and sends
//! them to `named`, `lists` or `lone`. `boards` gathers those of several lines, and `claims` hands
//! each board on.

mod boards;
mod claims;
mod column;
mod drawing;
mod joiner;
mod json;
mod lists;
mod lone;
mod named;
mod numbers;
mod reader;
mod rows;
#[cfg(test)]
mod tests;

use super::text::{Lines, Opening};
use crate::board::{Clues, first_attack};
use anyhow::Result;
use claims::Claims;
use reader::Reader;

/// So much of a file settles its style.
const OPENING: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notation {
    List,
    Pairs,
    Picture,
    Algebraic,
    Fen,
}

/// What a file says is a solution.
pub struct Claim {
    /// Where it begins.
    pub line: u64,
    pub notation: Notation,
    /// Or why the queens don't fit a board.
    pub board: Result<Clues, String>,
}

#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    pub size: Option<usize>,
    /// Whatever comes before the last board doesn't count.
    pub only_last: bool,
}

/// What one line can't tell, but a file's opening can.
#[derive(Clone, Copy, Default)]
struct Style {
    /// Of the first solution, and then of the latest board.
    size: Option<usize>,
    /// The print of the text that leads up to the first solution.
    label: Option<u16>,
    /// Of the boards that have a line for each queen.
    wording: Option<column::Wording>,
    has_bare_digits: bool,
    /// Lone numbers are all that the file has to offer.
    has_no_board: bool,
    /// Lists and rows start with a number that is no part of them.
    is_numbered: bool,
    /// A space is a cell.
    has_blank_cells: bool,
}

/// Hands each claim to `take`, and returns how many lines of other text it passed over. Text that
/// may or may not be a board is an error.
pub fn read(
    mut lines: Lines,
    hints: Hints,
    take: &mut dyn FnMut(Claim) -> Result<()>,
) -> Result<u64> {
    let style = settle(&lines.opening(OPENING)?, hints);
    let mut last = None;
    let mut take_or_keep = |found| {
        if hints.only_last {
            last = Some(found)
        } else {
            take(found?)?
        }
        Ok(())
    };
    let mut reader = Reader::new(Claims::new(hints, style, &mut take_or_keep));
    joiner::read(&mut lines, &mut reader)?;
    let passed_over = reader.boards.claims.passed_over;
    last.map_or(Ok(()), |found| take(found?)).map(|()| passed_over)
}

/// Reads the opening in each style, and takes the plainest that finds the most solutions, or
/// else boards and no doubt.
fn settle(opening: &Opening, hints: Hints) -> Style {
    let plain = Style { size: hints.size, ..Style::default() };
    let styles =
        [plain, Style { is_numbered: true, ..plain }, Style { has_blank_cells: true, ..plain }];
    let may_vary = matches!(hints.notation, None | Some(Notation::Picture));
    let mut best = ((0, false), plain);
    for (place, style) in styles.into_iter().enumerate().take(if may_vary { 3 } else { 1 }) {
        let (mut boards, mut solutions, mut has_doubt) = (0, 0, false);
        let mut count = |found: Result<Claim>| {
            boards += usize::from(found.is_ok());
            has_doubt |= found.is_err();
            solutions += usize::from(
                found.is_ok_and(|claim| claim.board.is_ok_and(|board| is_solution(&board))),
            );
            Ok(())
        };
        let mut reader = Reader::new(Claims::new(hints, style, &mut count));
        // The opening may end inside a board, and a real fault will show again.
        let _ = joiner::read(&mut opening.lines(), &mut reader);
        // One stray number before a list is a fault, not a numbering.
        let is_possible = !style.is_numbered || reader.boards.counters > 1;
        let style = reader.boards.claims.learnt_style();
        let score =
            (solutions, solutions == 0 && boards > 0 && !has_doubt && !style.has_blank_cells);
        if place == 0 || is_possible && score > best.0 {
            best = (score, Style { has_no_board: boards == 0 && opening.is_all, ..style });
        }
        if place == 0 && solutions == boards && boards > 0 && !has_doubt {
            break;
        }
    }
    best.1
}

fn is_solution(board: &Clues) -> bool {
    board.queens.len() == board.size
        && first_attack(board.size, board.queens.iter().copied()).is_none()
}
