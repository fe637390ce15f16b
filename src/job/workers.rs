//! Runs units on threads. Workers share nothing but a ticket for each unit, and never wait for
//! each other.

use crate::count::{Budget, Counter, Plan, Sums};
use crate::runtime::cancel::Cancel;
use crate::runtime::spawn_workers;
use crate::simd::{Vector, VectorPath, Vectorized};
use anyhow::Result;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// The longest that the supervisor goes without a turn.
const TICK: Duration = Duration::from_millis(50);

pub struct Finished {
    pub unit: u64,
    pub sums: Sums,
    pub took: Duration,
}

/// Runs `units`. `supervise` gets each one as it finishes, and `None` now and then. If it breaks
/// or fails, the units under way are abandoned.
pub fn run(
    plan: &Plan,
    units: impl Iterator<Item = u64> + Send,
    budget: Budget,
    path: VectorPath,
    mut supervise: impl FnMut(Option<Finished>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (units, cancel) = (&Mutex::new(units), &Cancel::default());
    let claim = &|| units.lock().ok()?.next();
    let (results, inbox) = mpsc::channel();
    thread::scope(|scope| {
        spawn_workers(scope, budget.threads, move || {
            path.run(Worker { plan, budget, claim, cancel, results })
        })?;
        let outcome = loop {
            let finished = match inbox.recv_timeout(TICK) {
                Ok(finished) => Some(finished),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
            };
            match supervise(finished) {
                Ok(ControlFlow::Continue(())) => {}
                stop => break stop.map(drop),
            }
        };
        cancel.raise();
        outcome
    })
}

struct Worker<'a> {
    plan: &'a Plan,
    budget: Budget,
    claim: &'a (dyn Fn() -> Option<u64> + Sync),
    cancel: &'a Cancel,
    results: Sender<Finished>,
}

impl Vectorized for Worker<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let mut counter = Counter::<V>::new(self.plan, self.budget.batch_limit, self.cancel);
        while let Some(unit) = (self.claim)() {
            let start = Instant::now();
            let Ok(sums) = counter.run(&self.plan.unit(unit)) else { return };
            if self.results.send(Finished { unit, sums, took: start.elapsed() }).is_err()
                || self.cancel.check().is_err()
            {
                return;
            }
        }
    }
}
