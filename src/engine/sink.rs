//! How an engine hands its solutions to the caller.

use crate::board::Solution;
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

/// Collects solutions in the form that the caller wants, such as text or a count. Each worker
/// thread fills a copy of its own, so that the work of encoding is shared among the threads too.
pub trait Accumulator: Clone + Send + Sync {
    fn add(&mut self, solution: &Solution);

    /// The number of solutions that have been kept.
    fn len(&self) -> usize;

    /// Keeps only the first few solutions. The memory of the others is kept for reuse.
    fn truncate(&mut self, solutions: usize);

    /// The memory that the solutions take, in bytes.
    fn bytes(&self) -> usize;

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the accumulator holds enough to be handed to the caller.
    fn is_full(&self) -> bool {
        /// This many bytes fill a pipe, and still fit in the cache.
        const FULL: usize = 64 << 10;
        self.bytes().max(self.len()) >= FULL
    }
}

/// Where an engine sends its solutions.
pub struct Sink<'a, A> {
    /// An empty accumulator, which each worker copies.
    pub empty: A,
    /// Receives the filled accumulators in order, and never an empty one. Returning `Break` stops
    /// the search.
    pub consume: &'a mut dyn FnMut(A) -> Flow,
}

impl<A: Accumulator> Sink<'_, A> {
    pub fn send_one(&mut self, solution: &Solution) -> Flow {
        let mut found = self.empty.clone();
        found.add(solution);
        self.send(&mut found)
    }

    /// Sends the solutions in `found`, if it has any, and leaves it empty.
    pub fn send(&mut self, found: &mut A) -> Flow {
        if found.is_empty() {
            return Continue(());
        }
        (self.consume)(std::mem::replace(found, self.empty.clone()))
    }
}

/// Keeps only the number of solutions.
#[derive(Clone, Default)]
pub struct Tally(usize);

impl Accumulator for Tally {
    fn add(&mut self, _: &Solution) {
        self.0 += 1;
    }

    fn len(&self) -> usize {
        self.0
    }

    fn truncate(&mut self, solutions: usize) {
        self.0 = self.0.min(solutions);
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Keeps the solutions that pass a test.
#[derive(Clone)]
pub struct Kept<Test> {
    pub test: Test,
    pub solutions: Vec<Vec<u32>>,
}

impl<Test: Fn(&Solution) -> bool + Clone + Send + Sync> Accumulator for Kept<Test> {
    fn add(&mut self, solution: &Solution) {
        if (self.test)(solution) {
            self.solutions.push(solution.to_vec());
        }
    }

    fn len(&self) -> usize {
        self.solutions.len()
    }

    fn truncate(&mut self, solutions: usize) {
        self.solutions.truncate(solutions);
    }

    fn bytes(&self) -> usize {
        let each = |solution: &Vec<u32>| size_of_val(solution) + size_of_val(&solution[..]);
        self.len() * self.solutions.first().map_or(0, each)
    }
}
