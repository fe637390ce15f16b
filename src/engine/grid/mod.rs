//! The `grid` engine: the textbook search of `backtrack.rs`, which is kept free of optimisation.

pub mod backtrack;

use super::sink::{Accumulator, Sink};
use super::{Resources, share_before};
use crate::board::{Puzzle, symmetry};
use anyhow::Result;
use backtrack::Step;

/// The textbook's board. Up to here the search is done before anyone could read a line.
pub const TEXTBOOK_SIZE: usize = 8;

pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    unique: bool,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Result<()> {
    let mut found = sink.empty.clone();
    backtrack::search(puzzle, |grid, step| -> Result<()> {
        match step {
            Step::Remove(_) => resources.cancel.check()?,
            Step::Solved => {
                let solution = grid.queens();
                resources.meter.set(share_before(solution.len(), &solution));
                if !unique || symmetry::is_least(&solution) {
                    found.add(&solution);
                }
                if puzzle.size() > TEXTBOOK_SIZE {
                    sink.send(&mut found)?;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    sink.send(&mut found)
}
