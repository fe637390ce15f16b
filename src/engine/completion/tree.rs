//! What the exhaustive search keeps from one round to the next.

use super::exact::{Explorer, OpenBranch};
use super::network::Network;
use super::open::Open;
use super::position::Space;
use super::prices::Prices;
use super::round::{Round, Task, TaskOutcome};
use crate::engine::Resources;
use crate::runtime::stop::Flow;
use crate::simd::VectorPath;
use fastrand::Rng;
use std::ops::ControlFlow::Continue;

pub struct ExactSearch<'a> {
    space: Space<'a>,
    /// For each row and column, how many dead ends it has caused. Every task of a round starts from
    /// these numbers.
    failures: Vec<f32>,
    /// The branches that are left to search, with the deepest last.
    branches: Vec<OpenBranch>,
    rounds: u32,
    /// Whether every branch so far has been kept. If one was dropped for lack of memory, running
    /// out of branches proves nothing, so the search then starts again.
    is_whole: bool,
    /// Whether the puzzle has so many free squares that the search may have to drop some choices.
    is_huge: bool,
}

impl<'a> ExactSearch<'a> {
    /// The work allowed to the first task, measured in rows and columns looked at. The first round
    /// has only that task, so no other thread can help, and it is kept to a fraction of a
    /// millisecond.
    const FIRST_EFFORT: usize = 1 << 18;
    /// How many times a task's work doubles, from `FIRST_EFFORT`, in later rounds. A task then
    /// takes a few milliseconds, which outweighs the cost of starting it.
    const DOUBLINGS: u32 = 3;

    /// Sets up the exhaustive search of a puzzle that has at least one queen left to place. Returns
    /// `None` if the puzzle has too many free squares to index in a [`Network`].
    pub fn new(open: &'a Open<'a>, path: VectorPath) -> Option<Self> {
        let network = Network::new(open)?;
        let is_hopeless = network.crowded_rows().is_some();
        let mut tree = Self::over(Space::of(network, open, path), false);
        if is_hopeless {
            tree.branches.clear();
        }
        Some(tree)
    }

    /// Sets up the search of a puzzle that is too large for `new`. Returns `None` if it is too
    /// large for this as well.
    pub fn huge(open: &'a Open<'a>) -> Option<Self> {
        Some(Self::over(Space::counted(open)?, true))
    }

    fn over(space: Space<'a>, is_huge: bool) -> Self {
        let root = Explorer::new(&space).below(&[]);
        Self {
            is_huge,
            failures: vec![1.0; 2 * space.open()],
            branches: vec![root],
            space,
            rounds: 0,
            is_whole: true,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.branches.is_empty()
    }

    /// Whether the search is sure to meet each solution exactly once.
    pub fn is_exact(&self) -> bool {
        !self.is_huge
    }

    /// Roughly how many queens the whole search would place.
    pub fn estimate_nodes(&self) -> f64 {
        Explorer::new(&self.space).estimate_nodes()
    }

    /// Whether random paths through the tree show that it has far more than `limit` solutions.
    ///
    /// Several independent samples must each say so. By Markov's inequality, a puzzle within the
    /// limit passes them all with a chance of at most 1 in `MARGIN` to the power of `SAMPLES`.
    pub fn has_far_more_solutions_than(&self, limit: u64) -> bool {
        const SAMPLES: usize = 12;
        const MARGIN: f64 = 4.0;
        /// The number of random paths in one sample. It is small, since even a puzzle within the
        /// limit has to wait for one whole sample.
        const PATHS: usize = 16;
        let enough = MARGIN * limit as f64 * PATHS as f64;
        let (mut explorer, mut rng) = (Explorer::new(&self.space), Rng::with_seed(0));
        (0..SAMPLES).all(|_| {
            let mut sum = 0.0;
            (0..PATHS).any(|_| {
                sum += explorer.estimate_solutions(enough, &mut rng);
                sum > enough
            })
        })
    }

    /// The work of one task, converted to the number of squares that [`Prices`] could look at in
    /// the same time.
    pub fn squares_per_task(&self) -> u64 {
        32 * self.space.open() as u64 * self.effort() as u64
    }

    /// How much work to spend on a proof by [`Prices`], for each backtracking task of a round. It
    /// is measured in squares looked at.
    ///
    /// The amount falls from round to round, since prices help early or not at all. It is lower for
    /// puzzles with few free squares, where backtracking does best.
    pub fn squares_for_prices(&self) -> u64 {
        let is_packed = matches!(self.space, Space::Packed(..));
        self.squares_per_task()
            / if is_packed { 512 } else { u64::from(1 + self.rounds / 4).min(16) }
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.branches.iter().map(OpenBranch::share).sum::<f64>()
    }

    /// The number of queens that one task may place. It is always enough to fill the board a few
    /// times.
    pub fn effort(&self) -> usize {
        let open = self.space.open();
        ((Self::FIRST_EFFORT << self.rounds.min(Self::DOUBLINGS)) / (2 * open)).max(4 * open)
    }

    /// Takes some of the deepest unsearched branches, and makes each a task for the next round. A
    /// puzzle with many rows gets fewer tasks, since each of them hands back more new branches.
    pub fn take_tasks(&mut self, mut shuffle: impl FnMut() -> Option<u64>) -> Vec<Task> {
        let width = ((1 << 14) / self.space.open()).clamp(4, 256);
        self.rounds += 1;
        let deepest = self.branches.drain(self.branches.len().saturating_sub(width)..);
        deepest.map(|branch| Task::Explore { branch, shuffle: shuffle() }).collect()
    }

    /// Runs one round of tasks. It keeps the branches that they hand back, and adds up the dead
    /// ends that they met.
    pub fn run_round(
        &mut self,
        open: &Open,
        tasks: Vec<Task>,
        prices: Option<&Prices>,
        only_counts: bool,
        resources: Resources,
        mut consume: impl FnMut(TaskOutcome) -> Flow,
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

    fn absorb(&mut self, rest: Vec<OpenBranch>, failures: &[f32]) {
        self.branches.extend(rest);
        if self.branches.is_empty() && !self.is_whole {
            self.branches.push(Explorer::new(&self.space).below(&[]));
        }
        self.failures.iter_mut().zip(failures).for_each(|(kept, added)| *kept += added);
        // Adding 1 to an `f32` has no effect from 2^24 on, so the numbers are halved well before
        // that.
        if self.failures.iter().any(|&failures| failures > (1 << 22) as f32) {
            self.failures.iter_mut().for_each(|failures| *failures = (*failures / 2.0).max(1.0));
        }
    }
}
