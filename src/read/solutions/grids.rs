//! Objects to text that has the outline of a board: N lines of N cells each, most of them alike.
//!
//! Such text only reaches this stage if its symbols could not be read. Letting it pass as harmless
//! would hide a board that may be wrong.

use super::piece::{Hints, Kind, Piece, Stage};
use super::place::Place;
use crate::read::picture::is_divider;

#[derive(Default)]
pub struct Grids {
    /// The place of the first of the latest lines that could be rows of one grid. There are
    /// `height` such lines so far, each with `width` cells.
    first: Place,
    width: usize,
    height: usize,
}

impl Stage for Grids {
    fn feed(&mut self, piece: Piece, _: &Hints, out: &mut Vec<Piece>) {
        match piece.kind {
            Kind::Gap | Kind::Rule if piece.place.label.is_empty() => {}
            Kind::Gap | Kind::Text | Kind::Pairs(..) => self.add_line(&piece.place, out),
            _ => self.height = 0,
        }
        out.push(piece);
    }
}

impl Grids {
    fn add_line(&mut self, place: &Place, out: &mut Vec<Piece>) {
        let Some(width) = width_as_row(&place.label) else { return self.height = 0 };
        if self.height == 0 || width != self.width {
            *self = Self { first: place.clone(), width, height: 0 };
        }
        self.height += 1;
        if self.height == width {
            let kind = Kind::unclear("it starts a square grid whose symbols are not clear");
            out.push(Piece { place: std::mem::take(self).first, kind });
        }
    }
}

/// The number of cells in a line, if there are at least four and most of them are the same.
fn width_as_row(text: &str) -> Option<usize> {
    let mut cells: Vec<&str> = text.split(is_divider).filter(|cell| !cell.is_empty()).collect();
    if let [unspaced] = cells[..] {
        cells = unspaced.split_inclusive(|_| true).collect();
    }
    cells.sort_unstable();
    let middle = cells.get(cells.len() / 2)?;
    let alike = cells.iter().filter(|&cell| cell == middle).count();
    (cells.len() >= 4 && 2 * alike > cells.len()).then_some(cells.len())
}
