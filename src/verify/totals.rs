//! Checks the numbers of solutions that a file states.

use super::Finding;
use super::census::MOST_MISSING;
use crate::read::solutions::Total;
use std::collections::HashMap;

#[derive(Default)]
pub struct Totals {
    /// The numbers of solutions that the file states, keyed by the words of their lines. If the
    /// same words come again with another number, they are a running count. That is not judged, so
    /// its entry becomes `None`.
    by_wording: HashMap<String, Option<Total>>,
    /// Whether the file says in any way that there is no solution, even by a bare `0` or `None`.
    pub says_there_are_none: bool,
}

impl Totals {
    pub fn add(&mut self, total: Total) {
        self.says_there_are_none |= total.solutions == 0;
        if !total.is_plain {
            return;
        }
        match self.by_wording.get_mut(&total.wording) {
            Some(earlier) => drop(earlier.take_if(|earlier| earlier.solutions != total.solutions)),
            None => drop(self.by_wording.insert(total.wording.clone(), Some(total))),
        }
    }

    /// Adds the total of a file whose list of solutions is `[]`.
    pub fn add_empty_list(&mut self, line: u64) {
        self.add(Total { line, solutions: 0, is_plain: true, wording: "[]".into() });
    }

    /// The earliest total that is wrong. The right one is `actual`, which is `None` if there are
    /// too many solutions to count. `other` is a second total that is accepted too.
    pub fn first_wrong(&self, actual: Option<u64>, other: Option<u64>) -> Option<Finding> {
        let is_wrong = |total: &&Total| match actual {
            Some(actual) => total.solutions != actual && Some(total.solutions) != other,
            None => total.solutions < MOST_MISSING,
        };
        let total =
            self.by_wording.values().flatten().filter(is_wrong).min_by_key(|total| total.line)?;
        Some(Finding::WrongTotal { line: total.line, stated: total.solutions, actual })
    }
}
