//! The `grid` engine: the textbook search of `backtrack.rs`, which is kept free of optimisation.

pub mod backtrack;
pub mod effort;
pub mod tree;

use super::sink::{Accumulator, Sink};
use super::{Resources, share_before};
use crate::board::{Puzzle, symmetry};
use anyhow::Result;
use backtrack::Step;
use effort::Effort;

/// The textbook's board. Up to here the search is done before anyone could read a line.
pub const TEXTBOOK_SIZE: usize = 8;

pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    unique: bool,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Result<()> {
    let mut found = sink.empty.clone();
    let mut effort = resources.effort.map(|_| Effort::new(puzzle.size()));
    let searched = backtrack::search(puzzle, |grid, step| -> Result<()> {
        effort.iter_mut().for_each(|effort| effort.note(step));
        match step {
            Step::Remove(_) => resources.cancel.check()?,
            Step::Solved => {
                let solution = grid.queens();
                resources.meter.set(share_before(solution.len(), &solution));
                if !unique || symmetry::is_least(&solution) {
                    found.add(&solution);
                }
                // The effort must end where a limit does.
                if puzzle.size() > TEXTBOOK_SIZE || effort.is_some() {
                    sink.send(&mut found)?;
                }
            }
            _ => {}
        }
        Ok(())
    });
    resources.effort.zip(effort).map(|(slot, effort)| slot.set(effort));
    searched.and_then(|()| sink.send(&mut found))
}
