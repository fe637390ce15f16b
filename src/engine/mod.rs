//! The engines, each in a folder under the name that users know it by, and what they share.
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

use crate::board::Solution;
use crate::runtime::cancel::Cancel;
use crate::runtime::meter::Meter;
use crate::simd::VectorPath;

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub threads: usize,
    pub path: VectorPath,
    pub meter: &'a Meter,
    pub cancel: &'a Cancel,
}

/// Roughly what share of all solutions comes before those that begin with `columns`.
fn share_before(size: usize, columns: &Solution) -> f64 {
    columns.iter().rev().fold(0.0, |share, &column| (share + f64::from(column)) / size as f64)
}
