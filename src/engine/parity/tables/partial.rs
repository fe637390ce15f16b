//! Counts only part of a piece, for a forecast or for a count with a limit.

use super::multiplier::Multiplier;
use super::tile::Tile;
use crate::engine::parity::joins::request::LISTED;
use crate::engine::plan::{StepSums, Sums};
use crate::simd::Vector;
use anyhow::Result;
use std::time::Duration;

/// From this size on, a forecast samples parts of units, since too few whole ones would fit in its
/// time.
pub const LONG_UNITS: usize = 25;
/// From this size on, even one turn takes too long, so a forecast takes half of the turn's listed
/// words. A join takes those words in portions anyway, so each cell costs little more than in a
/// whole table.
const LONG_TURNS: usize = 29;
/// The number of cells that a count with a limit starts with. They take a few milliseconds.
const FIRST_CELLS: usize = 256;

/// About the sum of a few units of this size. A count whose limit is higher needs whole units
/// anyway, and gains nothing by starting small.
pub fn few(size: usize) -> u128 {
    5u128.pow(size as u32) >> 20
}

/// Forecasts a tile's sum and its time from a random sample of its cells.
pub fn forecast<V: Vector>(
    size: usize,
    mut tile: Tile,
    multiplier: &mut Multiplier<V>,
) -> Result<StepSums> {
    let other_half = if size >= LONG_TURNS { tile.split_side(LISTED) } else { None };
    let (sample, scale) = match other_half {
        Some(other_half) => (if fastrand::bool() { tile } else { other_half }, 2),
        None => (tile, 1),
    };
    let mut check_time = Duration::ZERO;
    let forecast = multiplier.forecast(sample, &mut check_time)?;
    Ok(StepSums {
        sums: Sums::of(forecast.sum * u128::from(scale)),
        forecast_time: Some(forecast.processor_time * scale + check_time),
    })
}

/// Starts with a small corner of the tile, and doubles it until the sum is `enough`.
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
