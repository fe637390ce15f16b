//! The last stage of the reader, which accounts for every piece of a file.
//!
//! Each board becomes a [`Claim`]. All other text must be *harmless*, which means that it can't be a
//! board that went wrong. Text is not harmless if it has the same wording as a board's line: in a
//! file with `Solution 1: 2 4 1 3`, the line `Solution 2: ?` is an error, whichever comes first.

use super::claim::{Bases, Caption, Claim};
use super::lone::TOO_FEW_LINES;
use super::piece::{Board, Form, Hints, Kind, Notation, Piece};
use super::place::Place;
use super::total::{self, Total};
use super::wording::{announces_a_board, mentions_answers, wording};
use crate::read::numbers::INVALID;
use crate::read::picture::has_word;
use crate::runtime::stop::Flow;
use anyhow::{Error, anyhow};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::Continue;

const WORDED_LIKE_A_BOARD: &str = "it is worded like a board's line, but has no whole board";

patterns! {
    /// Matches a board that is written as bare digits, but has `-1`, `None` or `null` for some row.
    /// An example is `24-1`.
    DAMAGED_DIGITS = r"^(-|None|null)*\d+(None|null)?$";
    /// A list in brackets that has too few numbers for a board.
    SHORT_LIST = r"^[\s\[]*[\[{][-\d\s,]*[\]}][\s\],;]*$";
    TWO_NUMBERS = r"\d\D+\d";
}

/// What the reader finds in a file.
#[allow(clippy::large_enum_variant, reason = "items are handed on one by one, and never stored")]
pub enum Item {
    Board(Claim),
    /// A line that says how many solutions there are. These are only looked for if the size is known.
    Total(Total),
    /// A line that can't be read as a board, but may be meant as one. Ignoring it could hide a
    /// wrong board.
    Unreadable(Error),
}

type Take<'a> = &'a mut dyn FnMut(Item) -> Flow;

/// A way in which a line of text can resemble the line of a board. Text that resembles the file's
/// boards may be a damaged board, and so is never ignored.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Likeness {
    Wording(String),
    /// The line is nothing but this many digits, as a board such as `2413` is.
    Digits(usize),
    /// The line is a list in brackets that is too short for a board, such as `[2, 4]`. It may be a
    /// board that lost some queens, so it counts as resembling any board.
    Brackets,
}

/// A line that is no board.
struct OtherText {
    place: Place,
    is_lone_number: bool,
}

#[derive(Default)]
pub struct Account {
    /// The likenesses of the boards so far. A later line of text that has one of them is reported
    /// as unreadable.
    of_boards: HashSet<Likeness>,
    /// The likenesses of the text that has been ignored so far, each with the first line that had
    /// it. If a later board has the same likeness, that line is reported as unreadable after all.
    of_harmless_text: HashMap<Likeness, Place>,
    /// The latest line of text. It is not checked until the next piece arrives, since it may be the
    /// heading of a board.
    above: Option<OtherText>,
    /// Whether the latest board was a list with no text before it on its line, and no lone number
    /// on the line above.
    follows_bare_list: bool,
    bases: Bases,
    pub harmless_lines: u64,
}

impl Account {
    pub fn feed(&mut self, Piece { place, kind }: Piece, hints: &Hints, take: Take) -> Flow {
        match kind {
            Kind::Board(board) => match objection_to(&board, &place, hints) {
                Some(error) => take(Item::Unreadable(error)),
                None => self.add_board(place, board, take),
            },
            Kind::Text | Kind::Lone => {
                let is_lone_number = matches!(kind, Kind::Lone);
                self.add_text(OtherText { place, is_lone_number }, hints, take)
            }
            Kind::Unclear(reason) => take(Item::Unreadable(place.error(&reason))),
            Kind::End => {
                self.above.take().map_or(Continue(()), |last| self.check_harmless(&last, take))
            }
            // The earlier stages have used these up.
            Kind::Gap | Kind::Rule | Kind::Row(_) | Kind::List(_) | Kind::Pairs(..) => Continue(()),
        }
    }

    fn add_text(&mut self, text: OtherText, hints: &Hints, take: Take) -> Flow {
        self.harmless_lines += 1;
        if let Some(earlier) = self.above.take() {
            self.check_harmless(&earlier, take)?;
        }
        let (label, line) = (&text.place.label, text.place.line);
        if let Some(total) = hints.size.and_then(|size| total::stated_in(label, line, size)) {
            take(Item::Total(total))?;
        }
        self.above = Some(text);
        Continue(())
    }

    fn add_board(&mut self, place: Place, board: Board, take: Take) -> Flow {
        let label = wording(&place.label);
        let mut likenesses = likenesses_of_board(&place, &label, &board);
        let is_bare_list = board.notation == Notation::List && label.is_empty();
        let above = self.above.take();
        if let Some(above) = &above {
            self.check_text_above(above, is_bare_list, &likenesses, take)?;
            // A heading like the first board's must have a board below it wherever it stands.
            let is_first_board = !self.of_boards.contains(&Likeness::Brackets);
            if is_first_board && above.announces_a_board() {
                likenesses.push(Likeness::Wording(wording(&above.place.label)));
            }
        }
        self.follows_bare_list =
            is_bare_list && !above.as_ref().is_some_and(|it| it.is_lone_number);
        if !board.numbers.is_empty() {
            likenesses.push(Likeness::Brackets);
        }
        for likeness in likenesses {
            if let Some(text) = self.of_harmless_text.remove(&likeness) {
                take(Item::Unreadable(text.error(WORDED_LIKE_A_BOARD)))?;
            }
            self.of_boards.insert(likeness);
        }
        let heading = above.filter(|text| !text.is_lone_number && !text.place.is_in_json);
        let heading = heading.as_ref().map_or("", |text| &text.place.label);
        // A label that speaks of a solution says enough alone, whatever chatter stands above it.
        let is_heading_needed = !heading.is_empty() && !mentions_answers(&label);
        let caption = Caption {
            heading: if is_heading_needed { wording(heading) } else { String::new() },
            label,
        };
        take(Item::Board(self.bases.claim(place, board, caption, heading.ends_with(':'))))
    }

    /// Checks the line of text directly above a board. It may be the board's heading, and so may
    /// resemble the other boards' headings. It must not resemble the line of this board itself,
    /// whose likenesses are `own`.
    fn check_text_above(
        &mut self,
        above: &OtherText,
        is_bare_list: bool,
        own: &[Likeness],
        take: Take,
    ) -> Flow {
        if above.is_lone_number && is_bare_list && self.follows_bare_list {
            // The list before had no number above it, so this one is a list that was cut short.
            return take(Item::Unreadable(above.place.error(WORDED_LIKE_A_BOARD)));
        }
        let is_like_board =
            |likeness: &Likeness| own.contains(likeness) || *likeness == Likeness::Brackets;
        if above.may_be_heading() && !above.likenesses().iter().any(is_like_board) {
            return Continue(());
        }
        self.check_harmless(above, take)
    }

    /// Reports text as unreadable if it resembles an earlier board. Otherwise this remembers the
    /// text, in case it resembles a later board.
    fn check_harmless(&mut self, text: &OtherText, take: Take) -> Flow {
        for likeness in text.likenesses() {
            if self.of_boards.contains(&likeness) {
                return take(Item::Unreadable(text.place.error(WORDED_LIKE_A_BOARD)));
            }
            self.of_harmless_text.entry(likeness).or_insert_with(|| text.place.clone());
        }
        Continue(())
    }
}

impl OtherText {
    /// Whether the text could be a heading. A heading has at most one number, which is the number
    /// of its board.
    fn may_be_heading(&self) -> bool {
        !TWO_NUMBERS.is_match(&self.place.label)
    }

    /// Whether the text is a heading such as `Solution 1` or `--- 1 ---`.
    fn announces_a_board(&self) -> bool {
        let wording = wording(&self.place.label);
        let is_numbered_rule = !has_word(&wording) && wording.contains('0');
        self.may_be_heading()
            && !self.is_lone_number
            && (announces_a_board(&wording) || is_numbered_rule)
    }

    /// Lists the ways in which this line of text could resemble a board's line. Usually those are
    /// all its words, and its words up to each `:` or `=`.
    fn likenesses(&self) -> Vec<Likeness> {
        const MOST_LABELS: usize = 4;
        let text = &self.place.label;
        if self.is_lone_number || DAMAGED_DIGITS.is_match(text) {
            return vec![Likeness::Digits(text.matches(char::is_numeric).count())];
        } else if SHORT_LIST.is_match(text) {
            return vec![Likeness::Brackets];
        }
        let label_ends = text.match_indices([':', '=']).map(|(end, _)| end).take(MOST_LABELS);
        as_likenesses(label_ends.chain([text.len()]).map(|end| wording(&text[..end])))
    }
}

/// The error for a board that can't be judged, because it is in the wrong notation or has an
/// invalid number. It is `None` for any other board.
fn objection_to(board: &Board, place: &Place, hints: &Hints) -> Option<Error> {
    // An empty board, or one of size 1, looks the same in several notations.
    let shows_notation = board.size > 1 && !board.numbers.is_empty();
    if shows_notation && hints.notation.is_some_and(|notation| notation != board.notation) {
        let fix = "change --input-format, or leave it out";
        return Some(anyhow!("line {}: this board is in another notation; {fix}", place.line));
    }
    board.numbers.contains(&INVALID).then(|| place.error("one of its values is no row or column"))
}

/// Lists what this board's line would look like if the board in it were missing or cut short. Other
/// text that looks like that may be a damaged board. `label` has the words before the board, as
/// [`wording`] gives them.
fn likenesses_of_board(place: &Place, label: &str, board: &Board) -> Vec<Likeness> {
    let mut wordings = vec![label.to_owned()];
    if place.trailer.contains(char::is_alphanumeric) {
        wordings.push(wording(&format!("{} {}", place.label, place.trailer)));
    }
    if let Some(end) = place.label.rfind([':', '=']) {
        wordings.push(wording(&place.label[..end]));
    }
    if board.form == Form::Lines && board.notation == Notation::List {
        wordings.push(wording(TOO_FEW_LINES));
    }
    let mut likenesses = as_likenesses(wordings.into_iter());
    if board.form == Form::Digits {
        likenesses.extend((board.size - 1..=board.size + 1).map(Likeness::Digits));
    }
    likenesses
}

fn as_likenesses(wordings: impl Iterator<Item = String>) -> Vec<Likeness> {
    wordings.filter(|wording| !wording.is_empty()).map(Likeness::Wording).collect()
}
