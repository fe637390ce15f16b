//! The state of the exhaustive search between rounds.

use super::exact::{Branch, Explorer};
use super::open::Open;
use super::position::Space;
use super::prices::Prices;
use super::round::{Outcome, Round, Task};
use crate::engine::Resources;
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

pub struct Tree<'a> {
    space: Space<'a>,
    /// For each row and column: how often it ran out of squares. Every task starts from these.
    failures: Vec<f32>,
    /// What is left to search, the deepest last.
    branches: Vec<Branch>,
    rounds: u32,
    /// If not, the search starts again when it ends.
    is_whole: bool,
}

impl<'a> Tree<'a> {
    /// The lines that a task looks at in the first round: a fraction of a millisecond's worth, as
    /// that round is serial.
    const FIRST_EFFORT: usize = 1 << 18;
    /// It doubles up to a few milliseconds, which outweighs the cost of starting a task.
    const DOUBLINGS: u32 = 3;

    /// The puzzle must have an open row.
    pub fn new(space: Space<'a>) -> Self {
        let root = (!space.has_too_few_columns()).then(|| Explorer::new(&space).below(&[]));
        Self {
            failures: vec![1.0; 2 * space.open()],
            branches: root.into_iter().collect(),
            space,
            rounds: 0,
            is_whole: true,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.branches.is_empty()
    }

    /// If so, the search drops no choice, and meets each solution once.
    pub fn is_stored(&self) -> bool {
        matches!(self.space, Space::Stored(..))
    }

    /// About what prices could look at in the time of one task.
    pub fn squares_per_task(&self) -> u64 {
        32 * self.space.open() as u64 * self.effort() as u64
    }

    /// What prices may look at, for each task of a round. They help early or not at all, and tight
    /// puzzles are backtracking's best.
    pub fn squares_for_prices(&self) -> u64 {
        let is_packed = matches!(self.space, Space::Stored(_, Some(_)));
        self.squares_per_task()
            / if is_packed { 512 } else { u64::from(1 + self.rounds / 4).min(16) }
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.branches.iter().map(Branch::share).sum::<f64>()
    }

    /// Enough for a few descents, however large the puzzle.
    pub fn effort(&self) -> usize {
        let open = self.space.open();
        ((Self::FIRST_EFFORT << self.rounds.min(Self::DOUBLINGS)) / (2 * open)).max(4 * open)
    }

    /// The branches for the next round. Deep trees give fewer, since each leaves more behind.
    pub fn take_tasks(&mut self, mut shuffle: impl FnMut() -> Option<u64>) -> Vec<Task> {
        let width = ((1 << 14) / self.space.open()).clamp(4, 256);
        self.rounds += 1;
        let deepest = self.branches.drain(self.branches.len().saturating_sub(width)..);
        deepest.map(|branch| Task::Explore { branch, shuffle: shuffle() }).collect()
    }

    /// Runs `tasks`, and takes in what they leave over and what they learn.
    pub fn run_round(
        &mut self,
        open: &Open,
        tasks: Vec<Task>,
        prices: Option<&Prices>,
        only_counts: bool,
        resources: Resources,
        mut consume: impl FnMut(Outcome) -> Flow,
    ) -> Flow {
        let mut rest = Vec::new();
        let mut failures = vec![0.0; self.failures.len()];
        let round = Round {
            open,
            space: Some(&self.space),
            prices,
            failures: &self.failures,
            effort: self.effort(),
            only_counts,
        };
        round.run(tasks, resources, |mut outcome| {
            rest.append(&mut outcome.rest);
            self.is_whole &= !outcome.has_dropped;
            failures.iter_mut().zip(&outcome.failures).for_each(|(sum, added)| *sum += added);
            consume(outcome)
        })?;
        self.absorb(rest, &failures);
        Continue(())
    }

    fn absorb(&mut self, rest: Vec<Branch>, failures: &[f32]) {
        self.branches.extend(rest);
        if self.branches.is_empty() && !self.is_whole {
            self.branches.push(Explorer::new(&self.space).below(&[]));
        }
        self.failures.iter_mut().zip(failures).for_each(|(kept, added)| *kept += added);
        // A float stops counting at 2^24.
        if self.failures.iter().any(|&failures| failures > (1 << 22) as f32) {
            self.failures.iter_mut().for_each(|failures| *failures = (*failures / 2.0).max(1.0));
        }
    }
}
