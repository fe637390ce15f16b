//! Where an engine's solutions go.

use crate::board::Solution;
use crate::runtime::stop::Flow;
use std::ops::ControlFlow::Continue;

/// What the caller makes of some solutions: text, a number, a list. Each worker fills a copy of
/// its own, so that work is shared out too.
pub trait Accumulator: Clone + Send + Sync {
    fn add(&mut self, solution: &Solution);

    /// The solutions that it has kept.
    fn len(&self) -> usize;

    /// Keeps only the first few solutions, but all of its room.
    fn truncate(&mut self, solutions: usize);

    /// The memory that the solutions take.
    fn bytes(&self) -> usize;

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it is time to hand it over.
    fn is_full(&self) -> bool {
        /// What a pipe holds, and small enough to stay in cache.
        const FULL: usize = 64 << 10;
        self.bytes().max(self.len()) >= FULL
    }
}

pub struct Sink<'a, A> {
    /// What each worker starts from.
    pub empty: A,
    /// Gets the filled accumulators in order, and never an empty one. A `Break` stops the search.
    pub consume: &'a mut dyn FnMut(A) -> Flow,
}

impl<A: Accumulator> Sink<'_, A> {
    pub fn send_one(&mut self, solution: &Solution) -> Flow {
        let mut found = self.empty.clone();
        found.add(solution);
        self.send(&mut found)
    }

    /// Leaves `found` empty.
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
