//! Shows the progress of long work, and how much time is left.

use super::words::{duration, percent};
use super::{When, say};
use crate::console::output::{self, PipeClosed};
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Cancelled};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The time before progress is first shown. Work that ends sooner shows none.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// The longest time between two progress lines in a log. The time doubles until it reaches this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// What a second thread should watch while some work runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// No thread is started, because the work is too short to need one.
    Nothing,
    Progress,
    /// The thread shows progress, and also cancels the work if the reader closes the pipe.
    ProgressAndReader,
}

/// The progress display. It also holds the meter that the work reports to, and the flag that
/// cancels the work.
pub struct Progress {
    pub meter: Meter,
    /// This flag is raised when the reader of standard output closes the pipe, and for no other
    /// reason.
    pub cancel: Cancel,
    is_shown: bool,
    /// Whether standard error is a terminal, and so gets a bar rather than lines.
    is_bar: bool,
    /// Whether results reach the same screen, directly or through another program.
    output_is_terminal: bool,
    output_is_pipe: bool,
    screen: Mutex<Screen>,
}

struct Screen {
    bar: Option<ProgressBar>,
    /// When the display is next to be drawn, or `None` if no progress is to be shown.
    due: Option<Instant>,
}

impl Progress {
    pub fn new(when: When) -> Self {
        let is_bar = !ProgressDrawTarget::stderr().is_hidden();
        Self {
            meter: Meter::default(),
            cancel: Cancel::default(),
            is_shown: when == When::Always || when == When::Auto && is_bar,
            is_bar,
            output_is_terminal: output::is_terminal(),
            output_is_pipe: output::is_pipe() && when == When::Auto,
            screen: Mutex::new(Screen { bar: None, due: None }),
        }
    }

    /// Runs `work` while a second thread watches it, and then leaves the screen clean.
    pub fn during<R>(
        &self,
        label: &str,
        watch: Watch,
        work: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        let start = Instant::now();
        self.meter.reset();
        self.lock().due = self.is_shown.then_some(start + PATIENCE);
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let watch_work = move || -> Result<(), PipeClosed> {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if watch == Watch::ProgressAndReader && output::reader_has_gone() {
                        self.cancel.raise();
                        return Err(PipeClosed);
                    }
                    self.draw(label, start.elapsed());
                }
                Ok(())
            };
            // The work matters more than the display, so it goes on even if no thread can start.
            let watcher = (watch != Watch::Nothing)
                .then(|| thread::Builder::new().spawn_scoped(scope, watch_work).ok())
                .flatten();
            let outcome = work();
            drop(working);
            let watched = watcher.and_then(|watcher| watcher.join().ok());
            drop(self.clear());
            match (outcome, watched) {
                // The watcher cancelled the work, so the watcher's error is the one that says why.
                (Err(error), Some(Err(closed))) if error.is::<Cancelled>() => Err(closed.into()),
                (outcome, _) => outcome,
            }
        })
    }

    /// Runs `write`, which writes to standard output, and keeps the progress bar out of its way.
    /// `ends_line` is whether the output ends with a whole line.
    pub fn make_way<R>(&self, ends_line: bool, write: impl FnOnce() -> R) -> R {
        if !self.is_bar || !self.output_is_terminal && !self.output_is_pipe {
            return write();
        }
        let mut screen = self.clear();
        let written = write();
        screen.due = screen
            .due
            .filter(|_| self.output_is_terminal && ends_line)
            .map(|_| Instant::now() + PATIENCE);
        written
    }

    /// Takes the bar off the screen, and keeps it off while `write` runs.
    pub fn without_bar(&self, write: impl FnOnce()) {
        let _screen = self.clear();
        write();
    }

    fn lock(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn clear(&self) -> MutexGuard<'_, Screen> {
        let mut screen = self.lock();
        screen.bar.take().inspect(ProgressBar::finish_and_clear);
        screen
    }

    fn draw(&self, label: &str, elapsed: Duration) {
        let mut screen = self.lock();
        if screen.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let done = self.meter.done();
        let mut status = done.map(|done| percent(done) + ", ").unwrap_or_default();
        status += &format!("{} so far", duration(elapsed.as_secs_f64()));
        if let Some(rest) = self.meter.time_left() {
            status += &format!(", {} left", duration(elapsed.as_secs_f64() * rest));
        }
        if !self.is_bar {
            screen.due = Some(Instant::now() + elapsed.min(LONGEST_SILENCE));
            return say(&format!("{label}: {status}"));
        }
        let bar = screen.bar.get_or_insert_with(|| {
            ProgressBar::with_draw_target(Some(1000), ProgressDrawTarget::stderr())
        });
        let template = if done.is_some() {
            "{spinner} {prefix} [{wide_bar}] {msg:38}"
        } else {
            "{spinner} {prefix}: {msg}"
        };
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the template is valid")
                .progress_chars("=> "),
        );
        bar.update(|state| state.set_pos(done.map_or(0, |done| (1000.0 * done) as u64)));
        bar.set_prefix(label.to_owned());
        bar.set_message(status);
        bar.tick();
    }
}
