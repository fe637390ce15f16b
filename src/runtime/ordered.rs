//! Runs tasks on many threads, and hands over their results in the order of the tasks.
//!
//! Workers run ahead of the consumer only so far, so a slow consumer stalls them rather than
//! filling the memory.
//!
//! A bounded channel for each task would be shorter. But many tasks take microseconds and find
//! nothing, and with channels the consumer must wake for each, which doubles the time of such a
//! listing.

use super::stop::{Cancel, Cancelled, Flow, OrStop};
use super::threads::{TICK, with_workers};
use std::collections::VecDeque;
use std::iter::Fuse;
use std::ops::ControlFlow::Continue;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How far the workers may run ahead of the consumer, in bytes of results for each thread.
const BYTES_AHEAD: usize = 2 << 20;
/// How far the workers may run ahead of the consumer, in tasks for each thread.
const TASKS_AHEAD: usize = 256;

/// While results keep coming, the consumer looks for them this often. Waking it for each result
/// would take a core from a worker each time.
const NAP: Duration = Duration::from_millis(2);

/// Where a worker leaves the results of its task.
pub struct Outbox<'a, R> {
    deliver: &'a mut dyn FnMut(R, usize) -> Result<(), Cancelled>,
    /// The flag that a long task should check.
    pub cancel: &'a Cancel,
}

impl<R> Outbox<'_, R> {
    /// Sends a result that holds this many `bytes` of memory. It fails if the consumer has stopped.
    pub fn send(&mut self, result: R, bytes: usize) -> Result<(), Cancelled> {
        (self.deliver)(result, bytes)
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
    let state = State {
        tasks: tasks.fuse(),
        exhausted: false,
        is_closed: false,
        slots: VecDeque::new(),
        first: 0,
        bytes: 0,
        stalled: 0,
        is_napping: false,
    };
    let pool =
        &Pool { state: Mutex::new(state), room: Condvar::new(), news: Condvar::new(), threads };
    let work = |cancel: &Cancel| _ = pool.work(new_worker(), cancel);
    with_workers(threads, work, || {
        let _closing = CloseOnDrop(pool);
        while let Some(result) = pool.next_result(cancel)? {
            consume(result)?;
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
        let deliver = &mut |result, _| {
            flow = consume(result);
            if flow.is_continue() { Ok(()) } else { Err(Cancelled) }
        };
        let worked = worker(task, &mut Outbox { deliver, cancel });
        flow?;
        worked.or_stop()?;
    }
    Continue(())
}

/// The results of one task that have not been consumed yet, each with its size in bytes.
struct Slot<R> {
    results: VecDeque<(R, usize)>,
    finished: bool,
}

struct State<I, R> {
    tasks: Fuse<I>,
    /// Whether every task has been handed out.
    exhausted: bool,
    /// Whether the consumer has stopped, or a worker has panicked.
    is_closed: bool,
    slots: VecDeque<Slot<R>>,
    /// The number of the task in the front slot.
    first: usize,
    bytes: usize,
    /// The number of workers that are waiting, because they have run too far ahead of the consumer.
    stalled: usize,
    is_napping: bool,
}

struct Pool<I, R> {
    state: Mutex<State<I, R>>,
    /// Wakes the workers that have run too far ahead, once the consumer has caught up.
    room: Condvar,
    /// Wakes the consumer.
    news: Condvar,
    threads: usize,
}

type Guard<'a, I, R> = MutexGuard<'a, State<I, R>>;

/// Closes the pool when it goes out of scope, so that no thread waits for one that has gone.
struct CloseOnDrop<'a, I: Iterator, R>(&'a Pool<I, R>);

impl<I: Iterator, R> Drop for CloseOnDrop<'_, I, R> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.room.notify_all();
    }
}

impl<I: Iterator, R> Pool<I, R> {
    /// Locks the state, even if it is poisoned. A panic also closes the pool, and the thread scope
    /// reports it.
    fn lock(&self) -> Guard<'_, I, R> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(
        &self,
        has_room: impl Fn(&State<I, R>) -> bool,
    ) -> Result<Guard<'_, I, R>, Cancelled> {
        let mut state = self.lock();
        loop {
            if state.is_closed {
                return Err(Cancelled);
            }
            if has_room(&state) {
                return Ok(state);
            }
            state.stalled += 1;
            self.news.notify_one();
            state = self.room.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.stalled -= 1;
        }
    }

    fn work(
        &self,
        mut worker: impl FnMut(I::Item, &mut Outbox<R>) -> Result<(), Cancelled>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let closing = CloseOnDrop(self);
        loop {
            let mut state =
                self.lock_when(|state| state.slots.len() < TASKS_AHEAD * self.threads)?;
            let Some(task) = state.tasks.next() else {
                state.exhausted = true;
                self.news.notify_one();
                // A worker that ends normally must leave the pool open for the others.
                std::mem::forget(closing);
                return Ok(());
            };
            let number = state.first + state.slots.len();
            state.slots.push_back(Slot { results: VecDeque::new(), finished: false });
            drop(state);

            let deliver = &mut |result, bytes| {
                // The consumer is waiting for the oldest task, so that task must never be kept
                // waiting for room.
                let is_awaited = |state: &State<I, R>| {
                    state.first == number && state.slots[0].results.is_empty()
                };
                let mut state = self.lock_when(|state| {
                    state.bytes < BYTES_AHEAD * self.threads || is_awaited(state)
                })?;
                state.bytes += bytes;
                self.update(state, number, |slot| slot.results.push_back((result, bytes)));
                Ok(())
            };
            worker(task, &mut Outbox { deliver, cancel })?;
            self.update(self.lock(), number, |slot| slot.finished = true);
        }
    }

    fn update(&self, mut state: Guard<'_, I, R>, number: usize, change: impl FnOnce(&mut Slot<R>)) {
        let place = number - state.first;
        change(&mut state.slots[place]);
        // A finished task that has no results is dropped here, so that the consumer need not wake
        // for it.
        self.retire(&mut state);
        let is_urgent = !state.is_napping || state.stalled > 0 || state.exhausted;
        let awaited = state
            .slots
            .front()
            .map_or(state.exhausted, |slot| is_urgent && !slot.results.is_empty());
        drop(state);
        if awaited {
            self.news.notify_one();
        }
    }

    fn retire(&self, state: &mut State<I, R>) {
        while state.slots.front().is_some_and(|slot| slot.finished && slot.results.is_empty()) {
            state.slots.pop_front();
            state.first += 1;
        }
        if state.stalled > 0 {
            self.room.notify_all();
        }
    }

    /// Waits for the next result. Returns `None` after the last.
    fn next_result(&self, cancel: &Cancel) -> Flow<Option<R>> {
        let mut state = self.lock();
        let mut has_napped = false;
        loop {
            cancel.check().or_stop()?;
            if let Some((result, bytes)) =
                state.slots.front_mut().and_then(|slot| slot.results.pop_front())
            {
                state.bytes -= bytes;
                self.retire(&mut state);
                return Continue(Some(result));
            }
            if state.exhausted && state.slots.is_empty() || state.is_closed {
                return Continue(None);
            }
            state.is_napping = !std::mem::replace(&mut has_napped, true) && !state.exhausted;
            let patience = if state.is_napping { NAP } else { TICK };
            state =
                self.news.wait_timeout(state, patience).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::stop::Stop;
    use std::ops::ControlFlow::Break;

    #[test]
    fn results_come_in_order_and_a_stop_leaves_the_callers_flag_alone() {
        for threads in [1, 2, 5] {
            let (cancel, mut received) = (Cancel::default(), Vec::new());
            let new_worker = || {
                |task: u32, outbox: &mut Outbox<u32>| {
                    (30 * task..30 * (task + 1)).try_for_each(|result| outbox.send(result, 1 << 16))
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
