//! Local search, which finds one solution of a board with few clues in linear time, or gives up.
//!
//! It puts queens on random safe squares, row after row. The few rows that find no safe square then
//! *trade* columns with random other rows. No two queens on the board ever attack each other, so a
//! full board is a solution.

use super::open::Open;
use crate::board::{Diagonals, Square};
use crate::runtime::seed::pick;
use crate::runtime::stop::{Cancel, Cancelled};
use fastrand::Rng;

/// The number of columns that a row tries before it is left for later. Nearly all rows need fewer
/// than ten.
const TRIES: usize = 128;
/// The number of iterations between two looks at the cancel flag.
const CHECK_EVERY: usize = 1 << 14;

struct LocalBoard<'a> {
    open: &'a Open<'a>,
    diagonals: Diagonals,
    /// The column of each open row. These are always a permutation of the open columns.
    columns: Vec<u32>,
    /// The indexes of the open rows whose queens are not on the board yet.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
}

/// Makes one attempt at a solution. `trades` is the most times that it may swap the columns of two
/// rows. Returns the columns of the open rows' queens if it succeeds.
pub fn search(
    open: &Open,
    seed: u64,
    trades: usize,
    cancel: &Cancel,
) -> Result<Option<Vec<u32>>, Cancelled> {
    let (diagonals, columns) = (open.diagonals.clone(), open.columns.clone());
    let mut board = LocalBoard {
        open,
        diagonals,
        columns,
        waiting: Vec::new(),
        is_waiting: vec![false; open.len()],
    };
    let mut rng = Rng::with_seed(seed);
    // Some puzzles are easy to fill only from the top, and some only from the bottom.
    let upwards = rng.bool();
    for done in 0..open.len() {
        if done % CHECK_EVERY == 0 {
            cancel.check()?;
        }
        let (row, undone) = if upwards { (open.len() - 1 - done, 0) } else { (done, done) };
        board.place_at_random(row, undone..undone + open.len() - done, &mut rng);
    }
    for attempt in 0..trades {
        if board.waiting.is_empty() {
            break;
        } else if attempt % CHECK_EVERY == 0 {
            cancel.check()?;
        }
        board.trade(&mut rng);
    }
    Ok(board.waiting.is_empty().then_some(board.columns))
}

impl LocalBoard<'_> {
    #[inline]
    fn square(&self, row: usize, column_of: usize) -> Square {
        Square { row: self.open.rows[row], column: self.columns[column_of] }
    }

    /// Puts a queen on the square if that is safe, and returns whether it did.
    #[inline]
    fn try_place(&mut self, square: Square) -> bool {
        let safe = self.diagonals.are_free(square) && !self.open.puzzle.is_blocked(square);
        if safe {
            self.diagonals.toggle(square);
        }
        safe
    }

    /// Tries to place a row's queen safely in a random unused column. If that fails, the row joins
    /// the waiting list. The unused columns are those in `self.columns[undone]`.
    fn place_at_random(&mut self, row: usize, undone: std::ops::Range<usize>, rng: &mut Rng) {
        for _ in 0..TRIES.min(2 * undone.len()) {
            let other = undone.start + pick(rng, undone.len());
            if self.try_place(self.square(row, other)) {
                return self.columns.swap(row, other);
            }
        }
        self.waiting.push(row);
        self.is_waiting[row] = true;
    }

    /// Picks a row that has no queen yet, and swaps its column with that of a random other row. The
    /// swap is kept if at least one of the two rows then has a safe square. If the other row has
    /// none, it loses its queen and waits instead. So the empty row can move to a part of the board
    /// that has more room.
    fn trade(&mut self, rng: &mut Rng) {
        let turn = pick(rng, self.waiting.len());
        let (row, other) = (self.waiting[turn], pick(rng, self.columns.len()));
        if self.is_waiting[other] {
            self.columns.swap(row, other);
            if self.try_place(self.square(row, row)) {
                self.is_waiting[self.waiting.swap_remove(turn)] = false;
            }
            return;
        }
        let before = self.square(other, other);
        self.diagonals.toggle(before);
        let (row_stands, other_stands) =
            (self.try_place(self.square(row, other)), self.try_place(self.square(other, row)));
        if !row_stands && !other_stands {
            return self.diagonals.toggle(before);
        }
        self.columns.swap(row, other);
        (self.is_waiting[row], self.is_waiting[other]) = (!row_stands, !other_stands);
        if row_stands && other_stands {
            self.waiting.swap_remove(turn);
        } else if row_stands {
            self.waiting[turn] = other;
        }
    }
}
