//! A picture or a matrix of a solution, and which of its marks are the queens.

use super::picture::QUEENS;
use crate::board::Square;

const EMPTIES: &str = "._-0oO·□";

pub fn is_cell(mark: char) -> bool {
    EMPTIES.contains(mark) || QUEENS.contains(mark) || "Xx1".contains(mark)
}

#[derive(Default)]
pub struct Drawing {
    pub first_line: u64,
    pub width: usize,
    pub rows: usize,
    /// Every mark that may be a queen.
    marks: Vec<(Square, char)>,
    has_empties: bool,
}

impl Drawing {
    pub fn push_row(&mut self, row: &[char]) {
        for (column, &mark) in row.iter().enumerate() {
            if EMPTIES.contains(mark) {
                self.has_empties = true;
            } else {
                self.marks.push((Square::new(self.rows, column), mark));
            }
        }
        self.rows += 1;
    }

    /// The numbers of a lone row of 0 and 1, which is more likely a wrong list than a matrix.
    pub fn as_list(&self) -> Option<Vec<u32>> {
        let mut numbers = vec![0; self.width];
        for &(square, mark) in &self.marks {
            numbers[square.column as usize] = mark.to_digit(2)?;
        }
        (self.rows == 1 && self.marks.len() > 1).then_some(numbers)
    }

    /// Beside any other queen, `x` is a blocked square. Where a board has only `Q` and one of `X`
    /// and `*`, that one is the empty square.
    pub fn queens(&self) -> Vec<Square> {
        let has = |test: fn(char) -> bool| self.marks.iter().any(|&(_, mark)| test(mark));
        let not_queens = match () {
            () if !self.has_empties && has(|mark| !"Xx*".contains(mark)) => "Xx*",
            () if has(|mark| mark != 'x') => "x",
            () => "",
        };
        self.marks
            .iter()
            .filter(|(_, mark)| !not_queens.contains(*mark))
            .map(|&(square, _)| square)
            .collect()
    }
}
