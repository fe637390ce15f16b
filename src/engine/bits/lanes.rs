//! Finds all the solutions below a prefix. The search is breadth first, so that each lane of a
//! vector can work on a different board.

use super::frontier::{Frontier, Link};
use super::prefix::Prefix;
use crate::board::sets::{first, ones};
use crate::board::{Allowed, Solution};
use crate::simd::Vector;

/// The most rows that one search can fill. A solution's sort key has 16 hexadecimal digits, one for
/// each row.
pub const MAX_DEPTH: usize = 16;

/// The error of a search that has found too many solutions to hold for sorting.
pub struct TooMany;

#[derive(Default)]
pub struct LaneSearch<const NARROW: bool> {
    /// For each row that this search fills, the queue of partial boards that are waiting for a
    /// queen in that row.
    frontiers: Vec<Frontier<NARROW>>,
    /// The columns that the prefix leaves free.
    open_columns: [u32; MAX_DEPTH],
    /// For each free column, its index in `open_columns`, shifted to the top digit of a sort key.
    digits: [u64; Allowed::MAX_SIZE],
    /// The sort key of each solution. It has a hexadecimal digit for each row below the prefix,
    /// which is an index into `open_columns`. The first row is the highest digit, so keys sort as
    /// solutions do.
    keys: Vec<u64>,
    /// Working space for `collect`, which recovers each solution's queens from the last row
    /// upwards. For each new solution, this points to the partial board that it has been traced
    /// back to so far.
    links: Vec<Link>,
}

impl<const NARROW: bool> LaneSearch<NARROW> {
    /// The most solutions that one search may hold. That is far more than a typical subtree has,
    /// and takes half a mebibyte.
    const MAX_SOLUTIONS: usize = 1 << 16;

    /// Finds and sorts the solutions below a prefix. The prefix must leave between 1 and
    /// [`MAX_DEPTH`] rows empty.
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

    /// Builds a sort key for each board that has reached the last row. Such a board has one free
    /// column, which takes its last queen. The earlier queens are found by following its ancestors:
    /// each has one more column than its own parent.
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
        // All the keys advance by one row at a time, so that the processor can follow many links at
        // once.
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

    /// Visits the solutions that the last search found, in lexicographic order.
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
            // All 16 digits are decoded even if fewer are used, because the compiler unrolls a loop
            // of fixed length.
            let below = solution[fixed..].first_chunk_mut::<MAX_DEPTH>().expect("there is room");
            for (row, column) in below.iter_mut().enumerate() {
                *column = self.open_columns[(key >> (60 - 4 * row)) as usize % 16];
            }
            visit(&solution[..allowed.size()])?;
        }
        Ok(())
    }
}
