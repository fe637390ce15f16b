//! The textbook algorithm: place one queen in each row, on a grid of characters with a border.
//!
//! This is what `nqueens --size 8` runs, and what every faster engine is tested against.

use crate::board::Square;
use crate::board::step::Step;
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

pub const BORDER: char = '#';
pub const QUEEN: char = '*';
pub const EMPTY: char = ' ';
/// A square where a puzzle forbids a queen. Other queens still attack across it.
pub const BLOCKED: char = 'x';

/// The board is rows and columns 1 to `size`. Those numbered 0 and `size + 1` are the border.
#[derive(Clone)]
pub struct Grid {
    pub size: usize,
    pub cells: Vec<Vec<char>>,
}

/// Tries every way to put queens on `row` and the rows below it. Call it with row 1 to find every
/// solution.
///
/// It tells `watch` about each step. Each `?` returns early if `watch` has seen enough.
pub fn fill_from(row: usize, grid: &mut Grid, watch: &mut impl Watcher) -> Flow {
    if row > grid.size {
        return watch(grid, Step::Solved);
    }
    for column in 1..=grid.size {
        if is_safe(row, column, grid, watch)? {
            place(row, column, grid, watch)?; // choose
            fill_from(row + 1, grid, watch)?; // explore
            remove(row, column, grid, watch)?; // undo
        }
    }
    Continue(())
}

/// Tests a square by walking from it up-left, up and up-right.
///
/// ```text
/// # # # # # #      If all three walks reach the border without meeting a queen, the square is
/// # . * . . #      safe. The rows below are still empty, so they need no test. Thanks to the
/// # . . . * #      border, no walk can fall off the grid.
/// # ? . . . #
/// # . . . . #
/// # # # # # #
/// ```
fn is_safe(row: usize, column: usize, grid: &Grid, watch: &mut impl Watcher) -> Flow<bool> {
    if grid.cells[row][column] == BLOCKED {
        watch(grid, Step::Blocked(square(row, column)))?;
        return Continue(false);
    }
    for sideways in [-1, 0, 1] {
        if let Some(queen) = walk_up(row, column, sideways, grid) {
            watch(grid, Step::Attacked { square: square(row, column), by: queen })?;
            return Continue(false);
        }
    }
    Continue(true)
}

/// Returns the first queen on the way up to the border. Each step adds `sideways` to the column.
fn walk_up(mut row: usize, mut column: usize, sideways: isize, grid: &Grid) -> Option<Square> {
    loop {
        row -= 1;
        column = column.wrapping_add_signed(sideways);
        match grid.cells[row][column] {
            BORDER => return None,
            QUEEN => return Some(square(row, column)),
            _ => {}
        }
    }
}

fn place(row: usize, column: usize, grid: &mut Grid, watch: &mut impl Watcher) -> Flow {
    grid.cells[row][column] = QUEEN;
    watch(grid, Step::Place(square(row, column)))
}

fn remove(row: usize, column: usize, grid: &mut Grid, watch: &mut impl Watcher) -> Flow {
    grid.cells[row][column] = EMPTY;
    watch(grid, Step::Remove(square(row, column)))
}

impl Grid {
    /// An empty board inside its border.
    pub fn new(size: usize) -> Self {
        let mut cells = vec![vec![BORDER; size + 2]; size + 2];
        for row in &mut cells[1..=size] {
            row[1..=size].fill(EMPTY);
        }
        Self { size, cells }
    }

    /// Writes `mark` on a square.
    pub fn mark(&mut self, square: Square, mark: char) {
        self.cells[square.row as usize + 1][square.column as usize + 1] = mark;
    }
}

/// Converts a place on the grid to a `Square`, which has no border and so counts from 0.
fn square(row: usize, column: usize) -> Square {
    Square::new(row - 1, column - 1)
}

/// A function that is called after each step of the search, with the grid as it then stands.
/// It may print a solution, for example, or draw a frame of the animation.
pub trait Watcher: FnMut(&Grid, Step) -> Flow {}

impl<F: FnMut(&Grid, Step) -> Flow> Watcher for F {}
