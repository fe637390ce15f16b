//! Forecasts a count's result and its cost.

use super::count::Count;
use super::{Answer, Context, Recheck};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::display::words::{counted, duration};
use crate::engine::Resources;
use crate::engine::plan::{Need, Step};
use crate::job::estimate::{Estimate, Sample};
use crate::job::workers::{Finished, Workers};
use crate::job::{Job, Part};
use crate::runtime::stop::{OrStop, Stop};
use crate::runtime::{memory, threads};
use crate::solve::{Budget, Engine, Goal, Question, choose};
use anyhow::{Context as _, Result};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Between these two, sampling stops once the margin of time is down to its least.
const SHORTEST: Duration = Duration::from_secs(10);
const LONGEST: Duration = Duration::from_secs(75);
/// The reference is sampled for so long, or for so many steps.
const REFERENCE_TIME: Duration = Duration::from_secs(8);
const REFERENCE_STEPS: u64 = 400;
/// As many as one array of Slurm's takes.
const DEFAULT_PARTS: u32 = 1000;
/// A forecast of time is never surer than this, since the machine's own speed drifts.
const LEAST_TIME_MARGIN: f64 = 0.15;

pub fn run(count: &Count, context: &Context) -> Result<Answer> {
    let Count { ref puzzle, unique, engine, plan, memory: cap, .. } = *count;
    let start = Instant::now();
    let goal = Goal::CountByPlan { stored: None };
    let choice = choose(Question { goal, puzzle, unique, limit: None, engine, plan });
    let engine = choice.engine();
    let job = count.job(choice, puzzle).context("this engine has no units to sample")?;
    let plan = &*job.build_plan();
    // Threads beyond the cores would only slow each unit down.
    let budget = Budget::new(engine, puzzle, None, context.threads.min(threads::cores()), cap)?;
    let label = format!("sampling size {}", job.size);
    context.signals.defer();
    let sample =
        Progress::during(&context.console, &label, Watch::ProgressAndReader, |progress| {
            let resources =
                Resources { threads: budget.threads, ..context.resources(engine, progress) };
            sample(
                job,
                Workers { plan, resources, bytes_each: budget.bytes_each },
                progress,
                context,
            )
        })?;
    if sample.len() < 2.min(plan.len()) {
        context.console.note("stopped too soon for a forecast");
        return Ok(Answer::Done);
    }

    let parts = count.part.map_or(DEFAULT_PARTS.min(plan.len() as u32), |part| part.of);
    let count = match sample.exact_sums() {
        Some(sums) => format!("{} (exact: the sample took in everything)", job.total(sums)?),
        None => range(sample.count(), |count| format!("{count:.2e}")),
    };
    let loosen =
        |it: Estimate| Estimate { margin: it.margin.max(LEAST_TIME_MARGIN * it.likely), ..it };
    let core = loosen(sample.core_seconds());
    let threads = counted(budget.threads as u128, "thread");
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
        range(core, |seconds| duration(seconds / budget.threads as f64)),
        Budget::least(engine, puzzle, None, budget.threads),
    ))?;
    let part = range(core.times(1.0 / f64::from(parts)), duration);
    output::print(format!("core time of one part in {parts}: {part}\n"))?;
    if job.plan.has_reference() && context.signals.check().is_ok() {
        let last = Job { part: Part { number: parts, of: parts }, ..job };
        let slice = last.units(plan.len()).count() as f64 / last.slices(plan.len()) as f64;
        let draws = Recheck::DEFAULT_DRAWS;
        let units = (draws as f64 * slice).min(plan.len() as f64);
        let recheck = loosen(reference_seconds(job, budget.threads, context)?.times(units));
        output::print(format!(
            "core time of a recheck with {draws} draws: {}\n",
            range(recheck, duration)
        ))?;
    }
    context.report(engine, budget.threads, start, ("units", sample.len().to_string()), None);
    Ok(Answer::Done)
}

/// Runs consecutive units from a random one on. Those under way when time is up still finish, or
/// the sample would lack its slowest. A signal ends it at once.
fn sample(job: Job, workers: Workers, progress: &Progress, context: &Context) -> Result<Sample> {
    let units = workers.plan.len();
    let start = Instant::now();
    let first = fastrand::u64(..units);
    let is_enough = AtomicBool::new(false);
    let in_time = (0..units).take_while(|_| !is_enough.load(Relaxed));
    let mut sample = Sample::new(job, units);
    progress.meter.set(0.0);
    let steps = in_time.map(|taken| Step::whole((first + taken) % units));
    let outcome = workers.run(Need::Forecast, steps, |finished, _| {
        if context.signals.check().is_err() {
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
        progress.meter.set(done);
        is_enough.fetch_or(done >= 1.0, Relaxed);
        Continue(())
    });
    outcome.map(|()| sample)
}

/// The mean time that the reference takes for a unit, from random steps of random units.
fn reference_seconds(job: Job, threads: usize, context: &Context) -> Result<Estimate> {
    let (plan, start) = (&*Job { reference: true, ..job }.build_plan(), Instant::now());
    let mut sample = Sample::new(job, u64::MAX);
    let is_time = |&taken: &u64| taken < Sample::LEAST_UNITS || start.elapsed() < REFERENCE_TIME;
    let steps = (0..REFERENCE_STEPS.min(4 * plan.len())).take_while(is_time).map(|_| {
        let unit = fastrand::u64(..plan.len());
        let of = plan.steps(unit);
        Step { unit, number: fastrand::u64(..of), of }
    });
    Progress::during(
        &context.console,
        "sampling the reference",
        Watch::ProgressAndReader,
        |progress| {
            let resources = Resources { threads, ..context.resources(Engine::Reference, progress) };
            Workers { plan, resources, bytes_each: 0 }.run(Need::Exact, steps, |finished, _| {
                finished.inspect(|it| {
                    sample.add(&Finished { took: it.took.mul_f64(it.step.of as f64), ..*it })
                });
                context.signals.check().or_stop()
            })
        },
    )?;
    Ok(sample.core_seconds().times(1.0 / u64::MAX as f64))
}

fn range(Estimate { likely, margin }: Estimate, show: impl Fn(f64) -> String) -> String {
    format!(
        "about {} ({} to {})",
        show(likely),
        show((likely - margin).max(0.0)),
        show(likely + margin)
    )
}
