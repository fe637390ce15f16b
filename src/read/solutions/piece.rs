//! The pieces that a file is cut into, and that each stage of the reader hands to the next.

use super::place::Place;
use crate::read::numbers::is_number;
use crate::read::picture::Cells;
use crate::runtime::stop::Flow;

/// What the user has said about a file.
#[derive(Clone, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    pub size: Option<usize>,
    /// Lines that match one of these are dropped before anything else sees them.
    pub ignored: Vec<regex::bytes::Regex>,
}

/// The ways to write a board. These are the values of `--input-format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    List,
    Pairs,
    Picture,
    Algebraic,
    Fen,
}

/// How a board is laid out, within its notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    /// Numbers with spaces between them: `2 4 1 3`.
    Spaced,
    /// Numbers with commas or tabs between them, as in a table.
    Fields,
    /// A list such as `1,2,3,4` on the first line of a table. It may be a wrong board, or only the
    /// numbers of the table's columns.
    Header,
    /// Numbers with a clear end, such as a closing bracket.
    Closed,
    /// Numbers that have other numbers or lines beside them, so that it is not clear where the
    /// board starts and ends.
    Ragged,
    /// One digit for each row, with nothing between them: `2413`.
    Digits,
    /// One line for each queen.
    Lines,
    /// A picture, with the symbol of its free squares.
    Drawn(char),
}

#[derive(Clone)]
pub struct Piece {
    pub place: Place,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    /// A blank line, a closing bracket after a row, or a line with no letter, digit or row.
    Gap,
    /// A drawn line, such as `+---+---+`.
    Rule,
    /// A line of ordinary text, which is stored as the `label` of the piece's [`Place`].
    Text,
    /// A line with one number and nothing else. The number is stored as the `label` of the piece's
    /// [`Place`].
    Lone,
    Row(Row),
    List(List),
    /// A row and a column for each of some queens, which need not be all of a board.
    Pairs(Vec<u64>, Notation),
    Board(Board),
    /// Something that may be a board but can't be read as one, with the reason.
    Unclear(String),
    /// The end of the file.
    End,
}

/// One row of a picture.
#[derive(Clone)]
pub struct Row {
    pub cells: Cells,
    /// The same line as a list, if it could be one, as `0 0 2 0` could. The lines around it decide.
    pub as_list: Option<List>,
}

/// The column of each row's queen, as the numbers were written.
#[derive(Clone)]
pub struct List {
    pub values: Vec<u64>,
    pub form: Form,
}

/// A whole board, whether it is a solution or not.
#[derive(Clone)]
pub struct Board {
    pub notation: Notation,
    pub form: Form,
    pub size: usize,
    /// For a list, the column of each row's queen. For the other notations, the row and the column
    /// of each queen in turn.
    pub numbers: Vec<u64>,
    /// The rows and columns of a picture's `x` marks, which may be blocked squares.
    pub crosses: Vec<u64>,
}

impl Piece {
    /// A piece with no place in the file. Use it only for a piece that no message will point to.
    pub fn unplaced(kind: Kind) -> Self {
        Self { place: Place::default(), kind }
    }
}

impl Kind {
    pub fn unclear(reason: &str) -> Self {
        Self::Unclear(reason.into())
    }

    pub fn row(cells: Cells) -> Self {
        Self::Row(Row { cells, as_list: None })
    }

    pub fn board(notation: Notation, form: Form, size: usize, numbers: Vec<u64>) -> Self {
        Self::Board(Board { notation, form, size, numbers, crosses: Vec::new() })
    }

    /// A board that is written as empty brackets.
    pub fn empty_list(size: Option<usize>) -> Self {
        Self::board(Notation::List, Form::Closed, size.unwrap_or(1), Vec::new())
    }

    /// The piece for some numbers, which are read as a list. If they are all 0 or 1, or all but one
    /// are the same, the piece may be a row of a picture too.
    pub fn list_or_row(values: Vec<u64>, form: Form) -> Self {
        let is_binary = values.iter().all(|&value| value <= 1);
        let free = if is_binary { 0 } else { usual_value(&values) };
        let has_one_mark = values.iter().filter(|&&value| value != free).count() == 1
            && values.len() > 3
            && values.iter().copied().all(is_number);
        if is_binary || has_one_mark && form != Form::Digits {
            let cells = values.iter().map(|&value| if value == free { '0' } else { '1' }).collect();
            Self::Row(Row { cells, as_list: Some(List { values, form }) })
        } else {
            Self::List(List { values, form })
        }
    }

    /// Makes the piece for digits with nothing between them, such as `2413`. Each digit is one
    /// number of a list, or one cell of a picture's row.
    pub fn from_digits(digits: &str) -> Self {
        Self::list_or_row(digits.bytes().map(|digit| (digit - b'0').into()).collect(), Form::Digits)
    }
}

/// The commonest of three or more values. At most one of the values may differ from the others.
pub fn usual_value(values: &[u64]) -> u64 {
    if values[0] == values[1] { values[0] } else { values[2] }
}

/// Receives the pieces that have been cut so far, and leaves the vector empty.
pub type TakePieces<'a> = &'a mut dyn FnMut(&mut Vec<Piece>) -> Flow;

/// One stage of the reader. It may hold pieces back, until a later one shows what they are.
pub trait Stage {
    fn feed(&mut self, piece: Piece, hints: &Hints, out: &mut Vec<Piece>);
}

/// The fewest numbers in a line that are read as a list of queens. That is normally four, since
/// three numbers are more often some other data. It is three for size 3, and for size 4, where the
/// board may lack a row.
pub fn shortest_list(size: Option<usize>) -> usize {
    if matches!(size, Some(3 | 4)) { 3 } else { 4 }
}
