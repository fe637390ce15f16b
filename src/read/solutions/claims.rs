//! Makes boards of numbers and squares, and hands them on.

use super::{Claim, Hints, Notation, Style, is_solution};
use crate::board::{Clues, Square, SquareName};
use crate::remedy::Remedy;
use anyhow::Result;

/// How surely some text is meant as a board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Trust {
    #[default]
    Sure,
    /// It is one if it is a solution. Otherwise the file is in doubt.
    IfRight,
    /// As `IfRight`, but a solution is only mentioned here, and doesn't count.
    Aside,
}

/// Where and how a board was written.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: u64,
    /// The print of the text before its first number.
    pub label: u16,
    pub trust: Trust,
}

/// Takes a board, or else a doubt.
type Take<'a> = &'a mut dyn FnMut(Result<Claim>) -> Result<()>;

pub struct Claims<'a> {
    pub hints: Hints,
    pub style: Style,
    pub passed_over: u64,
    take: Take<'a>,
    /// What the file's numbers count from, and the line that showed it.
    base: Option<(u64, u64)>,
    /// Its size and label.
    first_solution: Option<(usize, u16)>,
    first_notation: Option<Notation>,
    /// The last board's hash and notation.
    last: Option<(u64, Notation)>,
}

impl<'a> Claims<'a> {
    pub fn new(hints: Hints, style: Style, take: Take<'a>) -> Self {
        Self {
            hints,
            style,
            passed_over: 0,
            take,
            base: None,
            first_solution: None,
            first_notation: None,
            last: None,
        }
    }

    pub fn learnt_style(&self) -> Style {
        let (size, label) = self.first_solution.unzip();
        Style { size: self.hints.size.or(size), label, ..self.style }
    }

    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    pub fn doubt(&mut self, line: u64, why: &str) -> Result<()> {
        self.last = None;
        (self.take)(Err(Remedy::NameNotation.cures(format!("line {line}: {why}"))))
    }

    pub fn list(&mut self, place: Place, columns: &[u32]) -> Result<()> {
        let size = columns.len().max(self.hints.size.unwrap_or(0));
        let base = self.base_for(columns);
        let queen = |(row, &column): (usize, &u32)| {
            let queen = Square::on_board(size, base, row as u64 + base, column.into());
            queen.ok_or_else(|| format!("column {column} in row {}", row + 1))
        };
        self.numbered(place, Notation::List, size, base, columns.iter().enumerate().map(queen))
    }

    pub fn pairs(&mut self, place: Place, numbers: &[u32], least_size: usize) -> Result<()> {
        let (base, pairs) = (self.base_for(numbers), numbers.as_chunks().0);
        // With a queen missing, the numbers tell the size better than the count does.
        let reach = numbers.iter().max().map_or(0, |&most| u64::from(most) + 1 - base) as usize;
        let size = self.hints.size.unwrap_or(pairs.len().max(reach).max(least_size));
        let queen = |&[row, column]: &[u32; 2]| {
            Square::on_board(size, base, row.into(), column.into())
                .ok_or_else(|| format!("({row}, {column})"))
        };
        self.numbered(place, Notation::Pairs, size, base, pairs.iter().map(queen))
    }

    /// Takes each queen's file and rank.
    pub fn squares(
        &mut self,
        place: Place,
        names: impl ExactSizeIterator<Item = [u32; 2]> + Clone,
    ) -> Result<()> {
        let reach = names.clone().flatten().max().unwrap_or(0) as usize;
        let size = self.hints.size.unwrap_or(reach.max(names.len()));
        let queen = |[file, rank]: [u32; 2]| {
            let name = SquareName::Chess { file: file.into(), rank: rank.into() };
            name.on_board(size, 1).ok_or_else(|| format!("{name} is off a board of size {size}"))
        };
        let queens: Result<_, _> = names.map(queen).collect();
        self.claim(
            place,
            Notation::Algebraic,
            queens.map(|queens| Clues::with_queens(size, queens)),
        )
    }

    fn base_for(&self, numbers: &[u32]) -> u64 {
        self.base.map_or_else(|| (!numbers.contains(&0)).into(), |(base, _)| base)
    }

    /// The first solution settles the base for the whole file.
    fn numbered(
        &mut self,
        place: Place,
        notation: Notation,
        size: usize,
        base: u64,
        queens: impl Iterator<Item = Result<Square, String>>,
    ) -> Result<()> {
        let board = queens.collect::<Result<_, _>>().map(|queens| Clues::with_queens(size, queens));
        if self.base.is_none()
            && size > 1
            && place.trust != Trust::Aside
            && board.as_ref().is_ok_and(is_solution)
        {
            self.base = Some((base, place.line));
        }
        let board = board.map_err(|what| {
            let shown =
                self.base.map(|(_, line)| format!(", as line {line} shows")).unwrap_or_default();
            format!("{what} is off a board of size {size} (counting from {base}{shown})")
        });
        self.claim(place, notation, board)
    }

    pub fn claim(
        &mut self,
        place: Place,
        notation: Notation,
        board: Result<Clues, String>,
    ) -> Result<()> {
        let Place { line, label, trust } = place;
        let size = board.as_ref().ok().map(|board| board.size);
        let is_right = || board.as_ref().is_ok_and(is_solution) && self.hints.size.or(size) == size;
        // The one board of size 1 looks alike in several notations.
        let is_named = self.hints.notation.map(|named| named == notation || size == Some(1));
        match (trust, is_named) {
            (Trust::Aside, _) if is_right() => return Ok(()),
            (Trust::Aside, _) | (Trust::IfRight, None) if !is_right() => {
                return self.doubt(line, "this may be a wrong board, or no board at all");
            }
            (_, Some(false)) => {
                return (self.take)(Err(Remedy::AnyNotation
                    .cures(format!("line {line}: this is not in the format that was named"))));
            }
            _ => {}
        }
        if self.first_solution.is_none() && is_right() {
            self.first_solution = size.zip(Some(label));
        }
        self.style.size = self.hints.size.or(size).or(self.style.size);
        // The same board again in a second notation is only shown in two ways.
        let hash = board.as_ref().map_or(line, hash);
        let is_second = *self.first_notation.get_or_insert(notation) != notation;
        match self.last.replace((hash, notation)) {
            Some((last, its_notation)) if last == hash && its_notation != notation && is_second => {
                Ok(())
            }
            Some(_) if size == Some(1) && self.hints.size.is_none() => {
                self.doubt(line, "this queen may be part of a larger board")
            }
            _ => (self.take)(Ok(Claim { line, notation, board })),
        }
    }
}

/// The same in any order of the queens.
fn hash(board: &Clues) -> u64 {
    let mix = |queen: &Square| {
        fastrand::Rng::with_seed(u64::from(queen.row) << 32 | u64::from(queen.column)).u64(..)
    };
    board.queens.iter().map(mix).fold(board.size as u64, u64::wrapping_add)
}
