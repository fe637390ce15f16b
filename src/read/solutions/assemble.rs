//! Puts numbers, pairs and rows together into boards.

use super::drawing::Drawing;
use super::{Claim, Hints, Notation};
use crate::board::{Square, SquareName};
use crate::remedy::Remedy;
use anyhow::{Result, ensure};

type Board = Result<(usize, Vec<Square>), String>;

pub struct Assembler<'a> {
    pub hints: Hints,
    /// The line that is being read.
    pub line: u64,
    pub claims: u64,
    /// Whether some solution was written as bare digits.
    pub used_digits: bool,
    take: &'a mut dyn FnMut(Claim),
    /// What the file's numbers count from, and the line that showed it.
    base: Option<(u32, u64)>,
    drawing: Drawing,
    /// Pairs of a solution that is not over yet, and the line of the first.
    pairs: (u64, Vec<[u32; 2]>),
}

impl<'a> Assembler<'a> {
    pub fn new(hints: Hints, take: &'a mut dyn FnMut(Claim)) -> Self {
        Self {
            hints,
            line: 0,
            claims: 0,
            used_digits: false,
            take,
            base: None,
            drawing: Drawing::default(),
            pairs: Default::default(),
        }
    }

    /// Some numbers that stood together: a list, a pair, or a row of a matrix.
    pub fn numbers(&mut self, numbers: &[u32], is_bracketed: bool) -> Result<()> {
        let is_binary = numbers.iter().all(|&number| number <= 1);
        match (self.hints.notation, numbers) {
            (Some(Notation::Pairs), &[row, column]) => self.push_pair([row, column]),
            (None, &[row, column]) if is_bracketed => self.push_pair([row, column]),
            (Some(Notation::Picture), _) | (None, [_, _, _, ..]) if is_binary => {
                let row: Vec<char> =
                    numbers.iter().map(|&number| if number == 1 { '1' } else { '0' }).collect();
                return self.drawn_row(&row);
            }
            _ => return self.list(numbers),
        }
        Ok(())
    }

    pub fn list(&mut self, columns: &[u32]) -> Result<()> {
        self.end_board();
        let board = self.list_board(columns, self.line);
        self.whole(Notation::List, board)
    }

    fn list_board(&mut self, columns: &[u32], line: u64) -> Board {
        let size = columns.len().max(self.hints.size.unwrap_or(0));
        let base = self.base_for(columns, size, line);
        let queen = |(row, &column): (usize, &u32)| {
            let queen = Square::on_board(size, base, row as u64 + base, column.into());
            queen.ok_or_else(|| {
                self.off_board(format!("column {column} in row {}", row + 1), size, base)
            })
        };
        Ok((size, columns.iter().enumerate().map(queen).collect::<Result<_, _>>()?))
    }

    fn push_pair(&mut self, pair: [u32; 2]) {
        self.end_drawing();
        if self.pairs.1.is_empty() {
            self.pairs.0 = self.line;
        }
        self.pairs.1.push(pair);
    }

    pub fn whole_pairs(&mut self, pairs: Vec<[u32; 2]>) -> Result<()> {
        self.check(Notation::Pairs)?;
        self.end_board();
        self.pairs = (self.line, pairs);
        self.end_pairs();
        Ok(())
    }

    pub fn end_pairs(&mut self) {
        let (line, pairs) = std::mem::take(&mut self.pairs);
        let Some(&greatest) = pairs.as_flattened().iter().max() else { return };
        let base =
            self.base_for(pairs.as_flattened(), self.hints.size.unwrap_or(pairs.len()), line);
        // With a queen missing, the numbers tell the size better than the count does.
        let size =
            self.hints.size.unwrap_or(pairs.len().max((u64::from(greatest) + 1 - base) as usize));
        let queen = |&[row, column]: &[u32; 2]| {
            let queen = Square::on_board(size, base, row.into(), column.into());
            queen.ok_or_else(|| self.off_board(format!("({row}, {column})"), size, base))
        };
        let queens: Result<_, _> = pairs.iter().map(queen).collect();
        self.claim(line, queens.map(|queens| (size, queens)));
    }

    pub fn algebraic(&mut self, names: &[SquareName]) -> Result<()> {
        let reach = |name: &SquareName| match *name {
            SquareName::Chess { file, rank } => file.max(rank).min(u32::MAX.into()) as usize,
            SquareName::Numbers { .. } => 0,
        };
        let size = self.hints.size.unwrap_or(names.iter().map(reach).fold(names.len(), usize::max));
        let queen = |name: &SquareName| {
            name.on_board(size, 1).ok_or_else(|| format!("{name} is off a board of size {size}"))
        };
        let queens: Result<_, _> = names.iter().map(queen).collect();
        self.whole(Notation::Algebraic, queens.map(|queens| (size, queens)))
    }

    pub fn continues_drawing(&self, width: usize) -> bool {
        self.drawing.rows > 0 && self.drawing.width == width
    }

    pub fn drawn_row(&mut self, row: &[char]) -> Result<()> {
        self.check(Notation::Picture)?;
        self.end_pairs();
        if self.drawing.rows == 0 {
            (self.drawing.first_line, self.drawing.width) = (self.line, row.len());
        }
        let width = self.drawing.width;
        ensure!(
            row.len() == width,
            "this row has {} squares, but the one above has {width}",
            row.len()
        );
        self.drawing.push_row(row);
        if self.drawing.rows == width {
            self.end_drawing();
        }
        Ok(())
    }

    fn end_drawing(&mut self) {
        if self.drawing.rows > 0 {
            let drawing = std::mem::take(&mut self.drawing);
            let board = match drawing.as_list() {
                Some(columns) => self.list_board(&columns, drawing.first_line),
                None => Ok((drawing.width, drawing.queens())),
            };
            self.claim(drawing.first_line, board);
        }
    }

    /// It ends a board, unless a blank line follows each of the board's rows.
    pub fn blank_line(&mut self) {
        let is_spaced =
            |first_line: u64, rows: usize| self.line - first_line + 1 >= 2 * rows as u64;
        let (drawing, pairs) = (
            is_spaced(self.drawing.first_line, self.drawing.rows),
            is_spaced(self.pairs.0, self.pairs.1.len()),
        );
        if !drawing {
            self.end_drawing();
        }
        if !pairs {
            self.end_pairs();
        }
    }

    pub fn end_board(&mut self) {
        self.end_drawing();
        self.end_pairs();
    }

    /// A board that is all on this line.
    pub fn whole(&mut self, notation: Notation, board: Board) -> Result<()> {
        self.check(notation)?;
        self.end_board();
        self.claim(self.line, board);
        Ok(())
    }

    fn claim(&mut self, line: u64, board: Board) {
        self.claims += 1;
        (self.take)(Claim { line, board });
    }

    fn check(&self, found: Notation) -> Result<()> {
        match self.hints.notation {
            Some(asked) if asked != found => {
                Err(Remedy::AnyNotation.cures("this is not in the format that was named"))
            }
            _ => Ok(()),
        }
    }

    /// A solution has either a 0 or the size among its numbers. The first that does settles the
    /// matter for the whole file.
    fn base_for(&mut self, numbers: &[u32], size: usize, line: u64) -> u64 {
        if let Some((base, _)) = self.base {
            return base.into();
        }
        let (has_zero, has_size) = (numbers.contains(&0), numbers.contains(&(size as u32)));
        if has_zero != has_size {
            self.base = Some((has_size.into(), line));
        }
        (!has_zero).into()
    }

    fn off_board(&self, what: String, size: usize, base: u64) -> String {
        let shown =
            self.base.map(|(_, line)| format!(", as line {line} shows")).unwrap_or_default();
        format!("{what} is off a board of size {size} (counting from {base}{shown})")
    }
}
