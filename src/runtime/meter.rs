//! How far some work has come. Engines set it, and the progress display reads it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const UNKNOWN: u64 = u64::MAX;

pub struct Meter {
    first: AtomicU64,
    latest: AtomicU64,
    telling: AtomicU64,
    stage: AtomicU64,
    stages: AtomicU64,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            first: UNKNOWN.into(),
            latest: UNKNOWN.into(),
            telling: 1e-12f64.to_bits().into(),
            stage: 0.into(),
            stages: 1.into(),
        }
    }
}

impl Meter {
    /// `done` runs from 0 to 1. The first value is where this run took over.
    pub fn set(&self, done: f64) {
        let [stage, stages] = [&self.stage, &self.stages].map(|it| it.load(Relaxed) as f64);
        let done = ((stage + done.clamp(0.0, 1.0)) / stages).to_bits();
        if self.first.load(Relaxed) == UNKNOWN {
            self.first.store(done, Relaxed);
        }
        self.latest.store(done, Relaxed);
    }

    /// From now on, `set` tells of this one, from 0, of some equal stages.
    pub fn enter(&self, stage: usize, stages: usize) {
        self.stage.store(stage as u64, Relaxed);
        self.stages.store(stages as u64, Relaxed);
        self.set(0.0);
    }

    /// So much must be done in this run before its pace means anything.
    pub fn set_telling(&self, share: f64) {
        self.telling.store(share.to_bits(), Relaxed);
    }

    /// How many times as long as this run so far the rest will take, once that can be told.
    pub fn rest(&self) -> Option<f64> {
        let (first, done) = self.read()?;
        (done - first > f64::from_bits(self.telling.load(Relaxed)))
            .then(|| (1.0 - done) / (done - first))
    }

    /// The first and the latest value, if there is one.
    pub fn read(&self) -> Option<(f64, f64)> {
        let read = |value: &AtomicU64| Some(value.load(Relaxed)).filter(|&bits| bits != UNKNOWN);
        Some((f64::from_bits(read(&self.first)?), f64::from_bits(read(&self.latest)?)))
    }
}
