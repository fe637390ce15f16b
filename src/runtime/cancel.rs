//! Asking long work to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The work was abandoned, so it has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the work was abandoned")
    }
}

impl std::error::Error for Cancelled {}

/// A flag that workers only read until it is raised, so checking it often is cheap.
#[derive(Default)]
#[repr(align(128))] // Keeps busy neighbours off its cache line.
pub struct Cancel(AtomicBool);

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
