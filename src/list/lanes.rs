//! Finds all the solutions below a prefix, breadth first, eight boards to a vector.

use super::MAX_SIZE;
use super::prefix::{Prefix, Rows};
use crate::board::Solution;
use crate::simd::Vector;
use crate::simd::frontier::Frontier;

/// The most rows that a search can fill: as many 5-bit columns as fit in a key.
pub const MAX_DEPTH: usize = 25;

/// The search gave up, since its solutions would not all fit in memory for sorting.
pub struct TooMany;

#[derive(Default)]
pub struct Lanes {
    /// One for each row below the prefix.
    frontiers: Vec<Frontier>,
    /// Each solution's columns below the prefix, five bits each, the first in the highest.
    keys: Vec<u128>,
}

impl Lanes {
    /// Far above a typical subtree, and still only a mebibyte of keys.
    const MAX_SOLUTIONS: usize = 1 << 16;

    /// `prefix` must leave from 1 to [`MAX_DEPTH`] rows.
    pub fn search<V: Vector>(&mut self, rows: &Rows, prefix: &Prefix) -> Result<(), TooMany> {
        let allowed = &rows.allowed()[prefix.columns().len()..];
        self.frontiers.resize_with(allowed.len().max(self.frontiers.len()), Frontier::new);
        self.keys.clear();
        self.frontiers[0].start(prefix.board);
        let mut level = 0;
        loop {
            if level + 1 == allowed.len() {
                self.collect(level)?;
            }
            if !self.frontiers[level].is_exhausted() {
                let (above, below) = self.frontiers.split_at_mut(level + 1);
                above[level].expand::<V>(allowed[level + 1], &mut below[0]);
                level += 1;
            } else if level > 0 {
                level -= 1;
            } else {
                self.keys.sort_unstable();
                return Ok(());
            }
        }
    }

    /// A board that reaches the last row has one safe square there. The queens above are what
    /// each ancestor added to its parent's columns.
    fn collect(&mut self, last: usize) -> Result<(), TooMany> {
        let (above, [leaves, ..]) = self.frontiers.split_at_mut(last) else {
            unreachable!("each row has a frontier")
        };
        let first_key = self.keys.len();
        self.keys.extend((0..leaves.len()).map(|leaf| {
            let (mut columns, mut parent) = (leaves.columns(leaf), leaves.parent(leaf));
            let mut key = u128::from(columns.trailing_ones()) << 123;
            for frontier in above.iter().rev() {
                let column = (columns ^ frontier.columns(parent)).trailing_zeros();
                key = key >> 5 | u128::from(column) << 123;
                (columns, parent) = (frontier.columns(parent), frontier.parent(parent));
            }
            key
        }));
        leaves.clear();
        if first_key > Self::MAX_SOLUTIONS { Err(TooMany) } else { Ok(()) }
    }

    /// Visits what the last search found, in lexicographic order.
    pub fn try_for_each<E>(
        &self,
        rows: &Rows,
        prefix: &Prefix,
        mut visit: impl FnMut(&Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        let (fixed, size) = (prefix.columns().len(), rows.allowed().len());
        let mut solution = [0; MAX_SIZE];
        solution[..fixed].copy_from_slice(prefix.columns());
        self.keys.iter().try_for_each(|&(mut key)| {
            for column in &mut solution[fixed..size] {
                *column = (key >> 123) as u32;
                key <<= 5;
            }
            visit(&solution[..size])
        })
    }
}
