//! Runs the units of any plan on threads. Workers share nothing but a ticket for each step, and
//! never wait for each other.

use crate::engine::Resources;
use crate::engine::plan::{Counted, Need, Plan, Step, Sums, Workspace};
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Flow, OrStop, into_result};
use crate::runtime::threads::{TICK, with_workers};
use anyhow::Result;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub plan: &'a dyn Plan,
    pub resources: Resources<'a>,
    pub bytes_each: u64,
}

pub struct Finished {
    pub step: Step,
    pub sums: Sums,
    /// For a forecast, what the whole unit would have taken.
    pub took: Duration,
    pub is_forecast: bool,
}

impl Workers<'_> {
    /// Runs `steps`. `supervise` gets each one as it finishes, and `None` now and then, with the
    /// shares that those under way have done, added up. If it stops, or a worker fails, those
    /// are abandoned.
    pub fn run(
        self,
        need: Need,
        steps: impl Iterator<Item = Step> + Send,
        mut supervise: impl FnMut(Option<Finished>, f64) -> Flow,
    ) -> Result<()> {
        let Resources { threads, path, cancel, .. } = self.resources;
        let steps = Mutex::new(steps);
        let meters: Vec<Meter> = (0..threads).map(|_| Meter::default()).collect();
        let spare_meters = &Mutex::new(meters.iter());
        let under_way = || meters.iter().filter_map(Meter::read).map(|(_, done)| done).sum();
        let claim = &|| steps.lock().ok()?.next();
        let (results, inbox) = mpsc::channel();
        let work = move |cancel: &Cancel| {
            let Some(meter) = spare_meters.lock().ok().and_then(|mut spare| spare.next()) else {
                return;
            };
            let mut count =
                self.plan.counter(Workspace { path, bytes: self.bytes_each, need, cancel, meter });
            while let Some(step) = claim().filter(|_| cancel.check().is_ok()) {
                let start = Instant::now();
                let finished = count(step).map(|Counted { sums, time_scale }| {
                    let took = start.elapsed().mul_f64(time_scale.unwrap_or(1.0));
                    Finished { step, sums, took, is_forecast: time_scale.is_some() }
                });
                meter.set(0.0);
                let has_failed = finished.is_err();
                if results.send(finished).is_err() || has_failed {
                    return;
                }
            }
        };
        let collect = || loop {
            cancel.check().or_stop()?;
            match inbox.recv_timeout(TICK) {
                Ok(finished) => supervise(Some(finished.or_stop()?), under_way())?,
                Err(RecvTimeoutError::Timeout) => supervise(None, under_way())?,
                Err(RecvTimeoutError::Disconnected) => return Continue(()),
            }
        };
        into_result(with_workers(threads, work, collect))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::Counter;
    use crate::simd::VectorPath;
    use crate::testing::with_resources;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    /// Unit 5 panics, and the others take a while.
    #[derive(Default)]
    struct Faulty {
        started: AtomicU64,
    }

    impl Plan for Faulty {
        fn len(&self) -> u64 {
            20_000
        }

        fn counter<'a>(&'a self, _: Workspace<'a>) -> Counter<'a> {
            Box::new(|Step { unit, .. }| {
                self.started.fetch_add(1, Relaxed);
                assert_ne!(unit, 5);
                std::thread::sleep(Duration::from_millis(2));
                Ok(Sums::default().into())
            })
        }
    }

    #[test]
    fn a_worker_that_panics_stops_the_others() {
        let plan = &Faulty::default();
        let run = || {
            with_resources(3, VectorPath::PORTABLE, |resources| {
                Workers { plan, resources, bytes_each: 0 }.run(
                    Need::Exact,
                    (0..plan.len()).map(Step::whole),
                    |_, _| Continue(()),
                )
            })
        };
        assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
        assert!(plan.started.load(Relaxed) < plan.len());
    }
}
