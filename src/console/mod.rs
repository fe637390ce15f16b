//! The program's two output streams. Results go to standard output, through [`output`]. Messages
//! and [`progress`] go to standard error, through the [`Console`] in this file.

pub mod output;
pub mod progress;
pub mod words;

use progress::Progress;
use std::io::{self, Write};

/// The value of `--color` or `--progress`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

/// Standard error, with the user's wishes for what should appear there.
pub struct Console {
    is_quiet: bool,
    pub wants_stats: bool,
    pub progress: Progress,
}

impl Console {
    pub fn new(is_quiet: bool, wants_stats: bool, progress: When) -> Self {
        let progress = Progress::new(if is_quiet { When::Never } else { progress });
        Self { is_quiet, wants_stats, progress }
    }

    /// Prints a remark that is no error, unless the user asked for quiet.
    pub fn note(&self, message: &str) {
        if !self.is_quiet {
            self.progress.without_bar(|| say(message));
        }
    }
}

/// Prints one line on standard error. A message may quote a file or an argument, so any control
/// character in it is spelt out.
pub fn say(message: &str) {
    let safe = words::printable(message) + "\n";
    // If standard error fails, there is nowhere left to report that.
    let _ = io::stderr().write_all(safe.as_bytes());
}
