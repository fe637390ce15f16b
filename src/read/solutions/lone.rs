//! Gathers a run of lines that have one number each. Such a line may be a whole board in bare digits,
//! the column of one queen, a row of 0s and 1s, or just a count.

use super::piece::{Form, Hints, Kind, List, Piece, Stage, shortest_list};
use super::place::Place;
use crate::read::numbers::{INVALID, UNSET};
use std::mem::take;

/// The lines that stand for a row with no queen.
const UNSET_LINES: [&str; 3] = ["-1", "None", "null"];

#[derive(Default)]
pub struct LoneNumbers {
    /// The place of the first of the consecutive one-number lines that are being gathered.
    first: Place,
    /// Those lines' numbers, with a line feed after each. They are kept as text, which takes the
    /// least memory.
    numbers: String,
}

impl Stage for LoneNumbers {
    fn feed(&mut self, piece: Piece, hints: &Hints, out: &mut Vec<Piece>) {
        let is_unset =
            matches!(piece.kind, Kind::Text) && UNSET_LINES.contains(&&*piece.place.label);
        if matches!(piece.kind, Kind::Lone) || is_unset {
            let is_first = self.numbers.is_empty();
            self.numbers.extend([&piece.place.label, "\n"]);
            if is_first {
                self.first = piece.place;
            }
            return;
        }
        if !self.numbers.is_empty() {
            let Self { first, numbers } = take(self);
            NumberLines { first, lines: numbers.lines().collect() }.cut(hints.size, out);
        }
        out.push(piece);
    }
}

struct NumberLines<'a> {
    first: Place,
    lines: Vec<&'a str>,
}

impl NumberLines<'_> {
    /// Cuts a run of lines that each hold one value into pieces. A line such as `-1` or `None`
    /// counts as a row with no queen only if the run is then exactly one board. Otherwise it is
    /// text, since some programs end each board with `-1`.
    fn cut(self, size: Option<usize>, out: &mut Vec<Piece>) {
        let is_unset = |line: &&str| UNSET_LINES.contains(line);
        if !self.lines.iter().any(is_unset) {
            return self.cut_numbers(size, out);
        } else if Some(self.lines.len()) == size && self.lines.len() > 1 {
            return self.cut_into_columns(size, out);
        }
        let mut start = 0;
        for lines in self.lines.chunk_by(|one, next| !is_unset(one) && !is_unset(next)) {
            let first = self.place_of(start, lines[0]);
            if is_unset(&lines[0]) {
                out.push(Piece { place: first, kind: Kind::Text });
            } else {
                NumberLines { first, lines: lines.into() }.cut_numbers(size, out);
            }
            start += lines.len();
        }
    }

    fn cut_numbers(self, size: Option<usize>, out: &mut Vec<Piece>) {
        let len = self.lines.len();
        // A board in bare digits has one digit for each row, or one fewer if its search stopped early.
        let usual_width = self.lines[(len - 1) / 2].len();
        let width = size.filter(|&size| size != usual_width + 1 || len < 3).unwrap_or(usual_width);
        let is_board =
            |digits: &str| digits.len() == width && (shortest_list(size)..=10).contains(&width);
        let boards = self.lines.iter().filter(|digits| is_board(digits)).count();
        // The size may stand above the boards, and their number below.
        let are_boards = boards > 0 && len <= boards + 2;
        if len == 1 || are_boards {
            out.extend(self.lines.iter().enumerate().map(|(index, digits)| {
                let is_row = digits.len() > 3 && !digits.contains(|digit| digit > '1');
                if is_board(digits) || is_row {
                    Piece { place: self.place_of(index, ""), kind: Kind::from_digits(digits) }
                } else {
                    Piece { place: self.place_of(index, digits), kind: Kind::Lone }
                }
            }));
        } else if len < shortest_list(size) {
            out.push(Piece { place: self.place_of(0, TOO_FEW_LINES), kind: Kind::Text });
        } else {
            self.cut_into_columns(size, out);
        }
    }

    /// Reads the lines as boards in which each line gives the column of one queen. The first line
    /// may be the size instead.
    fn cut_into_columns(self, size: Option<usize>, out: &mut Vec<Piece>) {
        let value = |line: &&str| match line.parse::<u64>() {
            Ok(column) => column.min(INVALID),
            Err(_) if UNSET_LINES.contains(line) => UNSET,
            Err(_) => INVALID,
        };
        let values: Vec<u64> = self.lines.iter().map(value).collect();
        let (len, size) = (values.len(), size.unwrap_or(values.len()));
        let skipped = usize::from(len % size == 1 && values[0] == size as u64);
        let lacks_one_row = len + 1 == size;
        if !(len - skipped).is_multiple_of(size) && !lacks_one_row {
            let reason = format!("{len} lines of a number each don't suit size {size}");
            return out.push(Piece { place: self.place_of(0, ""), kind: Kind::Unclear(reason) });
        }
        for (index, values) in (skipped..).step_by(size).zip(values[skipped..].chunks(size)) {
            let kind = Kind::List(List { values: values.into(), form: Form::Lines });
            out.push(Piece { place: self.place_of(index, ""), kind });
        }
    }

    fn place_of(&self, index: usize, label: &str) -> Place {
        let own_text = format!("{}\n", self.lines[index]);
        let text = if index == 0 { &self.first.excerpt } else { &own_text };
        let place = Place::new(self.first.line + index as u64, text, label, "");
        Place { is_in_json: self.first.is_in_json, ..place }
    }
}

/// A made-up label for some one-number lines that are too few to make a board. In a file whose
/// boards have one line for each queen, `account.rs` treats this label as a sign of a board that
/// was cut short. In other files the lines are harmless.
pub const TOO_FEW_LINES: &str = "0 0";
