//! The textbook algorithm: one queen a row, on a grid with a border.
//!
//! ```text
//! # # # # # #      To test a square, walk from it up-left, up and up-right. If all three walks
//! # . * . . #      reach the border without meeting a queen, the square is safe. The rows below
//! # . . . * #      are still empty, so they need no test, and thanks to the border no walk can
//! # ? . . . #      fall off the grid.
//! # . . . . #
//! # # # # # #
//! ```
//!
//! This is what `nqueens --size 8` runs, and what every faster engine is tested against.

use crate::board::{Puzzle, Square};
use std::ops::ControlFlow;

pub const BORDER: char = '#';
pub const QUEEN: char = '*';
pub const EMPTY: char = ' ';
/// A square that the puzzle rules out. It stops no walk.
pub const BLOCKED: char = 'x';

/// What each step of a walk adds to the column: up-left, up, up-right.
const UPWARD: [isize; 3] = [-1, 0, 1];

/// What the search has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Square),
    Attacked { square: Square, by: Square },
    Blocked(Square),
    Remove(Square),
    Solved,
}

/// Rows and columns 1 to `size` are the board. Those numbered 0 and `size + 1` are the border.
pub struct Grid {
    size: usize,
    cells: Vec<Vec<char>>,
}

/// Finds every solution in lexicographic order. `observe` sees each step, and may stop the search.
pub fn search<Stop>(
    puzzle: &Puzzle,
    mut observe: impl FnMut(&Grid, Step) -> ControlFlow<Stop>,
) -> ControlFlow<Stop> {
    Grid::new(puzzle).fill_from(1, &mut observe)
}

impl Grid {
    fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut cells = vec![vec![BORDER; size + 2]; size + 2];
        for (row, line) in cells.iter_mut().enumerate().take(size + 1).skip(1) {
            for (column, cell) in line.iter_mut().enumerate().take(size + 1).skip(1) {
                *cell = if puzzle.allows(square(row, column)) { EMPTY } else { BLOCKED };
            }
        }
        Self { size, cells }
    }

    /// Tries every way to put queens on `row` and the rows below it.
    /// Each `?` returns early if the observer asks to stop.
    fn fill_from<Stop>(
        &mut self,
        row: usize,
        observe: &mut impl FnMut(&Self, Step) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        if row > self.size {
            return observe(self, Step::Solved);
        }
        for column in 1..=self.size {
            let here = square(row, column);
            if self.cells[row][column] == BLOCKED {
                observe(self, Step::Blocked(here))?;
            } else if let Some(queen) = self.attacker(row, column) {
                observe(self, Step::Attacked { square: here, by: queen })?;
            } else {
                self.cells[row][column] = QUEEN;
                observe(self, Step::Place(here))?;
                self.fill_from(row + 1, observe)?;
                self.cells[row][column] = EMPTY;
                observe(self, Step::Remove(here))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn attacker(&self, row: usize, column: usize) -> Option<Square> {
        UPWARD.into_iter().find_map(|sideways| self.walk_up(row, column, sideways))
    }

    /// The first queen on the way to the border.
    fn walk_up(&self, mut row: usize, mut column: usize, sideways: isize) -> Option<Square> {
        loop {
            row -= 1;
            column = column.wrapping_add_signed(sideways);
            match self.cells[row][column] {
                BORDER => return None,
                QUEEN => return Some(square(row, column)),
                _ => {}
            }
        }
    }

    /// The column of each queen so far, from the top row down, counted from 0.
    pub fn queens(&self) -> Vec<u32> {
        let queen_in = |line: &Vec<char>| line.iter().position(|&cell| cell == QUEEN);
        self.cells.iter().filter_map(queen_in).map(|column| column as u32 - 1).collect()
    }
}

/// The rest of the program has no border, and counts from 0.
fn square(row: usize, column: usize) -> Square {
    Square::new(row - 1, column - 1)
}
