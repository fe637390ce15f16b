//! How much memory one thread needs, and how large its batches can be if it gets more.

use super::geometry::lines;
use super::half::PAIRS_PER_WELD;
use super::join::SCRATCH_PER_MASK;
use super::plan::tile_side;

/// The bytes of memory that a thread needs for each half board in a batch. That covers the western
/// and the eastern batch, each with two lists of 8-byte masks and its share of scratch space.
const BATCH_BYTES: u64 = 2 * 8 * (2 + SCRATCH_PER_MASK as u64);
/// The most half boards in a batch. Longer batches gain little, and a pass over one would delay the
/// response to Ctrl-C.
const MAX_BATCH: u64 = 1 << 25;

/// The most placements that one quadrant can have, rounded up, for quadrants from 9 to 15 rows
/// high.
///
/// Up to 12 rows, these come from trying every set of rows. The largest set always had the
/// innermost and the outermost rows together, so only such sets were tried above that.
const LARGEST_QUADRANT: [u64; 7] =
    [6_000, 30_000, 160_000, 900_000, 5_200_000, 33_000_000, 230_000_000];

pub fn least_bytes(size: usize) -> u64 {
    // If a western quadrant is large, the eastern one beside it is small. So each bond of a tile
    // needs room for only one large quadrant. Two more allow for the small ones, and for the row
    // that is being built.
    let quadrants = (2 * tile_side(size) as u64 + 2) * largest_quadrant(size) * 8;
    quadrants + (least_batch(size) + PAIRS_PER_WELD as u64) * BATCH_BYTES
}

/// The most half boards in one batch, for a thread that has this many bytes.
pub fn batch_limit(size: usize, bytes: u64) -> usize {
    let spare = bytes.saturating_sub(least_bytes(size));
    (least_batch(size) + spare / BATCH_BYTES).min(MAX_BATCH) as usize
}

fn largest_quadrant(size: usize) -> u64 {
    LARGEST_QUADRANT[lines(size, false).saturating_sub(9)]
}

/// The smallest useful batch. The eastern halves are rebuilt for each batch of western ones, so
/// tiny batches would take for ever.
fn least_batch(size: usize) -> u64 {
    (largest_quadrant(size) / 8).max(1 << 14)
}
