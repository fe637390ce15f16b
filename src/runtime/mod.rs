//! What the engines need from the machine: threads, cancellation, memory, signals.

pub mod cancel;
pub mod memory;
pub mod meter;
pub mod ordered;
pub mod signals;

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Starts up to `threads` copies of `work`, and returns how many the system allowed: at least one.
pub fn spawn_workers<'scope>(
    scope: &'scope std::thread::Scope<'scope, '_>,
    threads: usize,
    work: impl FnOnce() + Clone + Send + 'scope,
) -> anyhow::Result<usize> {
    let spawn = |_: &usize| std::thread::Builder::new().spawn_scoped(scope, work.clone()).is_ok();
    let started = (0..threads).take_while(spawn).count();
    anyhow::ensure!(started > 0, "can't start a thread; check the limits that `ulimit -a` shows");
    Ok(started)
}
