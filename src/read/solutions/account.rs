//! Accounts for the text between boards. A line that is worded like a board's is never harmless,
//! whichever of the two comes first.

use super::claim::{Bases, Claim, Label};
use super::piece::{Form, Hints, Kind, Notation, Piece, Place, names_a_board, wording};
use crate::read::numbers::UNSET;
use crate::read::picture::has_word;
use anyhow::{Result, anyhow};
use std::collections::{HashMap, HashSet};

pub type Take<'a> = &'a mut dyn FnMut(Result<Claim>) -> Result<()>;

/// Every board has this wording, and so has a line with brackets and next to nothing in them.
const BRACKETS: &str = "[]";
const NO_BOARD: &str = "it is worded like a board's line, but has no whole board";

#[derive(Default)]
pub struct Account {
    /// By wording.
    boards: HashSet<String>,
    harmless: HashMap<String, Place>,
    /// The last text, which may be the next board's heading, and whether it is a lone number.
    above: Option<(Place, bool)>,
    /// Whether the last board was a bare list with no number above it.
    follows_bare_list: bool,
    bases: Bases,
    pub passed_over: u64,
}

impl Account {
    pub fn feed(&mut self, (place, kind): Piece, hints: &Hints, take: Take) -> Result<()> {
        let (notation, form, size, numbers) = match kind {
            Kind::Board(it, _, 2.., _) if hints.notation.is_some_and(|notation| it != notation) => {
                let cause = format!("line {}: this board is in another notation", place.line);
                return take(Err(anyhow!("{cause}; change --input-format, or leave it out")));
            }
            Kind::Board(.., numbers) if numbers.contains(&UNSET) => {
                return take(Err(place.error("a value is unset, or is no row or column", false)));
            }
            Kind::Board(notation, form, size, numbers) => (notation, form, size, numbers),
            Kind::Unclear(why) => return take(Err(place.error(&why, false))),
            Kind::Text | Kind::Lone | Kind::End => {
                self.passed_over += u64::from(place.line > 0);
                let above = self.above.replace((place, matches!(kind, Kind::Lone)));
                return above.map_or(Ok(()), |above| self.pass(&above, take));
            }
            _ => return Ok(()),
        };
        let Place { line, label, trailer, .. } = &place;
        let (is_first, mut words) = (!self.boards.contains(BRACKETS), wording(label));
        let mut own = vec![words.clone(), wording(&format!("{label} {trailer}"))];
        own.extend(label.rfind([':', '=']).map(|end| wording(&label[..end])));
        own.extend((is_first && !numbers.is_empty()).then(|| BRACKETS.into()));
        // What would be left of a board with no words, if it were cut short.
        own.extend((form == Form::Lines && notation == Notation::List).then(|| "00".into()));
        own.extend((size - 1..size + 2).filter(|_| form == Form::Digits).map(digits));
        own.retain(|wording| !wording.is_empty());

        let (above, is_bare) = (self.above.take(), notation == Notation::List && words.is_empty());
        if let Some(above @ (text, is_lone)) = &above {
            let is_heading = pattern!(r"\d+").find_iter(&text.label).nth(1).is_none();
            let is_own = |wording: &String| own.contains(wording) || wording == BRACKETS;
            if *is_lone && is_bare && self.follows_bare_list {
                take(Err(text.error(NO_BOARD, false)))?;
            } else if !is_heading || wordings(above).iter().any(is_own) {
                self.pass(above, take)?;
            }
            // The first board's heading announces a board wherever it stands.
            let heading = wording(&text.label);
            let announces = names_a_board(&heading) || !has_word(&heading) && heading.contains('0');
            own.extend((is_first && is_heading && !is_lone && announces).then(|| heading.clone()));
            words = if words.is_empty() && notation == Notation::Picture { heading } else { words };
        }
        self.follows_bare_list = is_bare && !matches!(above, Some((_, true)));
        for wording in own {
            let earlier = self.harmless.remove(&wording);
            earlier.map_or(Ok(()), |text| take(Err(text.error(NO_BOARD, false))))?;
            self.boards.insert(wording);
        }
        let has_words = notation != Notation::Picture && (has_word(label) || has_word(trailer));
        let is_named = !has_words || names_a_board(&words);
        let is_introduced = above.is_some_and(|(text, _)| text.label.ends_with(':'));
        let queens = self.bases.queens(*line, notation, size, &numbers);
        let label = Label { wording: words, is_named, is_introduced };
        take(Ok(Claim { place, notation, form, size, numbers, queens, label }))
    }

    fn pass(&mut self, text: &(Place, bool), take: Take) -> Result<()> {
        for wording in wordings(text) {
            if self.boards.contains(&wording) {
                return take(Err(text.0.error(NO_BOARD, false)));
            }
            let kept = || Place::new(text.0.line, &text.0.excerpt, "", "");
            self.harmless.entry(wording).or_insert_with(kept);
        }
        Ok(())
    }
}

fn digits(len: usize) -> String {
    format!("{len} digits")
}

/// Some text's own, and that of each label that it starts with.
fn wordings((Place { label, .. }, is_lone): &(Place, bool)) -> Vec<String> {
    if *is_lone || pattern!(r"^(-|None|null)*\d+(None|null)?$").is_match(label) {
        return vec![digits(label.matches(char::is_numeric).count())];
    } else if pattern!(r"^[\s\[]*[\[{][-\d\s,]*[\]}][\s\],;]*$").is_match(label) {
        return vec![BRACKETS.into()];
    }
    let ends = label.match_indices([':', '=']).map(|(end, _)| end).take(4).chain([label.len()]);
    ends.map(|end| wording(&label[..end])).filter(|wording| !wording.is_empty()).collect()
}
