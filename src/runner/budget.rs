//! Fits an engine's threads into a memory cap. The cap can change the speed, but never the result.

use super::{Engine, Search};
use crate::board::Puzzle;
use crate::engine::{bits, completion, halves, parity};
use crate::job::Counter;
use crate::runtime::memory::{self, Bytes};
use anyhow::{Result, bail, ensure};
use std::sync::LazyLock;

/// The memory for the program itself, its plan, and its buffers for input and output.
const PROCESS: u64 = 12 << 20;
/// The memory that any thread needs for its stack, its small tables and the allocator's waste.
const THREAD: u64 = 2 << 20;

/// Takes as many of `threads` as fit under the cap. Returns their number, and the bytes that each
/// may use.
pub fn share_out(
    engine: Engine,
    puzzle: &Puzzle,
    limit: Option<u64>,
    threads: usize,
    cap: Option<Bytes>,
) -> Result<(usize, u64)> {
    let [shared, least] = [0, 1].map(|threads| least_memory(engine, puzzle, limit, threads));
    let room = checked_cap(puzzle.size(), least, cap)?.0 - shared.0;
    let threads = (threads as u64).min(room / (least.0 - shared.0));
    Ok((threads as usize, room / threads - THREAD))
}

/// The smallest cap under which an engine can run on this many threads.
pub fn least_memory(engine: Engine, puzzle: &Puzzle, limit: Option<u64>, threads: usize) -> Bytes {
    let remembered = match engine {
        Engine::Search(Search::Completion) => completion::bytes_to_remember(puzzle, limit),
        _ => 0,
    };
    let each = match engine {
        Engine::Search(Search::Grid(_)) => 0,
        Engine::Search(Search::Bits) => bits::BYTES_PER_THREAD,
        Engine::Search(Search::Completion | Search::Random { .. }) => {
            completion::bytes_per_thread(puzzle)
        }
        Engine::Counter(Counter::Parity | Counter::Reference) => parity::least_bytes(puzzle.size()),
        Engine::Counter(Counter::Halves) => halves::least_bytes(puzzle.size()),
    };
    Bytes(PROCESS + remembered + threads as u64 * (THREAD + each))
}

/// The memory cap to use: the user's, or else one based on what the system has. It is an error if
/// that is below `least`.
fn checked_cap(size: usize, least: Bytes, cap: Option<Bytes>) -> Result<Bytes> {
    // Finding the available memory reads several files. It is done once, since `generate` runs
    // thousands of searches.
    static AVAILABLE: LazyLock<Option<Bytes>> = LazyLock::new(memory::available);
    match (cap, *AVAILABLE) {
        (Some(cap), _) if cap < least => {
            bail!("size {size} needs more memory than that; use at least --memory {least}")
        }
        (Some(cap), _) => Ok(cap),
        (None, Some(available)) => {
            ensure!(
                available >= least,
                "size {size} needs {least} of memory, and this process may use only {available}; allow it more, or ask for less"
            );
            Ok(Bytes(available.0 / 2).max(least))
        }
        // If the system doesn't say how much memory it has, assume half of a small laptop's.
        (None, None) => Ok(Bytes(4 << 30).max(least)),
    }
}
