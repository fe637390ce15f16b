//! Suggests a checkpoint, once, to a count that has none and is going to be long.

use crate::display::console::Console;
use crate::display::progress::Progress;
use crate::job::record::Record;
use std::time::Duration;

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
        record: &Record,
        threads: usize,
        progress: &Progress,
        console: &Console,
    ) {
        let elapsed = progress.elapsed();
        let units = record.ledger.len();
        // Taking the units under way as done errs on the short side, even before any is.
        let done = units - record.ledger.remaining() + threads as u64;
        if !self.is_given
            && elapsed >= Self::EARLIEST
            && elapsed.as_secs_f64() * units as f64 > Self::LONG.as_secs_f64() * done as f64
        {
            self.is_given = true;
            let advice = "with --checkpoint FILE, such a count can stop and resume";
            let size = record.job.size;
            progress
                .note(console, &format!("size {size} is going to take over ten minutes; {advice}"));
        }
    }
}
