//! Encodes a board in each of the output formats.

use super::board::{self, BoardStyle};
use super::svg;
use crate::backtrack::{BLOCKED, EMPTY, Grid, QUEEN};
use crate::board::{Attack, Puzzle, Solution, Square, attacks, push_file_name};
use anyhow::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Board,
    Classic,
    List,
    Csv,
    Json,
    Leetcode,
    Algebraic,
    Fen,
    Svg,
}

impl Format {
    /// The largest board that this format can show. Only the formats that draw every square have a
    /// limit.
    pub fn max_size(self) -> Option<usize> {
        match self {
            Self::Board | Self::Classic | Self::Leetcode => Some(2000),
            Self::Svg => Some(200),
            Self::List | Self::Csv | Self::Json | Self::Algebraic | Self::Fen => None,
        }
    }

    /// The byte that goes between two boards. Every encoded board begins with it, and the document
    /// drops it from the first.
    pub fn separator(self) -> Option<u8> {
        match self {
            Self::Board => Some(b'\n'),
            Self::Leetcode => Some(b','),
            _ => None,
        }
    }
}

/// A board as an iterator over its rows. Each item has the columns of one row's queens, in order.
trait QueensByRow<'a>: ExactSizeIterator<Item = &'a [u32]> + Clone {}

impl<'a, I: ExactSizeIterator<Item = &'a [u32]> + Clone> QueensByRow<'a> for I {}

fn squares<'a>(rows: impl QueensByRow<'a>) -> impl Iterator<Item = Square> + Clone {
    (0..)
        .zip(rows)
        .flat_map(|(row, queens)| queens.iter().map(move |&column| Square { row, column }))
}

/// The largest board whose column numbers are looked up in a table, which is faster than formatting
/// them.
const SMALL: usize = 32;

#[derive(Clone)]
pub struct Encoder<'a> {
    format: Format,
    pub puzzle: &'a Puzzle,
    base: u32,
    color: bool,
    /// The byte between the numbers of a list.
    between: u8,
    /// The text for each column of a small board: its number and a separator. The last of the four
    /// bytes gives the length of that text.
    numerals: [[u8; 4]; SMALL],
    /// The puzzle's grid with no queens, kept from one bordered board to the next.
    blank_grid: Option<Grid>,
}

impl<'a> Encoder<'a> {
    /// `base` is the number of the first column: 0 or 1.
    pub fn new(format: Format, puzzle: &'a Puzzle, base: u32, color: bool) -> Self {
        let between = if format == Format::List { b' ' } else { b',' };
        let numerals = std::array::from_fn(|column| match column as u8 + base as u8 {
            number @ ..10 => [b'0' + number, between, 0, 2],
            number => [b'0' + number / 10, b'0' + number % 10, between, 3],
        });
        Self { format, puzzle, base, color, between, numerals, blank_grid: None }
    }

    pub fn encode(&mut self, solution: &Solution, out: &mut Vec<u8>) {
        match self.format {
            Format::List | Format::Csv => self.numbers(solution, b'\n', out),
            Format::Json => {
                out.push(b'[');
                self.numbers(solution, b']', out);
                out.push(b'\n');
            }
            _ => self.draw(solution.chunks(1), &[], out),
        }
    }

    /// Encodes any arrangement of queens, valid or not. `queens` must be sorted by row.
    pub fn encode_any(&mut self, queens: &[Square], out: &mut Vec<u8>) -> Result<()> {
        let size = self.puzzle.size();
        let columns: Vec<u32> = queens.iter().map(|queen| queen.column).collect();
        let start_of = |row: usize| queens.partition_point(|queen| (queen.row as usize) < row);
        let is_full = queens.iter().map(|queen| queen.row as usize).eq(0..size);
        let rows = (0..size).map(|row| {
            &columns[if is_full { row..row + 1 } else { start_of(row)..start_of(row + 1) }]
        });
        let refuse = |cause: String| bail!("{cause}; use --format board, fen or svg");
        match self.format {
            Format::List | Format::Csv | Format::Json if is_full => self.encode(&columns, out),
            Format::List | Format::Csv | Format::Json => {
                if let Some((row, queens)) =
                    (1..).zip(rows.clone()).find(|(_, queens)| queens.len() > 1)
                {
                    return refuse(format!(
                        "a list has one queen in each row, but row {row} has {}",
                        queens.len()
                    ));
                }
                self.numbers_with_empty_rows(rows, out);
            }
            Format::Algebraic if queens.is_empty() => {
                return refuse("a board with no queens has no squares to name".into());
            }
            Format::Svg => self.draw(rows, &attacks(size, queens), out),
            Format::Board if self.color => self.draw(rows, &attacks(size, queens), out),
            _ => self.draw(rows, &[], out),
        }
        Ok(())
    }

    /// Encodes a board in one of the formats that can show any arrangement of queens.
    fn draw<'b>(&mut self, rows: impl QueensByRow<'b>, attacks: &[Attack], out: &mut Vec<u8>) {
        out.extend(self.format.separator());
        match self.format {
            Format::Board | Format::Classic => self.bordered(squares(rows), attacks, out),
            Format::Leetcode => leetcode(rows, out),
            Format::Fen => fen(rows, out),
            Format::Svg => out.extend(svg::pieces(self.puzzle, squares(rows), attacks).bytes()),
            Format::Algebraic | Format::List | Format::Csv | Format::Json => algebraic(rows, out),
        }
    }

    fn numbers(&self, solution: &Solution, end: u8, out: &mut Vec<u8>) {
        if solution.len() <= SMALL {
            // A listing spends most of its time here. Copying four bytes for every number needs no
            // branch, and the `%` operations let the compiler drop its bounds checks.
            const ROOM: usize = 4 * SMALL;
            let (start, mut len) = (out.len(), 0);
            out.extend([0; ROOM + 4]);
            let line = &mut out[start..][..ROOM + 4];
            for &column in solution {
                let numeral = &self.numerals[column as usize % SMALL];
                line[len % ROOM..][..4].copy_from_slice(numeral);
                len += usize::from(numeral[3]);
            }
            out.truncate(start + len);
        } else {
            for column in solution {
                push_number(column + self.base, out);
                out.push(self.between);
            }
        }
        end_with(end, out);
    }

    /// Writes a list in which some rows have no queen, in a way that `--puzzle` reads back.
    fn numbers_with_empty_rows<'b>(&self, rows: impl QueensByRow<'b>, out: &mut Vec<u8>) {
        let is_json = self.format == Format::Json;
        out.extend(is_json.then_some(b'['));
        for queens in rows {
            match queens.first() {
                Some(column) => push_number(column + self.base, out),
                None => out.extend(if is_json { &b"null"[..] } else { b"_" }),
            }
            out.push(self.between);
        }
        out.pop();
        out.extend(if is_json { &b"]\n"[..] } else { b"\n" });
    }

    /// Marks the queens on a grid, as the textbook search would have, and prints that grid.
    fn bordered(
        &mut self,
        queens: impl Iterator<Item = Square> + Clone,
        attacks: &[Attack],
        out: &mut Vec<u8>,
    ) {
        let Self { puzzle, format, .. } = *self;
        // The classic format has no mark for a blocked square.
        let without_queen = |square| {
            if format == Format::Board && puzzle.is_blocked(square) { BLOCKED } else { EMPTY }
        };
        let grid = self.blank_grid.get_or_insert_with(|| {
            let mut grid = Grid::new(puzzle.size());
            puzzle.blocked().for_each(|square| grid.mark(square, without_queen(square)));
            grid
        });
        queens.clone().for_each(|queen| grid.mark(queen, QUEEN));
        let mut attacking: Vec<Square> = attacks.iter().flat_map(|&Attack(a, b)| [a, b]).collect();
        attacking.sort_unstable();
        let style = match self.format {
            Format::Classic => BoardStyle::Classic,
            _ if self.color => {
                BoardStyle::Colored { given: self.puzzle.queens(), attacking: &attacking }
            }
            _ => BoardStyle::Plain,
        };
        board::write(grid, style, out);
        queens.for_each(|queen| grid.mark(queen, without_queen(queen)));
    }
}

fn leetcode<'a>(rows: impl QueensByRow<'a>, out: &mut Vec<u8>) {
    let size = rows.len();
    out.push(b'[');
    for queens in rows {
        out.push(b'"');
        let start = out.len();
        out.resize(start + size, b'.');
        queens.iter().for_each(|&column| out[start + column as usize] = b'Q');
        out.extend(b"\",");
    }
    end_with(b']', out);
}

fn algebraic<'a>(rows: impl QueensByRow<'a>, out: &mut Vec<u8>) {
    let size = rows.len() as u32;
    squares(rows).for_each(|Square { row, column }| {
        push_file_name(u64::from(column) + 1, out);
        push_number(size - row, out);
        out.push(b' ');
    });
    end_with(b'\n', out);
}

fn fen<'a>(rows: impl QueensByRow<'a>, out: &mut Vec<u8>) {
    let size = rows.len() as u32;
    for queens in rows {
        let mut next = 0;
        let mut skip_to = |column: u32, after: u8| {
            if column > next {
                push_number(column - next, out);
            }
            out.push(after);
            next = column + 1;
        };
        queens.iter().for_each(|&column| skip_to(column, b'Q'));
        skip_to(size, b'/');
    }
    end_with(b'\n', out);
}

fn push_number(number: u32, out: &mut Vec<u8>) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

/// Ends a list, by replacing the separator after its last item with the byte `end`.
fn end_with(end: u8, out: &mut [u8]) {
    out[out.len() - 1] = end;
}
