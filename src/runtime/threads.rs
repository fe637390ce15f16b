//! Runs work on several threads.

use super::stop::{Cancel, Cancelled, Flow, OrStop, Stop};
use anyhow::anyhow;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

/// The longest that the calling thread waits for its workers before it checks for a cancellation.
pub const TICK: Duration = Duration::from_millis(50);

/// How far workers may run ahead of the consumer: this many tasks for each thread, each with this
/// many results waiting. A slow consumer then stalls the workers, rather than filling the memory.
const TASKS_AHEAD: usize = 8;
const RESULTS_AHEAD: usize = 8;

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

/// Where a worker leaves the results of its task.
pub struct Outbox<'a, R> {
    deliver: &'a mut dyn FnMut(R) -> Result<(), Cancelled>,
    /// The flag that a long task should check.
    pub cancel: &'a Cancel,
}

impl<R> Outbox<'_, R> {
    /// Fails if the consumer has stopped.
    pub fn send(&mut self, result: R) -> Result<(), Cancelled> {
        (self.deliver)(result)
    }
}

/// Runs `tasks` on several threads, and gives their results to `consume` in the order of the tasks.
///
/// Each thread calls `new_worker` once, so a worker can keep its buffers between tasks. `consume`
/// runs on the calling thread.
pub fn run_in_order<Task, R: Send, Worker>(
    threads: usize,
    cancel: &Cancel,
    tasks: impl Iterator<Item = Task> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(R) -> Flow,
) -> Flow
where
    Worker: FnMut(Task, &mut Outbox<R>) -> Result<(), Cancelled>,
{
    if threads <= 1 {
        return run_on_this_thread(cancel, tasks, new_worker(), consume);
    }
    // Each task has a channel for its results, and these channels queue up in the tasks' order.
    let (enqueue, queue) = sync_channel(TASKS_AHEAD * threads);
    let (tasks, new_worker) = (&Mutex::new(tasks), &new_worker);
    let next_task = move || {
        let mut tasks = tasks.lock().ok()?;
        let task = tasks.next()?;
        let (sender, results) = sync_channel(RESULTS_AHEAD);
        enqueue.send(results).ok()?;
        Some((task, sender))
    };
    let work = move |cancel: &Cancel| {
        let mut worker = new_worker();
        while let Some((task, sender)) = next_task() {
            let deliver = &mut |result| sender.send(result).or(Err(Cancelled));
            if cancel.check().and_then(|()| worker(task, &mut Outbox { deliver, cancel })).is_err()
            {
                break;
            }
        }
    };
    with_workers(threads, work, move || {
        while let Some(results) = receive(&queue, cancel)? {
            while let Some(result) = receive(&results, cancel)? {
                consume(result)?;
            }
        }
        Continue(())
    })
}

fn run_on_this_thread<Task, R>(
    cancel: &Cancel,
    tasks: impl Iterator<Item = Task>,
    mut worker: impl FnMut(Task, &mut Outbox<R>) -> Result<(), Cancelled>,
    mut consume: impl FnMut(R) -> Flow,
) -> Flow {
    for task in tasks {
        cancel.check().or_stop()?;
        let mut flow = Continue(());
        let deliver = &mut |result| {
            flow = consume(result);
            if flow.is_continue() { Ok(()) } else { Err(Cancelled) }
        };
        let worked = worker(task, &mut Outbox { deliver, cancel });
        flow?;
        worked.or_stop()?;
    }
    Continue(())
}

/// Waits for the next message. Returns `None` once all the senders have gone.
fn receive<T>(channel: &Receiver<T>, cancel: &Cancel) -> Flow<Option<T>> {
    loop {
        cancel.check().or_stop()?;
        match channel.recv_timeout(TICK) {
            Ok(message) => return Continue(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Continue(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_a_stop_leaves_the_callers_flag_alone() {
        for threads in [1, 2, 5] {
            let (cancel, mut received) = (Cancel::default(), Vec::new());
            let new_worker = || {
                |task: u32, outbox: &mut Outbox<u32>| {
                    (30 * task..30 * (task + 1)).try_for_each(|result| outbox.send(result))
                }
            };
            let flow = run_in_order(threads, &cancel, 0.., new_worker, |result| {
                received.push(result);
                if received.len() == 10_000 { Break(Stop::Enough) } else { Continue(()) }
            });
            assert!(matches!(flow, Break(Stop::Enough)));
            assert!(received.into_iter().eq(0..10_000));
            assert_eq!(cancel.check(), Ok(()));
        }
    }
}
