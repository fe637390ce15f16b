//! Starts workers.

use anyhow::{Result, ensure};
use std::thread::{self, Scope};

/// The cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Starts as many of `threads` copies of `work` as the system allows. One that fails or panics
/// calls `abandon`, so that the others need not run to the end first.
pub fn spawn_workers<'scope, E>(
    scope: &'scope Scope<'scope, '_>,
    threads: usize,
    work: impl FnOnce() -> Result<(), E> + Clone + Send + 'scope,
    abandon: &'scope (dyn Fn() + Sync),
) -> Result<()> {
    let guarded = move || drop(or_abandon(work, abandon));
    let spawn = |_: &usize| thread::Builder::new().spawn_scoped(scope, guarded.clone()).is_ok();
    let started = (0..threads).take_while(spawn).count();
    ensure!(started > 0, "can't start a thread; check the limits that `ulimit -a` shows");
    Ok(())
}

struct OnDrop<'a>(&'a dyn Fn());

impl Drop for OnDrop<'_> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Runs `work`, and calls `abandon` if it fails or panics.
pub fn or_abandon<E>(work: impl FnOnce() -> Result<(), E>, abandon: &dyn Fn()) -> Result<(), E> {
    let guard = OnDrop(abandon);
    work().map(|()| std::mem::forget(guard))
}
