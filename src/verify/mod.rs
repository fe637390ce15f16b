//! Judges the solutions in one file, for `nqueens verify`.
//!
//! Start with [`Judge::judge`] in this file. It passes each board to `marking.rs`, which checks it
//! (`fault.rs`). `evidence.rs` decides whether a board that is no solution makes the file wrong, and
//! `survey.rs` finds what such boards have in common. For `--all`, `census.rs` looks for missing and
//! repeated solutions, and `totals.rs` checks the total that the file states.

mod census;
mod evidence;
mod fault;
mod marking;
mod size;
mod survey;
#[cfg(test)]
mod tests;
mod totals;

pub use fault::{Fault, check};
pub use survey::{Boards, Fact, Shared};

use crate::board::{Naming, Puzzle};
use crate::read::solutions::{self, Hints};
use crate::read::text::Lines;
use crate::runner::Runner;
use crate::runtime::stop::OrStop;
use anyhow::{Result, bail};
use census::{Census, Roll};
use marking::Marking;
use totals::Totals;

/// The three verdicts, from best to worst. Their order is that of the exit codes.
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
    /// One from each class of solutions that are rotations or reflections of each other.
    OneOfEachClass,
}

/// What the user asks of each file.
pub struct Judge {
    /// The board that the solutions must fit. Any coverage except `Any` needs one.
    pub puzzle: Option<Puzzle>,
    pub coverage: Coverage,
    pub hints: Hints,
    /// Whether to judge only the last board of a file.
    pub only_last: bool,
    /// Whether to count the missing solutions even of a large puzzle, where that can take long.
    pub always_counts_missing: bool,
}

/// The first thing that is wrong with a file, or that nothing is.
pub enum Finding {
    Right,
    WrongBoard {
        line: u64,
        fault: Fault,
    },
    Repeated {
        line: u64,
        first_line: u64,
    },
    /// The file lacks this solution.
    Missing(Vec<u32>),
    /// The file states a wrong number of solutions. `actual` is `None` if they are too many to count.
    WrongTotal {
        line: u64,
        stated: u64,
        actual: Option<u64>,
    },
}

/// The result for a file that could be read.
pub struct Verdict {
    pub finding: Finding,
    /// Something that is true of the whole file, and may point to the bug.
    pub fact: Option<Fact>,
    pub coverage: Coverage,
    /// How the file names squares.
    pub naming: Naming,
    /// The size of the board that the finding is about.
    pub size: usize,
    /// The number of boards that are solutions, including repeats.
    pub right: u64,
    /// The number of boards that are not solutions.
    pub wrong: u64,
    /// The number of repeated solutions, if it is known.
    pub repeated: Option<u64>,
    /// The number of missing solutions, if it is known.
    pub missing: Option<u64>,
    pub harmless_lines: u64,
}

impl Verdict {
    pub fn grade(&self) -> Grade {
        if matches!(self.finding, Finding::Right) { Grade::Ok } else { Grade::Wrong }
    }
}

impl Judge {
    /// Reads a file and judges it. An error means that the file is unreadable.
    pub fn judge(&self, lines: Lines, runner: &Runner) -> Result<Verdict> {
        let is_by_class = self.coverage == Coverage::OneOfEachClass;
        let complete = self.puzzle.as_ref().filter(|_| self.coverage != Coverage::Any);
        let census = complete.map(|puzzle| Census::new(puzzle, is_by_class));
        let mut marking = Marking::new(self.puzzle.as_ref(), self.only_last, census);
        let harmless_lines =
            solutions::read(lines, &self.hints, &mut |item| marking.take(item).or_stop())?;
        let Marking { evidence, survey, census, totals, first_naming, .. } = marking.finish()?;

        let (right, wrong) = (evidence.right, evidence.wrong);
        let mut verdict = Verdict {
            finding: Finding::Right,
            fact: survey.fact(right),
            coverage: self.coverage,
            naming: first_naming.unwrap_or(Naming::FROM_ONE),
            size: self.hints.size.unwrap_or(0),
            right,
            wrong,
            repeated: None,
            missing: None,
            harmless_lines,
        };
        if let Some(board) = evidence.first_wrong_board(&self.hints, census.is_none())? {
            verdict.finding = Finding::WrongBoard { line: board.place.line, fault: board.fault };
            (verdict.naming, verdict.size) = (board.naming, board.size);
        }
        match census {
            Some(census) => self.judge_coverage(&census.close(), &totals, &mut verdict, runner)?,
            None if right + wrong == 0 => bail!("no solution found"),
            None => {}
        }
        Ok(verdict)
    }

    /// Checks what `--all` asks for: that no solution is missing or repeated, and that any stated
    /// total is right. The results are added to `verdict`.
    fn judge_coverage(
        &self,
        roll: &Roll,
        totals: &Totals,
        verdict: &mut Verdict,
        runner: &Runner,
    ) -> Result<()> {
        let has_boards = verdict.right + verdict.wrong > 0;
        verdict.right = roll.distinct + roll.repeated;
        verdict.repeated = Some(roll.repeated);
        if verdict.wrong == 0 {
            verdict.finding = roll.first_gap(runner)?.unwrap_or(Finding::Right);
        }
        let is_complete = matches!(verdict.finding, Finding::Right);
        verdict.missing = if is_complete {
            Some(0)
        } else if self.always_counts_missing || roll.is_quick_to_count() || !has_boards {
            roll.count_missing(runner)?
        } else {
            None
        };

        if is_complete || !has_boards {
            let actual = verdict.missing.map(|missing| missing + roll.distinct);
            // A program that prints one solution of each class may still state the total of all.
            let of_all_classes = roll.total_of_all_classes(runner)?;
            match totals.first_wrong(actual, of_all_classes) {
                Some(finding) => verdict.finding = finding,
                None if has_boards => {}
                None if !is_complete => bail!("no solution found"),
                None if totals.says_there_are_none || verdict.harmless_lines == 0 => {}
                None => bail!(
                    "there is no solution, but the file doesn't plainly say so; add --ignore for its other text"
                ),
            }
        } else if verdict.fact.is_none() {
            verdict.fact = roll.fact(verdict.wrong, verdict.missing, runner)?;
        }
        Ok(())
    }
}
