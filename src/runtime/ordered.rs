//! Runs tasks on many threads, and hands over their results in the order of the tasks.
//!
//! Workers run ahead of the consumer only so far, so a slow consumer stalls them rather than
//! filling the memory.

use super::cancel::{Cancel, Cancelled};
use super::threads::{or_abandon, spawn_workers};
use anyhow::Result;
use std::collections::VecDeque;
use std::iter::Fuse;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// The bytes that may wait for the consumer, and the tasks, for each thread.
const BYTES_AHEAD: usize = 2 << 20;
const TASKS_AHEAD: usize = 256;

/// While results flow, the consumer looks in this often, rather than being woken for each. Every
/// wake-up takes a core from a worker.
const NAP: Duration = Duration::from_millis(2);

/// Where a worker leaves its results.
pub struct Outbox<'a, R> {
    deliver: &'a mut dyn FnMut(R, usize) -> Result<(), Cancelled>,
    pub cancel: &'a Cancel,
}

impl<R> Outbox<'_, R> {
    /// `bytes` is the memory that `result` holds on to.
    pub fn send(&mut self, result: R, bytes: usize) -> Result<(), Cancelled> {
        (self.deliver)(result, bytes)
    }
}

/// Each thread calls `new_worker` once, and gives that worker tasks. `consume` runs on the calling
/// thread. If it fails, or a worker does, `cancel` is raised.
pub fn run<Task, R: Send, Worker>(
    threads: usize,
    cancel: &Cancel,
    tasks: impl Iterator<Item = Task> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(R) -> Result<()>,
) -> Result<()>
where
    Worker: FnMut(Task, &mut Outbox<R>) -> Result<(), Cancelled>,
{
    if threads <= 1 {
        let mut consumed = Ok(());
        let deliver = &mut |result, _| {
            consumed = consume(result);
            consumed.as_ref().copied().or(Err(Cancelled))
        };
        let mut worker = new_worker();
        let mut outbox = Outbox { deliver, cancel };
        let worked =
            { tasks }.try_for_each(|task| cancel.check().and_then(|()| worker(task, &mut outbox)));
        return consumed.and(worked.map_err(Into::into));
    }
    let state = State {
        tasks: tasks.fuse(),
        exhausted: false,
        slots: VecDeque::new(),
        first: 0,
        bytes: 0,
        stalled: 0,
        is_napping: false,
    };
    let pool = &Pool {
        state: Mutex::new(state),
        room: Condvar::new(),
        news: Condvar::new(),
        cancel,
        threads,
    };
    let abandon = &|| pool.abandon();
    thread::scope(|scope| {
        spawn_workers(scope, threads, || pool.work(new_worker()), abandon)?;
        or_abandon(|| std::iter::from_fn(|| pool.next_result()).try_for_each(consume), abandon)?;
        Ok(cancel.check()?)
    })
}

/// One task's results that have not been consumed, each with its bytes.
struct Slot<R> {
    results: VecDeque<(R, usize)>,
    finished: bool,
}

struct State<I, R> {
    tasks: Fuse<I>,
    exhausted: bool,
    slots: VecDeque<Slot<R>>,
    /// The number of the task in the front slot.
    first: usize,
    bytes: usize,
    /// Workers that wait for room.
    stalled: usize,
    is_napping: bool,
}

struct Pool<'a, I, R> {
    state: Mutex<State<I, R>>,
    room: Condvar,
    news: Condvar,
    cancel: &'a Cancel,
    threads: usize,
}

type Guard<'a, I, R> = MutexGuard<'a, State<I, R>>;

impl<I: Iterator, R> Pool<'_, I, R> {
    /// A panic elsewhere poisons the lock, but also cancels the run, and the scope passes it on.
    fn lock(&self) -> Guard<'_, I, R> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Wakes everyone for the last time, so that no thread waits for one that has gone.
    fn abandon(&self) {
        let _state = self.lock();
        self.cancel.raise();
        self.room.notify_all();
        self.news.notify_all();
    }

    fn lock_when(
        &self,
        has_room: impl Fn(&State<I, R>) -> bool,
    ) -> Result<Guard<'_, I, R>, Cancelled> {
        let mut state = self.lock();
        loop {
            self.cancel.check()?;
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
    ) -> Result<(), Cancelled> {
        loop {
            let mut state =
                self.lock_when(|state| state.slots.len() < TASKS_AHEAD * self.threads)?;
            let Some(task) = state.tasks.next() else {
                state.exhausted = true;
                self.news.notify_one();
                return Ok(());
            };
            let number = state.first + state.slots.len();
            state.slots.push_back(Slot { results: VecDeque::new(), finished: false });
            drop(state);

            let deliver = &mut |result, bytes| {
                // The consumer waits for the front task, so that one must always get through.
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
            worker(task, &mut Outbox { deliver, cancel: self.cancel })?;
            self.update(self.lock(), number, |slot| slot.finished = true);
        }
    }

    fn update(&self, mut state: Guard<'_, I, R>, number: usize, change: impl FnOnce(&mut Slot<R>)) {
        let place = number - state.first;
        change(&mut state.slots[place]);
        // Finished tasks with nothing to consume need not wake the consumer.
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

    fn next_result(&self) -> Option<R> {
        let mut state = self.lock();
        let mut has_napped = false;
        loop {
            if let Some((result, bytes)) =
                state.slots.front_mut().and_then(|slot| slot.results.pop_front())
            {
                state.bytes -= bytes;
                self.retire(&mut state);
                return Some(result);
            }
            if state.exhausted && state.slots.is_empty() || self.cancel.check().is_err() {
                return None;
            }
            state.is_napping = !std::mem::replace(&mut has_napped, true) && !state.exhausted;
            let patience = if state.is_napping { NAP } else { Duration::MAX };
            state =
                self.news.wait_timeout(state, patience).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
