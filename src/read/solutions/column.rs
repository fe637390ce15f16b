//! Gathers lines that are worded alike, and each give a queen or two, into a board.

use super::Notation;
use super::claims::{Claims, Place, Trust};
use anyhow::Result;
use std::collections::HashSet;

/// What the lines of one board have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wording {
    /// A list has one number for each queen, and the others two.
    pub notation: Notation,
    /// The print of the words around the numbers, if there are any.
    pub words: Option<u64>,
}

#[derive(Default)]
pub struct Column {
    place: Place,
    wording: Option<Wording>,
    numbers: Vec<u32>,
    queens: usize,
    /// The least and the greatest of the numbers.
    span: [u32; 2],
    /// The size of a board that this one follows with nothing between.
    follows: usize,
}

impl Column {
    /// Whether a lone number is surely one more of these.
    pub fn is_long_list(&self) -> bool {
        self.queens >= 4 && self.wording == Some(Wording { notation: Notation::List, words: None })
    }

    pub fn add(
        &mut self,
        place: Place,
        wording: Wording,
        queen: &[u32],
        claims: &mut Claims,
    ) -> Result<()> {
        let [least, greatest] = self.span;
        let is_full =
            self.queens >= 4 && least <= 1 && (greatest - least) as usize + 1 == self.queens;
        let size = self.queens;
        if self.wording != Some(wording) {
            self.end(claims)?;
        } else if is_full && (least..=greatest).contains(&queen[0]) {
            self.end(claims)?;
            self.follows = size;
        }
        if self.queens == 0 {
            (self.place, self.wording, self.span) = (place, Some(wording), [u32::MAX, 0]);
        }
        for &number in queen {
            self.span = [self.span[0].min(number), self.span[1].max(number)];
        }
        self.numbers.extend(queen);
        self.queens += 1;
        Ok(())
    }

    /// It ends the board, unless one follows each of the board's lines.
    pub fn blank_line(&mut self, line: u64, claims: &mut Claims) -> Result<()> {
        if line + 1 - self.place.line < 2 * self.queens as u64 { self.end(claims) } else { Ok(()) }
    }

    pub fn end(&mut self, claims: &mut Claims) -> Result<()> {
        let Some(wording) = self.wording else { return Ok(()) };
        let column = std::mem::take(self);
        if !column.could_be_a_board(wording, claims.style.size) {
            if claims.style.wording == Some(wording) && column.queens > 1 {
                return claims.doubt(column.place.line, "these lines may be part of a board");
            }
            claims.passed_over += column.queens as u64;
            return Ok(());
        }
        let Self { place, numbers, follows, .. } = column;
        claims.style.wording = Some(wording);
        match wording.notation {
            Notation::List if numbers.len() < follows => {
                claims.doubt(place.line, "the numbers end within a board")
            }
            Notation::List => claims.list(place, &numbers),
            Notation::Algebraic => claims.squares(place, numbers.as_chunks().0.iter().copied()),
            _ => claims.pairs(place, &numbers, follows),
        }
    }

    /// Steps that count up past any board, beside figures that mostly repeat.
    fn is_log(&self, size: usize) -> bool {
        let lines = self.numbers.as_chunks::<2>().0;
        self.queens > if size == 0 { 16 } else { size + 1 }
            && lines.is_sorted_by(|a, b| a[0] < b[0])
            && 2 * lines.iter().map(|line| line[1]).collect::<HashSet<_>>().len() < self.queens
    }

    /// Allows for one slip: a queen too few, or one off the board.
    fn could_be_a_board(&self, Wording { notation, words }: Wording, size: Option<usize>) -> bool {
        let size = size.unwrap_or(0);
        let off = self
            .numbers
            .iter()
            .filter(|&&number| number as usize > size.max(self.queens).max(2))
            .count();
        let is_long = |least: usize| self.queens >= least.max(size.saturating_sub(1)) && off <= 1;
        let is_counting = || self.numbers.is_sorted_by(|a, b| a.checked_add(1) == Some(*b));
        match (notation, words) {
            (Notation::List, Some(_)) if is_counting() => false,
            _ if self.follows > 0 => true,
            (Notation::Pairs, _) if self.place.trust != Trust::Sure && self.is_log(size) => false,
            (Notation::List, _) => is_long(if size == 0 { 4 } else { 3 }),
            _ if self.place.trust == Trust::Sure => words.is_none() || self.queens > 1,
            (_, None) => is_long(3) || off == 0,
            (_, Some(_)) => is_long(3),
        }
    }
}
