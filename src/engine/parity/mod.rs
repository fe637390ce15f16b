//! The `parity` engine: counts an empty board by splitting the queens between even and odd squares.
//! `docs/counting.md` explains the method and its terms.
//!
//! Each folder has one job, and they are best read in this order:
//!
//! - `plan` cuts a count into numbered units. Its `reference.rs` is the whole method in plain form.
//! - `tables` counts a unit, by filling two tables and multiplying them.
//! - `lists` builds and filters lists of placements.
//! - `joins` fills a table from such lists, which takes nearly all the time.

mod joins;
mod lists;
mod memory;
mod plan;
mod tables;
#[cfg(test)]
mod tests;

pub use memory::least_bytes;
pub use plan::cuts::{Cuts, PARITY_1, PARITY_2, PARITY_3};
pub use plan::reference::Reference;
pub use plan::{MAX_SIZE, ParityPlan};

use super::plan::{Need, Plan, StepCounter, Sums, UnitStep, Workspace};
use crate::simd::{Vector, Vectorized};
use anyhow::Context;
use plan::{Unit, symmetric};
use tables::multiplier::Multiplier;
use tables::{partial, tile::Tile};

impl Plan for ParityPlan {
    fn len(&self) -> u64 {
        self.units()
    }

    fn counter<'a>(&'a self, workspace: Workspace<'a>) -> StepCounter<'a> {
        workspace.path.run_with_popcount(NewCounter { plan: self, workspace })
    }
}

struct NewCounter<'a> {
    plan: &'a ParityPlan,
    workspace: Workspace<'a>,
}

impl<'a> Vectorized for NewCounter<'a> {
    type Output = StepCounter<'a>;

    fn run<V: Vector>(self) -> StepCounter<'a> {
        let Self { plan, workspace: Workspace { path, bytes, need, cancel, meter } } = self;
        let bytes = bytes.min(memory::useful_bytes(plan.size));
        let mut multiplier = Multiplier::<V>::new(plan.size, bytes, cancel);
        multiplier.meter = Some(meter);
        let mut count = move |number| {
            multiplier.is_faulty = is_to_be_spoilt(number);
            match (plan.unit(number), need) {
                (Unit::Symmetric(columns), _) => {
                    Ok(symmetric::count(plan.size, columns, cancel)?.into())
                }
                (Unit::Piece(piece), Need::Forecast) if plan.size >= partial::LONG_UNITS => {
                    partial::forecast(plan.size, Tile::new(piece), &mut multiplier)
                }
                (Unit::Piece(piece), Need::UpTo(enough)) if enough < partial::few(plan.size) => {
                    Ok(Sums::of(partial::count_up_to(Tile::new(piece), enough, &mut multiplier)?)
                        .into())
                }
                (Unit::Piece(piece), _) => Ok(Sums::of(multiplier.count(Tile::new(piece))?).into()),
            }
        };
        Box::new(move |UnitStep { unit: number, .. }| {
            count(number).with_context(|| format!("unit {number}, on the {path} vector path"))
        })
    }
}

/// Whether a test has asked for this unit to be miscounted, to see that the self-check notices.
/// Only a debug build listens.
fn is_to_be_spoilt(unit: u64) -> bool {
    cfg!(debug_assertions)
        && std::env::var("NQUEENS_SPOIL_UNIT").is_ok_and(|spoilt| spoilt.parse() == Ok(unit))
}
