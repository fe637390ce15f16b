//! The `grid` engine: the strategies that courses teach, kept free of optimisation.
//!
//! Read `src/backtrack.rs` first, and then `forward_checking.rs`, `fewest_first.rs` and
//! `min_conflicts.rs`.

pub mod calls;
pub mod effort;
mod fewest_first;
mod forward_checking;
mod min_conflicts;
pub mod tree;

use super::sink::{Accumulator, Sink};
use super::{Resources, share_before};
use crate::backtrack::{self, BLOCKED, Grid};
use crate::board::step::{Position, Step};
use crate::board::{Allowed, Puzzle, Square, symmetry};
use crate::runtime::seed;
use crate::runtime::stop::{Flow, OrStop};
use anyhow::{Error, anyhow};
use effort::Effort;
use std::ops::ControlFlow::Continue;

/// The size of the textbook's board. Up to this size, the grid search is over before anyone could
/// read a line of its output.
pub const TEXTBOOK_SIZE: usize = 8;
/// The most queens that a search may place for a table or a picture. That takes a few seconds.
pub const BUDGET: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Textbook,
    ForwardChecking,
    FewestFirst,
    MinConflicts { seed: u64 },
}

impl Strategy {
    /// The strategies that find every solution.
    pub const BACKTRACKING: [Self; 3] = [Self::Textbook, Self::ForwardChecking, Self::FewestFirst];

    pub fn name(self) -> &'static str {
        match self {
            Self::Textbook => "textbook",
            Self::ForwardChecking => "forward-checking",
            Self::FewestFirst => "fewest-first",
            Self::MinConflicts { .. } => "min-conflicts",
        }
    }

    /// Runs the search, and reports each step. The given queens must not attack each other.
    pub fn search(self, puzzle: &Puzzle, report: impl Report) -> Flow {
        match self {
            Self::Textbook => textbook(puzzle, report),
            Self::ForwardChecking => {
                forward_checking::search(puzzle, forward_checking::top_row, report)
            }
            Self::FewestFirst => fewest_first::search(puzzle, report),
            Self::MinConflicts { seed } => {
                min_conflicts::search(puzzle, &mut seed::rng(seed), report)
            }
        }
    }
}

/// A function that is called after each step of a strategy, and may stop the search.
pub trait Report: FnMut(Step) -> Flow {}

impl<F: FnMut(Step) -> Flow> Report for F {}

/// Runs the textbook search on a puzzle. It adds a step for each dead end, which the search itself
/// doesn't keep track of: a row is a dead end if all its squares are rejected in succession.
fn textbook(puzzle: &Puzzle, mut report: impl Report) -> Flow {
    let mut grid = Grid::new(puzzle.size());
    for square in Square::all(puzzle.size()).filter(|&square| !puzzle.allows(square)) {
        grid.mark(square, BLOCKED);
    }
    let mut rejected_in_succession = 0;
    backtrack::fill_from(1, &mut grid, &mut |grid: &Grid, step| {
        report(step)?;
        match step {
            Step::Attacked { square, .. } | Step::Blocked(square) => {
                rejected_in_succession += 1;
                if rejected_in_succession == grid.size {
                    report(Step::DeadEnd { row: square.row })?;
                }
            }
            _ => rejected_in_succession = 0,
        }
        Continue(())
    })
}

/// The error for the user when min-conflicts gives up.
pub fn gave_up() -> Error {
    let moves = min_conflicts::MOST_MOVES;
    anyhow!(
        "min-conflicts gave up after {moves} moves, and can't tell whether there is a solution; try another --seed, or --strategy fewest-first"
    )
}

/// Sends a strategy's solutions to `sink`. If `effort` is given, the steps are counted in it.
pub fn list<A: Accumulator>(
    strategy: Strategy,
    puzzle: &Puzzle,
    unique: bool,
    mut effort: Option<&mut Effort>,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Flow {
    let (mut found, mut position) = (sink.empty.clone(), Position::default());
    let allowed = &Allowed::by(puzzle);
    strategy.search(puzzle, |step| {
        position.take(step);
        effort.iter_mut().for_each(|effort| effort.note(step));
        match step {
            Step::Remove(_) => resources.cancel.check().or_stop()?,
            Step::GiveUp => return Err(gave_up()).or_stop(),
            Step::Solved => {
                resources.meter.set(share_before(allowed, position.queens.iter().copied()));
                let solution = position.solution();
                if !unique || symmetry::is_least(&solution) {
                    found.add(&solution);
                }
                // Each solution is sent at once if the search is slow, or if its steps are counted:
                // the counts must stop exactly where a limit stops the search.
                if puzzle.size() > TEXTBOOK_SIZE || effort.is_some() {
                    sink.send(&mut found)?;
                }
            }
            _ => {}
        }
        Continue(())
    })?;
    sink.send(&mut found)
}
