//! Makes boards of lists. It drops the *rulers*, which are lists that only number the columns of a
//! picture or a table. In a table whose lines are numbered, it drops each line's first number.

use super::pictures::as_figure;
use super::piece::{Board, Form, Hints, Kind, List, Notation, Piece, Stage};
use super::place::Place;
use crate::read::numbers::{counts_up, fit};

#[derive(Default)]
pub struct Lists {
    /// The latest list. It is held back because only the next piece can show whether it is a board,
    /// or just the column numbers of a table.
    held: Option<(Place, List)>,
    /// The first number of the previous list, if that may be a line number rather than a column.
    line_number: Option<u64>,
    /// Whether the first two lists have shown that the lines are numbered.
    is_numbered: bool,
    /// The notation and the size of the latest board.
    last_board: Option<(Notation, usize)>,
}

impl Stage for Lists {
    fn feed(&mut self, Piece { place, kind }: Piece, hints: &Hints, out: &mut Vec<Piece>) {
        if let Some((place, list)) = self.held.take() {
            out.extend(self.settle(place, list, &kind, hints));
        }
        match kind {
            Kind::List(list) => return self.held = Some((place, list)),
            Kind::Board(Board { notation, size, .. }) => self.last_board = Some((notation, size)),
            _ => {}
        }
        out.push(Piece { place, kind });
    }
}

impl Lists {
    /// Decides what a list is, now that the `next` piece is known. A list that only numbers the
    /// columns of a picture or a table gives `None`.
    fn settle(
        &mut self,
        mut place: Place,
        mut list: List,
        next: &Kind,
        hints: &Hints,
    ) -> Option<Piece> {
        let (len, first_value) = (list.values.len(), list.values[0]);
        let is_first = self.last_board.is_none();
        let (next_len, next_line_number) = match next {
            Kind::List(next) => (next.values.len(), possible_line_number(next, hints)),
            _ => (0, None),
        };

        let is_counting = list.form != Form::Closed && counts_up(list.values.iter().copied());
        let is_above_numbered_table =
            is_first && next_len == len + 1 && matches!(next_line_number, Some(0 | 1));
        if is_counting
            && (is_above_numbered_table || self.is_beside_picture(&place, len, next, hints))
        {
            return None;
        }
        // With no size to go by, bare digits are a count unless they are as long as a nearby board.
        let suits_last_board =
            self.last_board.map_or_else(|| fit(&list.values, len), |(_, size)| size == len);
        if list.form == Form::Digits && hints.size.is_none() && !suits_last_board && next_len != len
        {
            return Some(as_figure(place, len));
        }

        let line_number = possible_line_number(&list, hints);
        let starts_numbering = is_first && matches!(line_number, Some(0 | 1));
        let continues_numbering =
            self.line_number.is_some() && self.line_number == first_value.checked_sub(1);
        self.is_numbered |=
            starts_numbering && next_len == len && next_line_number == Some(first_value + 1);
        self.line_number = (self.is_numbered || starts_numbering).then_some(first_value);
        if self.is_numbered && (continues_numbering || is_first) && len > 1 {
            let number = if list.form == Form::Fields { "0," } else { "0 " };
            place = place.with_label(&(place.label.clone() + number));
            list.values.remove(0);
        } else if self.is_numbered || continues_numbering && line_number.is_some() {
            return Some(Piece {
                place,
                kind: Kind::unclear("its first number may count the lines"),
            });
        } else if is_first && is_counting && list.form == Form::Fields {
            list.form = Form::Header;
        }

        self.last_board = Some((Notation::List, list.values.len()));
        let size = list.values.len().max(hints.size.unwrap_or(0));
        Some(Piece { place, kind: Kind::board(Notation::List, list.form, size, list.values) })
    }

    /// Whether a list of this length stands where a picture's column numbers would. That is above
    /// or below a picture of the same width, and indented past the picture's row numbers.
    fn is_beside_picture(&self, place: &Place, len: usize, next: &Kind, hints: &Hints) -> bool {
        let next_board = match next {
            Kind::Board(board) => Some((board.notation, board.size)),
            _ => None,
        };
        let is_indented = place.excerpt.starts_with([' ', '\t', '|', ',', '│']);
        [self.last_board, next_board].contains(&Some((Notation::Picture, len)))
            && (is_indented || hints.notation == Some(Notation::Picture))
    }
}

/// A list's first number, if the other numbers would make a board without it.
fn possible_line_number(list: &List, hints: &Hints) -> Option<u64> {
    let (&first, rest) = list.values.split_first()?;
    let is_open = matches!(list.form, Form::Spaced | Form::Fields | Form::Ragged);
    let is_board = hints.size.map_or_else(|| fit(rest, rest.len()), |size| size == rest.len());
    (is_open && rest.len() > 3 && is_board).then_some(first)
}
