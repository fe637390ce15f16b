//! Gives each search its turn, and passes on every solution once.

use super::open::Open;
use super::pattern;
use super::round::{Outcome, Round, Task};
use super::tree::Tree;
use crate::board::fingerprint;
use crate::search::{Batch, Resources, Sink};
use anyhow::Result;
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

pub struct Lister<'a, 'sink> {
    open: &'a Open<'a>,
    resources: Resources<'a>,
    sink: &'a mut Sink<'sink>,
    is_random: bool,
    rng: Rng,
    /// The solutions that another search might find again.
    seen: HashSet<u128>,
    /// The solutions that the exhaustive search has met.
    explored: u64,
}

impl<'a, 'sink> Lister<'a, 'sink> {
    /// Once the exhaustive search has met this many, it is flowing and needs no help.
    const FLOWING: u64 = 1000;
    /// Above this many open rows, local search is the faster way to many solutions.
    const MANY_ROWS: usize = 64;
    /// One task in this many restarts.
    const RESTART_EVERY: usize = 16;

    /// `printed` is the fingerprint of a solution that has gone out already.
    /// The puzzle must have an open row.
    pub fn new(
        open: &'a Open<'a>,
        seed: Option<u64>,
        printed: Option<u128>,
        resources: Resources<'a>,
        sink: &'a mut Sink<'sink>,
    ) -> Self {
        let (rng, seen) = (Rng::with_seed(seed.unwrap_or(0)), printed.into_iter().collect());
        Self { open, resources, sink, is_random: seed.is_some(), rng, seen, explored: 0 }
    }

    pub fn run(&mut self) -> Result<ControlFlow<()>> {
        // Enough for an empty board. It grows while local search fails.
        let least_trades = 4096 + 16 * self.open.len();
        let (mut tree, mut trades, mut attempts) = (None, least_trades, 1);
        loop {
            if !self.is_flowing() {
                let Continue(fresh) = self.search_locally(attempts, trades)? else {
                    return Ok(Break(()));
                };
                if 4 * fresh >= attempts && (self.is_random || self.open.len() > Self::MANY_ROWS) {
                    attempts = (2 * attempts).min(((1 << 24) / self.open.len()).clamp(1, 1024));
                    continue;
                }
                attempts = 1;
            }
            if tree.is_none() {
                if self.open.has_dead_line() {
                    return Ok(Continue(()));
                }
                let solutions = pattern::fitting_staircase(self.open).into_iter().collect();
                if self.emit(Outcome { solutions, ..Outcome::default() }, true).is_break() {
                    return Ok(Break(()));
                }
            }
            match tree.get_or_insert_with(|| Tree::new(self.open, self.resources.path)) {
                None => trades = trades.saturating_add(trades / 2),
                Some(tree) if tree.is_exhausted() => return Ok(Continue(())),
                Some(tree) => {
                    let Continue(effort) = self.backtrack(tree)? else { return Ok(Break(())) };
                    trades = least_trades.max(effort / (4 * Self::RESTART_EVERY));
                }
            }
        }
    }

    fn is_flowing(&self) -> bool {
        !self.is_random && self.explored >= Self::FLOWING
    }

    /// Returns how many new solutions that gave.
    fn search_locally(&mut self, attempts: usize, trades: usize) -> Result<ControlFlow<(), usize>> {
        let tasks = (0..attempts).map(|_| Task::Local { seed: self.rng.u64(..), trades }).collect();
        let round =
            Round { open: self.open, network: None, failures: &[], effort: 0, only_counts: false };
        let before = self.seen.len();
        let flow = round.run(tasks, self.resources.threads, |outcome| self.emit(outcome, true))?;
        Ok(flow.map_continue(|()| self.seen.len() - before))
    }

    /// Runs a round of restarts and exhaustive search, and returns the effort that it was allowed.
    fn backtrack(&mut self, tree: &mut Tree) -> Result<ControlFlow<(), usize>> {
        self.resources.meter.set(tree.share_done());
        let (branches, helped) = (tree.take_branches(), !self.is_flowing());
        let restarts = if helped { branches.len().div_ceil(Self::RESTART_EVERY) } else { 0 };
        let mut tasks: Vec<Task> =
            (0..restarts).map(|_| Task::Restarts { seed: self.rng.u64(..) }).collect();
        for branch in branches {
            tasks.push(Task::Explore { branch, shuffle: self.is_random.then(|| self.rng.u64(..)) });
        }
        let effort = tasks.len() * tree.effort();
        let flow = tree.run_round(self.open, tasks, false, self.resources.threads, |outcome| {
            self.emit(outcome, helped)
        })?;
        Ok(flow.map_continue(|()| effort))
    }

    /// Sends on the solutions that are new.
    fn emit(&mut self, outcome: Outcome, remember: bool) -> ControlFlow<()> {
        self.explored += outcome.counted;
        let mut batch = Batch::default();
        for placed in outcome.solutions {
            let fingerprint = fingerprint(&placed);
            let is_new = if remember {
                self.seen.insert(fingerprint)
            } else {
                !self.seen.contains(&fingerprint)
            };
            if is_new {
                batch.push(&self.open.solution(placed), self.sink.encode);
            }
            if batch.is_full() {
                self.sink.send(&mut batch)?;
            }
        }
        self.sink.send(&mut batch)
    }
}
