//! Squares, and the two ways in which people name them.

use anyhow::{Result, bail};
use std::fmt;
use std::str::FromStr;

/// A square of the board. Rows and columns count from 0, at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u32,
    pub column: u32,
}

impl Square {
    pub fn new(row: usize, column: usize) -> Self {
        Self { row: row as u32, column: column as u32 }
    }

    /// The square with this row and column, counted from `base`, if the board has one.
    pub fn on_board(size: usize, base: u64, row: u64, column: u64) -> Option<Self> {
        let inside = |line: u64| line.checked_sub(base).filter(|&line| line < size as u64);
        Some(Self::new(inside(row)? as usize, inside(column)? as usize))
    }

    /// All the squares of a board, row after row.
    pub fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        (0..size * size).map(move |place| Self::new(place / size, place % size))
    }

    /// Whether a solution has a queen on this square.
    #[inline]
    pub fn is_in(self, solution: &super::Solution) -> bool {
        solution[self.row as usize] == self.column
    }

    /// Whether queens on the two squares would attack each other. A square doesn't attack itself.
    pub fn attacks(self, other: Self) -> bool {
        let (down, across) = (self.row.abs_diff(other.row), self.column.abs_diff(other.column));
        self != other && (down == 0 || across == 0 || down == across)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {} column {}", self.row + 1, self.column + 1)
    }
}

/// How a message names squares. It follows the way that the user, or the user's file, wrote them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `b4`, with rank 1 as the bottom row.
    Chess,
    /// `row 5 column 2`, where the top row and the left column have the number `base`.
    Numbers { base: u32 },
}

impl Naming {
    pub const FROM_ONE: Self = Self::Numbers { base: 1 };

    pub fn square(self, Square { row, column }: Square, size: usize) -> String {
        match self {
            Self::Chess => SquareName::Chess {
                file: u64::from(column) + 1,
                rank: size as u64 - u64::from(row),
            }
            .to_string(),
            Self::Numbers { base } => format!("row {} column {}", row + base, column + base),
        }
    }

    pub fn row(self, row: u32, size: usize) -> String {
        match self {
            Self::Chess => format!("rank {}", size - row as usize),
            Self::Numbers { base } => format!("row {}", row + base),
        }
    }

    pub fn column(self, column: u32) -> String {
        match self {
            Self::Chess => {
                format!("file {}", self.square(Square { row: 0, column }, 1).trim_end_matches('1'))
            }
            Self::Numbers { base } => format!("column {}", column + base),
        }
    }
}

/// A square as the user typed it. The square that it means depends on the size of the board, and on
/// whether numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareName {
    /// A chess name, such as `b4`. Files and ranks count from 1, and rank 1 is the bottom row.
    Chess { file: u64, rank: u64 },
    /// A row and a column, such as `5,2`.
    Numbers { row: u64, column: u64 },
}

impl SquareName {
    pub fn chess(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let file = Self::file_number(letters)?;
        let rank = digits.parse().ok().filter(|_| file > 0 && !digits.starts_with('+'))?;
        Some(Self::Chess { file, rank })
    }

    /// The number of a file: `a` is 1, and `aa` is 27. `letters` must be ASCII letters, of either
    /// case.
    pub fn file_number(letters: &str) -> Option<u64> {
        letters.bytes().try_fold(0u64, |file, letter| {
            file.checked_mul(26)?.checked_add((letter.to_ascii_lowercase() - b'a' + 1).into())
        })
    }

    /// The square that this name means, or `None` if it is off the board. `base` is the number of
    /// the first row and column.
    pub fn on_board(self, size: usize, base: u64) -> Option<Square> {
        match self {
            Self::Chess { file, rank } => {
                Square::on_board(size, 1, (size as u64 + 1).checked_sub(rank)?, file)
            }
            Self::Numbers { row, column } => Square::on_board(size, base, row, column),
        }
    }
}

impl FromStr for SquareName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once(',').and_then(|(row, column)| {
            Some(Self::Numbers {
                row: row.trim().parse().ok()?,
                column: column.trim().parse().ok()?,
            })
        });
        match numbers.or_else(|| Self::chess(text.trim())) {
            Some(name) => Ok(name),
            None => bail!("write a square as a chess name, like b4, or as row,column, like 5,2"),
        }
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Chess { file, rank } => {
                let mut letters = Vec::new();
                push_file_name(file, &mut letters);
                write!(f, "{}{rank}", String::from_utf8_lossy(&letters))
            }
            Self::Numbers { row, column } => write!(f, "{row},{column}"),
        }
    }
}

/// Appends `a` for file 1, `z` for 26, `aa` for 27, and so on.
pub fn push_file_name(file: u64, out: &mut Vec<u8>) {
    if let Some(before) = file.checked_sub(1) {
        push_file_name(before / 26, out);
        out.push(b'a' + (before % 26) as u8);
    }
}
