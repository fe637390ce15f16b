//! Counts less than a whole piece, for those who don't need it all.

use super::multiplier::Multiplier;
use super::plan::{Piece, run_of};
use super::tile::Tile;
use crate::engine::plan::{StepSums, Sums};
use crate::simd::Vector;
use anyhow::Result;

/// From this size, too few whole units fit in the time that a forecast may take.
pub const LONG_UNITS: usize = 25;
/// From this size even one turn is too long. Smaller tiles cost a little more for each cell.
const LONG_TURNS: usize = 28;
/// So many cells take a few milliseconds.
const FIRST_CELLS: usize = 256;

/// About what a few units of a size add up to. A count that needs more gains nothing by starting
/// small.
pub fn few(size: usize) -> u128 {
    5u128.pow(size as u32) >> 20
}

/// Counts one random turn, and scales it up.
pub fn forecast<V: Vector>(mut piece: Piece, multiplier: &mut Multiplier<V>) -> Result<StepSums> {
    let mut slices = 1;
    for classes in &mut piece.classes {
        let runs = if piece.size >= LONG_TURNS { classes.len().min(2) } else { 1 };
        *classes = run_of(classes, fastrand::usize(..runs), runs);
        slices *= runs;
    }
    let mut tile = Tile::new(piece);
    let turns = tile.turns.len();
    // Nearly all the time goes on the table with more queens, which only some turns change.
    let heavy = tile.turns.iter().map(|turn| {
        let rows = turn.rows[1 - turn.light_parity()];
        rows >> rows.trailing_zeros()
    });
    let mut tables: Vec<u64> = heavy.collect();
    tables.dedup();
    tile.turns = fastrand::choice(tile.turns).into_iter().collect();
    Ok(StepSums {
        sums: Sums::of(multiplier.count(tile)? * (slices * turns) as u128),
        time_scale: Some((slices * tables.len()) as f64),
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
