//! What the strategies report, and the board that follows from it. A step names its own row, so
//! whoever watches need not know in what order the rows are filled.

use super::Square;

/// What a search has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Square),
    /// Always the latest queen that still stands.
    Remove(Square),
    Solved,

    Attacked {
        square: Square,
        by: Square,
    },
    Blocked(Square),
    /// Every square of the row was tested and refused.
    DeadEnd {
        row: u32,
    },

    /// This row is next.
    Choose {
        row: u32,
    },
    /// The queen just placed takes this square from its row's options.
    Prune(Square),
    WipeOut {
        row: u32,
    },

    Move {
        from: Square,
        to: Square,
    },
    /// Every other square of its row has more conflicts.
    Stay(Square),
    GiveUp,
}

impl Step {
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
            Self::Solved | Self::GiveUp => None,
        }
    }
}

/// The queens of other rows that attack a square.
pub fn attackers(square: Square, queens: &[Square]) -> impl Iterator<Item = Square> {
    queens.iter().copied().filter(move |queen| queen.row != square.row && queen.attacks(square))
}

/// The board after some steps.
#[derive(Clone, Default)]
pub struct Position {
    /// In the order of their placing.
    pub queens: Vec<Square>,
}

impl Position {
    #[inline]
    pub fn take(&mut self, step: Step) {
        match step {
            Step::Place(square) => self.queens.push(square),
            Step::Remove(_) => _ = self.queens.pop(),
            Step::Move { from, to } => {
                self.queens.iter_mut().filter(|queen| **queen == from).for_each(|queen| *queen = to)
            }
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
