//! Checks whether one board is a solution.

use crate::board::{Attack, Puzzle, Square, first_attack};

/// Why a board is no solution.
pub enum Fault {
    /// A queen is off the board. The string is a sentence that says which queen.
    OffBoard(String),
    Size {
        found: usize,
        wanted: usize,
    },
    NoQueens,
    EmptyRow(u32),
    Attack(Attack),
    /// A given queen is missing. Here and in the next variant, `transpose_fits` is whether the
    /// board would fit the puzzle if its rows and columns were swapped.
    GivenQueenMissing {
        name: String,
        transpose_fits: bool,
    },
    OnBlockedSquare {
        queen: Square,
        transpose_fits: bool,
    },
}

/// Sorts a board's queens by row, and finds the first fault of the board.
pub fn check(puzzle: Option<&Puzzle>, size: usize, queens: &mut [Square]) -> Result<(), Fault> {
    queens.sort_unstable();
    if let Some(wanted) = puzzle.map(Puzzle::size).filter(|&wanted| wanted != size) {
        return Err(Fault::Size { found: size, wanted });
    } else if queens.is_empty() {
        return Err(Fault::NoQueens);
    }
    // A few queens can claim a huge size, so nothing is allocated by the size until they fill it.
    if queens.len() < size {
        let rows = queens.chunk_by(|one, next| one.row == next.row).zip(0..);
        let filled = rows.take_while(|(queens, row)| queens[0].row == *row).count();
        return Err(Fault::EmptyRow(filled as u32));
    } else if let Some(attack) = first_attack(size, queens.iter().copied()) {
        return Err(Fault::Attack(attack));
    }
    puzzle.filter(|puzzle| !puzzle.is_empty()).map_or(Ok(()), |puzzle| check_clues(puzzle, queens))
}

/// Checks a solution of the empty board against a puzzle's given queens and blocked squares.
fn check_clues(puzzle: &Puzzle, queens: &[Square]) -> Result<(), Fault> {
    let missing = |queens: &[Square]| {
        puzzle.queens().iter().copied().find(|&given| queens[given.row as usize] != given)
    };
    let blocked =
        |queens: &[Square]| queens.iter().copied().find(|&queen| puzzle.is_blocked(queen));
    let transpose_fits = || {
        let swap = |queen: &Square| Square { row: queen.column, column: queen.row };
        let mut swapped: Vec<Square> = queens.iter().map(swap).collect();
        swapped.sort_unstable();
        missing(&swapped).or(blocked(&swapped)).is_none()
    };
    if let Some(given) = missing(queens) {
        Err(Fault::GivenQueenMissing { name: puzzle.name(given), transpose_fits: transpose_fits() })
    } else if let Some(queen) = blocked(queens) {
        Err(Fault::OnBlockedSquare { queen, transpose_fits: transpose_fits() })
    } else {
        Ok(())
    }
}
