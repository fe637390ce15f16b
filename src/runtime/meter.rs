//! How far some work has come. Engines set it, and the progress display reads it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const UNKNOWN: u64 = u64::MAX;

pub struct Meter {
    first: AtomicU64,
    latest: AtomicU64,
}

impl Default for Meter {
    fn default() -> Self {
        Self { first: UNKNOWN.into(), latest: UNKNOWN.into() }
    }
}

impl Meter {
    /// `done` runs from 0 to 1. The first value is where this run took over.
    pub fn set(&self, done: f64) {
        let done = done.clamp(0.0, 1.0).to_bits();
        if self.first.load(Relaxed) == UNKNOWN {
            self.first.store(done, Relaxed);
        }
        self.latest.store(done, Relaxed);
    }

    /// The first and the latest value, if there is one.
    pub fn read(&self) -> Option<(f64, f64)> {
        let read = |value: &AtomicU64| Some(value.load(Relaxed)).filter(|&bits| bits != UNKNOWN);
        Some((f64::from_bits(read(&self.first)?), f64::from_bits(read(&self.latest)?)))
    }
}
