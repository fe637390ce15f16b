//! The steps that a search reports, and the board that follows from them.
//!
//! Each step names its own row, so whoever watches need not know in what order the rows are filled.

use super::Square;

/// What a search has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Square),
    /// The search has removed a queen. It is always the latest one that still stands.
    Remove(Square),
    /// The queens on the board are a solution.
    Solved,

    /// The textbook search has rejected a square, because a placed queen attacks it.
    Attacked {
        square: Square,
        by: Square,
    },
    /// The textbook search has rejected a square that the puzzle rules out. The square is blocked,
    /// or a given queen attacks it.
    Blocked(Square),
    /// The textbook search has rejected every square of this row.
    DeadEnd {
        row: u32,
    },

    /// The search has picked this row to fill next, or to repair.
    Choose {
        row: u32,
    },
    /// Forward checking has pruned this square, because the queen just placed attacks it.
    Prune(Square),
    /// Forward checking has pruned the last safe square of this row.
    WipeOut {
        row: u32,
    },

    /// Min-conflicts has moved a queen along its row.
    Move {
        from: Square,
        to: Square,
    },
    /// Min-conflicts has left a queen where it is, since every other square has more conflicts.
    Stay(Square),
    /// Min-conflicts has used up its moves.
    GiveUp,

    /// A recursive call has begun, which will fill this row. For the call that finds the board
    /// full, the row is one past the last. The searches don't report calls and returns themselves:
    /// `engine/grid/calls.rs` adds them for a trace.
    Call {
        row: u32,
    },
    Return {
        row: u32,
        reason: ReturnReason,
    },
}

/// Why a recursive call returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReturnReason {
    /// The call found a solution on the board.
    BoardIsFull,
    /// The call could place no queen.
    DeadEnd,
    /// The call has placed a queen on each square that it could, and removed it again.
    NoneLeft,
}

impl Step {
    /// The row of the board that the step is about, if there is one.
    pub fn row(self) -> Option<u32> {
        match self {
            Self::Place(square)
            | Self::Remove(square)
            | Self::Attacked { square, .. }
            | Self::Blocked(square)
            | Self::Prune(square)
            | Self::Move { to: square, .. }
            | Self::Stay(square) => Some(square.row),
            Self::DeadEnd { row } | Self::Choose { row } | Self::WipeOut { row } => Some(row),
            Self::Solved | Self::GiveUp | Self::Call { .. } | Self::Return { .. } => None,
        }
    }
}

/// The queens of other rows that attack a square.
pub fn attackers(square: Square, queens: &[Square]) -> impl Iterator<Item = Square> {
    queens.iter().copied().filter(move |queen| queen.row != square.row && queen.attacks(square))
}

/// The state of a search after some steps.
#[derive(Clone, Default)]
pub struct Position {
    /// The queens on the board, in the order in which they were placed.
    pub queens: Vec<Square>,
    /// The call stack: the row of each call that has not returned, with the running call last.
    pub calls: Vec<u32>,
}

impl Position {
    /// Applies a step.
    #[inline]
    pub fn take(&mut self, step: Step) {
        match step {
            Step::Place(square) => self.queens.push(square),
            Step::Remove(_) => _ = self.queens.pop(),
            Step::Move { from, to } => {
                self.queens.iter_mut().filter(|queen| **queen == from).for_each(|queen| *queen = to)
            }
            Step::Call { row } => self.calls.push(row),
            Step::Return { .. } => _ = self.calls.pop(),
            _ => {}
        }
    }

    pub fn queen_in(&self, row: u32) -> Option<Square> {
        self.queens.iter().copied().find(|queen| queen.row == row)
    }

    pub fn attackers(&self, square: Square) -> impl Iterator<Item = Square> {
        attackers(square, &self.queens)
    }

    /// The column of each row's queen. The board must be full.
    pub fn solution(&self) -> Vec<u32> {
        let mut columns = vec![0; self.queens.len()];
        self.queens.iter().for_each(|queen| columns[queen.row as usize] = queen.column);
        columns
    }
}
