//! Judges the solutions in one file.

mod census;

use crate::board::{Attack, Puzzle, Square, first_attack};
use crate::engine::Resources;
use crate::read::solutions::{self, Claim, Hints};
use crate::read::text::Source;
use anyhow::Result;
use census::Census;
pub use census::Gap;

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
}

/// Why a board is no solution.
pub enum Fault {
    /// In the reader's words.
    OffBoard(String),
    Size {
        found: usize,
        wanted: usize,
    },
    EmptyRow(usize),
    Attack(Attack),
    GivenQueenMissing(Square),
    OnBlockedSquare(Square),
}

pub enum Finding {
    Right,
    /// The earliest of `count` wrong boards.
    Wrong {
        line: u64,
        fault: Fault,
        count: u64,
    },
    Gap(Gap),
    NoSolution,
}

/// Of a file that could be read.
pub struct Verdict {
    pub finding: Finding,
    pub coverage: Coverage,
    pub boards: u64,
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
    pub fn judge(&self, source: &Source, resources: Resources) -> Result<Verdict> {
        let Self { coverage, hints, .. } = *self;
        let complete = self.puzzle.as_ref().filter(|_| coverage != Coverage::Any);
        let mut census =
            complete.map(|puzzle| Census::new(puzzle, coverage == Coverage::OneOfEachClass));
        let (mut boards, mut wrong) = (0, 0);
        let mut first_fault: Option<(u64, Fault)> = None;
        let lines_passed_over =
            solutions::read(source.lines()?, hints, &mut |Claim { line, notation, board }| {
                boards += 1;
                match board
                    .map_err(Fault::OffBoard)
                    .and_then(|board| self.check(board.size, board.queens))
                {
                    Ok(queens) => {
                        census.iter_mut().for_each(|census| census.add(&queens, notation, line))
                    }
                    Err(fault) => {
                        wrong += 1;
                        first_fault.get_or_insert((line, fault));
                    }
                }
                Ok(())
            })?;
        boards -= census.as_mut().map_or(0, Census::drop_second_ways);
        let finding = match (first_fault, census) {
            (Some((line, fault)), _) => Finding::Wrong { line, fault, count: wrong },
            (None, None) if boards == 0 => Finding::NoSolution,
            (None, None) => Finding::Right,
            (None, Some(census)) => match census.first_gap(resources)? {
                Some(_) if boards == 0 => Finding::NoSolution,
                Some(gap) => Finding::Gap(gap),
                None => Finding::Right,
            },
        };
        Ok(Verdict { finding, coverage, boards, lines_passed_over })
    }

    /// The queens in the order of their rows, or what is wrong with them.
    fn check(&self, size: usize, mut queens: Vec<Square>) -> Result<Vec<Square>, Fault> {
        if let Some(wanted) =
            self.puzzle.as_ref().map(Puzzle::size).filter(|&wanted| wanted != size)
        {
            return Err(Fault::Size { found: size, wanted });
        }
        queens.sort_unstable();
        // Until the queens are known to fill the rows, `size` is only a claim: allocate nothing by
        // it.
        if queens.len() < size {
            queens.dedup_by_key(|queen| queen.row);
            let filled =
                queens.iter().zip(0..).take_while(|&(queen, row)| queen.row == row).count();
            return Err(Fault::EmptyRow(filled));
        }
        if let Some(attack) = first_attack(size, queens.iter().copied()) {
            return Err(Fault::Attack(attack));
        }
        let Some(puzzle) = self.puzzle.as_ref().filter(|puzzle| !puzzle.is_empty()) else {
            return Ok(queens);
        };
        if let Some(&given) =
            puzzle.queens().iter().find(|&given| queens[given.row as usize] != *given)
        {
            return Err(Fault::GivenQueenMissing(given));
        }
        match queens.iter().find(|&&queen| puzzle.is_blocked(queen)) {
            Some(&queen) => Err(Fault::OnBlockedSquare(queen)),
            None => Ok(queens),
        }
    }
}
