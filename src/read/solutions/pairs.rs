//! Gathers pairs into boards. A board's pairs may share one line, or be spread over a run of lines
//! that have the same wording.

use super::piece::{Form, Hints, Kind, Notation, Piece, Stage, shortest_list};
use super::place::Place;
use super::wording::wording;
use crate::board::MAX_SIZE;
use crate::read::numbers::{counts_up, has_repeat, is_number};
use crate::read::picture::has_word;

patterns! {
    /// Matches a line that starts with a prompt or a heading, such as `Solution: row 1, column 2`.
    /// Only a board's first line has that start, so its words may differ from those of the later
    /// lines.
    HAS_OWN_START = r"[:?]\D*(\d+\D+\d|$)";
    /// Words or brackets which show that a sentence's two numbers are a square.
    NAMES_A_SQUARE = r"(?i-u)\b(rows?|col|columns?|queens?)\b|\(\d+, ?\d+\)|\[\d+\]";
}

#[derive(Default)]
pub struct PairRuns(Option<PairLines>);

/// The lines with pairs that have been gathered for one board.
struct PairLines {
    first: Place,
    notation: Notation,
    /// The words of the latest line, as [`wording`] gives them. It is empty if that line has no
    /// words.
    wording: String,
    lines: usize,
    /// The row and the column of each queen in turn.
    numbers: Vec<u64>,
}

impl Stage for PairRuns {
    fn feed(&mut self, Piece { place, kind }: Piece, hints: &Hints, out: &mut Vec<Piece>) {
        let Kind::Pairs(numbers, notation) = kind else {
            out.extend(self.0.take().map(|run| run.finish(hints)));
            return out.push(Piece { place, kind });
        };
        let wording = if has_word(&place.label) { wording(&place.label) } else { String::new() };
        let line = PairLines { first: place, notation, wording, lines: 1, numbers };
        let is_whole_board = line.len() > 1 && line.len() >= line.size(hints);
        let ended = self.0.take_if(|run| is_whole_board || !run.goes_on_with(&line, hints));
        out.extend(ended.map(|run| run.finish(hints)));

        let run = match self.0.take() {
            Some(run) => run.joined_with(line),
            None => line,
        };
        if is_whole_board || Some(run.len()) == hints.size {
            out.push(run.finish(hints));
        } else {
            self.0 = Some(run);
        }
    }
}

impl PairLines {
    /// The number of pairs.
    fn len(&self) -> usize {
        self.numbers.len() / 2
    }

    /// The rows of the pairs if `axis` is 0, and their columns if it is 1.
    fn axis(&self, axis: usize) -> impl Iterator<Item = u64> + Clone {
        self.numbers.iter().copied().skip(axis).step_by(2)
    }

    fn goes_on_with(&self, line: &Self, hints: &Hints) -> bool {
        let follows_first_line = self.lines == 1
            && self.wording.ends_with(&line.wording)
            && HAS_OWN_START.is_match(&self.first.label);
        let is_worded_alike = self.wording == line.wording || follows_first_line;
        // The next board begins when the first row comes round again.
        let is_long_enough = self.len() >= hints.size.map_or(4, |size| size - 1);
        let starts_again = is_long_enough && self.numbers[0] == line.numbers[0];
        self.notation == line.notation && is_worded_alike && !starts_again
    }

    fn joined_with(mut self, line: Self) -> Self {
        self.numbers.extend(line.numbers);
        Self { wording: line.wording, lines: self.lines + 1, ..self }
    }

    /// The size of the board that the pairs are on. Unless the user has given it, it is inferred
    /// from the largest row and column.
    fn size(&self, hints: &Hints) -> usize {
        hints.size.unwrap_or_else(|| {
            let counts_from_zero = self.notation == Notation::Pairs && self.numbers.contains(&0);
            let extent = |axis| {
                let last = self.axis(axis).filter(|&value| is_number(value)).max().unwrap_or(0);
                (last + u64::from(counts_from_zero)).clamp(1, MAX_SIZE as u64) as usize
            };
            if extent(0) == self.len() { extent(0) } else { extent(0).max(extent(1)) }
        })
    }

    fn finish(self, hints: &Hints) -> Piece {
        let has_words = !self.wording.is_empty();
        let is_long_enough =
            self.len() >= shortest_list(hints.size) || !has_words && Some(self.len()) == hints.size;
        let has_one_pair_per_line = self.lines == self.len();
        let kind =
            if has_one_pair_per_line && has_words && !(is_long_enough && self.names_squares(hints))
            {
                Kind::Text
            } else if has_one_pair_per_line && !is_long_enough {
                Kind::unclear("it has too few numbers for a board")
            } else {
                Kind::board(self.notation, self.form(), self.size(hints), self.numbers)
            };
        Piece { place: self.first, kind }
    }

    /// Whether these sentences, which have two numbers each, give the squares of queens. They do if
    /// they have words such as `row`, if their numbers cover a board in order, or if the user has
    /// named this notation.
    fn names_squares(&self, hints: &Hints) -> bool {
        let len = self.len() as u64;
        let covers_board = |axis| {
            let least = self.axis(axis).min().unwrap_or(0);
            let most = self.axis(axis).max().unwrap_or(0);
            most <= len && most - least + 2 >= len
        };
        let is_in_order = counts_up(self.axis(0)) || counts_up(self.axis(1));
        covers_board(0) && covers_board(1) && is_in_order
            || NAMES_A_SQUARE.is_match(&self.first.label)
            || hints.notation == Some(self.notation)
    }

    /// How the pairs are laid out. If they take several lines, they are a clear board only if no
    /// row is repeated, or if the columns come in order. Otherwise they are more likely the moves
    /// of a search.
    fn form(&self) -> Form {
        match self.lines {
            1 => Form::Closed,
            _ if has_repeat(self.axis(0)) && !counts_up(self.axis(1)) => Form::Ragged,
            _ => Form::Lines,
        }
    }
}
