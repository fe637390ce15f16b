//! What the engines that find solutions one by one have in common, and the choice among them.

use crate::backtrack::{self, Step};
use crate::board::{Puzzle, Solution, symmetry};
use crate::runtime::cancel::Cancelled;
use crate::runtime::meter::Meter;
use crate::runtime::ordered::Outbox;
use crate::simd::VectorPath;
use crate::{complete, list};
use anyhow::Result;
use std::ops::ControlFlow;

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub threads: usize,
    pub path: VectorPath,
    pub meter: &'a Meter,
}

/// Appends a solution's bytes. Workers call it, so that formatting is shared out too.
pub type Encode<'a> = &'a (dyn Fn(&Solution, &mut Vec<u8>) + Sync);

/// Where an engine's solutions go.
pub struct Sink<'a> {
    pub encode: Encode<'a>,
    /// Gets the batches in order, and may stop the search.
    pub consume: &'a mut dyn FnMut(Batch) -> ControlFlow<()>,
}

impl Sink<'_> {
    pub fn send_one(&mut self, solution: &Solution) -> ControlFlow<()> {
        let mut batch = Batch::default();
        batch.push(solution, self.encode);
        self.send(&mut batch)
    }

    /// Empties `batch`. The consumer never sees an empty one.
    pub fn send(&mut self, batch: &mut Batch) -> ControlFlow<()> {
        if batch.ends.is_empty() {
            ControlFlow::Continue(())
        } else {
            (self.consume)(std::mem::take(batch))
        }
    }
}

/// Some encoded solutions.
#[derive(Clone, Default)]
pub struct Batch {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Batch {
    /// What a pipe holds, and small enough to stay in cache.
    const FULL: usize = 64 << 10;

    pub fn push(&mut self, solution: &Solution, encode: Encode) {
        encode(solution, &mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len().max(self.len()) >= Self::FULL
    }

    pub fn truncate(&mut self, solutions: usize) {
        self.ends.truncate(solutions);
        self.bytes.truncate(self.ends.last().copied().unwrap_or(0));
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.bytes[start..end])
    }

    /// Sends a copy of the solutions, if there are any, and keeps the room for the next ones.
    pub fn send(&mut self, outbox: &mut Outbox<Self>) -> Result<(), Cancelled> {
        if !self.ends.is_empty() {
            outbox.send(self.clone(), self.bytes.len() + size_of_val(&self.ends[..]))?;
            self.truncate(0);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Grid,
    Bits,
    /// Puzzles, and boards too large for bit masks.
    Complete,
    Random {
        seed: u64,
    },
}

/// Which solutions to find, and how.
pub struct Search {
    pub puzzle: Puzzle,
    pub unique: bool,
    pub method: Method,
}

impl Method {
    /// The largest empty board that the grid takes by default.
    pub const TEXTBOOK_SIZE: usize = 8;
    /// Up to here, bit masks get through even a loose puzzle in about a second.
    const SMALL_PUZZLE: usize = 16;

    pub fn best_for(puzzle: &Puzzle) -> Self {
        match (puzzle.is_empty(), puzzle.size()) {
            (true, ..=Self::TEXTBOOK_SIZE) => Self::Grid,
            (true, ..=list::MAX_SIZE) | (false, ..=Self::SMALL_PUZZLE) => Self::Bits,
            _ => Self::Complete,
        }
    }

    /// The memory that a search may take for each of its threads.
    pub fn bytes_per_thread(self, puzzle: &Puzzle, limit: Option<u64>) -> u64 {
        match self {
            Self::Grid => 0,
            // Frontiers, keys, and results that wait their turn.
            Self::Bits => 10 << 20,
            Self::Complete | Self::Random { .. } => {
                (4 << 20) + complete::bytes_per_thread(puzzle, limit)
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Bits => "bits",
            Self::Complete => "completion",
            Self::Random { .. } => "random",
        }
    }
}

impl Search {
    /// Returns when every solution has gone to `sink`, or when that asks to stop.
    pub fn run(&self, resources: Resources, sink: &mut Sink) -> Result<()> {
        match self.method {
            _ if self.puzzle.contradiction().is_some() => Ok(()),
            Method::Grid => {
                let _ = self.run_grid(resources.meter, sink);
                Ok(())
            }
            Method::Bits => list::list(&self.puzzle, self.unique, resources, sink),
            Method::Complete => complete::list(&self.puzzle, None, resources, sink),
            Method::Random { seed } => complete::list(&self.puzzle, Some(seed), resources, sink),
        }
    }

    fn run_grid(&self, meter: &Meter, sink: &mut Sink) -> ControlFlow<()> {
        // A small board is done before anyone could read a line, so it is written in one go.
        let (streams, mut batch) = (self.puzzle.size() > Method::TEXTBOOK_SIZE, Batch::default());
        backtrack::search(&self.puzzle, |grid, step| {
            if step == Step::Solved {
                let solution = grid.queens();
                meter.set(list::share_before(solution.len(), &solution));
                if !self.unique || symmetry::is_least(&solution) {
                    batch.push(&solution, sink.encode);
                }
            }
            if streams { sink.send(&mut batch) } else { ControlFlow::Continue(()) }
        })?;
        sink.send(&mut batch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{puzzles, reference, seeded, solutions};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn every_method_finds_what_the_grid_finds(puzzle in puzzles(1..=11), seed: u64) {
            let expected = reference(&puzzle);
            for (threads, path) in [1, 3].into_iter().zip(VectorPath::all()) {
                prop_assert_eq!(&solutions(&puzzle, Method::Bits, threads, path, usize::MAX), &expected);
                if puzzle.contradiction().is_none() {
                    let resources = Resources { threads, path, meter: &Meter::default() };
                    prop_assert_eq!(complete::count(&puzzle, resources).unwrap(), Some(expected.len() as u128));
                }
            }
            for method in [Method::Complete, Method::Random { seed }] {
                let mut found = solutions(&puzzle, method, 1, VectorPath::PORTABLE, usize::MAX);
                prop_assert_eq!(&solutions(&puzzle, method, 3, VectorPath::fastest(), usize::MAX), &found);
                found.sort();
                prop_assert_eq!(&found, &expected);
            }
        }
    }
}
