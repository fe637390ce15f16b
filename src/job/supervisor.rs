//! Counts the units of any plan on worker threads, and enters their sums in a record.

use super::provenance::Shift;
use super::record::Record;
use crate::engine::Resources;
use crate::engine::plan::{Need, Plan, StepSums, Sums, UnitStep, Workspace};
use crate::runtime::meter::Meter;
use crate::runtime::stop::{Cancel, Flow, OrStop, Stop, into_result};
use crate::runtime::system::thread_time;
use crate::runtime::threads::{TICK, with_workers};
use anyhow::{Result, ensure};
use std::ops::ControlFlow::Break;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// The time left is only forecast once this many units are done, or this share of the job. Units
/// vary too much to tell it from fewer.
const TELLING_UNITS: f64 = 8.0;
const TELLING_SHARE: f64 = 0.05;

/// Counts the units that `record` lacks. If the count reaches `limit` first, this stops and returns
/// the limit. `attend` is called with the record after each unit, and now and then between units.
pub fn finish(
    plan: &dyn Plan,
    resources: Resources,
    record: &mut Record,
    limit: Option<u64>,
    mut attend: impl FnMut(&Record) -> Result<()>,
) -> Result<Option<u64>> {
    if record.is_finished() {
        return Ok(None);
    }
    let meter = resources.meter;
    let (_, weight) = record.job.share(Sums::default());
    let need = limit.map_or(Need::Exact, |limit| Need::UpTo(weight * u128::from(limit)));
    let mut shift = Shift::start((!record.job.is_by_reference()).then_some(resources.path));
    let len = record.ledger.len() as f64;
    let has_its_steps =
        record.ledger.begun.iter().all(|(&unit, steps)| steps.len() == plan.steps(unit));
    ensure!(has_its_steps, "the checkpoint is damaged (a unit has other steps); count it again");
    meter.forecast_after(TELLING_SHARE.min(TELLING_UNITS / len));
    let mut reached = None;
    meter.set(record.ledger.share_done());
    let outcome = run_steps(
        plan,
        resources,
        need,
        record.ledger.steps_to_do(|unit| plan.steps(unit)),
        |finished, under_way| {
            if let Some(finished) = finished {
                let ends_unit = record.ledger.finish(finished.step, finished.sums);
                shift.book(&mut record.provenance, ends_unit.into());
            }
            // No unit has a negative sum, so the sums so far are a lower bound.
            let (numerator, denominator) = record.job.share(record.ledger.sums);
            let at_least = numerator / denominator;
            let of_limit = limit.map_or(0.0, |limit| at_least as f64 / limit as f64);
            meter.set(((record.ledger.done() + under_way) / len).max(of_limit));
            reached = limit.filter(|&limit| at_least >= limit.into());
            if reached.is_some() { Break(Stop::Enough) } else { attend(record).or_stop() }
        },
    );
    outcome.map(|()| reached)
}

pub struct FinishedStep {
    pub step: UnitStep,
    pub sums: Sums,
    /// The processor time that the step took. For a forecast, it is what the whole unit would take.
    pub took: Duration,
    pub is_forecast: bool,
}

/// Runs `steps` on worker threads. `supervise` is called with each step as it finishes, and now and
/// then with `None`. It also gets the progress of the running steps, as a sum of fractions. If it
/// stops or a worker fails, the running steps are abandoned.
pub fn run_steps(
    plan: &dyn Plan,
    resources: Resources,
    need: Need,
    steps: impl Iterator<Item = UnitStep> + Send,
    mut supervise: impl FnMut(Option<FinishedStep>, f64) -> Flow,
) -> Result<()> {
    let Resources { threads, path, bytes_each, cancel, .. } = resources;
    let steps = Mutex::new(steps);
    let meters: Vec<Meter> = (0..threads).map(|_| Meter::default()).collect();
    let spare_meters = &Mutex::new(meters.iter());
    let under_way = || meters.iter().filter_map(Meter::done).sum();
    let claim = &|| steps.lock().ok()?.next();
    let (results, inbox) = mpsc::channel();
    let work = move |cancel: &Cancel| {
        let Some(meter) = spare_meters.lock().ok().and_then(|mut spare| spare.next()) else {
            return;
        };
        let mut count = plan.counter(Workspace { path, bytes: bytes_each, need, cancel, meter });
        while let Some(step) = claim().filter(|_| cancel.check().is_ok()) {
            let start = thread_time();
            let finished = count(step).map(|StepSums { sums, forecast_time }| {
                let took = forecast_time.unwrap_or_else(|| thread_time() - start);
                FinishedStep { step, sums, took, is_forecast: forecast_time.is_some() }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::StepCounter;
    use crate::simd::VectorPath;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    const NAP: Duration = Duration::from_millis(2);

    /// A plan in which unit 5 panics, and every other unit sleeps briefly.
    #[derive(Default)]
    struct Faulty {
        started: AtomicU64,
    }

    impl Plan for Faulty {
        fn len(&self) -> u64 {
            20_000
        }

        fn counter<'a>(&'a self, _: Workspace<'a>) -> StepCounter<'a> {
            Box::new(|UnitStep { unit, .. }| {
                self.started.fetch_add(1, Relaxed);
                assert_ne!(unit, 5);
                std::thread::sleep(NAP);
                Ok(Sums::default().into())
            })
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_step_is_charged_only_for_its_time_on_the_processor() {
        let (meter, cancel) = (&Meter::default(), &Cancel::default());
        let resources =
            Resources { threads: 1, path: VectorPath::PORTABLE, bytes_each: 0, meter, cancel };
        let (steps, mut charged) = ((10..60).map(UnitStep::whole), Vec::new());
        let charge = |finished: Option<FinishedStep>, _| {
            charged.extend(finished.map(|finished| finished.took));
            Continue(())
        };
        run_steps(&Faulty::default(), resources, Need::Exact, steps, charge).unwrap();
        assert_eq!(charged.len(), 50);
        assert!(charged.iter().min() < Some(&NAP), "the steps only sleep");
    }

    #[test]
    fn a_worker_that_panics_stops_the_others() {
        let plan = &Faulty::default();
        let (meter, cancel) = (&Meter::default(), &Cancel::default());
        let resources =
            Resources { threads: 3, path: VectorPath::PORTABLE, bytes_each: 0, meter, cancel };
        let steps = (0..plan.len()).map(UnitStep::whole);
        let run = || run_steps(plan, resources, Need::Exact, steps, |_, _| Continue(()));
        assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
        assert!(plan.started.load(Relaxed) < plan.len());
    }
}
