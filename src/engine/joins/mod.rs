//! What the counting engines share. Both build lists of *placements*, a few queens that are known
//! by their diagonals, and count the pairs from two lists that share none.

pub mod frequencies;
pub mod placements;
pub mod transpose;
pub mod weld;

use crate::runtime::cancel::Cancelled;

/// Why some work has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    /// It needs more memory than it was given.
    NoRoom,
}

impl From<Cancelled> for Halt {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}
