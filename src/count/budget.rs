//! Fits a count into a memory cap. The cap changes the speed, never a unit's sums.

use super::geometry::lines;
use super::half::PAIRS_PER_WELD;
use super::join::SCRATCH_PER_MASK;
use super::plan::tile_side;
use crate::runtime::memory::{self, Bytes};
use anyhow::{Result, ensure};

/// The program, its plan and its buffers for input and output.
const PROCESS: u64 = 12 << 20;
/// A thread's stack, tables and slack in the allocator.
const THREAD: u64 = 2 << 20;
/// For each mask of the batch limit: two sides, each with two lists and its share of scratch.
const BATCH_BYTES: u64 = 2 * 8 * (2 + SCRATCH_PER_MASK as u64);
/// Longer batches gain little, and one pass over these still lets a signal through promptly.
const MAX_BATCH: u64 = 1 << 25;

/// The most placements in one quadrant, for 9 to 15 lines, rounded up. The rows that give most
/// are the innermost and the outermost together: all row sets were tried up to 12 lines, and
/// those of that shape above.
const LARGEST_QUADRANT: [u64; 7] =
    [6_000, 30_000, 160_000, 900_000, 5_200_000, 33_000_000, 230_000_000];

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub threads: usize,
    /// The most halves of one side that are joined at once.
    pub batch_limit: usize,
}

impl Budget {
    /// Takes as many of `threads` as fit in `cap`, and gives them what is left for their lists.
    pub fn new(size: usize, threads: usize, cap: Option<Bytes>) -> Result<Self> {
        let least = Self::least_memory(size, 1).0 - PROCESS;
        let (threads, spare) = share_out(size, least, threads, cap)?;
        let batch_limit = (least_batch(size) + spare / BATCH_BYTES).min(MAX_BATCH);
        Ok(Self { threads, batch_limit: batch_limit as usize })
    }

    /// For the engines that count one by one, and so have no batches.
    pub fn for_search(size: usize, each: u64, threads: usize, cap: Option<Bytes>) -> Result<Self> {
        Ok(Self { threads: share_out(size, THREAD + each, threads, cap)?.0, batch_limit: 0 })
    }

    pub fn least_memory(size: usize, threads: usize) -> Bytes {
        // A large north quadrant leaves a small one beside it, and so does a large south one.
        // Two more allow for those, and for the row that is being built.
        let quadrants = (2 * tile_side(size) as u64 + 2) * largest_quadrant(size) * 8;
        let batches = (least_batch(size) + PAIRS_PER_WELD as u64) * BATCH_BYTES;
        Bytes(PROCESS + threads as u64 * (THREAD + quadrants + batches))
    }
}

/// How many threads get the bytes that `each` needs, and how many more each can have.
fn share_out(size: usize, each: u64, threads: usize, cap: Option<Bytes>) -> Result<(usize, u64)> {
    let least = Bytes(PROCESS + each);
    let cap = match (cap, memory::available()) {
        (Some(cap), _) => {
            ensure!(
                cap >= least,
                "size {size} needs more memory than that; use at least --memory {least}"
            );
            cap
        }
        (None, Some(available)) => {
            ensure!(
                available >= least,
                "size {size} needs {least} of memory, and this process may use only {available}; allow it more"
            );
            Bytes(available.0 / 2).max(least)
        }
        // Where the system doesn't tell, half of a small laptop.
        (None, None) => Bytes(4 << 30).max(least),
    };
    let threads = (threads as u64).min((cap.0 - PROCESS) / each);
    Ok((threads as usize, (cap.0 - PROCESS) / threads - each))
}

fn largest_quadrant(size: usize) -> u64 {
    LARGEST_QUADRANT[lines(size, false).saturating_sub(9)]
}

/// The east is welded anew for each batch of the west, so tiny batches would take for ever.
fn least_batch(size: usize) -> u64 {
    (largest_quadrant(size) / 8).max(1 << 14)
}
