//! Takes a file's boards one by one, and sorts the right from the wrong.

use super::blame::Blame;
use super::census::Census;
use super::fault::{Fault, check};
use crate::board::Puzzle;
use crate::read::solutions::Claim;
use anyhow::{Error, Result, ensure};

pub struct Marking<'a> {
    puzzle: Option<&'a Puzzle>,
    only_last: bool,
    /// A first board with only the given queens, until the next one's heading tells what it is.
    start: Option<Claim>,
    /// For a line that is unreadable unless a later board is the last.
    pub unread: Option<Error>,
    pub blame: Blame,
    pub census: Option<Census<'a>>,
}

impl<'a> Marking<'a> {
    pub fn new(puzzle: Option<&'a Puzzle>, only_last: bool, census: Option<Census<'a>>) -> Self {
        Self { puzzle, only_last, start: None, unread: None, blame: Blame::default(), census }
    }

    pub fn take(&mut self, claim: Result<Claim>) -> Result<()> {
        let is_first = self.blame.right + self.blame.wrong == 0;
        if self.only_last {
            (self.unread, self.start) = (None, None);
            self.blame.forget();
        }
        let claim = match claim {
            Err(error) if self.only_last => {
                self.unread = Some(error);
                return Ok(());
            }
            claim => claim?,
        };
        if let Some(start) = self.start.take().filter(|start| !is_start(start, &claim)) {
            let wording = &start.label.wording;
            let cause = "this may be a wrong solution, or the board before a search";
            ensure!(
                *wording == claim.label.wording && !wording.is_empty(),
                start.place.error(cause, false)
            );
            self.mark(start);
        }
        let given = self.puzzle.map_or(&[][..], Puzzle::queens);
        if is_first && given.len() < claim.size && claim.queens.as_deref() == Ok(given) {
            self.start = Some(claim);
        } else {
            self.mark(claim);
        }
        Ok(())
    }

    fn mark(&mut self, mut claim: Claim) {
        let queens = match &mut claim.queens {
            Ok(queens) => check(self.puzzle, claim.size, std::mem::take(queens)),
            Err(why) => Err(Fault::OffBoard(why.clone())),
        };
        match queens {
            Ok(queens) => {
                if let Some(census) = &mut self.census {
                    census.add(&queens, claim.notation, claim.place.line);
                }
                self.blame.add_right(claim);
            }
            Err(fault) => self.blame.add_wrong(claim, fault, self.puzzle.map(Puzzle::size)),
        }
    }
}

/// Whether a first board with only the given queens is where the search starts, by the headings.
fn is_start(first: &Claim, next: &Claim) -> bool {
    let says_so = |word: &str| ["initial", "start", "empty", "blank", "before"].contains(&word);
    first.label.wording != next.label.wording
        && (next.label.is_introduced || first.label.wording.split(' ').any(says_so))
}
