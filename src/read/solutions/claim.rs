//! What a file seems to say is a solution.

use super::piece::{Form, Notation, Place};
use crate::board::{Square, SquareName};
use crate::read::numbers::fit;

pub struct Claim {
    pub place: Place,
    pub notation: Notation,
    pub form: Form,
    pub size: usize,
    /// As they were written: a column for each row of a list, or else two for each queen.
    pub numbers: Vec<u64>,
    /// Or why they don't fit the board.
    pub queens: Result<Vec<Square>, String>,
    pub label: Label,
}

pub struct Label {
    /// Of its label, or for a picture with none, of its heading.
    pub wording: String,
    /// Whether it has no words around it, or words that call it a board.
    pub is_named: bool,
    /// Whether the line above it ends in a colon.
    pub is_introduced: bool,
}

/// For lists and for pairs: whether they count from 0 or from 1, and the line that showed it.
#[derive(Default)]
pub struct Bases([Option<(u64, u64)>; 2]);

impl Bases {
    pub fn queens(
        &mut self,
        line: u64,
        notation: Notation,
        size: usize,
        numbers: &[u64],
    ) -> Result<Vec<Square>, String> {
        let shown = [0, size as u64].iter().position(|end| numbers.contains(end));
        let shown = shown.map(|base| (base as u64, line));
        let mut fixed = Some((0, line));
        let known = self.0.get_mut(notation as usize).unwrap_or(&mut fixed);
        *known = known.or(shown.filter(|_| fit(numbers, size)));
        let (base, first) = known.or(shown).unwrap_or((1, line));
        let why = if first < line { format!(", as line {first} shows") } else { String::new() };
        let square = |[row, column]: [u64; 2]| match notation {
            Notation::Algebraic => {
                let name = SquareName::Chess { file: column, rank: row };
                name.on_board(size, 1)
                    .ok_or_else(|| format!("{name} is off a board of size {size}"))
            }
            _ => Square::on_board(size, base, row, column).ok_or_else(|| {
                let off = format!("column {column} in row {row} is off a board of size {size}");
                format!("{off} (counting from {base}{why})")
            }),
        };
        match notation {
            Notation::List => (base..).zip(numbers).map(|(row, &it)| square([row, it])).collect(),
            _ => numbers.as_chunks().0.iter().copied().map(square).collect(),
        }
    }
}
