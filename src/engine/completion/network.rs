//! An index of a puzzle's free squares. It gives the lines through each square, and the squares on
//! each line.

use super::open::Open;
use crate::board::{Diagonals, Square};

/// An index of a puzzle's free squares, and of the lines through them. The lines are numbered:
/// first the open rows, then the open columns, and then the diagonals. The free squares are
/// numbered row after row.
pub struct Network {
    /// The number of rows that have no given queen. There are as many such columns.
    pub open: usize,
    /// For each square: its row, its column and its two diagonals.
    pub lines_through: Vec<[u32; 4]>,
    /// The squares of line `i` are `members[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Network {
    /// The most free squares that are indexed. This many take about 130 MB.
    pub const MAX_SQUARES: usize = 1 << 22;

    /// Builds the index, or returns `None` if the puzzle has too many free squares.
    pub fn new(open: &Open) -> Option<Self> {
        let len = open.len();
        let size = open.puzzle.size();
        let mut lines_through = Vec::new();
        for (i, &row) in open.rows.iter().enumerate() {
            for (j, &column) in
                open.columns.iter().enumerate().filter(|&(_, &column)| open.is_free(row, column))
            {
                let [up, down] = Diagonals::through(size, Square { row, column });
                lines_through
                    .push([i, len + j, 2 * len + up, 2 * len + down].map(|line| line as u32));
                if lines_through.len() > Self::MAX_SQUARES {
                    return None;
                }
            }
        }
        // This is a counting sort. Each entry of `starts` begins at the end of its line's squares,
        // and moves down to their start as they are filled in.
        let mut starts = vec![0; 2 * len + 4 * size + 1];
        lines_through.as_flattened().iter().for_each(|&line| starts[line as usize] += 1);
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        let mut members = vec![0; 4 * lines_through.len()];
        for (place, &line) in lines_through.as_flattened().iter().enumerate().rev() {
            starts[line as usize] -= 1;
            members[starts[line as usize] as usize] = place as u32 / 4;
        }
        Some(Self { open: len, lines_through, starts, members })
    }

    #[inline]
    pub fn squares_of(&self, line: usize) -> &[u32] {
        &self.members[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// The line numbers of a square's row and column.
    #[inline]
    pub fn row_and_column(&self, square: u32) -> [usize; 2] {
        let [row, column, ..] = self.lines_through[square as usize];
        [row as usize, column as usize]
    }

    /// The squares that a queen attacks or stands on. Some of them come more than once.
    #[inline]
    pub fn taken_by(&self, queen: u32) -> impl Iterator<Item = u32> {
        let lines = self.lines_through[queen as usize].iter();
        lines.flat_map(|&line| self.squares_of(line as usize)).copied()
    }

    /// Converts a free square's number to its row and column. Those are counted among the rows and
    /// columns that have no given queen.
    pub fn place_of(&self, square: u32) -> (usize, usize) {
        let [row, column] = self.row_and_column(square);
        (row, column - self.open)
    }

    /// Looks for a set of rows whose free squares lie in fewer columns than there are rows, and
    /// returns the number of those rows. Backtracking would take for ever to see that twenty rows
    /// can't share nineteen columns.
    ///
    /// The method is bipartite matching: such a set exists if some row can't be given a column of
    /// its own.
    pub fn crowded_rows(&self) -> Option<usize> {
        let mut row_of: Vec<Option<usize>> = vec![None; self.open];
        let mut column_of = row_of.clone();
        // For each column, this holds the starting row of the search that last reached it, and the
        // row that it was reached from.
        let mut reached = vec![(usize::MAX, 0); self.open];
        (0..self.open).find_map(|start| {
            let mut queue = std::collections::VecDeque::from([start]);
            while let Some(row) = queue.pop_front() {
                for &square in self.squares_of(row) {
                    let column = self.place_of(square).1;
                    if reached[column].0 == start {
                        continue;
                    }
                    reached[column] = (start, row);
                    if let Some(holder) = row_of[column] {
                        queue.push_back(holder);
                        continue;
                    }
                    // An augmenting path is found, so each row on it moves to the column that it
                    // reached.
                    let mut vacant = Some(column);
                    while let Some(column) = vacant {
                        row_of[column] = Some(reached[column].1);
                        vacant = column_of[reached[column].1].replace(column);
                    }
                    return None;
                }
            }
            Some(1 + reached.iter().filter(|&&(search, _)| search == start).count())
        })
    }
}
