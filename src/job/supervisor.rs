//! Takes a record of any plan to its end.

use super::effort::Shift;
use super::record::Record;
use super::workers::Workers;
use crate::engine::plan::{Need, Sums};
use crate::runtime::stop::{OrStop, Stop};
use anyhow::{Result, ensure};
use std::ops::ControlFlow::Break;

/// Units vary too much for a forecast from fewer, unless they are such a share of the job.
const TELLING_UNITS: f64 = 8.0;
const TELLING_SHARE: f64 = 0.05;

/// Counts the units that `record` lacks, unless it reaches `limit` first, which it then returns.
/// `attend` sees the record after each unit, and now and then between them.
pub fn run(
    workers: Workers,
    record: &mut Record,
    limit: Option<u64>,
    mut attend: impl FnMut(&Record) -> Result<()>,
) -> Result<Option<u64>> {
    if record.is_finished() {
        return Ok(None);
    }
    let meter = workers.resources.meter;
    let (_, weight) = record.job.share(Sums::default());
    let need = limit.map_or(Need::Exact, |limit| Need::UpTo(weight * u128::from(limit)));
    let mut shift = Shift::start((!record.job.reference).then_some(workers.resources.path));
    let (plan, len) = (workers.plan, record.ledger.len() as f64);
    let has_its_steps =
        record.ledger.begun.iter().all(|(&unit, steps)| steps.len() == plan.steps(unit));
    ensure!(has_its_steps, "the checkpoint is damaged (a unit has other steps); count it again");
    meter.set_telling(TELLING_SHARE.min(TELLING_UNITS / len));
    let mut reached = None;
    meter.set(record.ledger.share_done());
    let outcome = workers.run(
        need,
        record.ledger.steps_to_do(|unit| plan.steps(unit)),
        |finished, under_way| {
            if let Some(finished) = finished {
                let ends_unit = record.ledger.finish(finished.step, finished.sums);
                shift.book(&mut record.effort, ends_unit.into());
            }
            // No unit takes anything away, so the sums so far are a lower bound.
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
