//! The formats of a solution.

use super::svg;
use crate::board::{Puzzle, Solution, Square, push_file_name};
use crate::engine::grid::backtrack::{BLOCKED, BORDER, EMPTY, QUEEN};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Board,
    Classic,
    List,
    Json,
    Leetcode,
    Algebraic,
    Fen,
    Svg,
}

impl Format {
    /// The largest board, for formats that draw every square.
    pub fn max_size(self) -> Option<usize> {
        match self {
            Self::Board | Self::Classic | Self::Leetcode => Some(2000),
            Self::Svg => Some(200),
            Self::List | Self::Json | Self::Algebraic | Self::Fen => None,
        }
    }

    /// Every encoded solution begins with this. The writer drops it from the first.
    pub fn separator(self) -> Option<u8> {
        match self {
            Self::Board => Some(b'\n'),
            Self::Leetcode => Some(b','),
            _ => None,
        }
    }
}

/// Escape codes from the 256-colour palette. Each sets both colours, to suit any theme.
pub mod paint {
    pub const RESET: &str = "\x1b[0m";
    pub const DIM: &str = "\x1b[2m";
    /// For light squares and dark ones.
    pub const FREE: [&str; 2] = ["\x1b[0;38;5;180;48;5;223m", "\x1b[0;38;5;137;48;5;180m"];
    pub const QUEEN: &str = "\x1b[0;1;38;5;231;48;5;25m";
    pub const GIVEN: &str = "\x1b[0;1;38;5;231;48;5;124m";
    pub const BLOCKED: &str = "\x1b[0;38;5;250;48;5;240m";
}

/// Boards up to this size take the quick way to write numbers.
const SMALL: usize = 32;

pub struct Encoder<'a> {
    format: Format,
    puzzle: &'a Puzzle,
    base: u32,
    color: bool,
    /// What divides the numbers of a list.
    between: u8,
    /// For each column of a small board: its number and a separator, and in the last byte, their
    /// length.
    numerals: [[u8; 4]; SMALL],
}

impl<'a> Encoder<'a> {
    /// `base` is what numbers count from.
    pub fn new(format: Format, puzzle: &'a Puzzle, base: u32, color: bool) -> Self {
        let between = if format == Format::Json { b',' } else { b' ' };
        let numerals = std::array::from_fn(|column| match column as u8 + base as u8 {
            number @ ..10 => [b'0' + number, between, 0, 2],
            number => [b'0' + number / 10, b'0' + number % 10, between, 3],
        });
        Self { format, puzzle, base, color, between, numerals }
    }

    pub fn encode(&self, solution: &Solution, out: &mut Vec<u8>) {
        out.extend(self.format.separator());
        match self.format {
            Format::Board => self.board(solution, out),
            Format::Classic => classic(solution, out),
            Format::List => self.numbers(solution, b'\n', out),
            Format::Json => {
                out.push(b'[');
                self.numbers(solution, b']', out);
                out.push(b'\n');
            }
            Format::Leetcode => leetcode(solution, out),
            Format::Algebraic => algebraic(solution, out),
            Format::Fen => fen(solution, out),
            Format::Svg => svg::queens(self.puzzle, solution, out),
        }
    }

    fn numbers(&self, solution: &Solution, end: u8, out: &mut Vec<u8>) {
        if solution.len() <= SMALL {
            // The hot spot of a listing. Copying four bytes for each number needs no branch, and
            // the remainders let the compiler drop its bounds checks.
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

    fn board(&self, solution: &Solution, out: &mut Vec<u8>) {
        let paint = |code: &str, out: &mut Vec<u8>| {
            out.extend(if self.color { code.as_bytes() } else { b"" })
        };
        let border = |cells: usize, out: &mut Vec<u8>| {
            paint(paint::RESET, out);
            paint(paint::DIM, out);
            (1..cells).for_each(|_| out.extend([BORDER as u8, b' ']));
            out.push(BORDER as u8);
            paint(paint::RESET, out);
        };
        border(solution.len() + 2, out);
        for (row, &queen) in solution.iter().enumerate() {
            out.push(b'\n');
            border(1, out);
            out.push(b' ');
            for column in 0..solution.len() {
                let square = Square::new(row, column);
                let (cell, code) = match square.column == queen {
                    true if self.color && self.puzzle.is_given(square) => (QUEEN, paint::GIVEN),
                    true => (QUEEN, paint::QUEEN),
                    false if self.puzzle.is_blocked(square) => (BLOCKED, paint::BLOCKED),
                    false => ('.', paint::FREE[(row + column) % 2]),
                };
                paint(code, out);
                out.extend([cell as u8, b' ']);
            }
            border(1, out);
        }
        out.push(b'\n');
        border(solution.len() + 2, out);
        out.push(b'\n');
    }
}

fn classic(solution: &Solution, out: &mut Vec<u8>) {
    let inside = 1..=solution.len();
    for row in 0..solution.len() + 2 {
        for column in 0..solution.len() + 2 {
            let cell = match inside.contains(&row) && inside.contains(&column) {
                false => BORDER,
                true if solution[row - 1] as usize == column - 1 => QUEEN,
                true => EMPTY,
            };
            out.extend([cell as u8, b'\t']);
        }
        out.push(b'\n');
    }
}

fn leetcode(solution: &Solution, out: &mut Vec<u8>) {
    out.push(b'[');
    for &queen in solution {
        out.push(b'"');
        out.extend(
            (0..solution.len() as u32).map(|column| if column == queen { b'Q' } else { b'.' }),
        );
        out.extend(b"\",");
    }
    end_with(b']', out);
}

fn algebraic(solution: &Solution, out: &mut Vec<u8>) {
    for (row, &column) in solution.iter().enumerate() {
        push_file_name(u64::from(column) + 1, out);
        push_number((solution.len() - row) as u32, out);
        out.push(b' ');
    }
    end_with(b'\n', out);
}

fn fen(solution: &Solution, out: &mut Vec<u8>) {
    for &column in solution {
        for (run, after) in [(column, b'Q'), (solution.len() as u32 - 1 - column, b'/')] {
            if run > 0 {
                push_number(run, out);
            }
            out.push(after);
        }
    }
    end_with(b'\n', out);
}

fn push_number(number: u32, out: &mut Vec<u8>) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

/// Replaces the separator after the last item.
fn end_with(end: u8, out: &mut [u8]) {
    out[out.len() - 1] = end;
}
