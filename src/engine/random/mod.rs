//! The `random` engine on a small board: each solution is exactly uniform among those not yet sent.
//!
//! A few solutions come from rejection sampling, and many from shuffling them all.

mod rejection;

use super::Resources;
use super::sink::{Accumulator, Sink};
use crate::board::{Allowed, Puzzle, Solution};
use crate::runtime::seed;
use crate::runtime::stop::{Flow, OrStop};
use rejection::Sampler;
use std::collections::HashSet;

/// A solution then fits in 64 bits, and all of them in memory.
pub const MAX_SIZE: usize = 16;
/// Up to here, listing all the solutions takes about a millisecond.
const TINY_SIZE: usize = 10;

/// Solutions, with four bits for each row.
#[derive(Clone, Default)]
pub struct PackedSolutions(pub Vec<u64>);

impl Accumulator for PackedSolutions {
    fn add(&mut self, solution: &Solution) {
        self.0
            .push(solution.iter().rev().fold(0, |packed, &column| packed << 4 | u64::from(column)));
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn truncate(&mut self, solutions: usize) {
        self.0.truncate(solutions);
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

/// `list_all` is called only if it is the quicker way, or the puzzle has too few solutions to hit.
pub fn list<A: Accumulator>(
    puzzle: &Puzzle,
    seed: u64,
    limit: u64,
    resources: Resources,
    list_all: impl FnOnce() -> Flow<PackedSolutions>,
    sink: &mut Sink<A>,
) -> Flow {
    let (size, rng) = (puzzle.size(), &mut seed::rng(seed));
    let unpack = |packed: u64| {
        std::array::from_fn::<_, MAX_SIZE, _>(|row| (packed >> (4 * row)) as u32 & 15)
    };
    let mut sent = HashSet::new();
    // Each size makes a listing about twice as dear, against one sample.
    if size > TINY_SIZE && limit <= 1 << (size - 7) {
        let sampler = Sampler::new(Allowed::by(puzzle));
        let mut repeats = 0;
        while let Some(solution) = sampler.sample(rng).filter(|_| repeats < 3) {
            resources.cancel.check().or_stop()?;
            if sent.insert(solution) {
                sink.send_one(&unpack(solution)[..size])?
            } else {
                repeats += 1
            }
        }
    }
    let (PackedSolutions(mut all), mut found) = (list_all()?, sink.empty.clone());
    all.retain(|solution| !sent.contains(solution));
    for left in (1..=all.len() as u32).rev() {
        found.add(&unpack(all.swap_remove(rng.u32(..left) as usize))[..size]);
        if found.is_full() || found.len() as u64 == limit {
            sink.send(&mut found)?;
        }
    }
    sink.send(&mut found)
}
