//! What the property tests share: seeded cases, and the engines' answers as plain lists.

use crate::board::{Clues, Puzzle, Square};
use crate::engine::Resources;
use crate::runtime::meter::Meter;
use crate::runtime::stop::Cancel;
use crate::simd::VectorPath;
use crate::solve::{Engine, Search, Solver};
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

/// Up to two given queens, which may clash, and up to a third of the squares blocked.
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

pub fn with_resources<R>(threads: usize, path: VectorPath, work: impl FnOnce(Resources) -> R) -> R {
    work(Resources { threads, path, meter: &Meter::default(), cancel: &Cancel::default() })
}

pub fn solutions(
    puzzle: &Puzzle,
    engine: Engine,
    threads: usize,
    path: VectorPath,
    limit: Option<u64>,
) -> Vec<Vec<u32>> {
    let solver =
        Solver { threads, path: Some(path), meter: &Meter::default(), cancel: &Cancel::default() };
    solver.solutions(Search { limit, ..Search::new(puzzle, engine) }).unwrap()
}

/// What the bordered grid finds.
pub fn reference(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    solutions(puzzle, Engine::TEXTBOOK, 1, VectorPath::PORTABLE, None)
}

pub fn random_solution(size: usize, seed: u64) -> Vec<u32> {
    let engine = Engine::Random { seed };
    solutions(&Puzzle::empty(size), engine, 1, VectorPath::PORTABLE, Some(1)).remove(0)
}
