//! Gathers rows into a picture, and tells its queens by how often each symbol stands in it.

use super::Notation;
use super::claims::{Claims, Place};
use crate::board::{Clues, Square};
use crate::read::QUEENS;
use anyhow::Result;

/// More queens than this are wrong whichever they are, so the rest need not be kept.
const MOST_KEPT: usize = 1 << 22;
/// No picture has more, even if its queens are numbered.
const MOST_SYMBOLS: usize = 12;

struct Symbol {
    mark: char,
    count: usize,
    squares: Vec<Square>,
}

#[derive(Default)]
pub struct Drawing {
    first_line: u64,
    width: usize,
    rows: usize,
    symbols: Vec<Symbol>,
    /// Whether the first row is numbers that stand apart.
    may_be_a_list: bool,
    /// What stood for a queen in the last picture.
    pub queen: Option<char>,
    /// The line where that picture ended, and its size.
    pub last: (u64, usize),
}

impl Drawing {
    /// A line drawn across is an empty row only in the midst of a picture that is made of the same.
    pub fn takes_rule(&self, rule: &[char]) -> bool {
        let is_known = |mark: &char| self.symbols.iter().any(|symbol| symbol.mark == *mark);
        self.rows > 0 && rule.len() == self.width && rule.iter().all(is_known)
    }

    pub fn add(
        &mut self,
        line: u64,
        row: &[char],
        is_spaced: bool,
        claims: &mut Claims,
    ) -> Result<()> {
        if self.rows > 0 && row.len() != self.width {
            if self.could_be_a_board(claims) && !self.is_a_list() {
                let why = format!(
                    "this row has {} squares, but the one above has {}",
                    row.len(),
                    self.width
                );
                self.clear();
                return claims.doubt(line, &why);
            }
            self.end(claims)?;
        }
        if self.rows == 0 {
            self.first_line = line;
            self.width = flat_size(row, claims.hints.size).unwrap_or(row.len());
            self.may_be_a_list = is_spaced && row.iter().all(char::is_ascii_digit);
        }
        row.chunks(self.width).for_each(|row| self.push(row));
        if self.rows == self.width || self.symbols.len() > MOST_SYMBOLS {
            self.last = (line, self.width);
            self.end(claims)?;
        }
        Ok(())
    }

    fn push(&mut self, row: &[char]) {
        for (column, &mark) in row.iter().enumerate() {
            let place =
                self.symbols.iter().position(|symbol| symbol.mark == mark).unwrap_or_else(|| {
                    self.symbols.push(Symbol { mark, count: 0, squares: Vec::new() });
                    self.symbols.len() - 1
                });
            let symbol = &mut self.symbols[place];
            symbol.count += 1;
            if symbol.count <= MOST_KEPT {
                symbol.squares.push(Square::new(self.rows, column));
            }
        }
        self.rows += 1;
    }

    /// It ends the picture, unless one follows each of its rows.
    pub fn blank_line(&mut self, line: u64, claims: &mut Claims) -> Result<()> {
        if line + 1 - self.first_line < 2 * self.rows as u64 { self.end(claims) } else { Ok(()) }
    }

    pub fn end(&mut self, claims: &mut Claims) -> Result<()> {
        if self.rows == 0 {
            return Ok(());
        }
        let ended = self.hand_over(claims);
        self.clear();
        ended
    }

    fn clear(&mut self) {
        self.rows = 0;
        self.symbols.clear();
    }

    fn is_a_list(&self) -> bool {
        self.rows == 1 && self.may_be_a_list
    }

    fn hand_over(&mut self, claims: &mut Claims) -> Result<()> {
        let place = Place { line: self.first_line, ..Place::default() };
        if self.is_a_list() && claims.hints.notation.is_none() {
            let mut columns = vec![0; self.width];
            for Symbol { mark, squares, .. } in &self.symbols {
                squares
                    .iter()
                    .for_each(|square| columns[square.column as usize] = *mark as u32 - '0' as u32);
            }
            return claims.list(place, &columns);
        }
        if !self.could_be_a_board(claims) {
            claims.passed_over += self.rows as u64;
            return Ok(());
        }
        let is_square = self.rows == self.width
            || self.rows > 1
                && (self.rows + 1 == self.width || claims.style.size == Some(self.width));
        match self.queen_marks().filter(|marks| is_square && !marks.is_empty()) {
            None if is_square => claims
                .doubt(place.line, "it is not clear which symbols of this picture are its queens"),
            None => claims.doubt(place.line, "this may be part of a picture, but is not square"),
            Some(marks) => {
                self.queen = Some(marks[0]);
                // Where `x` is all that there is beside the queens, it is the empty square.
                let has_blocked = self.symbols.len() > marks.len() + 1;
                let mut board = Clues::with_queens(self.width, Vec::new());
                for Symbol { mark, squares, .. } in &mut self.symbols {
                    if marks.contains(mark) {
                        board.queens.append(squares);
                    } else if *mark == 'x' && has_blocked {
                        board.blocked.append(squares);
                    }
                }
                claims.claim(place, Notation::Picture, Ok(board))
            }
        }
    }

    /// Not if it has no queens, or is a stray line that only happens to have few symbols.
    fn could_be_a_board(&self, claims: &Claims) -> bool {
        let follows_at_once = self.last == (self.first_line - 1, self.width);
        match self.queen_marks() {
            _ if self.rows < self.width && follows_at_once => true,
            Some(marks) if marks.is_empty() => false,
            Some(marks) if QUEENS.contains(marks[0]) => true,
            _ if self.rows > 1 || self.width == 1 => true,
            _ => {
                self.symbols.len() == 2
                    && claims.style.size.map_or(self.width >= 4, |size| size == self.width)
            }
        }
    }

    /// `None` if that is in doubt.
    fn queen_marks(&self) -> Option<Vec<char>> {
        let cells = self.rows * self.width;
        let is_background =
            |symbol: &Symbol| 2 * symbol.count > cells && cells > 1 && self.symbols.len() > 1;
        let find = |test: &dyn Fn(&Symbol) -> bool| self.symbols.iter().find(|symbol| test(symbol));
        // A second colour takes half of the squares, and `x` gives way to any other symbol.
        let rarest = self.symbols.iter().filter(|symbol| 2 * symbol.count + 1 < cells.max(4));
        let rarest = rarest.min_by_key(|symbol| {
            (
                symbol.mark == 'x' && symbol.count != self.rows,
                symbol.count.abs_diff(self.rows),
                symbol.mark == 'x',
            )
        });
        let queen = find(&|symbol| QUEENS.contains(symbol.mark))
            .or_else(|| find(&|symbol| Some(symbol.mark) == self.queen))
            .or_else(|| find(&|symbol| "*1".contains(symbol.mark) && !is_background(symbol)));
        let Some(Symbol { mark: queen, .. }) = queen.or(rarest) else { return Some(Vec::new()) };
        let mut marks = vec![*queen];
        let commonest = self
            .symbols
            .iter()
            .filter(|symbol| symbol.mark != *queen)
            .max_by_key(|symbol| symbol.count);
        for &Symbol { mark, count, .. } in
            self.symbols.iter().filter(|symbol| symbol.mark != *queen)
        {
            let is_rare =
                count <= self.rows && commonest.is_some_and(|commonest| commonest.mark != mark);
            match mark {
                _ if QUEENS.contains(mark) => marks.push(mark),
                _ if !is_rare => {}
                'X' | '*' | '1'..='9' => marks.push(mark),
                'x' | '.' | '_' | '-' | '0' | ' ' => {}
                _ => return None,
            }
        }
        Some(marks)
    }
}

/// The size of a picture that is all on one line, where even the rarest symbol is too common for a row.
fn flat_size(row: &[char], wanted: Option<usize>) -> Option<usize> {
    let size = Some(row.len().isqrt()).filter(|&size| size >= 3 && size * size == row.len())?;
    let mut sorted = row.to_vec();
    sorted.sort_unstable();
    let rarest = sorted.chunk_by(|a, b| a == b).map(<[char]>::len).min()?;
    wanted.map_or((size - 1..row.len()).contains(&rarest), |wanted| wanted == size).then_some(size)
}
