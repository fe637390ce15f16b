//! Judges one board.

use crate::board::{Attack, Puzzle, Square, first_attack};

/// Why a board is no solution.
pub enum Fault {
    /// In the reader's words.
    OffBoard(String),
    Size {
        found: usize,
        wanted: usize,
    },
    EmptyRow(usize),
    Attack(Attack),
    /// With the square's name, and whether the board would fit with rows and columns swapped.
    GivenQueenMissing(String, bool),
    OnBlockedSquare(String, bool),
}

/// The queens in the order of their rows, or what is wrong with them.
pub fn check(
    puzzle: Option<&Puzzle>,
    size: usize,
    mut queens: Vec<Square>,
) -> Result<Vec<Square>, Fault> {
    if let Some(wanted) = puzzle.map(Puzzle::size).filter(|&wanted| wanted != size) {
        return Err(Fault::Size { found: size, wanted });
    }
    queens.sort_unstable();
    // Until the queens are known to fill the rows, `size` is only a claim: allocate nothing by
    // it.
    if queens.len() < size {
        queens.dedup_by_key(|queen| queen.row);
        let filled = queens.iter().zip(0..).take_while(|&(queen, row)| queen.row == row).count();
        return Err(Fault::EmptyRow(filled));
    }
    if let Some(attack) = first_attack(size, queens.iter().copied()) {
        return Err(Fault::Attack(attack));
    }
    let Some(puzzle) = puzzle.filter(|puzzle| !puzzle.is_empty()) else {
        return Ok(queens);
    };
    let missing = |queens: &[Square]| {
        puzzle.queens().iter().copied().find(|&given| queens[given.row as usize] != given)
    };
    let blocked =
        |queens: &[Square]| queens.iter().copied().find(|&queen| puzzle.is_blocked(queen));
    let fits_transposed = || {
        let mut swapped: Vec<Square> = queens
            .iter()
            .map(|&Square { row, column }| Square { row: column, column: row })
            .collect();
        swapped.sort_unstable();
        missing(&swapped).or(blocked(&swapped)).is_none()
    };
    match (missing(&queens), blocked(&queens)) {
        (Some(given), _) => Err(Fault::GivenQueenMissing(puzzle.name(given), fits_transposed())),
        (None, Some(queen)) => Err(Fault::OnBlockedSquare(puzzle.name(queen), fits_transposed())),
        (None, None) => Ok(queens),
    }
}
