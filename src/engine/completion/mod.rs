//! The `completion` engine, which solves puzzles and fills boards of any size.
//!
//! Several searches take turns, since each of them stalls on some kind of puzzle. Read
//! `docs/puzzles.md` first, and then `turns.rs`, which runs them.
//!
//! A row or a column is *open* if it has no given queen. A square is *free* if it is not blocked,
//! and no queen attacks it. A *line* is a row, a column or a diagonal.

mod counted;
mod exact;
mod kernels;
mod local;
mod network;
mod open;
mod packed;
mod pattern;
mod position;
mod prices;
mod pricing;
mod round;
mod tree;
mod turns;

use super::Resources;
use super::sink::{Accumulator, Sink};
use crate::board::{Puzzle, fingerprint};
use crate::runtime::stop::{Cancel, Flow, into_result};
use crate::simd::VectorPath;
use anyhow::{Result, bail};
use network::Network;
use open::Open;
use pricing::Pricing;
use std::ops::ControlFlow::Continue;
use tree::ExactSearch;
use turns::{MOST_REMEMBERED, Turns, remembers_all};

/// Lists a puzzle's solutions. With a seed, they come in a random order. The given queens must not
/// attack each other.
pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    seed: Option<u64>,
    resources: Resources,
    sink: &mut Sink<A>,
) -> Flow {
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

/// Counts a puzzle's solutions one by one. The given queens must not attack each other.
pub fn count(puzzle: &Puzzle, resources: Resources) -> Result<u128> {
    let open = &Open::new(puzzle);
    if open.len() == 0 || open.dead_line().is_some() || open.too_few_diagonals().is_some() {
        return Ok((open.len() == 0).into());
    }
    let mut pricing = Pricing::new(open);
    let Some(mut tree) = ExactSearch::new(open, resources.path) else {
        // The puzzle is too large to search, but prices may still prove that it has no solution.
        // They get this many squares, which take some seconds, if that is enough for ten rounds.
        const SQUARES: u64 = 1 << 33;
        if SQUARES / pricing.prices.cost() >= 10 && pricing.refute(SQUARES, resources.cancel)? {
            return Ok(0);
        }
        bail!("this puzzle leaves too many free squares to count; add --limit, or more clues");
    };
    let mut count = 0;
    while !tree.is_exhausted() {
        resources.meter.set(tree.share_done());
        let tasks = tree.take_tasks(|| None);
        let squares = tasks.len() as u64 * tree.squares_for_prices();
        into_result(tree.run_round(open, tasks, None, true, resources, |outcome| {
            count += u128::from(outcome.counted);
            Continue(())
        }))?;
        if count == 0 && pricing.refute(squares, resources.cancel)? {
            break;
        }
    }
    Ok(count)
}

/// Why a puzzle has no solution, if there is a reason that fits on one line.
pub fn simple_reason(puzzle: &Puzzle) -> Option<String> {
    puzzle.contradiction().or_else(|| {
        let open = &Open::new(puzzle);
        let queens = open.len();
        let diagonals = || {
            open.too_few_diagonals().map(|usable| {
                format!(
                    "{queens} queens to place, but only {usable} usable diagonals in one direction"
                )
            })
        };
        let rows = || {
            Network::new(open)?.crowded_rows().map(|rows| {
                format!("{rows} rows have their free squares in only {} of the columns", rows - 1)
            })
        };
        let dead = open.dead_line().map(|line| format!("{line} has no free square"));
        dead.or_else(diagonals).or_else(rows)
    })
}

/// Estimates how many queens `count` would place on a small board. The given queens must not attack
/// each other.
pub fn estimate_nodes(puzzle: &Puzzle, path: VectorPath) -> f64 {
    /// The work that is allowed for a quick proof that the puzzle has no solution, as in
    /// `prices.rs`. It is measured in squares looked at, and takes about a millisecond.
    const SQUARES: u64 = 1 << 19;
    let open = &Open::new(puzzle);
    let is_refuted = || Pricing::new(open).refute(SQUARES, &Cancel::default()) == Ok(true);
    match ExactSearch::new(open, path) {
        Some(tree) if tree.is_exhausted() || is_refuted() => 0.0,
        Some(tree) => tree.estimate_nodes(),
        None => f64::INFINITY,
    }
}

/// Whether a quick sample shows that a puzzle has far more than `limit` solutions. If it returns
/// false, the puzzle may still have more.
pub fn has_far_more_solutions_than(limit: u64, puzzle: &Puzzle, path: VectorPath) -> bool {
    if puzzle.contradiction().is_some() {
        return false;
    }
    let open = &Open::new(puzzle);
    open.len() > 0
        && ExactSearch::new(open, path)
            .is_some_and(|tree| !tree.is_exhausted() && tree.has_far_more_solutions_than(limit))
}

/// A generous bound on the memory that one thread of a search needs.
pub fn bytes_per_thread(puzzle: &Puzzle) -> u64 {
    let size = puzzle.size() as u64;
    let open = size.saturating_sub(puzzle.queens().len() as u64);
    let squares =
        if puzzle.is_empty() { 0 } else { (open * open).min(Network::MAX_SQUARES as u64) };
    (4 << 20) + 16 * size + 32 * size.min(Puzzle::MAX_SIZE_WITH_QUEENS as u64) + 64 * squares
}

/// The most memory that the set of solutions seen so far may take. All threads share that set.
pub fn bytes_to_remember(puzzle: &Puzzle, limit: Option<u64>) -> u64 {
    let most = if remembers_all(puzzle) { u64::MAX >> 8 } else { MOST_REMEMBERED as u64 };
    // A hash set has 17 bytes for each slot, and fills 7 slots in 8. While it doubles it holds its
    // old slots too, which makes 26 bytes for each new slot.
    let places = |solutions: u64| (solutions + solutions / 7 + solutions / 32).next_power_of_two();
    limit.map_or(0, |limit| places(limit.min(most)) * 26)
}
