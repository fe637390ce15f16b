//! Finds what a file's wrong boards have in common, which often points to the bug.

use super::fault::Fault;
use crate::board::{Direction, Square, attack_directions};
use crate::read::solutions::Claim;

/// The largest size at which wrong boards are compared with each other. The limit keeps the memory
/// small, and a student's program seldom prints many larger boards.
const MAX_SIZE: usize = 1000;

/// Something that is true of a whole file.
#[derive(Debug, PartialEq, Eq)]
pub enum Fact {
    /// Some boards, and what they all have in common.
    Boards(Boards, Shared),
    /// The number of missing solutions, and a square on which they all have a queen, if there is
    /// one.
    Missing(u64, Option<Square>),
    /// This many boards repeat earlier ones, and no solution is missing.
    Repeats(u64),
}

/// The boards that a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boards {
    /// All the boards of the file, this many.
    All(u64),
    /// The boards that are no solution, in a file that has right ones too.
    Wrong(u64),
}

/// What some boards have in common.
#[derive(Debug, PartialEq, Eq)]
pub enum Shared {
    NoQueens,
    AllQueens,
    EmptyRow(u32),
    /// In all the boards, queens attack each other only in these directions. They are a single
    /// direction, or the two diagonal ones.
    Attacks(Vec<Direction>),
    Queen(Square),
}

#[derive(Default)]
pub struct Survey {
    boards: u64,
    /// Whether some board can't be compared, since it has another size or a queen off the board.
    is_abandoned: bool,
    /// For each row, whether any board has a queen in it.
    is_row_used: Vec<bool>,
    /// The queens that all the boards have, in order.
    common_queens: Vec<Square>,
    /// The most queens that any board has.
    most_queens: usize,
    /// The directions of all the attacks.
    directions: Vec<Direction>,
    /// Whether some board has a fault other than an attack.
    has_other_fault: bool,
}

impl Survey {
    /// Adds a wrong board. Its queens must be in order.
    pub fn add(&mut self, Claim { size, queens, .. }: &Claim, fault: &Fault) {
        self.is_abandoned |= *size > MAX_SIZE
            || matches!(fault, Fault::OffBoard(_))
            || self.boards > 0 && *size != self.is_row_used.len();
        if self.is_abandoned {
            return;
        } else if self.boards == 0 {
            (self.is_row_used, self.common_queens) = (vec![false; *size], queens.clone());
        }
        self.boards += 1;
        queens.iter().for_each(|queen| self.is_row_used[queen.row as usize] = true);
        self.common_queens.retain(|queen| queens.binary_search(queen).is_ok());
        self.most_queens = self.most_queens.max(queens.len());
        self.has_other_fault |= !matches!(fault, Fault::Attack(_));
        if !self.has_other_fault {
            self.directions.extend(attack_directions(*size, queens));
            self.directions.sort_unstable();
            self.directions.dedup();
        }
    }

    /// Picks the most useful thing that all the wrong boards have in common, if there is one.
    /// `right` is the number of the file's boards that are solutions.
    pub fn fact(&self, right: u64) -> Option<Fact> {
        /// Fewer boards than this often share a queen by chance.
        const ENOUGH_FOR_A_COMMON_QUEEN: u64 = 4;
        if self.is_abandoned || self.boards < 2 {
            return None;
        }
        let is_one_direction = self.directions.len() == 1
            || self.directions == [Direction::Rising, Direction::Falling];
        let shared = if self.most_queens == 0 {
            Shared::NoQueens
        } else if self.common_queens.len() == self.most_queens {
            Shared::AllQueens
        } else if let Some(row) = self.is_row_used.iter().rposition(|&is_used| !is_used) {
            Shared::EmptyRow(row as u32)
        } else if is_one_direction && !self.has_other_fault {
            Shared::Attacks(self.directions.clone())
        } else {
            Shared::Queen(
                *self.common_queens.last().filter(|_| self.boards >= ENOUGH_FOR_A_COMMON_QUEEN)?,
            )
        };
        let boards = if right == 0 { Boards::All(self.boards) } else { Boards::Wrong(self.boards) };
        Some(Fact::Boards(boards, shared))
    }
}
