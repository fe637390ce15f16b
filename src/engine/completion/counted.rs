//! The free squares of a huge puzzle. They are not stored: each row and column only counts its own.
//!
//! Lines are numbered as a network's are, and squares row after row, whether they are free or not.

use super::kernels::slack;
use super::open::Open;
use crate::board::{Diagonals, Square};

/// What a line's count is raised by while it has its queen.
const FILLED: u32 = 1 << 31;

/// The counts before any queen is placed. Every thread reads the same.
pub struct Start<'a> {
    pub open: &'a Open<'a>,
    counts: Vec<u32>,
    /// For each column of the board: its line, if it is open.
    lines: Vec<Option<u32>>,
}

impl<'a> Start<'a> {
    /// Beyond this, a square's number needs more than 32 bits.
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

pub struct Counted<'a> {
    start: &'a Start<'a>,
    counts: Vec<u32>,
    diagonals: Diagonals,
    queens: Vec<u32>,
}

impl<'a> Counted<'a> {
    pub fn new(start: &'a Start<'a>) -> Self {
        Self {
            start,
            counts: start.counts.clone(),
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

    /// Adds `change` to the other lines' counts, for each free square that a queen would attack.
    fn count_attacked(&mut self, [row, column]: [usize; 2], change: i32) {
        let (len, queen) = (self.start.open.len(), self.square([row, column]));
        for other in 0..len {
            let distance = self.start.open.rows[other].abs_diff(queen.row);
            let sideways = [queen.column.wrapping_sub(distance), queen.column + distance];
            let sideways = sideways
                .map(|column| Some([other, (*self.start.lines.get(column as usize)?)? as usize]));
            for lines in sideways.into_iter().flatten().chain([[other, column], [row, len + other]])
            {
                if lines != [row, column] && self.is_free(lines) {
                    lines.into_iter().for_each(|line| {
                        self.counts[line] = self.counts[line].wrapping_add_signed(change)
                    });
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

    /// Returns a line that is left with no square, or else one with a single square.
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        self.queens.push(queen);
        self.count_attacked(self.lines_of(queen), -1);
        self.toggle(self.lines_of(queen));
        let least = *self.counts.iter().min().filter(|&&least| least < 2)?;
        self.counts.iter().position(|&count| count == least)
    }

    pub fn back_to(&mut self, queens: usize) {
        if queens == 0 {
            *self = Self::new(self.start);
        }
        for queen in self.queens.split_off(queens).into_iter().rev() {
            self.toggle(self.lines_of(queen));
            self.count_attacked(self.lines_of(queen), 1);
        }
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        let open =
            self.counts.iter().zip(ease).enumerate().filter(|(_, (count, _))| **count < FILLED);
        open.min_by_key(|&(_, (&count, &ease))| slack(count, ease)).map(|(line, _)| line)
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
