//! Counts only part of a piece, for a forecast or for a count with a limit.

use super::multiplier::{Forecast, Multiplier};
use super::tile::Tile;
use crate::engine::parity::joins::sample::WalkExtent;
use crate::engine::plan::{StepSums, Sums};
use crate::simd::Vector;
use anyhow::Result;

/// From this size on, a forecast samples parts of units, since too few whole ones would fit in its
/// time.
pub const LONG_UNITS: usize = 25;
/// From this size on, filling even one pair of tables takes too long for a forecast. So the join
/// tries only one square for its first queen, and the result is scaled up.
const LONG_TURNS: usize = 29;
/// The most cells that a count with `--limit` computes at first. That many take only a few
/// milliseconds, and may already reach the limit.
const FIRST_CELLS: usize = 256;

/// Roughly the number of solutions in a few units of this size. A count whose `--limit` is below
/// this number starts with a small part of a unit, since that may be enough.
pub fn few(size: usize) -> u128 {
    5u128.pow(size as u32) >> 20
}

/// Forecasts a tile's sum and its time from a random sample of its work.
pub fn forecast<V: Vector>(
    size: usize,
    tile: Tile,
    multiplier: &mut Multiplier<V>,
) -> Result<StepSums> {
    let extent = if size >= LONG_TURNS { WalkExtent::OneBranch } else { WalkExtent::Whole };
    let Forecast { sum, processor_time } = multiplier.forecast(tile, extent)?;
    Ok(StepSums { sums: Sums::of(sum), forecast_time: Some(processor_time) })
}

/// Counts a tile until the sum is `enough`, or the tile is done. It starts with a few of the cells,
/// and then takes twice as many each time.
pub fn count_up_to<V: Vector>(
    mut tile: Tile,
    enough: u128,
    multiplier: &mut Multiplier<V>,
) -> Result<u128> {
    let mut rest = Vec::new();
    while tile.words[0].len() * tile.words[1].len() > FIRST_CELLS {
        rest.extend(tile.split_off());
    }
    let mut sum = multiplier.count(tile)?;
    while let Some(tile) = rest.pop().filter(|_| sum < enough) {
        sum += multiplier.count(tile)?;
    }
    Ok(sum)
}
