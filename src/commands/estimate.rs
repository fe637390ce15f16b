//! Forecasts a count's result and its cost.

use super::count::Count;
use super::{Answer, Recheck};
use crate::console::output;
use crate::console::progress::Watch;
use crate::console::words::{counted, duration};
use crate::display::stats;
use crate::engine::Resources;
use crate::engine::plan::{Need, Plan, UnitStep};
use crate::job::estimate::{Estimate, Sample};
use crate::job::supervisor::{FinishedStep, run_steps};
use crate::job::{Job, Part};
use crate::runner::Runner;
use crate::runner::{choose, least_memory};
use crate::runtime::memory;
use crate::runtime::stop::{OrStop, Stop};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The least time to sample for. After that, sampling stops as soon as the forecast's margin is
/// down to [`LEAST_TIME_MARGIN`].
const SHORTEST: Duration = Duration::from_secs(10);
/// The time after which sampling stops even if the margin is still wide.
const LONGEST: Duration = Duration::from_secs(75);
/// The most time to spend on sampling the reference search.
const REFERENCE_TIME: Duration = Duration::from_secs(8);
/// The most steps of the reference search to sample.
const REFERENCE_STEPS: u64 = 400;
/// The number of parts to forecast if the user names none. One Slurm array takes this many by
/// default.
const DEFAULT_PARTS: u32 = 1000;
/// The smallest uncertainty that a forecast of time may claim, as a fraction of that time. The
/// machine's own speed drifts by this much.
const LEAST_TIME_MARGIN: f64 = 0.15;

pub fn run(count: &Count, runner: &Runner) -> Result<Answer> {
    let job = choose::job(count.query(&count.puzzle), None);
    let plan = &*job.build_plan();
    let (resources, stats) = runner.grant_to_job(job)?;
    let label = format!("sampling size {}", job.size);
    runner.signals.defer();
    let sample =
        runner.watch(&label, Watch::ProgressAndReader, || sample(job, plan, resources, runner))?;
    if sample.len() < 2.min(plan.len()) {
        runner.console.note("stopped too soon for a forecast");
        return Ok(Answer::Done);
    }

    let parts = count.part.map_or(DEFAULT_PARTS.min(plan.len() as u32), |part| part.of);
    let least = least_memory(stats.engine, &count.puzzle, None, stats.threads);
    let count = match sample.exact_sums() {
        Some(sums) => format!("{} (exact: the sample took in everything)", job.total(sums)?),
        None => range(sample.count(), |count| format!("{count:.2e}")),
    };
    let loosen =
        |it: Estimate| Estimate { margin: it.margin.max(LEAST_TIME_MARGIN * it.likely), ..it };
    let core = loosen(sample.core_seconds());
    let threads = counted(stats.threads as u128, "thread");
    let peak = memory::peak().map(|peak| format!("; the sample used {peak}")).unwrap_or_default();
    output::print(format!(
        "forecast for size {}, from {} of {} units of the plan {}\n\
         count: {count}\n\
         core time: {}\n\
         time here: {} on {threads}\n\
         memory: at least {} for {threads}{peak}\n",
        job.size,
        sample.len(),
        plan.len(),
        job.plan.as_str(),
        range(core, duration),
        range(core, |seconds| duration(seconds / stats.threads as f64)),
        least,
    ))?;
    let part = range(core.times(1.0 / f64::from(parts)), duration);
    output::print(format!("core time of one part in {parts}: {part}\n"))?;
    if let Some(by_reference) = job.by_reference()
        && runner.signals.check().is_ok()
    {
        let last = Job { part: Part { number: parts, of: parts }, ..job };
        let slice = last.units(plan.len()).count() as f64 / last.slices(plan.len()) as f64;
        let draws = Recheck::DEFAULT_DRAWS;
        let units = (draws as f64 * slice).min(plan.len() as f64);
        let recheck = loosen(reference_seconds(by_reference, runner)?.times(units));
        output::print(format!(
            "core time of a recheck with {draws} draws: {}\n",
            range(recheck, duration)
        ))?;
    }
    stats::report(&runner.console, &stats, ("units", sample.len().to_string()));
    Ok(Answer::Done)
}

/// Times consecutive units, starting at a random one. The units that are running when time is up
/// are still finished, since the sample would otherwise lack its slowest units. A signal ends the
/// sampling at once.
fn sample(job: Job, plan: &dyn Plan, resources: Resources, runner: &Runner) -> Result<Sample> {
    let units = plan.len();
    let start = Instant::now();
    let first = fastrand::u64(..units);
    let is_enough = AtomicBool::new(false);
    let in_time = (0..units).take_while(|_| !is_enough.load(Relaxed));
    let mut sample = Sample::new(job, units);
    runner.meter().set(0.0);
    let steps = in_time.map(|taken| UnitStep::whole((first + taken) % units));
    let outcome = run_steps(plan, resources, Need::Forecast, steps, |finished, _| {
        if runner.signals.check().is_err() {
            return Break(Stop::Enough);
        }
        finished.inspect(|finished| sample.add(finished));
        let of_units = sample.len() as f64 / Sample::LEAST_UNITS.min(units) as f64;
        let of_time = start.elapsed().div_duration_f64(SHORTEST);
        let of_precision = || {
            let Estimate { likely, margin } = sample.core_seconds();
            (LEAST_TIME_MARGIN * likely / margin)
                .powi(2)
                .max(start.elapsed().div_duration_f64(LONGEST))
        };
        let done = if of_time < 1.0 { of_time.min(of_units) } else { of_units.min(of_precision()) };
        runner.meter().set(done);
        is_enough.fetch_or(done >= 1.0, Relaxed);
        Continue(())
    });
    outcome.map(|()| sample)
}

/// Estimates the mean time that the reference search takes for a unit, from random steps of random
/// units.
fn reference_seconds(job: Job, runner: &Runner) -> Result<Estimate> {
    let (plan, start) = (&*job.build_plan(), Instant::now());
    let mut sample = Sample::new(job, u64::MAX);
    let is_time = |&taken: &u64| taken < Sample::LEAST_UNITS || start.elapsed() < REFERENCE_TIME;
    let steps = (0..REFERENCE_STEPS.min(4 * plan.len())).take_while(is_time).map(|_| {
        let unit = fastrand::u64(..plan.len());
        let of = plan.steps(unit);
        UnitStep { unit, number: fastrand::u64(..of), of }
    });
    runner.watch("sampling the reference", Watch::ProgressAndReader, || {
        let (resources, _) = runner.grant_to_job(job)?;
        run_steps(plan, resources, Need::Exact, steps, |finished, _| {
            finished.inspect(|it| {
                sample.add(&FinishedStep { took: it.took.mul_f64(it.step.of as f64), ..*it })
            });
            runner.signals.check().or_stop()
        })
    })?;
    Ok(sample.core_seconds().times(1.0 / u64::MAX as f64))
}

fn range(estimate: Estimate, show: impl Fn(f64) -> String) -> String {
    let [low, high] = estimate.bounds().map(&show);
    format!("about {} ({low} to {high})", show(estimate.likely))
}
