//! Judges the solutions in one file.

mod blame;
mod census;
mod doubt;
mod fault;
mod marking;
#[cfg(test)]
mod tests;

use crate::board::Puzzle;
use crate::read::solutions::{self, Hints};
use crate::read::text::Lines;
use crate::runner::Runner;
use anyhow::Result;
use census::Census;
pub use census::{Gap, Gaps};
pub use fault::Fault;
use marking::Marking;

/// From best to worst, and numbered as the exit codes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Ok,
    Wrong,
    Unreadable,
}

/// Which solutions a file must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Any,
    Every,
    OneOfEachClass,
}

pub struct Judge {
    pub puzzle: Option<Puzzle>,
    /// Anything but `Any` needs a puzzle.
    pub coverage: Coverage,
    pub hints: Hints,
    /// Whatever comes before the last board doesn't count.
    pub only_last: bool,
    pub counts_missing: bool,
}

pub enum Finding {
    Right,
    /// The earliest wrong board.
    Wrong {
        line: u64,
        fault: Fault,
    },
    Gap(Gap),
    NoSolution,
}

/// Of a file that could be read.
pub struct Verdict {
    pub finding: Finding,
    pub coverage: Coverage,
    pub right: u64,
    pub wrong: u64,
    pub gaps: Gaps,
    pub lines_passed_over: u64,
}

impl Verdict {
    pub fn grade(&self) -> Grade {
        match self.finding {
            Finding::Right => Grade::Ok,
            Finding::Wrong { .. } | Finding::Gap(_) => Grade::Wrong,
            Finding::NoSolution => Grade::Unreadable,
        }
    }
}

impl Judge {
    /// An error means that the file is unreadable.
    pub fn judge(&self, lines: Lines, runner: &Runner) -> Result<Verdict> {
        let coverage = self.coverage;
        let complete = self.puzzle.as_ref().filter(|_| coverage != Coverage::Any);
        let census =
            complete.map(|puzzle| Census::new(puzzle, coverage == Coverage::OneOfEachClass));
        let mut marking = Marking::new(self.puzzle.as_ref(), self.only_last, census);
        let lines_passed_over =
            solutions::read(lines, &self.hints, &mut |claim| marking.take(claim))?;
        let Marking { unread, blame, census, .. } = marking;
        unread.map_or(Ok(()), Err)?;
        let (mut right, wrong) = (blame.right, blame.wrong);
        let fault = blame.first_fault()?;
        let mut gaps = Gaps::default();
        if let Some(census) = census.filter(|_| fault.is_none() || self.counts_missing) {
            (right, gaps) = census.gaps(fault.is_none(), self.counts_missing, runner)?;
        }
        let finding = match (fault, gaps.first.take()) {
            (Some((line, fault)), _) => Finding::Wrong { line, fault },
            (None, gap) if right == 0 && (gap.is_some() || complete.is_none()) => {
                Finding::NoSolution
            }
            (None, gap) => gap.map_or(Finding::Right, Finding::Gap),
        };
        Ok(Verdict { finding, coverage, right, wrong, gaps, lines_passed_over })
    }
}
