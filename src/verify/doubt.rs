//! What else a board that is no solution could plausibly be.

use crate::read::numbers::{counts_up, fit};
use crate::read::solutions::{Claim, Form, Notation};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Doubt {
    /// Other figures, for all that its words say.
    Label,
    /// The numbers of a table's columns, or of a picture's.
    Header,
    Ruler,
    /// A board of another shape, for this reason.
    Shape(&'static str),
}

/// Some doubts arise only from neighbouring lines.
#[derive(Default)]
pub struct Doubts {
    /// The line of the last wrong board, and whether it could be part of a longer list.
    last: (u64, bool),
    /// The height and the width of the lists in a row up to here, which each have a number twice.
    block: (usize, usize),
    has_other_than_squares: bool,
}

impl Doubts {
    /// `size` is the one that was given.
    pub fn about(&mut self, claim: &Claim, size: Option<usize>, is_first: bool) -> Option<Doubt> {
        let Claim { notation, form, numbers, .. } = claim;
        let (is_list, len) = (*notation == Notation::List, numbers.len());
        let is_part = is_list
            && *form != Form::Closed
            && size.map_or(numbers.iter().any(|&value| value > len as u64), |size| len < size);
        let (last_line, follows_part) =
            std::mem::replace(&mut self.last, (claim.place.line, is_part));
        let is_next = claim.place.line <= last_line + 1;
        self.add_to_block(claim, is_next);
        let shape = match () {
            () if is_part && follows_part && is_next => Some("it may go on from the line before"),
            () if claim.queens.is_err() && fit(numbers, claim.size) => {
                Some("it may count from another number than the boards before it")
            }
            () if is_list => about_list(numbers, *form, size),
            () => about_squares(claim, size),
        };
        let is_count = is_list && *form != Form::Closed && counts_up(numbers.iter().copied());
        shape.map(Doubt::Shape).or(match form {
            _ if !claim.label.is_named => Some(Doubt::Label),
            Form::Fields if is_count && is_first => Some(Doubt::Header),
            Form::Digits => Some(Doubt::Label),
            _ => is_count.then_some(Doubt::Ruler),
        })
    }

    pub fn about_all(&self) -> Option<Doubt> {
        let are_squares = !self.has_other_than_squares && self.block.0 == self.block.1;
        are_squares.then_some(Doubt::Shape("it may be a row of a grid of numbers"))
    }

    fn add_to_block(&mut self, claim: &Claim, is_next: bool) {
        let repeats = || {
            let mut sorted = claim.numbers.clone();
            sorted.sort_unstable();
            sorted.windows(2).any(|pair| pair[0] == pair[1])
        };
        let (rows, width) = self.block;
        self.has_other_than_squares = self.has_other_than_squares
            || claim.notation != Notation::List
            || !is_next && rows != width
            || !repeats();
        self.block = (if is_next { rows + 1 } else { 1 }, claim.size);
    }
}

fn about_list(values: &[u64], form: Form, size: Option<usize>) -> Option<&'static str> {
    let len = values.len();
    if form == Form::Broken && (size > Some(len) || !fit(values, len)) {
        return Some("the numbers beside it may be part of it");
    } else if let Some(size) = size {
        let mut on_board = values.split(|&value| value > size as u64);
        let holds_one = len > size && on_board.any(|run| run.len() >= size);
        return holds_one.then_some("some of its numbers may be no columns");
    }
    let is_off = |value: &&u64| **value > len as u64;
    let is_spare = |spare: &u64, rest: &[u64]| {
        len > 4 && (form == Form::Lines || is_off(&spare)) && fit(rest, len - 1)
    };
    if is_spare(&values[0], &values[1..]) || is_spare(&values[len - 1], &values[..len - 1]) {
        Some("its first or last number may be no column")
    } else if values.iter().filter(is_off).count() > usize::from(form != Form::Lines) {
        Some("it may be part of a longer list")
    } else {
        let are_small = (3..=len as u64 / 2).contains(values.iter().max()?);
        (len >= 8 && are_small).then_some("it may be pairs, or several boards")
    }
}

fn about_squares(claim: &Claim, given_size: Option<usize>) -> Option<&'static str> {
    let (size, len) = (claim.size, claim.numbers.len() / 2);
    let range = |axis: usize| {
        let lines = claim.numbers.iter().skip(axis).step_by(2);
        Some((*lines.clone().min()?, *lines.max()?))
    };
    let Some(((top, bottom), (left, right))) = range(0).zip(range(1)) else {
        return Some("it may be the board before a search, or after one");
    };
    let inner = given_size.unwrap_or(len);
    let is_drawn = claim.notation == Notation::Picture;
    if top != left && [bottom - top, right - left] == [len as u64 - 1; 2] {
        Some("its rows and columns may count from different numbers")
    } else if is_drawn
        && (size == inner + 2 && top.min(left) == 1
            || size > inner && size % inner == 0 && given_size.is_some())
    {
        Some("it may have a frame, or wide squares")
    } else if len >= 2 * size && len % size == 0 {
        Some("it may be several boards")
    } else {
        let is_sparse = !is_drawn && given_size.is_none() && 2 * len < size && len > 2;
        (len != size && claim.form == Form::Lines || is_sparse)
            .then_some("it may be part of a board")
    }
}
