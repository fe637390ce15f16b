//! Min-conflicts: start with a queen in every row, however bad, and repair one row at a time.
//!
//! A square's *conflicts* are the queens that attack it. This search has no tree and nothing to
//! undo, so it can't count solutions, or prove that there is none. But it needs few moves, whatever
//! the size.

use super::Report;
use crate::board::step::{Step, attackers};
use crate::board::{Puzzle, Square};
use crate::runtime::seed::one_of;
use crate::runtime::stop::Flow;
use fastrand::Rng;
use std::ops::ControlFlow::Continue;

/// The most repair moves, over all restarts. A move counts even if the queen stays where it is.
pub const MOST_MOVES: usize = 10_000;
/// Repairs can get stuck where no single move helps. So the search starts afresh after this many
/// moves for each row of the board.
const MOVES_FOR_EACH_ROW: usize = 10;

/// Moves attacked queens until none is attacked, or the `moves` are used up. Returns whether the
/// board is solved.
fn repair(
    queens: &mut [Square],
    options: &[Vec<Square>],
    moves: usize,
    rng: &mut Rng,
    report: &mut impl Report,
) -> Flow<bool> {
    for _ in 0..moves {
        let Some(from) = one_of(&attacked(queens), rng) else { break };
        let row = from.row as usize;
        report(Step::Choose { row: from.row })?;
        let mut best = least_attacked(&options[row], queens);
        // An equally good square is worth a move, since it changes what the other rows see.
        best.retain(|&square| square != from);
        match one_of(&best, rng) {
            Some(to) => {
                queens[row] = to;
                report(Step::Move { from, to })?;
            }
            None => report(Step::Stay(from))?,
        }
    }
    Continue(attacked(queens).is_empty())
}

fn conflicts(square: Square, queens: &[Square]) -> usize {
    attackers(square, queens).count()
}

fn attacked(queens: &[Square]) -> Vec<Square> {
    queens.iter().copied().filter(|&queen| conflicts(queen, queens) > 0).collect()
}

fn least_attacked(squares: &[Square], queens: &[Square]) -> Vec<Square> {
    let least = squares.iter().map(|&square| conflicts(square, queens)).min();
    squares.iter().copied().filter(|&square| Some(conflicts(square, queens)) == least).collect()
}

/// Finds one solution, or gives up.
pub fn search(puzzle: &Puzzle, rng: &mut Rng, mut report: impl Report) -> Flow {
    let options: Vec<Vec<Square>> =
        (0..puzzle.size() as u32).map(|row| puzzle.allowed_in(row).collect()).collect();
    if let Some(row) = options.iter().position(Vec::is_empty) {
        return report(Step::WipeOut { row: row as u32 });
    }
    let mut moves_left = MOST_MOVES;
    loop {
        let mut queens: Vec<Square> = options.iter().filter_map(|row| one_of(row, rng)).collect();
        queens.iter().try_for_each(|&queen| report(Step::Place(queen)))?;
        let moves = moves_left.min(MOVES_FOR_EACH_ROW * queens.len());
        if repair(&mut queens, &options, moves, rng, &mut report)? {
            return report(Step::Solved);
        }
        moves_left -= moves;
        if moves_left == 0 {
            return report(Step::GiveUp);
        }
        queens.iter().rev().try_for_each(|&queen| report(Step::Remove(queen)))?;
    }
}
