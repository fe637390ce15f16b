//! Lets a forecast do a small, random part of each walk.

use crate::runtime::system::thread_time;
use std::time::Duration;

/// How much of each walk a join does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// The walk's first queen is put on one random square of its row, and not on each in turn.
    OneBranch,
}

/// What a join has left out, so that a forecast can make up for it.
#[derive(Clone, Copy)]
pub struct Omission {
    /// The whole tables are expected to have this many hits for each one that was counted.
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
