//! Judges the solutions in one file.

mod census;

use crate::board::{Puzzle, Square, first_attack};
use crate::read::solutions::{self, Claim, Hints, Notation};
use crate::read::text::Source;
use crate::search::Resources;
use anyhow::Result;
use census::Census;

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
    pub notation: Option<Notation>,
}

#[derive(Default)]
struct Tally {
    claims: u64,
    wrong: u64,
    /// The earliest line that is wrong, and why.
    first_fault: Option<(u64, String)>,
}

impl Judge {
    /// The grade, and the detail in words.
    pub fn judge(&self, source: &Source, resources: Resources) -> (Grade, String) {
        self.try_judge(source, resources)
            .unwrap_or_else(|error| (Grade::Unreadable, format!("{error:#}")))
    }

    fn try_judge(&self, source: &Source, resources: Resources) -> Result<(Grade, String)> {
        let complete = self.puzzle.as_ref().filter(|_| self.coverage != Coverage::Any);
        let mut census =
            complete.map(|puzzle| Census::new(puzzle, self.coverage == Coverage::OneOfEachClass));
        let mut tally = Tally::default();
        let hints = Hints { notation: self.notation, size: self.puzzle.as_ref().map(Puzzle::size) };
        let prose = solutions::read(source.lines()?, hints, &mut |Claim { line, board }| {
            tally.claims += 1;
            match board.and_then(|(size, queens)| self.check(size, queens)) {
                Ok(queens) => census.iter_mut().for_each(|census| census.add(&queens, line)),
                Err(fault) => {
                    tally.wrong += 1;
                    if tally.first_fault.as_ref().is_none_or(|(first, _)| line < *first) {
                        tally.first_fault = Some((line, fault));
                    }
                }
            }
        })?;
        let Tally { claims, wrong, first_fault } = tally;
        let gap = match census {
            Some(census) if wrong == 0 => census.first_gap(resources)?,
            _ => None,
        };
        let solutions = crate::display::counted(claims.into(), "solution");
        let (grade, detail) = match (first_fault, gap) {
            (Some((line, fault)), _) => {
                (Grade::Wrong, format!("line {line}: {fault}; {wrong} of {solutions} wrong"))
            }
            (_, gap) if claims == 0 && (complete.is_none() || gap.is_some()) => {
                (Grade::Unreadable, "no solution found".into())
            }
            (_, Some(gap)) => (Grade::Wrong, format!("{gap}; {solutions} found")),
            _ if complete.is_some() => {
                (Grade::Ok, format!("{solutions}, none missing or repeated"))
            }
            _ => (Grade::Ok, solutions),
        };
        let passed_over = format!(
            "; passed over {} of other text",
            crate::display::counted(prose.into(), "line")
        );
        Ok((grade, detail + if prose > 0 { &passed_over } else { "" }))
    }

    /// The queens in the order of their rows, or what is wrong with them.
    fn check(&self, size: usize, mut queens: Vec<Square>) -> Result<Vec<Square>, String> {
        if let Some(wanted) =
            self.puzzle.as_ref().map(Puzzle::size).filter(|&wanted| wanted != size)
        {
            return Err(format!("the board has size {size}, not {wanted}"));
        }
        queens.sort_unstable();
        // Until the queens are known to fill the rows, `size` is only a claim: allocate nothing by
        // it.
        if queens.len() < size {
            queens.dedup_by_key(|queen| queen.row);
            let filled =
                queens.iter().zip(0..).take_while(|&(queen, row)| queen.row == row).count();
            return Err(format!("row {} has no queen", filled + 1));
        }
        if let Some(attack) = first_attack(size, queens.iter().copied()) {
            return Err(attack.to_string());
        }
        let Some(puzzle) = self.puzzle.as_ref().filter(|puzzle| !puzzle.is_empty()) else {
            return Ok(queens);
        };
        if let Some(given) =
            puzzle.queens().iter().find(|&given| queens[given.row as usize] != *given)
        {
            return Err(format!("the given queen at {given} is missing"));
        }
        match queens.iter().find(|&&queen| puzzle.is_blocked(queen)) {
            Some(queen) => Err(format!("the queen at {queen} stands on a blocked square")),
            None => Ok(queens),
        }
    }
}
