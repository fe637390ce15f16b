//! Starts worker threads.

use super::stop::{Cancel, Flow, Stop};
use anyhow::anyhow;
use std::ops::ControlFlow::Break;
use std::thread;
use std::time::Duration;

/// The longest that the calling thread waits for its workers before it checks for a cancellation.
pub const TICK: Duration = Duration::from_millis(50);

/// The number of cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs a copy of `work` on each of `threads` new threads, or on as many as the system allows.
/// Meanwhile the calling thread runs `supervise`.
///
/// The workers get a cancel flag of their own. It is raised when `supervise` returns, or when a
/// worker panics.
pub fn with_workers(
    threads: usize,
    work: impl FnOnce(&Cancel) + Clone + Send,
    supervise: impl FnOnce() -> Flow,
) -> Flow {
    let cancel = &Cancel::default();
    let guarded_work = move || {
        let _guard = CancelOnPanic(cancel);
        work(cancel);
    };
    thread::scope(|scope| {
        let _guard = CancelOnPanic(cancel);
        let spawn = move |_: &usize| {
            thread::Builder::new().spawn_scoped(scope, guarded_work.clone()).is_ok()
        };
        if (0..threads).take_while(spawn).count() == 0 {
            let error = anyhow!("can't start a thread; check the limits that `ulimit -a` shows");
            return Break(Stop::Failed(error));
        }
        let flow = supervise();
        cancel.raise();
        flow
    })
}

struct CancelOnPanic<'a>(&'a Cancel);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.raise();
        }
    }
}
