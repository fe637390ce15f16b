//! What has worked on a record, and for how long.

use crate::simd::VectorPath;
use std::collections::BTreeSet;
use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Of this program. A checkpoint may pass through several, and several processors.
    pub versions: BTreeSet<String>,
    pub paths: BTreeSet<String>,
    pub core_time: Duration,
}

impl Effort {
    /// The reference search has no vector path.
    pub fn add(&mut self, took: Duration, path: Option<VectorPath>) {
        self.versions.insert(env!("CARGO_PKG_VERSION").into());
        self.paths.extend(path.map(|path| path.to_string()));
        self.core_time = self.core_time.saturating_add(took);
    }
}
