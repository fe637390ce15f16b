//! The state of the exhaustive search between rounds.

use super::exact::{Branch, Explorer};
use super::open::Open;
use super::position::Space;
use super::round::{Outcome, Round, Task};
use crate::engine::Resources;
use crate::simd::VectorPath;
use anyhow::Result;

pub struct Tree {
    space: Space,
    /// For each row and column: how often it ran out of squares. Every task starts from these.
    failures: Vec<f32>,
    /// What is left to search, the deepest last.
    branches: Vec<Branch>,
    rounds: u32,
}

impl Tree {
    /// The lines that a task looks at in the first round: a fraction of a millisecond's worth, as
    /// that round is serial.
    const FIRST_EFFORT: usize = 1 << 18;
    /// It doubles up to a few milliseconds, which outweighs the cost of starting a task.
    const DOUBLINGS: u32 = 3;

    /// `None` if the puzzle has too many free squares. It must have an open row.
    pub fn new(open: &Open, path: VectorPath) -> Option<Self> {
        let space = Space::new(open, path)?;
        let root = space.network.rows_match_columns().then(|| Explorer::new(&space).root());
        Some(Self {
            failures: vec![1.0; 2 * open.len()],
            branches: root.into_iter().collect(),
            space,
            rounds: 0,
        })
    }

    pub fn is_exhausted(&self) -> bool {
        self.branches.is_empty()
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.branches.iter().map(Branch::share).sum::<f64>()
    }

    /// Enough for a few descents, however large the puzzle.
    pub fn effort(&self) -> usize {
        let open = self.space.network.open;
        ((Self::FIRST_EFFORT << self.rounds.min(Self::DOUBLINGS)) / (2 * open)).max(4 * open)
    }

    /// The branches for the next round. Deep trees give fewer, since each leaves more behind.
    pub fn take_branches(&mut self) -> Vec<Branch> {
        let width = ((1 << 14) / self.space.network.open).clamp(4, 256);
        self.rounds += 1;
        self.branches.split_off(self.branches.len().saturating_sub(width))
    }

    /// Runs `tasks`, and takes in what they leave over and what they learn.
    pub fn run_round(
        &mut self,
        open: &Open,
        tasks: Vec<Task>,
        only_counts: bool,
        resources: Resources,
        mut consume: impl FnMut(Outcome) -> Result<()>,
    ) -> Result<()> {
        let mut rest = Vec::new();
        let mut failures = vec![0.0; self.failures.len()];
        let round = Round {
            open,
            space: Some(&self.space),
            failures: &self.failures,
            effort: self.effort(),
            only_counts,
        };
        round.run(tasks, resources, |mut outcome| {
            rest.append(&mut outcome.rest);
            failures.iter_mut().zip(&outcome.failures).for_each(|(sum, added)| *sum += added);
            consume(outcome)
        })?;
        self.absorb(rest, &failures);
        Ok(())
    }

    fn absorb(&mut self, rest: Vec<Branch>, failures: &[f32]) {
        self.branches.extend(rest);
        self.failures.iter_mut().zip(failures).for_each(|(kept, added)| *kept += added);
        // A float stops counting at 2^24.
        if self.failures.iter().any(|&failures| failures > (1 << 22) as f32) {
            self.failures.iter_mut().for_each(|failures| *failures = (*failures / 2.0).max(1.0));
        }
    }
}
