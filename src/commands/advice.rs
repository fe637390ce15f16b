//! Suggests a checkpoint, once, to a count that has none and is going to be long.

use super::Context;
use crate::count::Budget;
use crate::display::progress::Progress;
use crate::job::Ledger;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Advice {
    is_given: bool,
}

impl Advice {
    const LONG: Duration = Duration::from_secs(600);
    /// Before this, a forecast is mostly noise.
    const EARLIEST: Duration = Duration::from_secs(2);

    pub fn consider(
        &mut self,
        size: usize,
        ledger: &Ledger,
        budget: Budget,
        start: Instant,
        progress: &Progress,
        context: &Context,
    ) {
        let (elapsed, units) = (start.elapsed(), ledger.units.end - ledger.units.start);
        // Taking the units under way as done errs on the short side, even before any is.
        let done = units - ledger.remaining() + budget.threads as u64;
        if !self.is_given
            && elapsed >= Self::EARLIEST
            && elapsed.as_secs_f64() * units as f64 > Self::LONG.as_secs_f64() * done as f64
        {
            self.is_given = true;
            progress.note(&context.console, &format!("size {size} is going to take over ten minutes; with --checkpoint FILE, such a count can stop and resume"));
        }
    }
}
