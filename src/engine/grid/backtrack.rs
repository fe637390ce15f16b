//! The textbook algorithm: one queen a row, on a grid with a border.
//!
//! This is what `nqueens --size 8` runs, and what every faster engine is tested against.

use super::step::{Report, Step};
use crate::board::{Puzzle, Square};
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

impl<Observer: FnMut(Step) -> Flow> Backtracker<Observer> {
    /// Tries every way to put queens on `row` and the rows below it.
    /// Each `?` returns early if whoever is watching has seen enough.
    fn fill_from(&mut self, row: usize) -> Flow {
        if row > self.grid.size {
            return self.report(Step::Solved);
        }
        let mut is_dead_end = true;
        for column in 1..=self.grid.size {
            if self.is_safe(row, column)? {
                is_dead_end = false;
                self.place(row, column)?; // choose
                self.fill_from(row + 1)?; // explore
                self.remove(row, column)?; // undo
            }
        }
        if is_dead_end {
            self.report(Step::DeadEnd { row: row as u32 - 1 })?;
        }
        Continue(())
    }

    fn is_safe(&mut self, row: usize, column: usize) -> Flow<bool> {
        if self.grid.cells[row][column] == BLOCKED {
            self.report(Step::Blocked(square(row, column)))?;
            return Continue(false);
        }
        if let Some(queen) = self.grid.attacker(row, column) {
            self.report(Step::Attacked { square: square(row, column), by: queen })?;
            return Continue(false);
        }
        Continue(true)
    }

    fn place(&mut self, row: usize, column: usize) -> Flow {
        self.grid.cells[row][column] = QUEEN;
        self.report(Step::Place(square(row, column)))
    }

    fn remove(&mut self, row: usize, column: usize) -> Flow {
        self.grid.cells[row][column] = EMPTY;
        self.report(Step::Remove(square(row, column)))
    }

    fn report(&mut self, step: Step) -> Flow {
        (self.observe)(step)
    }
}

pub const BORDER: char = '#';
pub const QUEEN: char = '*';
pub const EMPTY: char = ' ';
/// A square that the puzzle rules out. It stops no walk.
pub const BLOCKED: char = 'x';

/// Rows and columns 1 to `size` are the board. Those numbered 0 and `size + 1` are the border.
///
/// ```text
/// # # # # # #      To test a square, walk from it up-left, up and up-right. If all three walks
/// # . * . . #      reach the border without meeting a queen, the square is safe. The rows below
/// # . . . * #      are still empty, so they need no test, and thanks to the border no walk can
/// # ? . . . #      fall off the grid.
/// # . . . . #
/// # # # # # #
/// ```
struct Grid {
    size: usize,
    cells: Vec<Vec<char>>,
}

impl Grid {
    fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut grid = Self { size, cells: vec![vec![BORDER; size + 2]; size + 2] };
        for row in 1..=size {
            for column in 1..=size {
                let is_allowed = puzzle.allows(square(row, column));
                grid.cells[row][column] = if is_allowed { EMPTY } else { BLOCKED };
            }
        }
        grid
    }

    fn attacker(&self, row: usize, column: usize) -> Option<Square> {
        self.walk_up(row, column, -1)
            .or_else(|| self.walk_up(row, column, 0))
            .or_else(|| self.walk_up(row, column, 1))
    }

    /// The first queen on the way to the border. Each step adds `sideways` to the column.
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
}

/// The rest of the program has no border, and counts from 0.
fn square(row: usize, column: usize) -> Square {
    Square::new(row - 1, column - 1)
}

struct Backtracker<Observer> {
    grid: Grid,
    observe: Observer,
}

/// Finds every solution in lexicographic order. `observe` sees each step, and may stop the search.
pub fn search(puzzle: &Puzzle, observe: impl Report) -> Flow {
    Backtracker { grid: Grid::new(puzzle), observe }.fill_from(1)
}
