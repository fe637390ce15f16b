//! Forecasts a count's result and its cost.

use super::count::halves_stats;
use super::{Answer, Context};
use crate::count::{Budget, Plan};
use crate::display::progress::{Progress, Watch};
use crate::display::{counted, duration, output};
use crate::job::estimate::{Estimate, Sample};
use crate::job::{Job, workers};
use crate::runtime::{
    self,
    memory::{self, Bytes},
};
use anyhow::Result;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const SAMPLING: Duration = Duration::from_secs(10);
/// A forecast of time is never surer than this, since the machine's own speed drifts.
const LEAST_TIME_MARGIN: f64 = 0.15;

pub fn run(job: Job, cap: Option<Bytes>, context: &Context) -> Result<Answer> {
    let (start, plan) = (Instant::now(), Plan::empty_board(job.size, job.unique));
    // Threads beyond the cores would only slow each unit down.
    let budget = Budget::new(job.size, context.threads.min(runtime::cores()), cap)?;
    let label = format!("sampling size {}", job.size);
    let sample =
        Progress::during(&context.console, &label, Watch::ProgressAndReader, |progress| {
            sample(&plan, job, budget, progress, context)
        })?;

    let count = if sample.len() == plan.len() {
        format!(
            "{} (exact: the sample took in everything)",
            sample.sums.count(job.size, job.unique)?
        )
    } else {
        range(sample.count(), |count| format!("{count:.2e}"))
    };
    let core = sample.core_seconds();
    let core = Estimate { margin: core.margin.max(LEAST_TIME_MARGIN * core.likely), ..core };
    let threads = counted(budget.threads as u128, "thread");
    let peak = memory::peak().map(|peak| format!("; the sample used {peak}")).unwrap_or_default();
    output::print(format!(
        "forecast for size {}, from {} of {} units\n\
         count: {count}\n\
         core time: {}\n\
         time here: {} on {threads}\n\
         memory: at least {} for {threads}{peak}\n",
        job.size,
        sample.len(),
        plan.len(),
        range(core, duration),
        range(core, |seconds| duration(seconds / budget.threads as f64)),
        Budget::least_memory(job.size, budget.threads),
    ))?;
    context.console.report(halves_stats(
        budget,
        start,
        vec![("units", sample.len().to_string())],
        context,
    ));
    Ok(Answer::Done)
}

/// Runs consecutive units from a random one on. Those under way when time is up still finish, or
/// the sample would lack its slowest.
fn sample(
    plan: &Plan,
    job: Job,
    budget: Budget,
    progress: &Progress,
    context: &Context,
) -> Result<Sample> {
    let (start, first) = (Instant::now(), fastrand::u64(..plan.len()));
    let in_time = (0..plan.len())
        .take_while(|&taken| taken < Sample::LEAST_UNITS || start.elapsed() < SAMPLING);
    let (mut sample, mut is_late) = (Sample::new(plan.len(), job.unique), false);
    progress.meter.set(0.0);
    workers::run(
        plan,
        in_time.map(|taken| (first + taken) % plan.len()),
        budget,
        context.path,
        |finished| {
            finished.inspect(|finished| sample.add(finished));
            let of_units = sample.len() as f64 / Sample::LEAST_UNITS.min(plan.len()) as f64;
            let of_time = start.elapsed().div_duration_f64(SAMPLING);
            progress.meter.set(of_time.min(of_units));
            if of_time > 1.0 && of_units < 1.0 && !std::mem::replace(&mut is_late, true) {
                let (got, wanted) = (counted(sample.len().into(), "unit"), Sample::LEAST_UNITS);
                progress.note(&context.console, &format!("ten seconds gave too few units ({got}); sampling on until there are {wanted}"));
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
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
