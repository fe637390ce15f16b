//! What the property tests share: seeded cases, and the engines' answers as plain lists.

use crate::board::{Clues, Puzzle, Square};
use crate::console::{Console, When};
use crate::engine::grid;
use crate::runner::{Engine, Query, Runner, Search};
use crate::runtime::signals::Signals;
use crate::simd::VectorPath;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::RangeInclusive;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates random puzzles. Each has up to two given queens, which may attack each other, and up
/// to a third of its squares blocked.
pub fn puzzles(sizes: RangeInclusive<usize>) -> impl Strategy<Value = Puzzle> {
    sizes.prop_flat_map(|size| {
        let square = || (0..size, 0..size).prop_map(|(row, column)| Square::new(row, column));
        (vec(square(), 0..=2), vec(square(), 0..=size * size / 3)).prop_map(
            move |(queens, blocked)| {
                Puzzle::new(Clues { blocked, ..Clues::with_queens(size, queens) }).unwrap()
            },
        )
    })
}

pub fn runner(threads: usize, path: VectorPath) -> Runner {
    let console = Console::new(true, false, When::Never);
    Runner { threads, path: Some(path), memory: None, console, signals: Signals::default() }
}

pub fn solutions(
    puzzle: &Puzzle,
    search: Search,
    threads: usize,
    path: VectorPath,
    limit: Option<u64>,
) -> Vec<Vec<u32>> {
    let engine = Some(Engine::Search(search));
    runner(threads, path).solutions(Query { limit, engine, ..Query::all(puzzle) }).unwrap()
}

/// The solutions that the textbook search finds. Every other engine is compared with these.
pub fn reference(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    solutions(puzzle, Search::Grid(grid::Strategy::Textbook), 1, VectorPath::PORTABLE, None)
}

pub fn random_solution(size: usize, seed: u64) -> Vec<u32> {
    let engine = Search::Random { seed };
    solutions(&Puzzle::empty(size), engine, 1, VectorPath::PORTABLE, Some(1)).remove(0)
}
