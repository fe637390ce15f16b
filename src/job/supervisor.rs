//! Takes a record of any plan to its end.

use super::record::Record;
use super::workers::Workers;
use crate::engine::plan::{Need, Sums};
use crate::runtime::cancel::Cancelled;
use anyhow::Result;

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
    let path = (!record.job.reference).then_some(workers.resources.path);
    let mut reached = None;
    meter.set(record.ledger.share_done());
    let outcome = workers.run(need, record.ledger.to_do(), |finished| {
        if let Some(finished) = finished {
            record.ledger.finish(finished.unit, finished.sums);
            record.effort.add(finished.took, path);
        }
        // No unit takes anything away, so the sums so far are a lower bound.
        let (numerator, denominator) = record.job.share(record.ledger.sums);
        let at_least = numerator / denominator;
        let of_limit = limit.map_or(0.0, |limit| at_least as f64 / limit as f64);
        meter.set(record.ledger.share_done().max(of_limit));
        reached = limit.filter(|&limit| at_least >= limit.into());
        if reached.is_some() { Err(Cancelled.into()) } else { attend(record) }
    });
    if reached.is_some() { Ok(reached) } else { outcome.map(|()| None) }
}
