//! Shows that long work is alive, and how long it has to go.

use super::console::{self, Console, When};
use super::output::{self, PipeClosed};
use super::words::{duration, percent};
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Cancelled};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Work that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// Lines in a log come at doubling intervals, up to this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// What the thread that watches some work is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// The work is too short to be worth a thread.
    Nothing,
    Progress,
    /// Also cancels the work when the reader of its output goes.
    ProgressAndReader,
}

pub struct Progress {
    pub meter: Meter,
    pub cancel: Cancel,
    label: String,
    start: Instant,
    is_bar: bool,
    /// Whether results reach the same screen, directly or through another program.
    output_is_terminal: bool,
    output_is_pipe: bool,
    screen: Mutex<Screen>,
}

struct Screen {
    bar: Option<ProgressBar>,
    /// When to draw next, if ever.
    due: Option<Instant>,
}

impl Progress {
    /// Runs `work`, and leaves the screen clean.
    pub fn during<R>(
        console: &Console,
        label: &str,
        watch: Watch,
        work: impl FnOnce(&Self) -> Result<R>,
    ) -> Result<R> {
        let is_bar = !ProgressDrawTarget::stderr().is_hidden();
        let is_shown = !console.quiet
            && (console.progress == When::Always || console.progress == When::Auto && is_bar);
        let start = Instant::now();
        let progress = &Self {
            meter: Meter::default(),
            cancel: Cancel::default(),
            label: label.to_owned(),
            start,
            is_bar,
            output_is_terminal: output::is_terminal(),
            output_is_pipe: output::is_pipe() && console.progress == When::Auto,
            screen: Mutex::new(Screen { bar: None, due: is_shown.then_some(start + PATIENCE) }),
        };
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let watch_work = move || -> Result<(), PipeClosed> {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if watch == Watch::ProgressAndReader && output::reader_has_gone() {
                        progress.cancel.raise();
                        return Err(PipeClosed);
                    }
                    progress.draw();
                }
                Ok(())
            };
            // The work matters more than the display, so it goes on even if no thread can start.
            let watcher = (watch != Watch::Nothing)
                .then(|| thread::Builder::new().spawn_scoped(scope, watch_work).ok())
                .flatten();
            let outcome = work(progress);
            drop(working);
            let watched = watcher.and_then(|watcher| watcher.join().ok());
            drop(progress.clear());
            match (outcome, watched) {
                // The watcher cancelled the work, and its own error says why.
                (Err(error), Some(Err(closed))) if error.is::<Cancelled>() => Err(closed.into()),
                (outcome, _) => outcome,
            }
        })
    }

    /// Runs `write`, which writes to standard output, with the bar out of its way.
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

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn note(&self, console: &Console, message: &str) {
        let _screen = self.clear();
        console.note(message);
    }

    fn lock(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn clear(&self) -> MutexGuard<'_, Screen> {
        let mut screen = self.lock();
        screen.bar.take().inspect(ProgressBar::finish_and_clear);
        screen
    }

    fn draw(&self) {
        let mut screen = self.lock();
        if screen.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        let elapsed = self.start.elapsed();
        let shares = self.meter.read();
        let mut status = shares.map(|(_, done)| percent(done) + ", ").unwrap_or_default();
        status += &format!("{} so far", duration(elapsed.as_secs_f64()));
        if let Some(rest) = self.meter.rest() {
            status += &format!(", {} left", duration(elapsed.as_secs_f64() * rest));
        }
        if !self.is_bar {
            screen.due = Some(Instant::now() + elapsed.min(LONGEST_SILENCE));
            return console::say(&format!("{}: {status}", self.label));
        }
        let bar = screen.bar.get_or_insert_with(|| {
            ProgressBar::with_draw_target(Some(1000), ProgressDrawTarget::stderr())
        });
        let template = if shares.is_some() {
            "{spinner} {prefix} [{wide_bar}] {msg:38}"
        } else {
            "{spinner} {prefix}: {msg}"
        };
        bar.set_style(
            ProgressStyle::with_template(template)
                .expect("the template is valid")
                .progress_chars("=> "),
        );
        bar.update(|state| state.set_pos(shares.map_or(0, |(_, done)| (1000.0 * done) as u64)));
        bar.set_prefix(self.label.clone());
        bar.set_message(status);
        bar.tick();
    }
}
