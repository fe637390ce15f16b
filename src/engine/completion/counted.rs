//! Tracks the free squares of a puzzle that is too large for `packed.rs`. The squares are not
//! stored. Each row and each column only has a count of its own.
//!
//! Rows and columns have the same line numbers as in `network.rs`. Squares are numbered row after
//! row, whether they are free or not.

use super::kernels::slack;
use super::open::Open;
use crate::board::{Diagonals, Square};

/// A flag that is added to a row's or a column's count of free squares, while that row or column
/// has a queen.
const FILLED: u32 = 1 << 31;

/// The counts of free squares before any queen is placed. All threads share one copy.
pub struct FirstCounts<'a> {
    pub open: &'a Open<'a>,
    counts: Vec<u32>,
    /// For each column of the board, the index of its entry in `counts`. It is `None` if the column
    /// has a given queen.
    lines: Vec<Option<u32>>,
}

impl<'a> FirstCounts<'a> {
    /// The most rows that may lack a given queen. With more, a square's number would not fit in 32
    /// bits.
    pub const MAX_OPEN: usize = 1 << 16;

    pub fn new(open: &'a Open<'a>) -> Self {
        let (mut counts, mut lines) = (vec![0; 2 * open.len()], vec![None; open.puzzle.size()]);
        let (rows, columns) = counts.split_at_mut(open.len());
        for (&row, in_row) in open.rows.iter().zip(rows) {
            for (&column, in_column) in open.columns.iter().zip(&mut *columns) {
                let is_free = u32::from(open.is_free(row, column));
                *in_row += is_free;
                *in_column += is_free;
            }
        }
        (open.len() as u32..)
            .zip(&open.columns)
            .for_each(|(line, &column)| lines[column as usize] = Some(line));
        Self { open, counts, lines }
    }
}

pub struct LineCounts<'a> {
    start: &'a FirstCounts<'a>,
    counts: Vec<u32>,
    /// The rows and columns that still need a queen, in order. Deep in the search there are few, so
    /// going through them is quick.
    unfilled: Vec<usize>,
    diagonals: Diagonals,
    queens: Vec<u32>,
}

impl<'a> LineCounts<'a> {
    pub fn new(start: &'a FirstCounts<'a>) -> Self {
        Self {
            start,
            counts: start.counts.clone(),
            unfilled: (0..start.counts.len()).collect(),
            diagonals: start.open.diagonals.clone(),
            queens: Vec::new(),
        }
    }

    fn square(&self, [row, column]: [usize; 2]) -> Square {
        let Open { rows, columns, .. } = self.start.open;
        Square { row: rows[row], column: columns[column - rows.len()] }
    }

    #[inline]
    fn is_free(&self, lines: [usize; 2]) -> bool {
        let square = self.square(lines);
        (self.counts[lines[0]] | self.counts[lines[1]]) < FILLED
            && self.diagonals.are_free(square)
            && !self.start.open.puzzle.is_blocked(square)
    }

    /// Goes through the free squares that a queen on this square attacks, and adds `change` to the
    /// counts of their rows and columns.
    fn count_attacked(&mut self, [row, column]: [usize; 2], change: i32) {
        let (len, queen) = (self.start.open.len(), self.square([row, column]));
        let attack = |counted: &mut Self, lines: [usize; 2]| {
            if counted.is_free(lines) {
                for line in lines {
                    counted.counts[line] = counted.counts[line].wrapping_add_signed(change);
                }
            }
        };
        for place in 0..self.unfilled.len() {
            let other = self.unfilled[place];
            if other == row || other == column {
                continue;
            }
            if other >= len {
                attack(self, [row, other]);
                continue;
            }
            attack(self, [other, column]);
            let distance = self.start.open.rows[other].abs_diff(queen.row);
            for on_diagonal in [queen.column.wrapping_sub(distance), queen.column + distance] {
                if let Some(&Some(line)) = self.start.lines.get(on_diagonal as usize) {
                    attack(self, [other, line as usize]);
                }
            }
        }
    }

    fn toggle(&mut self, lines: [usize; 2]) {
        self.diagonals.toggle(self.square(lines));
        lines.into_iter().for_each(|line| self.counts[line] ^= FILLED);
    }

    fn lines_of(&self, square: u32) -> [usize; 2] {
        let len = self.start.open.len();
        [square as usize / len, len + square as usize % len]
    }

    /// Places a queen. Returns a row or column that is left with no free square, or else one that
    /// is left with only one. The search must turn to that row or column next.
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        self.queens.push(queen);
        self.count_attacked(self.lines_of(queen), -1);
        let lines = self.lines_of(queen);
        self.toggle(lines);
        self.unfilled.retain(|line| !lines.contains(line));
        let tightest = self.unfilled.iter().copied().min_by_key(|&line| self.counts[line]);
        tightest.filter(|&line| self.counts[line] < 2)
    }

    pub fn back_to(&mut self, queens: usize) {
        if queens == 0 {
            *self = Self::new(self.start);
        }
        for queen in self.queens.split_off(queens).into_iter().rev() {
            self.toggle(self.lines_of(queen));
            for line in self.lines_of(queen) {
                self.unfilled.insert(self.unfilled.partition_point(|&other| other < line), line);
            }
            self.count_attacked(self.lines_of(queen), 1);
        }
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        self.unfilled.iter().copied().min_by_key(|&line| slack(self.counts[line], ease[line]))
    }

    pub fn push_free_squares(&self, line: usize, out: &mut Vec<u32>) {
        let len = self.start.open.len();
        let squares =
            (0..len).map(|other| if line < len { [line, len + other] } else { [other, line] });
        out.extend(
            squares
                .filter(|&lines| self.is_free(lines))
                .map(|[row, column]| (row * len + column - len) as u32),
        );
    }
}
