//! A board with queens that must stand and squares that must stay empty.

use super::{Square, first_attack};
use anyhow::{Result, ensure};

/// A puzzle as it was stated. Every square is on the board, and may be repeated.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    pub size: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Some online judges write `*` for a blocked square, and their users deserve a hint.
    pub has_stars: bool,
}

impl Clues {
    pub fn with_queens(size: usize, queens: Vec<Square>) -> Self {
        Self { size, queens, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    size: usize,
    /// In order.
    queens: Vec<Square>,
    /// Row after row, or empty if no square is blocked.
    blocked: Vec<bool>,
    has_stars: bool,
}

impl Puzzle {
    pub const MAX_SIZE_WITH_QUEENS: usize = 100_000;
    pub const MAX_SIZE_WITH_BLOCKS: usize = 1_000;

    pub fn empty(size: usize) -> Self {
        Self { size, queens: Vec::new(), blocked: Vec::new(), has_stars: false }
    }

    pub fn new(Clues { size, mut queens, blocked, has_stars }: Clues) -> Result<Self> {
        let most = Self::MAX_SIZE_WITH_QUEENS;
        ensure!(
            queens.is_empty() || size <= most,
            "a board with given queens has size {most} at most, not {size}"
        );
        queens.sort_unstable();
        queens.dedup();
        let mut puzzle = Self { queens, has_stars, ..Self::empty(size) };
        if !blocked.is_empty() {
            Self::check_size_with_blocks(size)?;
            puzzle.blocked = vec![false; size * size];
            for square in blocked {
                puzzle.blocked[square.row as usize * size + square.column as usize] = true;
            }
        }
        Ok(puzzle)
    }

    pub fn check_size_with_blocks(size: usize) -> Result<()> {
        let most = Self::MAX_SIZE_WITH_BLOCKS;
        ensure!(
            size <= most,
            "a board with blocked squares or diagonals has size {most} at most, not {size}"
        );
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    pub fn is_given(&self, square: Square) -> bool {
        self.queens.binary_search(&square).is_ok()
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        !self.blocked.is_empty()
            && self.blocked[square.row as usize * self.size + square.column as usize]
    }

    /// For each column, or nothing if the puzzle blocks no square.
    pub fn blocked_in(&self, row: u32) -> &[bool] {
        self.blocked.chunks(self.size).nth(row as usize).unwrap_or_default()
    }

    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        let places = (0..self.blocked.len()).filter(|&place| self.blocked[place]);
        places.map(|place| Square::new(place / self.size, place % self.size))
    }

    /// Whether a square is neither blocked nor attacked by a given queen. It looks at each of them.
    pub fn allows(&self, square: Square) -> bool {
        !self.is_blocked(square) && !self.queens.iter().any(|queen| queen.attacks(square))
    }

    /// Why the clues rule each other out, if they do.
    pub fn contradiction(&self) -> Option<String> {
        if self.queens.is_empty() {
            return None;
        }
        let blocked = self.queens.iter().find(|&&queen| self.is_blocked(queen));
        let attack = first_attack(self.size, self.queens.iter().copied());
        let hint = if self.has_stars { "; * is a queen, and a blocked square is x" } else { "" };
        attack
            .map(|attack| format!("{attack}{hint}"))
            .or(blocked.map(|queen| format!("the queen at {queen} stands on a blocked square")))
    }
}
