//! The engines, which find or count solutions. Each has a folder under the name that `--stats`
//! shows. `grid` is the simplest, so read it first.
//!
//! An engine either hands solutions to a [`sink`], or counts the units of a [`plan`]. None prints,
//! and none knows of another.

pub mod bits;
pub mod completion;
pub mod grid;
pub mod halves;
pub mod parity;
pub mod plan;
pub mod random;
pub mod sink;
mod transpose;

use crate::board::sets::first;
use crate::board::{Allowed, Square};
use crate::runtime::meter::Meter;
use crate::runtime::stop::Cancel;
use crate::simd::VectorPath;

/// What the runner grants an engine for one piece of work.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub threads: usize,
    pub path: VectorPath,
    /// The memory that each thread may use.
    pub bytes_each: u64,
    pub meter: &'a Meter,
    pub cancel: &'a Cancel,
}

/// Estimates what share of a search is done when it has reached these queens, for the progress
/// display. The search must try each row from left to right.
fn share_before(allowed: &Allowed, queens: impl DoubleEndedIterator<Item = Square>) -> f64 {
    queens.rev().fold(0.0, |share, Square { row, column }| {
        let options = allowed.rows()[row as usize];
        let earlier = options & first(column as usize);
        (share + f64::from(earlier.count_ones())) / f64::from(options.count_ones())
    })
}
