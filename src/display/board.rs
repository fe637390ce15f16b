//! Prints a board inside its border.

use crate::backtrack::{BLOCKED, BORDER, EMPTY, Grid, QUEEN};
use crate::board::Square;

/// How to print a grid.
#[derive(Clone, Copy)]
pub enum BoardStyle<'a> {
    /// A space between the cells, and a dot for each empty square.
    Plain,
    /// The characters of `Plain`, in colour. The queens in these two sorted lists stand out.
    Colored { given: &'a [Square], attacking: &'a [Square] },
    /// As the textbook's C program prints it: each cell as it is, and then a tab.
    Classic,
}

impl BoardStyle<'_> {
    /// What goes between two boards.
    pub fn separator(self) -> &'static [u8] {
        match self {
            Self::Plain | Self::Colored { .. } => b"\n",
            Self::Classic => b"",
        }
    }
}

/// Appends the grid to `out`, a line for each row.
pub fn write(grid: &Grid, style: BoardStyle, out: &mut Vec<u8>) {
    for (row, cells) in grid.cells.iter().enumerate() {
        match style {
            BoardStyle::Plain => {
                write_cells(cells, b'.', b' ', out);
                out.pop();
            }
            BoardStyle::Classic => write_cells(cells, b' ', b'\t', out),
            BoardStyle::Colored { given, attacking } => {
                write_colored_row(row, cells, given, attacking, out)
            }
        }
        out.push(b'\n');
    }
}

/// Writes each cell, followed by `after`. An empty square is written as `empty`.
fn write_cells(cells: &[char], empty: u8, after: u8, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * cells.len(), 0);
    for (pair, &cell) in out[start..].as_chunks_mut().0.iter_mut().zip(cells) {
        *pair = [if cell == EMPTY { empty } else { cell as u8 }, after];
    }
}

fn write_colored_row(
    row: usize,
    cells: &[char],
    given: &[Square],
    attacking: &[Square],
    out: &mut Vec<u8>,
) {
    if cells[1] == BORDER {
        return write_dimmed(cells, out);
    }
    let last = cells.len() - 1;
    write_dimmed(&cells[..1], out);
    out.push(b' ');
    for (column, &cell) in cells[1..last].iter().enumerate() {
        let square = Square::new(row - 1, column);
        let color = match cell {
            QUEEN if attacking.binary_search(&square).is_ok() => paint::ATTACKER,
            QUEEN if given.binary_search(&square).is_ok() => paint::GIVEN,
            QUEEN => paint::QUEEN,
            BLOCKED => paint::BLOCKED,
            _ => paint::free(square),
        };
        out.extend(color.as_bytes());
        write_cells(&[cell], b'.', b' ', out);
    }
    write_dimmed(&cells[last..], out);
}

/// Writes cells of the border, with a space between them.
fn write_dimmed(cells: &[char], out: &mut Vec<u8>) {
    out.extend(paint::RESET.as_bytes());
    out.extend(paint::DIM.as_bytes());
    write_cells(cells, b'.', b' ', out);
    out.pop();
    out.extend(paint::RESET.as_bytes());
}

/// Escape codes from the 256-colour palette. Each square sets both its text and its background
/// colour, so that a board looks the same under any terminal theme.
pub mod paint {
    use crate::board::Square;

    pub const RESET: &str = "\x1b[0m";
    pub const DIM: &str = "\x1b[2m";
    pub const QUEEN: &str = "\x1b[0;1;38;5;231;48;5;25m";
    pub const GIVEN: &str = "\x1b[0;1;38;5;231;48;5;124m";
    pub const ATTACKER: &str = "\x1b[0;1;38;5;231;48;5;196m";
    pub const BLOCKED: &str = "\x1b[0;38;5;250;48;5;240m";

    /// The colour of an empty square, light or dark as on a chessboard.
    pub fn free(square: Square) -> &'static str {
        if (square.row + square.column).is_multiple_of(2) {
            "\x1b[0;38;5;180;48;5;223m"
        } else {
            "\x1b[0;38;5;137;48;5;180m"
        }
    }
}
