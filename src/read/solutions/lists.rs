//! Makes boards of lists, but for those that number columns, and for the numbers of their lines.

use super::piece::{Form, Hints, Kind, Notation, Piece, Place, Stage, unclear};
use crate::read::numbers::{counts_up, fit};

#[derive(Default)]
pub struct Lists {
    /// The last list waits for the next piece.
    held: Option<(Place, Vec<u64>, Form)>,
    /// The first number of the list before, if it may count the lines, and whether it does.
    counter: Option<u64>,
    is_numbered: bool,
    /// Of the last board.
    last: Option<(Notation, usize)>,
}

impl Stage for Lists {
    fn feed(&mut self, (place, kind): Piece, hints: &Hints, out: &mut Vec<Piece>) {
        out.extend(self.settle(&kind, hints));
        match kind {
            Kind::List(values, form) => return self.held = Some((place, values, form)),
            Kind::Board(notation, _, size, _) => self.last = Some((notation, size)),
            _ => {}
        }
        out.push((place, kind));
    }
}

impl Lists {
    fn settle(&mut self, next: &Kind, hints: &Hints) -> Option<Piece> {
        let (mut place, mut values, form) = self.held.take_if(|_| !matches!(next, Kind::Gap))?;
        let (len, first, is_first) = (values.len(), values[0], self.last.is_none());
        let is_open = |form| matches!(form, Form::Spaced | Form::Fields | Form::Broken);
        // The first of these, if the others make a board.
        let number_of = |values: &[u64], form| {
            let len = values.len() - 1;
            let is_board = len > 3 && hints.size.map_or(fit(&values[1..], len), |size| size == len);
            (is_open(form) && is_board).then_some(values[0])
        };
        let (next_number, next_len) = match next {
            Kind::List(next, form) => (number_of(next, *form), next.len()),
            _ => (None, 0),
        };
        let is_by_picture = self.last == Some((Notation::Picture, len))
            || matches!(next, Kind::Board(Notation::Picture, _, size, _) if *size == len);
        let is_indented = place.excerpt.starts_with([' ', '\t', '|', ',', '│']);
        let is_ruler = is_by_picture && (is_indented || hints.notation == Some(Notation::Picture));
        let is_header = is_first && next_len == len + 1 && matches!(next_number, Some(0 | 1));
        // Digits are a count if no board has their number for its size.
        let is_count = self.last.map_or(!fit(&values, len), |(_, size)| size != len);
        if (is_ruler || is_header) && form != Form::Closed && counts_up(values.clone()) {
            return None;
        } else if form == Form::Digits && hints.size.is_none() && is_count && next_len != len {
            return Some(place.into_figure(len));
        }
        let starts = is_first && matches!(number_of(&values, form), Some(0 | 1));
        let goes_on = self.counter.is_some() && self.counter == first.checked_sub(1);
        self.is_numbered |= starts && next_len == len && next_number == Some(first + 1);
        self.counter = (self.is_numbered || starts).then_some(first);
        if self.is_numbered && (goes_on || is_first) && len > 1 {
            place.label += if form == Form::Fields { "0," } else { "0 " };
            values.remove(0);
        } else if self.is_numbered || goes_on && number_of(&values, form).is_some() {
            return Some((place, unclear("its first number may count the lines")));
        }
        self.last = Some((Notation::List, values.len()));
        let size = values.len().max(hints.size.unwrap_or(0));
        Some((place, Kind::Board(Notation::List, form, size, values)))
    }
}
