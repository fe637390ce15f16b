//! Fits a count into a memory cap. The cap changes the speed, never the result.

use super::Engine;
use crate::board::Puzzle;
use crate::engine::{bits, completion, halves, parity};
use crate::runtime::memory::{self, Bytes};
use anyhow::{Result, bail, ensure};

/// The program, its plan and its buffers for input and output.
const PROCESS: u64 = 12 << 20;
/// A thread's stack, tables and slack in the allocator.
const THREAD: u64 = 2 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub threads: usize,
    /// What the engine may use on each of them.
    pub bytes_each: u64,
}

impl Budget {
    /// Takes as many of `threads` as fit in `cap`, and shares what is left among them.
    pub fn new(
        engine: Engine,
        puzzle: &Puzzle,
        limit: Option<u64>,
        threads: usize,
        cap: Option<Bytes>,
    ) -> Result<Self> {
        let [shared, least] = [0, 1].map(|threads| Self::least(engine, puzzle, limit, threads));
        let room = checked_cap(puzzle.size(), least, cap)?.0 - shared.0;
        let threads = (threads as u64).min(room / (least.0 - shared.0));
        Ok(Self { threads: threads as usize, bytes_each: room / threads - THREAD })
    }

    /// The least cap that allows so many threads.
    pub fn least(engine: Engine, puzzle: &Puzzle, limit: Option<u64>, threads: usize) -> Bytes {
        let remembered = if engine == Engine::Completion {
            completion::bytes_to_remember(puzzle, limit)
        } else {
            0
        };
        let each = match engine {
            Engine::Grid(_) => 0,
            Engine::Bits => bits::BYTES_PER_THREAD,
            Engine::Completion | Engine::Random { .. } => completion::bytes_per_thread(puzzle),
            Engine::Parity | Engine::Reference => parity::least_bytes(puzzle.size()),
            Engine::Halves => halves::least_bytes(puzzle.size()),
        };
        Bytes(PROCESS + remembered + threads as u64 * (THREAD + each))
    }
}

/// The cap that applies, which is never below `least`.
fn checked_cap(size: usize, least: Bytes, cap: Option<Bytes>) -> Result<Bytes> {
    match (cap, memory::available()) {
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
        // Where the system doesn't tell, half of a small laptop.
        (None, None) => Ok(Bytes(4 << 30).max(least)),
    }
}
