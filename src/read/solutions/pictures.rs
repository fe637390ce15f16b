//! Gathers rows into square pictures, and tells which symbol is the queen.

use super::line::board;
use super::piece::{Hints, Kind, Notation, Piece, Place, Stage, unclear};
use crate::read::picture::{FREE, QUEENS, Row, has_word, tally};

/// A row of one of these may be a rule, or an empty row.
const RULES: &str = "-=_*~+";

#[derive(Default)]
pub struct Pictures {
    place: Place,
    /// The picture so far, row after row.
    cells: Row,
    width: usize,
}

impl Stage for Pictures {
    fn feed(&mut self, (place, kind): Piece, hints: &Hints, out: &mut Vec<Piece>) {
        let is_comment = || place.excerpt.trim_start().starts_with(['#', '%', '/', '$']);
        match kind {
            Kind::Row(row) => return self.add(place, row, hints.size, out),
            Kind::Gap => {}
            Kind::Text if is_comment() && tally(&self.cells[..self.width]).len() > 1 => {}
            _ => self.end(hints.size, out),
        }
        out.push((place, kind));
    }
}

impl Pictures {
    fn add(&mut self, place: Place, row: Row, size: Option<usize>, out: &mut Vec<Piece>) {
        let is_rule = |cells: &[char]| RULES.contains(cells[0]) && tally(cells).len() == 1;
        let first = &self.cells[..self.width];
        let is_begun = !first.is_empty() && !is_rule(first);
        let goes_on = row.len() == self.width && (is_begun || first == row);
        if is_begun && is_rule(&row) && !(goes_on && first.contains(&row[0])) {
            return;
        } else if !goes_on {
            self.end(size, out);
            // A whole board may be flattened into one row.
            let (side, marks) = (row.len().isqrt(), row.len() - tally(&row)[0].1);
            let is_full = marks > 2 && marks + 1 >= side && tally(&row).len() == 2 && side > 3;
            let is_flat = side * side == row.len() && size.map_or(is_full, |size| size == side);
            self.width = if is_flat && !is_rule(&row) { side } else { row.len() };
            self.place = place;
        }
        self.cells.extend(row);
        if self.cells.len() == self.width.pow(2) {
            self.end(size, out);
        }
    }

    fn end(&mut self, size: Option<usize>, out: &mut Vec<Piece>) {
        let Self { place, cells, width } = std::mem::take(self);
        let Some(height) = cells.len().checked_div(width) else { return };
        let symbols = tally(&cells);
        let has_no_queen = !symbols.iter().any(|&(symbol, _)| QUEENS.contains(symbol));
        let is_trim = |&(symbol, count): &(char, usize)| symbol.is_ascii_punctuation() && count > 1;
        let is_ornament = symbols.iter().all(is_trim) && (cells[0] != '.' || cells.len() < 4);
        let is_figure = cells[0] == '1' && place.excerpt.contains(&String::from_iter(&cells));
        let has_words = has_word(&place.label) || has_word(&place.trailer);
        let is_prose = has_words && has_no_queen && !place.excerpt.contains('[');
        let kind = match height {
            1 if width == 1 && size.is_none() && !place.excerpt.contains('#') => {
                unclear("a queen stands alone")
            }
            _ if height == width => queens(&cells, width),
            1 if is_prose || is_figure => return out.push(place.into_figure(width)),
            _ if height < 3 && is_ornament || symbols == [(' ', cells.len())] => Kind::Gap,
            _ => Kind::Unclear(format!("this picture is {width} squares wide, but {height} high")),
        };
        out.push((place, kind));
    }
}

/// They are `Q` and its like, or else the one symbol that is too rare to be the background.
fn queens(cells: &[char], width: usize) -> Kind {
    let symbols = tally(cells);
    let is_chequered = symbols.len() > 2 && symbols[0].1 <= 2 * symbols[1].1;
    let is_free = |&(place, &(symbol, count)): &(usize, &(char, usize))| match place {
        0 => count > width || FREE.contains(symbol),
        _ => FREE.contains(symbol) && symbol != '0' || count > width + 1 && is_chequered,
    };
    let marks = symbols.iter().enumerate().filter(|it| QUEENS.contains(it.1.0) || !is_free(it));
    let mut marks: Vec<char> = marks.map(|(_, &(symbol, _))| symbol).collect();
    if marks.iter().any(|&mark| QUEENS.contains(mark) || mark == '*') {
        marks.retain(|&mark| mark != 'x');
    }
    // Each queen may have a digit of her own.
    let are_alike = marks.iter().all(|&mark| QUEENS.contains(mark) || mark.is_ascii_digit());
    if marks.len() > 1 && !are_alike || symbols.len() > 4 {
        return unclear("it is not clear which symbols of this picture are queens");
    }
    let places = (0..cells.len()).filter(|&place| marks.contains(&cells[place]));
    board(Notation::Picture, width, places.map(|at| [(at / width) as u32, (at % width) as u32]))
}
