//! Gathers a run of lines that each have one number, or that are worded alike and have pairs.

use super::line::digit_string;
use super::piece::{Form, Hints, Kind, Notation, Piece, Place, Stage, shortest, unclear, wording};
use crate::read::numbers::{UNSET, counts_up};
use crate::read::picture::has_word;
use std::mem::take;

#[derive(Default)]
pub struct Runs {
    /// Where the run begins.
    place: Place,
    /// Its lone numbers, a line each.
    lone: String,
    /// Or its pairs, with their notation and their words, and how many lines they take.
    pairs: Vec<u64>,
    kind: Option<(Notation, String)>,
    lines: usize,
}

impl Stage for Runs {
    fn feed(&mut self, (place, kind): Piece, hints: &Hints, out: &mut Vec<Piece>) {
        if !self.lone.is_empty() && !matches!(kind, Kind::Lone) {
            self.end_lone(hints.size, out);
        }
        if let Kind::Pairs(..) = kind {
            return self.add_pairs((place, kind), hints, out);
        }
        self.end_pairs(hints, out);
        if !matches!(kind, Kind::Lone) {
            return out.push((place, kind));
        }
        self.lone.extend([&place.label, "\n"]);
        if self.lone.len() == place.label.len() + 1 {
            self.place = place;
        }
    }
}

impl Runs {
    /// They are boards in bare digits if nearly all have one length, or else a column for each row.
    fn end_lone(&mut self, size: Option<usize>, out: &mut Vec<Piece>) {
        let (text, Place { line, excerpt, .. }) = (take(&mut self.lone), take(&mut self.place));
        let len = text.lines().count();
        let width = size.unwrap_or(text.lines().nth((len - 1) / 2).map_or(0, str::len));
        let is_board =
            |digits: &&str| digits.len() == width && (shortest(size)..=10).contains(&width);
        let boards = text.lines().filter(is_board).count();
        if len == 1 || boards > 0 && len <= boards + 2 {
            return out.extend((line..).zip(text.lines()).map(|(line, digits)| {
                let text = if len == 1 { excerpt.clone() } else { format!("{digits}\n") };
                let place = |label| Place::new(line, &text, label, "");
                let is_row = digits.len() > 3 && !digits.contains(|c| c > '1');
                match is_board(&digits) || is_row {
                    true => (place(""), digit_string(digits)),
                    false => (place(digits), Kind::Lone),
                }
            }));
        } else if len < shortest(size) {
            return out.push((Place::new(line, &excerpt, "0 0", ""), Kind::Text));
        }
        let values: Vec<u64> = text.lines().map(|digits| digits.parse().unwrap_or(UNSET)).collect();
        let size = size.unwrap_or(len);
        let first = usize::from(len % size == 1 && values[0] == size as u64);
        for (line, values) in
            (line + first as u64..).step_by(size).zip(values[first..].chunks(size))
        {
            let kind = match (len - first) % size {
                0 => Kind::List(values.into(), Form::Lines),
                _ => Kind::Unclear(format!("{len} lines of a number each don't suit size {size}")),
            };
            out.push((Place::new(line, &excerpt, "", ""), kind));
        }
    }

    fn add_pairs(&mut self, (place, kind): Piece, hints: &Hints, out: &mut Vec<Piece>) {
        let Kind::Pairs(pairs, notation) = kind else { return };
        let words = if has_word(&place.label) { wording(&place.label) } else { String::new() };
        // The first line may have a prompt or a label before its pairs.
        let has_label = || pattern!(r"[:?]\D*(\d+\D+\d|$)").is_match(&self.place.label);
        let follows_label = |first: &str| self.lines == 1 && first.ends_with(&words) && has_label();
        let is_alike = |(old, first): &(_, String)| {
            *old == notation && (*first == words || follows_label(first))
        };
        let is_whole = pairs.len() > 2 && pairs.len() / 2 >= extent(&pairs, notation, hints);
        let starts_again =
            hints.size.is_none() && self.pairs.len() >= 8 && self.pairs[0] == pairs[0];
        if !self.kind.as_ref().is_some_and(is_alike) || is_whole || starts_again {
            self.end_pairs(hints, out);
        }
        if self.pairs.is_empty() {
            self.place = place;
        }
        (self.kind, self.lines) = (Some((notation, words)), self.lines + 1);
        self.pairs.extend(pairs);
        if is_whole || Some(self.pairs.len() / 2) == hints.size {
            self.end_pairs(hints, out);
        }
    }

    fn end_pairs(&mut self, hints: &Hints, out: &mut Vec<Piece>) {
        let Some((notation, words)) = self.kind.take() else { return };
        let Self { place, pairs, lines, .. } = take(self);
        let (len, size) = (pairs.len() / 2, extent(&pairs, notation, hints));
        let axes = [0, 1].map(|axis| pairs.iter().copied().skip(axis).step_by(2));
        // Sentences are a board only if they name queens or squares, or have the numbers of one.
        let ranges =
            axes.clone().map(|axis| (axis.clone().min().unwrap_or(0), axis.max().unwrap_or(0)));
        let spans =
            |(least, most): (u64, u64)| most <= len as u64 && most - least + 2 >= len as u64;
        let is_square = ranges.into_iter().all(spans) && axes.into_iter().any(counts_up);
        let names = pattern!(r"(?i-u)\b(rows?|col|columns?|queens?)\b|\(\d+, ?\d+\)|\[\d+\]");
        let is_board =
            is_square || names.is_match(&place.label) || hints.notation == Some(notation);
        let is_long = len >= shortest(hints.size) || words.is_empty() && Some(len) == hints.size;
        let form = if lines > 1 { Form::Lines } else { Form::Closed };
        let kind = match lines == len {
            true if !(words.is_empty() || is_long && is_board) => Kind::Text,
            true if !is_long => unclear("it has too few numbers for a board"),
            _ => Kind::Board(notation, form, size, pairs),
        };
        out.push((place, kind));
    }
}

/// The size of the board that some pairs are on. If the rows have a queen each, they tell it.
fn extent(pairs: &[u64], notation: Notation, hints: &Hints) -> usize {
    let from_zero = usize::from(notation == Notation::Pairs && pairs.contains(&0));
    let most =
        |step| pairs.iter().step_by(step).max().map_or(0, |&most| most.min(1 << 30) as usize);
    let shown = most(if most(2) + from_zero == pairs.len() / 2 { 2 } else { 1 }) + from_zero;
    hints.size.unwrap_or(shown.clamp(1, crate::board::MAX_SIZE))
}
