//! The `random` engine for small boards. Each solution that has not been sent yet is exactly as
//! likely as any other.
//!
//! If few solutions are wanted, they come from rejection sampling (`rejection.rs`). If many are,
//! this file lists them all and shuffles them.

mod rejection;

use super::Resources;
use super::sink::{Accumulator, Sink};
use crate::board::{Allowed, Puzzle, Solution};
use crate::runtime::seed;
use crate::runtime::stop::{Flow, OrStop};
use rejection::Sampler;
use std::collections::HashSet;

/// The largest size for this engine. Up to here a solution fits in 64 bits, and all the solutions
/// fit in memory.
pub const MAX_SIZE: usize = 16;
/// Up to this size, listing all the solutions takes about a millisecond, so sampling gains nothing.
const TINY_SIZE: usize = 10;

/// Some solutions, each packed into a `u64` with four bits for each row.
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

/// Sends random solutions until the sink stops it. `list_all` must give every solution. It is
/// called only if that is quicker than sampling, or if sampling finds no new solution.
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
    // The cost of a full listing, measured in samples, about doubles with each size.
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
