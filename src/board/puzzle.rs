//! A puzzle is a board with *clues*: queens that are given, and squares that are blocked.

use super::{Attack, Naming, Square, SquareName, first_attack};
use anyhow::{Result, bail, ensure};

/// A puzzle as the user stated it. Every square is on the board, but a square may be listed twice.
#[derive(Clone, Debug, Default)]
pub struct Clues {
    pub size: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Whether the puzzle's picture used `*`. We read that as a queen, but some online judges mean
    /// a blocked square by it, so an error then adds a hint.
    pub has_stars: bool,
    /// Whether the user wrote squares as chess names, such as `b4`. Messages then do the same.
    pub has_chess_names: bool,
}

impl Clues {
    pub fn with_queens(size: usize, queens: Vec<Square>) -> Self {
        Self { size, queens, ..Self::default() }
    }
}

/// The clues of `--queen` and `--block`. They stay as names until the size of the board is known.
pub struct Named {
    pub queens: Vec<SquareName>,
    pub blocked: Vec<SquareName>,
    /// The number of the first row and column: 0 or 1.
    pub base: u64,
}

impl Named {
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    pub fn added_to(&self, mut clues: Clues) -> Result<Clues> {
        let (size, base) = (clues.size, self.base);
        for (names, squares) in
            [(&self.queens, &mut clues.queens), (&self.blocked, &mut clues.blocked)]
        {
            for name in names {
                let Some(square) = name.on_board(size, base) else {
                    let lines =
                        format!("rows and columns from {base} to {}", size as u64 + base - 1);
                    bail!("{name} is off a board of size {size}; use {lines}, or another size");
                };
                squares.push(square);
                clues.has_chess_names |= matches!(name, SquareName::Chess { .. });
            }
        }
        Ok(clues)
    }
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    size: usize,
    /// The given queens, sorted by row.
    queens: Vec<Square>,
    /// For each square, row after row, whether it is blocked. The vector is empty if no square is.
    blocked: Vec<bool>,
    has_stars: bool,
    has_chess_names: bool,
}

impl Puzzle {
    pub const MAX_SIZE_WITH_QUEENS: usize = 100_000;
    pub const MAX_SIZE_WITH_BLOCKS: usize = 1_000;

    pub fn empty(size: usize) -> Self {
        Self {
            size,
            queens: Vec::new(),
            blocked: Vec::new(),
            has_stars: false,
            has_chess_names: false,
        }
    }

    pub fn new(
        Clues { size, mut queens, blocked, has_stars, has_chess_names }: Clues,
    ) -> Result<Self> {
        let most = Self::MAX_SIZE_WITH_QUEENS;
        ensure!(
            queens.is_empty() || size <= most,
            "a board with given queens has size {most} at most, not {size}"
        );
        queens.sort_unstable();
        queens.dedup();
        let mut puzzle = Self { queens, has_stars, has_chess_names, ..Self::empty(size) };
        if !blocked.is_empty() {
            Self::check_size_with_blocks(size)?;
            puzzle.blocked = vec![false; size * size];
            for square in blocked {
                puzzle.blocked[square.row as usize * size + square.column as usize] = true;
            }
        }
        Ok(puzzle)
    }

    /// A copy of this puzzle with more given queens and more blocked squares.
    pub fn with(&self, queens: &[Square], blocked: &[Square]) -> Result<Self> {
        let blocked = self.blocked().chain(blocked.iter().copied()).collect();
        Self::new(Clues {
            blocked,
            ..Clues::with_queens(self.size, [&self.queens, queens].concat())
        })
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

    /// For each square of a row, whether it is blocked. The slice is empty if the puzzle blocks no
    /// square.
    pub fn blocked_in(&self, row: u32) -> &[bool] {
        self.blocked.chunks(self.size).nth(row as usize).unwrap_or_default()
    }

    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        let places = (0..self.blocked.len()).filter(|&place| self.blocked[place]);
        places.map(|place| Square::new(place / self.size, place % self.size))
    }

    /// Whether a square is neither blocked nor attacked by a given queen. This goes through all the
    /// given queens, so it is slow if there are many.
    pub fn allows(&self, square: Square) -> bool {
        !self.is_blocked(square) && !self.queens.iter().any(|queen| queen.attacks(square))
    }

    pub fn allowed_in(&self, row: u32) -> impl Iterator<Item = Square> {
        (0..self.size as u32)
            .map(move |column| Square { row, column })
            .filter(|&it| self.allows(it))
    }

    fn naming(&self) -> Naming {
        if self.has_chess_names { Naming::Chess } else { Naming::FROM_ONE }
    }

    /// Names a square in the way that the user named the clues.
    pub fn name(&self, square: Square) -> String {
        self.naming().square(square, self.size)
    }

    pub fn row_name(&self, row: u32) -> String {
        self.naming().row(row, self.size)
    }

    pub fn column_name(&self, column: u32) -> String {
        self.naming().column(column)
    }

    /// If the clues contradict each other, a sentence that says how.
    pub fn contradiction(&self) -> Option<String> {
        if self.queens.is_empty() {
            return None;
        }
        let blocked = self.queens.iter().find(|&&queen| self.is_blocked(queen));
        let attack = first_attack(self.size, self.queens.iter().copied());
        let hint = if self.has_stars { "; * is a queen, and a blocked square is x" } else { "" };
        attack
            .map(|Attack(a, b)| {
                format!(
                    "the queens at {} and {} attack each other{hint}",
                    self.name(a),
                    self.name(b)
                )
            })
            .or(blocked.map(|queen| {
                format!("the queen at {} stands on a blocked square", self.name(*queen))
            }))
    }
}
