//! The part of a puzzle that is still to be filled: its rows and columns that have no given queen.

use crate::board::{Diagonals, Puzzle, Square, symmetry};

pub struct Open<'a> {
    pub puzzle: &'a Puzzle,
    /// The *open* rows, which have no given queen, in order.
    pub rows: Vec<u32>,
    /// The columns that have no given queen, in order.
    pub columns: Vec<u32>,
    /// The diagonals that the given queens occupy.
    pub diagonals: Diagonals,
}

impl<'a> Open<'a> {
    /// Finds the open rows and columns of a puzzle. Its given queens must not attack each other.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let without_queen = |line_of: fn(&Square) -> u32| {
            let mut taken = vec![false; puzzle.size()];
            puzzle.queens().iter().for_each(|queen| taken[line_of(queen) as usize] = true);
            (0..puzzle.size() as u32).filter(|&line| !taken[line as usize]).collect()
        };
        let mut diagonals = Diagonals::new(puzzle.size());
        puzzle.queens().iter().for_each(|&queen| diagonals.toggle(queen));
        Self {
            puzzle,
            rows: without_queen(|queen| queen.row),
            columns: without_queen(|queen| queen.column),
            diagonals,
        }
    }

    /// The number of queens to place.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether a square is neither blocked nor on a given queen's diagonal. `row` and `column` must
    /// be open.
    #[inline]
    pub fn is_free(&self, row: u32, column: u32) -> bool {
        let square = Square { row, column };
        self.diagonals.are_free(square) && !self.puzzle.is_blocked(square)
    }

    /// The name of an open row or column that has no free square at all.
    pub fn dead_line(&self) -> Option<String> {
        let Self { rows, columns, .. } = self;
        let row =
            rows.iter().find(|&&row| !columns.iter().any(|&column| self.is_free(row, column)));
        let column =
            || columns.iter().find(|&&column| !rows.iter().any(|&row| self.is_free(row, column)));
        row.map(|&row| self.puzzle.row_name(row))
            .or_else(|| Some(self.puzzle.column_name(*column()?)))
    }

    /// Looks for a simple proof that there is no solution. Each queen needs a diagonal of its own
    /// in both directions. If one direction has too few diagonals with a free square, this returns
    /// their number.
    pub fn too_few_diagonals(&self) -> Option<usize> {
        let size = self.puzzle.size();
        let (mut is_usable, mut usable) = (vec![false; 4 * size], [0; 2]);
        for &row in &self.rows {
            for &column in self.columns.iter().filter(|&&column| self.is_free(row, column)) {
                for (diagonal, usable) in
                    Diagonals::through(size, Square { row, column }).into_iter().zip(&mut usable)
                {
                    *usable += usize::from(!std::mem::replace(&mut is_usable[diagonal], true));
                }
            }
            if usable[0].min(usable[1]) >= self.len() {
                break;
            }
        }
        Some(usable[0].min(usable[1])).filter(|&usable| usable < self.len())
    }

    /// Applies a symmetry of the puzzle to a solution. Both `placed` and the result give only the
    /// columns of the open rows' queens.
    pub fn image(&self, placed: Vec<u32>, image: usize) -> Vec<u32> {
        let mut columns = symmetry::image(&self.solution(placed), image);
        if self.len() < columns.len() {
            columns = self.rows.iter().map(|&row| columns[row as usize]).collect();
        }
        columns
    }

    /// Makes a whole solution from the given queens and `placed`, which has the column of each open
    /// row's queen.
    pub fn solution(&self, placed: Vec<u32>) -> Vec<u32> {
        if self.puzzle.queens().is_empty() {
            return placed;
        }
        let mut solution = vec![0; self.puzzle.size()];
        self.puzzle.queens().iter().for_each(|queen| solution[queen.row as usize] = queen.column);
        self.rows.iter().zip(placed).for_each(|(&row, column)| solution[row as usize] = column);
        solution
    }
}
