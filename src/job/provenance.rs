//! A record's *provenance*: which runs of the program have worked on it, and for how long.

use crate::runtime::system;
use crate::simd::VectorPath;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    /// The versions of the program that have worked on the record. Like `paths` and `core_time`,
    /// this covers even the work from before records listed their runs.
    pub versions: BTreeSet<String>,
    pub paths: BTreeSet<String>,
    pub core_time: Duration,
    pub runs: Vec<Run>,
}

/// One process's work on a record. It names no host and no user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub id: String,
    pub date: String,
    pub processor: String,
    pub vector_path: String,
    pub version: String,
    pub processor_seconds: f64,
    /// The number of units that this run finished.
    pub units: u64,
}

/// The random id under which this process lists its work in records.
pub fn own_run_id() -> &'static str {
    static ID: LazyLock<String> = LazyLock::new(|| format!("{:016x}", fastrand::u64(..)));
    &ID
}

/// Records this process's work in a record's provenance, step by step as the work is done.
pub struct Shift {
    /// The vector path in use. The reference search uses none.
    path: Option<VectorPath>,
    start: Duration,
    /// The record's core time from before this process. It is `None` until this process has added
    /// its run.
    earlier: Option<Duration>,
}

impl Shift {
    pub fn start(path: Option<VectorPath>) -> Self {
        Self { path, start: system::processor_time(), earlier: None }
    }

    /// Enters one finished step. `units` is 1 if that step completed a unit, and otherwise 0.
    pub fn book(&mut self, provenance: &mut Provenance, units: u64) {
        let earlier = *self.earlier.get_or_insert_with(|| {
            let run = Run {
                id: own_run_id().into(),
                date: format!("{:.10}", humantime::format_rfc3339(SystemTime::now()).to_string()),
                processor: system::processor_model(),
                vector_path: self.path.map_or("none".into(), |path| path.to_string()),
                version: env!("CARGO_PKG_VERSION").into(),
                processor_seconds: 0.0,
                units: 0,
            };
            provenance.versions.insert(run.version.clone());
            provenance.paths.extend(self.path.map(|path| path.to_string()));
            provenance.runs.push(run);
            provenance.core_time
        });
        let took = system::processor_time().saturating_sub(self.start);
        provenance.core_time = earlier.saturating_add(took);
        if let Some(run) = provenance.runs.last_mut() {
            (run.processor_seconds, run.units) = (seconds(took), run.units.saturating_add(units));
        }
    }
}

/// A time in seconds, cut to the millisecond as records store it.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
