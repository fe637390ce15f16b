//! The `completion` engine: completes puzzles, and fills boards of any size.
//!
//! Three searches take turns, since each stalls somewhere. Local search fills a roomy board at
//! once, but proves nothing. Restarts find the solutions that one unlucky early choice would
//! hide. The exhaustive search finds the rest, and alone can say that there are no more.

mod exact;
mod flagged;
mod kernels;
mod local;
mod network;
mod open;
mod packed;
mod pattern;
mod position;
mod round;
mod tree;
mod turns;

use super::Resources;
use super::sink::{Accumulator, Sink};
use crate::board::{Puzzle, fingerprint};
use crate::remedy::Remedy;
use crate::simd::VectorPath;
use anyhow::Result;
use exact::Explorer;
use network::Network;
use open::Open;
use position::Space;
use round::Task;
use tree::Tree;
use turns::Turns;

/// Lists the solutions, or with a seed, random ones. The given queens must not clash.
pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    seed: Option<u64>,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Result<()> {
    let mut sent = None;
    if puzzle.is_empty() && seed.is_none() && puzzle.size() >= pattern::LEAST_SIZE {
        let staircase = pattern::staircase(puzzle.size() as u32);
        sink.send_one(&staircase)?;
        sent = Some(fingerprint(&staircase));
    }
    let open = &Open::new(puzzle);
    if open.len() == 0 {
        return sink.send_one(&open.solution(Vec::new()));
    }
    Turns::new(open, seed, sent, resources, sink).run()
}

/// Counts the solutions one by one. The given queens must not clash.
pub fn count(puzzle: &Puzzle, resources: Resources) -> Result<u128> {
    let open = &Open::new(puzzle);
    if open.len() == 0 || open.has_dead_line() {
        return Ok((open.len() == 0).into());
    }
    let mut tree = Tree::new(open, resources.path).ok_or_else(|| {
        Remedy::Limit(None).cures("this puzzle leaves too many free squares to count")
    })?;
    let mut count = 0;
    while !tree.is_exhausted() {
        resources.meter.set(tree.share_done());
        let tasks = tree
            .take_branches()
            .into_iter()
            .map(|branch| Task::Explore { branch, shuffle: None })
            .collect();
        tree.run_round(open, tasks, true, resources, |outcome| {
            count += u128::from(outcome.counted);
            Ok(())
        })?;
    }
    Ok(count)
}

/// Roughly how many queens `count` would place. The given queens must not clash.
pub fn estimate_nodes(puzzle: &Puzzle, path: VectorPath) -> f64 {
    match Space::new(&Open::new(puzzle), path) {
        Some(space) if space.network.rows_match_columns() => Explorer::new(&space).estimate_nodes(),
        Some(_) => 0.0,
        None => f64::INFINITY,
    }
}

/// A generous bound on the boards, the network and the branches that a search holds.
pub fn bytes_per_thread(puzzle: &Puzzle, limit: Option<u64>) -> u64 {
    let size = puzzle.size() as u64;
    let open = size.saturating_sub(puzzle.queens().len() as u64);
    let squares =
        if puzzle.is_empty() { 0 } else { (open * open).min(Network::MAX_SQUARES as u64) };
    // Under a limit it may remember each solution, in a set that doubles as it grows.
    (4 << 20)
        + 16 * size
        + 32 * size.min(Puzzle::MAX_SIZE_WITH_QUEENS as u64)
        + 64 * squares
        + 64 * limit.unwrap_or(0).min(1 << 24)
}
