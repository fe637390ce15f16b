//! Completes puzzles, and fills boards of any size.
//!
//! Three searches take turns, since each stalls somewhere. Local search fills a roomy board at
//! once, but proves nothing. Restarts find the solutions that one unlucky early choice would
//! hide. The exhaustive search finds the rest, and alone can say that there are no more.

mod exact;
mod listed;
mod local;
mod network;
mod open;
mod packed;
mod pattern;
mod position;
mod round;
mod tree;

use crate::board::{Puzzle, fingerprint};
use crate::search::{Batch, Resources, Sink};
use crate::simd::VectorPath;
use anyhow::Result;
use exact::Explorer;
use fastrand::Rng;
use network::Network;
use open::Open;
use round::{Outcome, Round, Task};
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use tree::Tree;

/// Lists the solutions, or with a seed, random ones. The given queens must not clash.
pub fn list(
    puzzle: &Puzzle,
    seed: Option<u64>,
    resources: Resources,
    sink: &mut Sink,
) -> Result<()> {
    let mut seen = HashSet::new();
    if puzzle.is_empty() && seed.is_none() && puzzle.size() >= pattern::LEAST_SIZE {
        let staircase = pattern::staircase(puzzle.size() as u32);
        if sink.send_one(&staircase).is_break() {
            return Ok(());
        }
        seen.insert(fingerprint(&staircase));
    }
    let open = &Open::new(puzzle);
    if open.len() == 0 {
        let _ = sink.send_one(&open.solution(Vec::new()));
        return Ok(());
    }
    let rng = Rng::with_seed(seed.unwrap_or(0));
    Lister { open, resources, sink, is_random: seed.is_some(), rng, seen, explored: 0 }
        .run()
        .map(drop)
}

/// Counts the solutions one by one, or returns `None` if the puzzle has too many free squares.
/// The given queens must not clash.
pub fn count(puzzle: &Puzzle, resources: Resources) -> Result<Option<u128>> {
    let open = &Open::new(puzzle);
    if open.len() == 0 || open.has_dead_line() {
        return Ok(Some((open.len() == 0).into()));
    }
    let Some(mut tree) = Tree::new(open, resources.path) else { return Ok(None) };
    let mut count = 0;
    while !tree.is_exhausted() {
        resources.meter.set(tree.share_done());
        let tasks = tree
            .take_branches()
            .into_iter()
            .map(|branch| Task::Explore { branch, shuffle: None })
            .collect();
        let _ = run_round(open, &mut tree, tasks, true, resources.threads, |outcome| {
            count += u128::from(outcome.counted);
            Continue(())
        })?;
    }
    Ok(Some(count))
}

/// Roughly how many queens `count` would place. The given queens must not clash.
pub fn estimate_nodes(puzzle: &Puzzle, path: VectorPath) -> f64 {
    match Network::new(&Open::new(puzzle), path) {
        Some(network) if network.rows_match_columns() => Explorer::new(&network).estimate_nodes(),
        Some(_) => 0.0,
        None => f64::INFINITY,
    }
}

/// A generous bound on the boards, the network and the branches that a search holds.
pub fn bytes_per_thread(puzzle: &Puzzle, limit: Option<u64>) -> u64 {
    let (size, open) =
        (puzzle.size() as u64, puzzle.size().saturating_sub(puzzle.queens().len()) as u64);
    let squares =
        if puzzle.is_empty() { 0 } else { (open * open).min(Network::MAX_SQUARES as u64) };
    // Under a limit it may remember each solution, in a set that doubles as it grows.
    48 * size + 64 * squares + 64 * limit.unwrap_or(0).min(1 << 24)
}

fn run_round(
    open: &Open,
    tree: &mut Tree,
    tasks: Vec<Task>,
    only_counts: bool,
    threads: usize,
    mut consume: impl FnMut(Outcome) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let (mut rest, mut failures) = (Vec::new(), vec![0.0; tree.failures.len()]);
    let round = Round {
        open,
        network: Some(&tree.network),
        failures: &tree.failures,
        effort: tree.effort(),
        only_counts,
    };
    let flow = round.run(tasks, threads, |mut outcome| {
        rest.append(&mut outcome.rest);
        failures.iter_mut().zip(&outcome.failures).for_each(|(sum, added)| *sum += added);
        consume(outcome)
    })?;
    tree.absorb(rest, &failures);
    Ok(flow)
}

struct Lister<'a, 'sink> {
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

impl Lister<'_, '_> {
    /// Once the exhaustive search has met this many, it is flowing and needs no help.
    const FLOWING: u64 = 1000;
    /// Above this many open rows, local search is the faster way to many solutions.
    const MANY_ROWS: usize = 64;
    /// One task in this many restarts.
    const RESTART_EVERY: usize = 16;

    fn run(&mut self) -> Result<ControlFlow<()>> {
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

    /// Runs a round of restarts and exhaustive search, and returns the most effort that it can take.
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
        let flow = run_round(self.open, tree, tasks, false, self.resources.threads, |outcome| {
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
