//! The evidence behind a merged count.

use super::words::{counted, duration};
use crate::job::Job;
use crate::job::audit::Audit;
use crate::job::merge::Numbers;
use std::collections::BTreeSet;
use std::time::Duration;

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
    let time = |time: Duration| recorded(duration(time.as_secs_f64()));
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
        ("program versions", names(&audit.versions)),
        ("vector paths", names(&audit.paths)),
        ("core time", time(audit.core_time)),
        ("core time of recounts", time(audit.checking_time)),
        ("counted twice", parts(&audit.counted_twice)),
        ("confirmed by the reference", parts(&audit.confirmed)),
        ("counted by the reference alone", parts(&audit.reference_only)),
        ("repeated records that may be mere copies", audit.copies.to_string()),
    ]
}
