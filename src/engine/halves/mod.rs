//! The `halves` engine, which counts solutions by joining western and eastern half boards.
//!
//! Read `docs/halves.md` first, which defines the terms, and then `unit.rs`. That file builds
//! quadrants (`quadrant.rs`), combines them into halves (`half.rs`), and counts the pairs of halves
//! that fit (`join.rs`).

mod block;
mod filter;
mod geometry;
mod half;
mod join;
mod masks;
mod memory;
mod packing;
mod placements;
mod plan;
mod quadrant;
mod sieve;
mod symmetric;
#[cfg(test)]
mod tests;
mod unit;
mod weld;

pub use geometry::MAX_SIZE;
pub use memory::least_bytes;
pub use plan::HalvesPlan;

use super::plan::{Plan, StepCounter, Workspace};
use crate::simd::{Vector, Vectorized};
use unit::Joiner;

/// The amount that each solution adds to the sum in a record. Symmetry can credit a unit with a
/// third of a solution, so sums are kept in thirds.
pub const WEIGHT: u128 = 3;

impl Plan for HalvesPlan {
    fn len(&self) -> u64 {
        self.units()
    }

    fn counter<'a>(&'a self, workspace: Workspace<'a>) -> StepCounter<'a> {
        workspace.path.run(NewHalvesCounter { plan: self, workspace })
    }
}

struct NewHalvesCounter<'a> {
    plan: &'a HalvesPlan,
    workspace: Workspace<'a>,
}

impl<'a> Vectorized for NewHalvesCounter<'a> {
    type Output = StepCounter<'a>;

    fn run<V: Vector>(self) -> StepCounter<'a> {
        let Self { plan, workspace } = self;
        let batch_limit = memory::batch_limit(plan.size(), workspace.bytes);
        let mut joiner = Joiner::<V>::new(plan, batch_limit, workspace.cancel);
        Box::new(move |step| Ok(joiner.run(&plan.unit(step.unit))?.into()))
    }
}
