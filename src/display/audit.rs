//! What the records of a merged count claim.

use super::words::{counted, duration};
use crate::job::Job;
use crate::job::audit::Audit;
use crate::job::merge::Numbers;
use std::collections::BTreeSet;

/// A longer list of parts would drown the rest.
const MOST_NAMED: usize = 50;

pub fn lines(job: Job, audit: &Audit) -> Vec<(&'static str, String)> {
    // The first version of the records says nothing of what made them.
    let recorded =
        |text: String| if audit.versions.is_empty() { "not recorded".into() } else { text };
    let names = |names: &BTreeSet<String>| {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        recorded(if names.is_empty() { "none".into() } else { names.join(", ") })
    };
    let units = counted(audit.units_counted_twice.into(), "unit");
    let parts = |numbers: &[u32]| {
        let parts = counted(numbers.len() as u128, "part");
        match numbers.len() {
            1..=MOST_NAMED => format!("{parts} ({})", numbers.iter().copied().collect::<Numbers>()),
            _ => parts,
        }
    };
    vec![
        ("size", format!("{}{}", job.size, if job.unique { ", unique" } else { "" })),
        ("plan", job.plan.as_str().into()),
        ("parts finished", format!("{} of {}", audit.finished, job.part.of)),
        ("claimed program versions", names(&audit.versions)),
        ("claimed processors", names(&audit.processors)),
        ("claimed vector paths", names(&audit.paths)),
        ("claimed core time", recorded(duration(audit.core_time.as_secs_f64()))),
        (
            "claimed to be counted twice",
            format!("{}, and {units} in all", parts(&audit.counted_twice)),
        ),
        ("claimed to be counted by the reference too", parts(&audit.confirmed)),
        ("claimed to be counted by the reference alone", parts(&audit.reference_only)),
        ("repeated records that may be mere copies", audit.copies.to_string()),
        ("note", "anyone can write a record; `nqueens recheck` tests their sums".into()),
    ]
}
