//! The memory that a thread needs, and what it does with more.

use super::geometry::lines;
use super::half::PAIRS_PER_WELD;
use super::join::SCRATCH_PER_MASK;
use super::plan::tile_side;

/// For each mask of the batch limit: two sides, each with two lists and its share of scratch.
const BATCH_BYTES: u64 = 2 * 8 * (2 + SCRATCH_PER_MASK as u64);
/// Longer batches gain little, and one pass over these still lets a signal through promptly.
const MAX_BATCH: u64 = 1 << 25;

/// The most placements in one quadrant, for 9 to 15 lines, rounded up. The rows that give most
/// are the innermost and the outermost together: all row sets were tried up to 12 lines, and
/// those of that shape above.
const LARGEST_QUADRANT: [u64; 7] =
    [6_000, 30_000, 160_000, 900_000, 5_200_000, 33_000_000, 230_000_000];

pub fn least_bytes(size: usize) -> u64 {
    // A large north quadrant leaves a small one beside it, and so does a large south one.
    // Two more allow for those, and for the row that is being built.
    let quadrants = (2 * tile_side(size) as u64 + 2) * largest_quadrant(size) * 8;
    quadrants + (least_batch(size) + PAIRS_PER_WELD as u64) * BATCH_BYTES
}

/// The most halves of one side that a thread with so many bytes can join at once.
pub fn batch_limit(size: usize, bytes: u64) -> usize {
    let spare = bytes.saturating_sub(least_bytes(size));
    (least_batch(size) + spare / BATCH_BYTES).min(MAX_BATCH) as usize
}

fn largest_quadrant(size: usize) -> u64 {
    LARGEST_QUADRANT[lines(size, false).saturating_sub(9)]
}

/// The east is welded anew for each batch of the west, so tiny batches would take for ever.
fn least_batch(size: usize) -> u64 {
    (largest_quadrant(size) / 8).max(1 << 14)
}
