//! Gives each search its turn, and passes on every solution once.

use super::open::Open;
use super::pattern;
use super::round::{Outcome, Round, Task};
use super::tree::Tree;
use crate::board::fingerprint;
use crate::engine::Resources;
use crate::engine::sink::{Accumulator, Sink};
use anyhow::Result;
use fastrand::Rng;
use std::collections::HashSet;

/// Once the exhaustive search has met this many solutions, it is flowing and needs no help.
const FLOWING: u64 = 1000;
/// Above this many open rows, local search is the faster way to many solutions.
const MANY_ROWS: usize = 64;
/// Local search keeps its turn while one attempt in this many gives a new solution.
const ATTEMPTS_PER_SOLUTION: usize = 4;
/// A round of local search doubles up to this many attempts, which keeps any machine busy, or up
/// to this many queens, which bounds its memory.
const MAX_ATTEMPTS: usize = 1024;
const MAX_QUEENS_PER_ROUND: usize = 1 << 24;
/// The trades that fill an empty board, with room to spare: so many, and so many for each row.
const LEAST_TRADES: usize = 4096;
const TRADES_PER_ROW: usize = 16;
/// Local search gets one trade for this many queens that backtracking has placed.
const QUEENS_PER_TRADE: usize = 64;
/// One task in this many restarts.
const RESTART_EVERY: usize = 16;

pub struct Turns<'a, 'sink, A> {
    open: &'a Open<'a>,
    resources: Resources<'a>,
    sink: &'a mut Sink<'sink, A>,
    is_random: bool,
    rng: Rng,
    /// The solutions that another search might find again.
    seen: HashSet<u128>,
    /// The solutions that the exhaustive search has met.
    explored: u64,
}

impl<'a, 'sink, A: Accumulator> Turns<'a, 'sink, A> {
    /// `sent` is the fingerprint of a solution that has gone out already.
    /// The puzzle must have an open row.
    pub fn new(
        open: &'a Open<'a>,
        seed: Option<u64>,
        sent: Option<u128>,
        resources: Resources<'a>,
        sink: &'a mut Sink<'sink, A>,
    ) -> Self {
        Self {
            open,
            resources,
            sink,
            is_random: seed.is_some(),
            rng: Rng::with_seed(seed.unwrap_or(0)),
            seen: sent.into_iter().collect(),
            explored: 0,
        }
    }

    pub fn run(&mut self) -> Result<()> {
        let least_trades = LEAST_TRADES + TRADES_PER_ROW * self.open.len();
        self.search_locally(least_trades)?;
        if self.open.has_dead_line() {
            return Ok(());
        }
        self.send_new(pattern::fitting_staircase(self.open), true)?;
        let Some(mut tree) = Tree::new(self.open, self.resources.path) else {
            return self.search_only_locally(least_trades);
        };
        while !tree.is_exhausted() {
            let effort = self.backtrack(&mut tree)?;
            if !self.is_flowing() {
                self.search_locally(least_trades.max(effort / QUEENS_PER_TRADE))?;
            }
        }
        Ok(())
    }

    fn is_flowing(&self) -> bool {
        !self.is_random && self.explored >= FLOWING
    }

    /// For a puzzle that is too large for anything else. It never ends by itself.
    fn search_only_locally(&mut self, mut trades: usize) -> Result<()> {
        loop {
            trades = trades.saturating_add(trades / 2);
            self.search_locally(trades)?;
        }
    }

    /// Runs ever larger rounds of local search, for as long as that pays.
    fn search_locally(&mut self, trades: usize) -> Result<()> {
        let round =
            Round { open: self.open, space: None, failures: &[], effort: 0, only_counts: false };
        let most = (MAX_QUEENS_PER_ROUND / self.open.len()).clamp(1, MAX_ATTEMPTS);
        let is_best_search = self.is_random || self.open.len() > MANY_ROWS;
        let mut attempts = 1;
        loop {
            let before = self.seen.len();
            let tasks = (0..attempts).map(|_| Task::Local { seed: self.rng.u64(..), trades });
            round.run(tasks.collect(), self.resources, |found| {
                self.send_new(found.solutions, true)
            })?;
            let fresh = self.seen.len() - before;
            if !is_best_search || fresh * ATTEMPTS_PER_SOLUTION < attempts {
                return Ok(());
            }
            attempts = most.min(2 * attempts);
        }
    }

    /// Runs a round of restarts and exhaustive search, and returns the effort that it was allowed.
    fn backtrack(&mut self, tree: &mut Tree) -> Result<usize> {
        self.resources.meter.set(tree.share_done());
        let branches = tree.take_branches();
        let is_helped = !self.is_flowing();
        let restarts = if is_helped { branches.len().div_ceil(RESTART_EVERY) } else { 0 };
        let mut tasks: Vec<Task> =
            (0..restarts).map(|_| Task::Restarts { seed: self.rng.u64(..) }).collect();
        for branch in branches {
            tasks.push(Task::Explore { branch, shuffle: self.is_random.then(|| self.rng.u64(..)) });
        }
        let effort = tasks.len() * tree.effort();
        tree.run_round(self.open, tasks, false, self.resources, |outcome: Outcome| {
            self.explored += outcome.counted;
            self.send_new(outcome.solutions, is_helped)
        })?;
        Ok(effort)
    }

    /// Each of `solutions` has the columns of the open rows' queens.
    fn send_new(
        &mut self,
        solutions: impl IntoIterator<Item = Vec<u32>>,
        remember: bool,
    ) -> Result<()> {
        let mut found = self.sink.empty.clone();
        for placed in solutions {
            let fingerprint = fingerprint(&placed);
            let is_new = if remember {
                self.seen.insert(fingerprint)
            } else {
                !self.seen.contains(&fingerprint)
            };
            if is_new {
                found.add(&self.open.solution(placed));
            }
            if found.is_full() {
                self.sink.send(&mut found)?;
            }
        }
        self.sink.send(&mut found)
    }
}
