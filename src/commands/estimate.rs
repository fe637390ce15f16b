//! Forecasts a count's result and its cost.

use super::count::Count;
use super::{Answer, Context};
use crate::display::output;
use crate::display::progress::{Progress, Watch};
use crate::display::words::{counted, duration};
use crate::engine::Resources;
use crate::engine::plan::Need;
use crate::job::Job;
use crate::job::estimate::{Estimate, Sample};
use crate::job::workers::Workers;
use crate::runtime::{memory, threads};
use crate::solve::{Budget, Goal, Question, choose};
use anyhow::{Context as _, Result};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Between these two, sampling stops once the margin of time is down to its least.
const SHORTEST: Duration = Duration::from_secs(10);
const LONGEST: Duration = Duration::from_secs(75);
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
    let sample =
        Progress::during(&context.console, &label, Watch::ProgressAndReader, |progress| {
            let resources =
                Resources { threads: budget.threads, ..context.resources(engine, progress) };
            sample(job, Workers { plan, resources, bytes_each: budget.bytes_each }, progress)
        })?;

    let count = match sample.exact_sums() {
        Some(sums) => format!("{} (exact: the sample took in everything)", job.total(sums)?),
        None => range(sample.count(), |count| format!("{count:.2e}")),
    };
    let core = sample.core_seconds();
    let core = Estimate { margin: core.margin.max(LEAST_TIME_MARGIN * core.likely), ..core };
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
    context.report(engine, budget.threads, start, ("units", sample.len().to_string()), None);
    Ok(Answer::Done)
}

/// Runs consecutive units from a random one on. Those under way when time is up still finish, or
/// the sample would lack its slowest.
fn sample(job: Job, workers: Workers, progress: &Progress) -> Result<Sample> {
    let units = workers.plan.len();
    let start = Instant::now();
    let first = fastrand::u64(..units);
    let is_enough = AtomicBool::new(false);
    let in_time = (0..units).take_while(|_| !is_enough.load(Relaxed));
    let mut sample = Sample::new(job, units);
    progress.meter.set(0.0);
    workers.run(Need::Forecast, in_time.map(|taken| (first + taken) % units), |finished| {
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
        Ok(())
    })?;
    Ok(sample)
}

fn range(Estimate { likely, margin }: Estimate, show: impl Fn(f64) -> String) -> String {
    format!(
        "about {} ({} to {})",
        show(likely),
        show((likely - margin).max(0.0)),
        show(likely + margin)
    )
}
