//! Decides whether the boards that are no solution make a file `wrong`.
//!
//! Programs also print boards that they don't offer as solutions, such as the start of a search. So
//! `wrong` needs one of three kinds of evidence that a board was offered:
//!
//! 1. A right board in the file has the same [`Style`].
//! 2. All the file's boards have one style, and the right size (`size.rs`).
//! 3. The user has said how the boards are written, with `--input-format`.
//!
//! Without evidence the file is unreadable. It is never `ok`.

use super::fault::Fault;
use super::size::SizeCheck;
use crate::board::Naming;
use crate::read::solutions::wording::{announces_a_board, mentions_answers, says_start};
use crate::read::solutions::{Caption, Claim, Form, Hints, Notation, Place};
use anyhow::{Error, Result, anyhow};
use std::collections::{BTreeMap, HashMap, HashSet};

/// How a board is written and worded. Boards with the same style were probably printed by the same
/// statement of a program.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Style {
    notation: Notation,
    form: Form,
    caption: Caption,
    /// The length of the list, if it has no closing bracket and the user gave no size. Such a list
    /// may be one line of a longer one, so lists of different lengths count as different styles.
    open_length: Option<usize>,
}

/// A board that is no solution.
pub struct WrongBoard {
    pub place: Place,
    pub fault: Fault,
    pub naming: Naming,
    pub size: usize,
}

#[derive(Default)]
pub struct Evidence {
    pub right: u64,
    pub wrong: u64,
    given_size: Option<usize>,
    right_styles: HashSet<Style>,
    /// The first wrong board of each style, except the file's first board.
    wrong_styles: HashMap<Style, WrongBoard>,
    /// The file's first board, if it is wrong. It is kept apart because a title may stand above it.
    first: Option<(Style, WrongBoard)>,
    /// The style of the file's second board.
    second_style: Option<Style>,
    /// The line of the latest right board.
    last_right_line: u64,
    /// The line of the latest wrong board.
    last_wrong_line: u64,
    sizes: SizeCheck,
    /// For each size that a right board has: the first such board, and how many there are.
    right_sizes: BTreeMap<usize, (Place, u64)>,
}

impl Evidence {
    pub fn new(given_size: Option<usize>) -> Self {
        Self { given_size, ..Self::default() }
    }

    pub fn add_right(&mut self, mut claim: Claim) {
        let style = self.take_style(&mut claim);
        self.right_styles.insert(style);
        self.right += 1;
        self.last_right_line = claim.place.line;
        self.right_sizes.entry(claim.size).or_insert((claim.place, 0)).1 += 1;
    }

    pub fn add_wrong(&mut self, mut claim: Claim, fault: Fault) {
        self.sizes.add(&claim, &fault, self.given_size);
        self.last_wrong_line = claim.place.line;
        let style = self.take_style(&mut claim);
        let board =
            WrongBoard { place: claim.place, fault, naming: claim.naming, size: claim.size };
        if self.right + self.wrong == 0 {
            self.first = Some((style, board));
        } else {
            self.wrong_styles.entry(style).or_insert(board);
        }
        self.wrong += 1;
    }

    /// Forgets the boards so far, for `--last`. Only the styles of the right ones are kept.
    pub fn forget_boards(&mut self) {
        let right_styles = std::mem::take(&mut self.right_styles);
        *self = Self { right_styles, ..Self::new(self.given_size) };
    }

    fn take_style(&mut self, claim: &mut Claim) -> Style {
        let is_open = claim.notation == Notation::List && claim.form != Form::Closed;
        let style = Style {
            notation: claim.notation,
            form: claim.form,
            caption: std::mem::take(&mut claim.caption),
            open_length: (is_open && self.given_size.is_none()).then_some(claim.size),
        };
        if self.right + self.wrong == 1 {
            self.second_style = Some(style.clone());
        }
        style
    }

    /// Finds the earliest board that is no solution, and that the program evidently offered as one.
    /// If some boards are wrong but none has such evidence, this fails with a message that says
    /// which option would settle it. `may_use_last` is whether the message may suggest `--last`.
    pub fn first_wrong_board(
        mut self,
        hints: &Hints,
        may_use_last: bool,
    ) -> Result<Option<WrongBoard>> {
        if let Some((style, board)) = self.first.take() {
            self.wrong_styles.insert(self.without_title(style), board);
        }
        let mut boards: Vec<(Style, WrongBoard)> = self.wrong_styles.drain().collect();
        // Boards that share a line are put in an order that doesn't vary from run to run.
        boards.sort_by_key(|(style, board)| (board.place.line, style.form, style.open_length));

        let is_uniform = self.right_styles.is_empty() && boards.len() == 1;
        let has_evidence = |(style, _): &(Style, WrongBoard)| {
            self.right_styles.contains(style)
                || is_uniform && self.sizes.is_right() && !style.caption.either(says_start)
                || hints.notation.is_some()
        };
        if let Some(index) = boards.iter().position(has_evidence) {
            return Ok(Some(boards.swap_remove(index).1));
        }
        match boards.first() {
            Some((style, board)) => {
                Err(self.doubt_about(style, &board.place, is_uniform, may_use_last))
            }
            None => self.check_none_cut_short().map(|()| None),
        }
    }

    /// The style by which to judge the file's first board. A title or a prompt may stand above that
    /// board, and look like its heading. If so, this gives it the second board's caption instead.
    fn without_title(&self, first: Style) -> Style {
        let Some(second) = self.second_style.clone() else { return first };
        // A header that no right board follows is more likely a wrong board that counts up.
        let form =
            if first.form == Form::Header && self.right == 0 { second.form } else { first.form };
        let is_second_introduced = announces_a_board(&second.caption.heading)
            || !second.caption.label.is_empty() && second.caption.label != first.caption.label;
        // With only two boards, the first could as well be a start that has a caption of its own.
        let is_for_all = self.right + self.wrong > 2 || first.caption.either(mentions_answers);
        let is_title = is_for_all && !is_second_introduced && !first.caption.either(says_start);
        Style { form, caption: if is_title { second.caption } else { first.caption }, ..first }
    }

    fn doubt_about(
        &self,
        style: &Style,
        place: &Place,
        is_uniform: bool,
        may_use_last: bool,
    ) -> Error {
        let doubt = "this is no solution, but it may not be meant as one";
        let notation = format!("{:?}", style.notation).to_lowercase();
        if may_use_last && self.last_right_line > self.last_wrong_line && self.right == 1 {
            anyhow!(
                "line {}: {doubt}; if only the last board is the answer, add --last",
                place.line
            )
        } else if is_uniform && self.given_size.is_none() {
            place.error(&format!("{doubt}; if it is, give --size or --input-format {notation}"))
        } else if self.right_styles.iter().all(|right| right.notation == style.notation) {
            place.error_for_its_like(&format!("{doubt}; if it is, give --input-format {notation}"))
        } else {
            place.error_for_its_like(doubt)
        }
    }

    /// Fails if a single right board is one size smaller than all the others. It may be one of them
    /// with a queen missing: dropping a corner queen from a solution leaves a solution of the next
    /// smaller size.
    fn check_none_cut_short(&self) -> Result<()> {
        if let [(&small, (place, 1)), (&large, _)] = Vec::from_iter(&self.right_sizes)[..]
            && small + 1 == large
        {
            return Err(place.error(&format!(
                "this board of size {small} may be one of size {large}, cut short"
            )));
        }
        Ok(())
    }
}
