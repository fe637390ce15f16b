//! The `parity` engine: counts an empty board by splitting the queens between even and odd squares.
//! See `docs/counting.md`.

mod block;
mod check;
mod code;
mod cuts;
mod diagonals;
mod join;
mod lanes;
mod layout;
mod list;
mod memory;
mod multiplier;
mod pages;
mod plan;
mod portions;
mod reference;
mod shares;
mod shelf;
mod slices;
mod sorting;
mod source;
mod spread;
mod symmetric;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod traced;
mod words;

pub use cuts::{Cuts, PARITY_1, PARITY_2};
pub use memory::least_bytes;
pub use plan::{MAX_SIZE, ParityPlan};
pub use reference::Reference;

use super::plan::{Need, Plan, StepCounter, Sums, UnitStep, Workspace};
use crate::simd::{Vector, Vectorized};
use anyhow::Context;
use multiplier::Multiplier;
use plan::Unit;
use tile::Tile;

impl Plan for ParityPlan {
    fn len(&self) -> u64 {
        self.units()
    }

    fn counter<'a>(&'a self, workspace: Workspace<'a>) -> StepCounter<'a> {
        workspace.path.run(NewCounter { plan: self, workspace })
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
                (Unit::Piece(piece), Need::Forecast) if plan.size >= slices::LONG_UNITS => {
                    slices::forecast(piece, &mut multiplier)
                }
                (Unit::Piece(piece), Need::UpTo(enough)) if enough < slices::few(plan.size) => {
                    Ok(Sums::of(slices::count_up_to(Tile::new(piece), enough, &mut multiplier)?)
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

/// Only a debug build can be told to miscount a unit.
fn is_to_be_spoilt(unit: u64) -> bool {
    cfg!(debug_assertions)
        && std::env::var("NQUEENS_SPOIL_UNIT").is_ok_and(|spoilt| spoilt.parse() == Ok(unit))
}
