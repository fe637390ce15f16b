//! Joins a leaf whose placements seldom fit, by tracing each hit to its counter.
//!
//! This kernel doesn't need the list to be in runs by word. Instead each run has the placements
//! that agree in a few central rows, the *split rows*. The queens in those rows filter the tails
//! once more.
//!
//! This file cuts a leaf into stacks, and `hits.rs` finds the hits of each.

use super::counts::Counts;
use super::hits::{BITS_IN_LANE, HitFinder, STACK_LEN};
use super::stack::Stack;
use super::walk::{Branch, MAX_SHARED, Settled};
use crate::board::sets::first;
use crate::engine::parity::lists::code::{CodeRows, LINES};
use crate::engine::parity::lists::list::{Placements, RunList};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::engine::transpose::transpose_bits;
use crate::runtime::stop::Cancel;
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// The number of tails whose hits are found in one go. It is small enough for the lists of hits to
/// stay in the cache.
const TAILS_AT_ONCE: usize = 2048;

/// The queens that the join has placed so far, and the tails that none of those queens attacks. A
/// tail is a placement on the rows that the walk leaves empty. Each table that shares the walk has
/// its own tails.
struct SafeTails<'a> {
    settled: Settled,
    by_table: [Placements<'a>; MAX_SHARED],
}

pub struct Tracer<'a, 'b, 'c, V> {
    pub split_rows: CodeRows,
    pub stack: &'a mut Stack<V>,
    pub counts: &'a mut Counts<'b, 'c>,
    pub cancel: &'a Cancel,
}

impl<V: Vector> Tracer<'_, '_, '_, V> {
    /// Counts the hits between a leaf's listed placements and its tails, and adds them to the
    /// counters.
    pub fn join(&mut self, leaf: &Branch, scratch: Scratch) -> Result<(), Halt> {
        let tails =
            SafeTails { settled: leaf.settled, by_table: leaf.tails.map(|tails| tails.placements) };
        self.split(0, &leaf.list, 0..leaf.list.runs, &tails, scratch)
    }

    /// Joins a range of the list's runs with the tails. It recurses over the split rows from `row`
    /// on: it groups the runs by their queen in that row, and filters the tails by that queen. The
    /// given runs all have the same queens in the earlier split rows.
    fn split(
        &mut self,
        row: usize,
        list: &RunList,
        runs: Range<usize>,
        tails: &SafeTails,
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        if row == self.split_rows.len() {
            return self.join_run(list.placements.part(list.range_of(runs)), tails, scratch);
        }
        let line_of = |key: u32| (key >> (4 * row)) as usize % LINES;
        let mut start = runs.start;
        for keys in list.keys[runs].chunk_by(|&a, &b| line_of(a) == line_of(b)) {
            let (line, mut scratch) = (line_of(keys[0]), scratch.rest());
            let queen = self.split_rows.queen(row, line);
            let mut safe = SafeTails {
                settled: tails.settled.with_listed(queen, line),
                by_table: Default::default(),
            };
            for (safe, all) in
                safe.by_table.iter_mut().zip(&tails.by_table).filter(|(_, all)| all.len > 0)
            {
                *safe = all.safe_from::<V>(queen, &mut scratch)?;
            }
            if safe.by_table.iter().any(|tails| tails.len > 0) {
                self.split(row + 1, list, start..start + keys.len(), &safe, scratch)?;
            }
            start += keys.len();
        }
        Ok(())
    }

    fn join_run(
        &mut self,
        run: Placements,
        tails: &SafeTails,
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        for start in (0..run.len).step_by(STACK_LEN) {
            self.cancel.check()?;
            let listed = run.part(start..run.len.min(start + STACK_LEN));
            let join_stack = match listed.len.div_ceil(V::LANES * BITS_IN_LANE) {
                1 => Self::join_stack::<1>,
                2 => Self::join_stack::<2>,
                3 => Self::join_stack::<3>,
                _ => Self::join_stack::<4>,
            };
            join_stack(self, &listed, tails, scratch.rest())?;
        }
        Ok(())
    }

    /// Loads some listed placements into the stack, and counts their hits with the tails of each
    /// table. The placements fill `BLOCKS` vectors, at one bit each.
    fn join_stack<const BLOCKS: usize>(
        &mut self,
        listed: &Placements,
        tails: &SafeTails,
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        let SafeTails { settled, by_table } = tails;
        self.load::<BLOCKS>(listed);
        self.stack.decode::<BLOCKS>(&listed.rows, settled);
        for (table, tails) in by_table.iter().enumerate().filter(|(_, tails)| tails.len > 0) {
            self.stack.fill_tables::<BLOCKS>(&tails.rows, settled);
            let count_hits = match tails.rows.len().div_ceil(2) {
                1 => HitFinder::count::<V, BLOCKS, 1>,
                2 => HitFinder::count::<V, BLOCKS, 2>,
                3 => HitFinder::count::<V, BLOCKS, 3>,
                _ => HitFinder::count::<V, BLOCKS, 4>,
            };
            let pair_tables = self.stack.tables();
            let finder = HitFinder { pair_tables, listed, tail_rows: &tails.rows, settled, table };
            for start in (0..tails.len).step_by(TAILS_AT_ONCE) {
                let some_tails = tails.part(start..tails.len.min(start + TAILS_AT_ONCE));
                count_hits(finder, some_tails, self.counts, scratch.rest())?;
            }
        }
        Ok(())
    }

    /// Loads placements into the stack, transposed so that each bit of a code has a vector of its
    /// own. Placement `i` becomes bit `i / lanes` of lane `i % lanes`, an order that needs no
    /// shuffle.
    fn load<const BLOCKS: usize>(&mut self, listed: &Placements) {
        let (codes, len) = (listed.padded_codes, listed.len);
        for block in 0..BLOCKS {
            let first_lane = block * V::LANES;
            transpose_bits(
                #[inline(always)]
                move |bit| V::read(&codes[len.min(bit * BLOCKS * V::LANES + first_lane)..]),
                &mut self.stack.planes[block],
            );
            let (mut real, lanes) = ([0; MAX_LANES], BLOCKS * V::LANES);
            for (real, lane) in real[..V::LANES].iter_mut().zip(first_lane..) {
                *real = first((len + lanes - 1 - lane) / lanes);
            }
            self.stack.real[block] = V::read(&real);
        }
    }
}
