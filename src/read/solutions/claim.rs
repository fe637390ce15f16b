//! A *claim* is a board that a file has, with its numbers turned into squares. Whether the file
//! really offers it as a solution is for `verify` to decide.

use super::piece::{Board, Form, Notation};
use super::place::Place;
use crate::board::{Naming, Square, SquareName};
use crate::read::numbers::{UNSET, fit};

pub struct Claim {
    pub place: Place,
    pub notation: Notation,
    pub form: Form,
    pub size: usize,
    /// The numbers as they were written: see [`Board::numbers`].
    pub numbers: Vec<u64>,
    /// The queens that are on the board.
    pub queens: Vec<Square>,
    /// If some queen is off the board, a sentence about the first such queen.
    pub off_board: Option<String>,
    /// The squares of a picture that are marked `x`.
    pub crosses: Vec<Square>,
    /// How the file names squares, so that a message can do the same.
    pub naming: Naming,
    pub caption: Caption,
    /// Whether the board's heading ends in a colon.
    pub is_introduced: bool,
}

impl Claim {
    /// Whether the board is written as nothing but empty brackets.
    pub fn is_empty_list(&self) -> bool {
        self.notation == Notation::List && self.numbers.is_empty()
    }
}

/// The words that go with a board, as `wording` gives them. Boards with different captions were
/// probably printed for different reasons.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Caption {
    /// The words of the line above the board, such as `solution` for `Solution 3:`.
    pub heading: String,
    /// The words before the board, on the same line.
    pub label: String,
}

impl Caption {
    /// Whether the heading or the label passes a test.
    pub fn either(&self, test: fn(&str) -> bool) -> bool {
        test(&self.heading) || test(&self.label)
    }
}

/// What the rows and columns of one notation count from, and the line that showed it.
#[derive(Clone, Copy)]
struct Base {
    first: u64,
    line: u64,
}

/// Remembers whether a file's lists count from 0 or from 1, and likewise its pairs.
#[derive(Default)]
pub struct Bases {
    of_lists: Option<Base>,
    of_pairs: Option<Base>,
}

impl Bases {
    pub fn claim(
        &mut self,
        place: Place,
        board: Board,
        caption: Caption,
        is_introduced: bool,
    ) -> Claim {
        let base = self.base_of(&board, place.line);
        let Board { notation, form, size, numbers, crosses } = board;
        let (mut queens, mut off_board) = (Vec::new(), None);
        let mut add_queen = |row: u64, column: u64| {
            let name = match notation {
                _ if row == UNSET || column == UNSET => return,
                Notation::Algebraic => SquareName::Chess { file: column, rank: row },
                _ => SquareName::Numbers { row, column },
            };
            match name.on_board(size, base.first) {
                Some(queen) => queens.push(queen),
                None if off_board.is_some() => {}
                None => off_board = Some(why_off_board(name, size, base, place.line)),
            }
        };
        if notation == Notation::List {
            (base.first..).zip(&numbers).for_each(|(row, &column)| add_queen(row, column));
        } else {
            numbers.chunks_exact(2).for_each(|pair| add_queen(pair[0], pair[1]));
        }
        let crosses = crosses
            .chunks_exact(2)
            .map(|pair| Square::new(pair[0] as usize, pair[1] as usize))
            .collect();
        let naming = match notation {
            Notation::List | Notation::Pairs => Naming::Numbers { base: base.first as u32 },
            Notation::Picture => Naming::FROM_ONE,
            Notation::Algebraic | Notation::Fen => Naming::Chess,
        };
        Claim {
            place,
            notation,
            form,
            size,
            numbers,
            queens,
            off_board,
            crosses,
            naming,
            caption,
            is_introduced,
        }
    }

    /// Whether a board's numbers count from 0 or from 1. A 0 among them shows the first, and a
    /// number equal to the size shows the second. The first board that has just one of those two
    /// settles the question for the rest of the file.
    fn base_of(&mut self, board: &Board, line: u64) -> Base {
        let settled = match board.notation {
            Notation::List => &mut self.of_lists,
            Notation::Pairs => &mut self.of_pairs,
            _ => return Base { first: 0, line },
        };
        if let Some(base) = *settled {
            return base;
        }
        let has_zero = board.numbers.contains(&0);
        let base = Base { first: u64::from(!has_zero), line };
        let is_shown = has_zero || board.numbers.contains(&(board.size as u64));
        if is_shown && fit(&board.numbers, board.size) {
            *settled = Some(base);
        }
        base
    }
}

fn why_off_board(name: SquareName, size: usize, base: Base, line: u64) -> String {
    let SquareName::Numbers { row, column } = name else {
        return format!("{name} is off a board of size {size}");
    };
    let proof =
        if base.line < line { format!(", as line {} shows", base.line) } else { String::new() };
    format!(
        "column {column} in row {row} is off a board of size {size} (counting from {}{proof})",
        base.first
    )
}
