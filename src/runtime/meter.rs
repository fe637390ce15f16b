//! How far some work has come. An engine sets the meter, and the progress display reads it.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Meter(Mutex<Reading>);

/// The progress that has been reported so far. Each `f64` is a fraction of the whole work, from 0
/// to 1.
#[derive(Default)]
struct Reading {
    /// The progress at the first report. It is above 0 if this run resumed earlier work.
    first: Option<f64>,
    done: Option<f64>,
    /// The fraction of the work that this run must do before the time left is forecast from its
    /// pace.
    least_sample: f64,
    /// For work in equal stages: the current stage, from 0, and the number of stages.
    stage: Option<(usize, usize)>,
}

impl Meter {
    /// Resets the meter, ready for the next piece of work.
    pub fn reset(&self) {
        *self.lock() = Reading::default();
    }

    /// Sets the share of the work, or of its current stage, that is done.
    pub fn set(&self, done: f64) {
        let mut reading = self.lock();
        let (stage, stages) = reading.stage.unwrap_or((0, 1));
        reading.done = Some((stage as f64 + done.clamp(0.0, 1.0)) / stages as f64);
        reading.first = reading.first.or(reading.done);
    }

    /// Begins stage number `stage`, from 0, of work that has `stages` equal stages.
    pub fn enter(&self, stage: usize, stages: usize) {
        self.lock().stage = Some((stage, stages));
        self.set(0.0);
    }

    /// Withholds any forecast until this run has done the given share of the work.
    pub fn forecast_after(&self, share: f64) {
        self.lock().least_sample = share;
    }

    /// The share that is done, if the work has reported one.
    pub fn done(&self) -> Option<f64> {
        self.lock().done
    }

    /// A forecast of the time that is left, as a multiple of this run's time so far.
    pub fn time_left(&self) -> Option<f64> {
        let reading = self.lock();
        let (first, done) = reading.first.zip(reading.done)?;
        (done - first > reading.least_sample.max(1e-12)).then(|| (1.0 - done) / (done - first))
    }

    fn lock(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
