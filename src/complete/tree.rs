//! The state of the exhaustive search between rounds.

use super::exact::{Branch, Explorer};
use super::network::Network;
use super::open::Open;

pub struct Tree {
    pub network: Network,
    /// For each row and column: how often it ran out of squares. Every task starts from these.
    pub failures: Vec<f32>,
    /// What is left to search, the deepest last.
    branches: Vec<Branch>,
    rounds: u32,
}

impl Tree {
    /// A task's effort in the first round: a fraction of a millisecond, as that round is serial.
    const FIRST_EFFORT: usize = 1 << 16;
    /// It doubles up to a few milliseconds, which outweighs the cost of starting a task.
    const DOUBLINGS: u32 = 5;

    /// `None` if the puzzle has too many free squares. It must have an open row.
    pub fn new(open: &Open) -> Option<Self> {
        let network = Network::new(open)?;
        let root = network.rows_match_columns().then(|| Explorer::new(&network).root());
        Some(Self {
            failures: vec![1.0; 2 * open.len()],
            branches: root.into_iter().collect(),
            network,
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
        (Self::FIRST_EFFORT << self.rounds.min(Self::DOUBLINGS))
            .max(2 * self.network.descent_effort())
    }

    /// The branches for the next round. Deep trees give fewer, since each leaves more behind.
    pub fn take_branches(&mut self) -> Vec<Branch> {
        let width = ((1 << 14) / self.network.open).clamp(4, 256);
        self.rounds += 1;
        self.branches.split_off(self.branches.len().saturating_sub(width))
    }

    /// Takes in what a round left over and what it learnt. Old failures fade, which also keeps
    /// the floats small enough to count on.
    pub fn absorb(&mut self, rest: Vec<Branch>, failures: &[f32]) {
        self.branches.extend(rest);
        for (kept, added) in self.failures.iter_mut().zip(failures) {
            *kept = (*kept + 1.0) / 2.0 + added;
        }
    }
}
