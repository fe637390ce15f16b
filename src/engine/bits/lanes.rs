//! Finds all the solutions below a prefix, breadth first, a board to each lane of a vector.

use super::frontier::{Frontier, Link};
use super::prefix::Prefix;
use crate::board::sets::{first, ones};
use crate::board::{Allowed, Solution};
use crate::simd::Vector;

/// The most rows that a search can fill: as many as a key has digits, and a digit has values.
pub const MAX_DEPTH: usize = 16;

/// The search gave up, since its solutions would not all fit in memory for sorting.
pub struct TooMany;

#[derive(Default)]
pub struct LaneSearch<const NARROW: bool> {
    /// One for each row below the prefix.
    frontiers: Vec<Frontier<NARROW>>,
    /// The columns that the prefix leaves, in order, and each column's place as a top digit.
    open_columns: [u32; MAX_DEPTH],
    digits: [u64; Allowed::MAX_SIZE],
    /// For each solution, a hexadecimal digit for each row below the prefix: its column's place.
    /// The first row is the highest digit, so keys sort as solutions do.
    keys: Vec<u64>,
    /// For each of the newest solutions: the link that its key has been read up to.
    links: Vec<Link>,
}

impl<const NARROW: bool> LaneSearch<NARROW> {
    /// Far above a typical subtree, and still only half a mebibyte of keys.
    const MAX_SOLUTIONS: usize = 1 << 16;

    /// `prefix` must leave from 1 to [`MAX_DEPTH`] rows.
    pub fn search<V: Vector>(&mut self, allowed: &Allowed, prefix: &Prefix) -> Result<(), TooMany> {
        let rows = &allowed.rows()[prefix.columns().len()..];
        self.frontiers.resize_with(rows.len().max(self.frontiers.len()), Frontier::new);
        self.keys.clear();
        for (place, column) in ones(first(allowed.size()) ^ prefix.board.columns).enumerate() {
            self.open_columns[place] = column as u32;
            self.digits[column] = (place as u64) << 60;
        }
        self.frontiers[0].start::<V>(prefix.board);
        let mut level = 0;
        loop {
            if level + 1 == rows.len() {
                self.collect(level)?;
            }
            if !self.frontiers[level].is_exhausted() {
                let (above, below) = self.frontiers.split_at_mut(level + 1);
                above[level].expand::<V>(&rows[level + 1..], &mut below[0]);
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
        let digits = self.digits;
        let digit = |queen: u32| digits[(queen | 1 << 31).trailing_zeros() as usize];
        let known = self.keys.len();
        self.links.clear();
        self.links.extend((0..leaves.len()).map(|leaf| leaves.link(leaf)));
        self.keys.extend(self.links.iter().map(|leaf| digit(!leaf.columns)));
        // A row at a time, so that the processor follows many chains at once.
        for frontier in above.iter().rev() {
            for (key, link) in self.keys[known..].iter_mut().zip(&mut self.links) {
                let before = frontier.link(link.parent as usize);
                *key = *key >> 4 | digit(link.columns ^ before.columns);
                *link = before;
            }
        }
        leaves.clear();
        if self.keys.len() > Self::MAX_SOLUTIONS { Err(TooMany) } else { Ok(()) }
    }

    /// Visits what the last search found, in lexicographic order.
    pub fn try_for_each<E>(
        &self,
        allowed: &Allowed,
        prefix: &Prefix,
        mut visit: impl FnMut(&Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        let fixed = prefix.columns().len();
        let mut solution = [0; Allowed::MAX_SIZE + MAX_DEPTH];
        solution[..fixed].copy_from_slice(prefix.columns());
        for key in &self.keys {
            // All the digits, used or not: a fixed count unrolls.
            let below = solution[fixed..].first_chunk_mut::<MAX_DEPTH>().expect("there is room");
            for (row, column) in below.iter_mut().enumerate() {
                *column = self.open_columns[(key >> (60 - 4 * row)) as usize % 16];
            }
            visit(&solution[..allowed.size()])?;
        }
        Ok(())
    }
}
