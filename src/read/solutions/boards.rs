//! The boards that are under way. A line of one kind ends those of the others.

use super::Notation;
use super::claims::{Claims, Place};
use super::column::{Column, Wording};
use super::drawing::Drawing;
use anyhow::Result;

/// `1 2 3 4`, which is a wrong board unless it numbers the columns of something.
pub struct Ruler {
    pub place: Place,
    pub numbers: Vec<u32>,
    /// How far in it starts, or 0 if it has a label.
    pub indent: usize,
}

/// The row or list next to a ruler.
#[derive(Clone, Copy, Default)]
pub struct Ruled {
    pub width: usize,
    /// Where its own number or border stands, if it has one.
    pub margin: Option<usize>,
}

pub struct Boards<'a> {
    pub claims: Claims<'a>,
    pub drawing: Drawing,
    pub column: Column,
    pub ruler: Option<Ruler>,
    /// And its line.
    last_row: (Ruled, u64),
    /// The signs that lists or rows are numbered: each new number, and each header.
    pub counters: usize,
    pub last_counter: Option<u32>,
}

impl<'a> Boards<'a> {
    pub fn new(claims: Claims<'a>) -> Self {
        let (drawing, column, last_row) = Default::default();
        Self { claims, drawing, column, ruler: None, last_row, counters: 0, last_counter: None }
    }

    pub fn end(&mut self) -> Result<()> {
        self.settle_ruler(None)?;
        self.drawing.end(&mut self.claims)?;
        self.column.end(&mut self.claims)
    }

    pub fn pass_over(&mut self) -> Result<()> {
        self.claims.passed_over += 1;
        self.end()
    }

    pub fn doubt(&mut self, line: u64) -> Result<()> {
        self.end()?;
        self.claims.doubt(line, "this may be a board, but its notation is not clear")
    }

    pub fn row(
        &mut self,
        line: u64,
        row: &[char],
        is_spaced: bool,
        margin: Option<usize>,
    ) -> Result<()> {
        self.last_row = (Ruled { width: row.len(), margin }, line);
        self.settle_ruler(Some(self.last_row.0))?;
        self.column.end(&mut self.claims)?;
        self.drawing.add(line, row, is_spaced, &mut self.claims)
    }

    pub fn queen(&mut self, place: Place, wording: Wording, queen: &[u32]) -> Result<()> {
        self.settle_ruler(None)?;
        self.drawing.end(&mut self.claims)?;
        self.column.add(place, wording, queen, &mut self.claims)
    }

    pub fn count(&mut self, counter: u32) {
        self.counters += usize::from(self.last_counter.replace(counter) != Some(counter));
    }

    /// Unless it stands right under a picture, it waits for what follows.
    pub fn add_ruler(&mut self, ruler: Ruler) -> Result<()> {
        self.end()?;
        let (above, line) = self.last_row;
        let is_under = above.margin.is_some()
            && above.width == ruler.numbers.len()
            && ruler.place.line <= line + 2
            && ruler.indent > 0;
        self.ruler = Some(ruler);
        if is_under { self.settle_ruler(Some(above)) } else { Ok(()) }
    }

    /// Only a ruler that leaves room for its neighbour's margin is surely one.
    pub fn settle_ruler(&mut self, next: Option<Ruled>) -> Result<()> {
        let Some(Ruler { place, numbers, indent }) = self.ruler.take() else { return Ok(()) };
        let Some(Ruled { margin, .. }) = next.filter(|next| next.width == numbers.len()) else {
            return self.claims.list(place, &numbers);
        };
        if margin.is_none_or(|margin| indent <= margin)
            && self.claims.hints.notation != Some(Notation::Picture)
        {
            return self
                .claims
                .doubt(place.line, "these numbers may be a wrong board, or label the columns");
        }
        self.counters += 1;
        self.claims.passed_over += 1;
        Ok(())
    }
}
