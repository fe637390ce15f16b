//! Takes the items of a file one by one, and sorts the right boards from the wrong.

use super::census::Census;
use super::evidence::Evidence;
use super::fault::{Fault, check};
use super::survey::Survey;
use super::totals::Totals;
use crate::board::{Naming, Puzzle};
use crate::read::solutions::wording::says_start;
use crate::read::solutions::{Caption, Claim, Item};
use anyhow::{Error, Result};

pub struct Marking<'a> {
    puzzle: Option<&'a Puzzle>,
    only_last: bool,
    /// A first board that has no queens except the given ones. It may be the board before the
    /// search, so it waits here until the next board's heading shows what it is.
    possible_start: Option<Claim>,
    /// The error for an unreadable line under `--last`. It is dropped if a board comes later, since
    /// only the last board is judged.
    pending_error: Option<Error>,
    /// How the first right board names its squares.
    pub first_naming: Option<Naming>,
    pub evidence: Evidence,
    pub survey: Survey,
    pub census: Option<Census<'a>>,
    pub totals: Totals,
}

impl<'a> Marking<'a> {
    pub fn new(puzzle: Option<&'a Puzzle>, only_last: bool, census: Option<Census<'a>>) -> Self {
        Self {
            puzzle,
            only_last,
            possible_start: None,
            pending_error: None,
            first_naming: None,
            evidence: Evidence::new(puzzle.map(Puzzle::size)),
            survey: Survey::default(),
            census,
            totals: Totals::default(),
        }
    }

    pub fn take(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Total(total) => self.totals.add(total),
            Item::Unreadable(error) if self.only_last => self.pending_error = Some(error),
            Item::Unreadable(error) => return Err(error),
            Item::Board(claim) if self.only_last => {
                (self.pending_error, self.survey) = (None, Survey::default());
                self.evidence.forget_boards();
                self.mark(claim);
            }
            Item::Board(claim) => self.add_board(claim),
        }
        Ok(())
    }

    /// Handles the end of the file, by deciding on any board or error that was still waiting.
    pub fn finish(mut self) -> Result<Self> {
        match self.possible_start.take() {
            // A file with nothing but `[]` has an empty list of solutions, and not an empty board.
            Some(only) if only.is_empty_list() => self.totals.add_empty_list(only.place.line),
            Some(only) => self.mark(only),
            None => {}
        }
        self.pending_error.take().map_or(Ok(self), Err)
    }

    fn add_board(&mut self, claim: Claim) {
        let is_first = self.evidence.right + self.evidence.wrong == 0;
        let given = self.puzzle.map_or(&[][..], Puzzle::queens);
        let is_unsolved =
            claim.queens == given && given.len() < claim.size && claim.off_board.is_none();
        if let Some(start) = self.possible_start.take() {
            self.settle_start(start, &claim);
        } else if is_first && (is_unsolved || claim.is_empty_list()) {
            return self.possible_start = Some(claim);
        }
        self.mark(claim);
    }

    /// Decides what to do with a first board that may be the position before the search. If the
    /// headings show that it is, it is ignored. If that is only possible, it is judged under a
    /// heading of its own, so that it can't serve as evidence of a bug.
    fn settle_start(&mut self, mut start: Claim, next: &Claim) {
        let has_own_caption = start.caption != next.caption;
        let has_no_caption = start.caption == Caption::default();
        if has_own_caption && (next.is_introduced || start.caption.either(says_start)) {
            return;
        } else if (has_own_caption || has_no_caption) && start.queens != next.queens {
            start.caption.heading = "start".into();
        }
        self.mark(start);
    }

    fn mark(&mut self, mut claim: Claim) {
        let checked = match claim.off_board.take() {
            Some(why) => Err(Fault::OffBoard(why)),
            None => check(self.puzzle, claim.size, &mut claim.queens),
        };
        if let Err(fault) = checked {
            self.survey.add(&claim, &fault);
            return self.evidence.add_wrong(claim, fault);
        }
        self.first_naming.get_or_insert(claim.naming);
        if let Some(census) = &mut self.census {
            census.add(&claim);
        }
        self.evidence.add_right(claim);
    }
}
