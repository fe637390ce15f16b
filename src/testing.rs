//! What the property tests share: seeded cases, and the engines' answers as plain lists.

use crate::board::{Clues, Puzzle, Solution, Square};
use crate::runtime::meter::Meter;
use crate::search::{Batch, Method, Resources, Search, Sink};
use crate::simd::VectorPath;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::{ControlFlow, RangeInclusive};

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
            move |(queens, blocked)| Puzzle::new(Clues { size, queens, blocked }).unwrap(),
        )
    })
}

/// The first `limit` solutions that `method` finds.
pub fn solutions(
    puzzle: &Puzzle,
    method: Method,
    threads: usize,
    path: VectorPath,
    limit: usize,
) -> Vec<Vec<u32>> {
    let mut found = Vec::new();
    let encode = &|solution: &Solution, out: &mut Vec<u8>| {
        out.extend(solution.iter().flat_map(|column| column.to_le_bytes()))
    };
    let consume =
        &mut |batch: Batch| {
            found.extend(batch.iter().map(|bytes| {
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }));
            if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
    let search = Search { puzzle: puzzle.clone(), unique: false, method };
    search
        .run(Resources { threads, path, meter: &Meter::default() }, &mut Sink { encode, consume })
        .unwrap();
    found.truncate(limit);
    found
}

/// What the bordered grid finds.
pub fn reference(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    solutions(puzzle, Method::Grid, 1, VectorPath::PORTABLE, usize::MAX)
}

pub fn random_solution(size: usize, seed: u64) -> Vec<u32> {
    solutions(&Puzzle::empty(size), Method::Random { seed }, 1, VectorPath::PORTABLE, 1).remove(0)
}
