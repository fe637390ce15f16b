use super::*;
use crate::simd::VectorPath;
use crate::testing::{puzzles, reference, runner, seeded, solutions};
use proptest::prelude::*;

/// The `bits` engine starts threads only from size 12, which the property test doesn't reach.
#[test]
fn threads_list_what_the_grid_finds_up_to_any_limit() {
    let puzzle = &Puzzle::empty(12);
    let expected = reference(puzzle);
    for limit in [1, 5000, 14_200, 20_000] {
        let found = solutions(puzzle, Search::Bits, 3, VectorPath::PORTABLE, Some(limit));
        assert!(found.iter().eq(expected.iter().take(limit as usize)));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_engine_finds_what_the_grid_finds(puzzle in puzzles(1..=11), seed: u64) {
        let expected = reference(&puzzle);
        let setups = || [1, 3].into_iter().cycle().zip(VectorPath::all());
        for (threads, path) in setups() {
            prop_assert_eq!(&solutions(&puzzle, Search::Bits, threads, path, None), &expected);
            let query = Query { engine: Some(Engine::Search(Search::Completion)), ..Query::all(&puzzle) };
            let counted = runner(threads, path).count(query, |_| Ok(())).unwrap();
            prop_assert_eq!(counted.solutions, expected.len() as u128);
        }
        let [_, checking, fewest] = grid::Strategy::BACKTRACKING.map(|strategy| {
            solutions(&puzzle, Search::Grid(strategy), 1, VectorPath::PORTABLE, None)
        });
        prop_assert_eq!(&checking, &expected);
        prop_assert!(fewest.len() == expected.len() && expected.iter().all(|it| fewest.contains(it)));
        for engine in [Search::Completion, Search::Random { seed }] {
            let mut found = solutions(&puzzle, engine, 2, VectorPath::PORTABLE, None);
            for (threads, path) in setups() {
                prop_assert_eq!(&solutions(&puzzle, engine, threads, path, None), &found);
            }
            found.sort();
            prop_assert_eq!(&found, &expected);
        }
    }
}
