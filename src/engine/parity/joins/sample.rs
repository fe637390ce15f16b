//! Lets a forecast do a small, random part of each walk.

use crate::runtime::system::thread_time;
use std::time::Duration;

/// Whether a join does all of its backtracking, or only a random sample of it for a forecast.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WalkExtent {
    Whole,
    /// The walk's first queen is put on one random square of its row, and not on each in turn.
    OneBranch,
}

/// The work that a join skipped because it only took a sample. A forecast uses this to scale the
/// sample up.
#[derive(Clone, Copy)]
pub struct Omission {
    /// The factor by which to multiply the sample's hits, to estimate the hits of the whole tables.
    pub scale: u32,
    /// The processor time that the branches which were left out are expected to take.
    pub processor_time: Duration,
}

impl Omission {
    pub const NONE: Self = Self { scale: 1, processor_time: Duration::ZERO };

    /// Runs one branch of a walk whose first row has `width` squares, and records the other
    /// branches as left out. `walk` is given the chosen square as a bitset.
    pub fn walk_one_branch<T>(&mut self, width: usize, walk: impl FnOnce(u32) -> T) -> T {
        let start = thread_time();
        let outcome = walk(1 << fastrand::usize(..width));
        self.scale = width as u32;
        self.processor_time += (thread_time() - start) * (self.scale - 1);
        outcome
    }
}
