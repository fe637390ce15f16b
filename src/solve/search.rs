//! Runs one of the engines that find solutions one by one.

use super::Engine;
use crate::board::Puzzle;
use crate::engine::grid::effort::Effort;
use crate::engine::random::{self, Packed};
use crate::engine::sink::{Accumulator, Sink, Tally};
use crate::engine::{Resources, bits, completion, grid};
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Flow, OrStop, Stop, into_result};
use anyhow::{Result, anyhow};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

/// Which solutions to find, and how.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub puzzle: &'a Puzzle,
    pub unique: bool,
    /// Of the solutions that the accumulator keeps.
    pub limit: Option<u64>,
    pub engine: Engine,
    /// Where the `grid` engine leaves its effort.
    pub effort: Option<&'a OnceLock<Effort>>,
}

impl<'a> Search<'a> {
    /// For every solution.
    pub fn new(puzzle: &'a Puzzle, engine: Engine) -> Self {
        Self { puzzle, unique: false, limit: None, engine, effort: None }
    }

    /// Fills copies of `empty`, hands them to `take` in order, and returns how many solutions they
    /// held.
    pub fn run<A: Accumulator>(
        self,
        resources: Resources,
        empty: A,
        mut take: impl FnMut(A) -> Result<()>,
    ) -> Result<u64> {
        let mut total = 0;
        // Under a limit the work ends when the limit is reached, so the engine's measure misleads.
        let searched = Meter::default();
        let consume = &mut |mut found: A| {
            if let Some(limit) = self.limit {
                found.truncate((limit - total).try_into().unwrap_or(usize::MAX));
                let searched = searched.read().map_or(0.0, |(_, done)| done);
                resources.meter.set(searched.max(total as f64 / limit as f64));
            }
            total += found.len() as u64;
            take(found).or_stop()?;
            if self.limit == Some(total) { Break(Stop::Enough) } else { Continue(()) }
        };
        let meter = if self.limit.is_some() { &searched } else { resources.meter };
        let outcome = self.list(Resources { meter, ..resources }, &mut Sink { empty, consume });
        into_result(outcome).map(|()| total)
    }

    pub fn count(self, resources: Resources) -> Result<u128> {
        match (self.engine, self.limit) {
            _ if self.puzzle.contradiction().is_some() => Ok(0),
            (Engine::Completion, None) => completion::count(self.puzzle, resources),
            _ => Ok(self.run(resources, Tally::default(), |_| Ok(()))?.into()),
        }
    }

    fn list<A: Accumulator>(self, resources: Resources, sink: &mut Sink<A>) -> Flow {
        let Self { puzzle, unique, .. } = self;
        match self.engine {
            _ if puzzle.contradiction().is_some() => Continue(()),
            Engine::Grid(strategy) => {
                let mut effort = self.effort.map(|_| Effort::new(puzzle.size()));
                let listed = grid::list(strategy, puzzle, unique, effort.as_mut(), resources, sink);
                self.effort.zip(effort).map(|(slot, effort)| slot.set(effort));
                listed
            }
            Engine::Bits => bits::list(puzzle, unique, resources, sink),
            Engine::Completion => completion::list(puzzle, None, resources, sink),
            Engine::Random { seed } if puzzle.size() <= random::MAX_SIZE => {
                let list_all = || {
                    let mut all = Packed::default();
                    let consume = &mut |found: Packed| {
                        all.0.extend(found.0);
                        Continue(())
                    };
                    bits::list(
                        puzzle,
                        false,
                        resources,
                        &mut Sink { empty: Packed::default(), consume },
                    )
                    .map_continue(|()| all)
                };
                random::list(
                    puzzle,
                    seed,
                    self.limit.unwrap_or(u64::MAX),
                    resources,
                    list_all,
                    sink,
                )
            }
            Engine::Random { seed } => completion::list(puzzle, Some(seed), resources, sink),
            Engine::Halves | Engine::Parity | Engine::Reference => {
                Err(anyhow!("the {} engine only counts", self.engine.name())).or_stop()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::VectorPath;
    use crate::testing::{puzzles, reference, seeded, solutions, with_resources};
    use proptest::prelude::*;

    /// The `bits` engine starts threads only from size 12, which the property test doesn't reach.
    #[test]
    fn threads_list_what_the_grid_finds_up_to_any_limit() {
        let puzzle = &Puzzle::empty(12);
        let expected = reference(puzzle);
        for limit in [1, 5000, 14_200, 20_000] {
            let found = solutions(puzzle, Engine::Bits, 3, VectorPath::PORTABLE, Some(limit));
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
                prop_assert_eq!(&solutions(&puzzle, Engine::Bits, threads, path, None), &expected);
                let search = Search::new(&puzzle, Engine::Completion);
                let count = with_resources(threads, path, |resources| search.count(resources));
                prop_assert_eq!(count.unwrap(), expected.len() as u128);
            }
            let [_, checking, fewest] = grid::Strategy::BACKTRACKING.map(|strategy| {
                solutions(&puzzle, Engine::Grid(strategy), 1, VectorPath::PORTABLE, None)
            });
            prop_assert_eq!(&checking, &expected);
            prop_assert!(fewest.len() == expected.len() && expected.iter().all(|it| fewest.contains(it)));
            for engine in [Engine::Completion, Engine::Random { seed }] {
                let mut found = solutions(&puzzle, engine, 2, VectorPath::PORTABLE, None);
                for (threads, path) in setups() {
                    prop_assert_eq!(&solutions(&puzzle, engine, threads, path, None), &found);
                }
                found.sort();
                prop_assert_eq!(&found, &expected);
            }
        }
    }
}
