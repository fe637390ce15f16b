//! Joins a leaf whose placements seldom fit, by tracing each hit to its counter.
//!
//! This kernel doesn't need the list to be in runs by word. Instead each run has the placements
//! that agree in a few central rows, the *split rows*. The queens in those rows filter the tails
//! once more.
//!
//! The first pass over the tails notes only which lanes of a stack have a partner, and for most
//! tails none has. Those few lanes are looked up again, and each of their set bits is a hit.

use super::counts::Counts;
use super::positions::set_bits;
use super::stack::{PairTables, Stack};
use super::walk::{Branch, MAX_SHARED, Settled};
use crate::board::sets::first;
use crate::engine::parity::lists::code::{CodeRows, LINES};
use crate::engine::parity::lists::list::{List, PADDING, Placements};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::engine::transpose::transpose_bits;
use crate::runtime::stop::Cancel;
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// The most lanes in a stack, so that a set of lanes fits in a `u32`.
const MOST_LANES: usize = 32;
const BITS_IN_LANE: usize = 32;
const STACK_LEN: usize = MOST_LANES * BITS_IN_LANE;
/// This many tails are traced at a time, which keeps their hits in the cache.
const TAILS_AT_ONCE: usize = 2048;

/// The tails that no settled queen attacks, for each table that shares the walk.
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
    /// Adds a leaf's hits to the counters.
    pub fn join(&mut self, leaf: &Branch, scratch: Scratch) -> Result<(), Halt> {
        let tails =
            SafeTails { settled: leaf.settled, by_table: leaf.tails.map(|tails| tails.placements) };
        self.split(0, &leaf.list, 0..leaf.list.runs, &tails, scratch)
    }

    /// Joins some runs, whose queens agree in the split rows before `row`.
    fn split(
        &mut self,
        row: usize,
        list: &List,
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

    /// Joins listed placements that take up `BLOCKS` blocks.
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
            let find_hits = match tails.rows.len().div_ceil(2) {
                1 => find_hits::<V, BLOCKS, 1>,
                2 => find_hits::<V, BLOCKS, 2>,
                3 => find_hits::<V, BLOCKS, 3>,
                _ => find_hits::<V, BLOCKS, 4>,
            };
            for some_tails in tails.codes().chunks(TAILS_AT_ONCE) {
                let hits = find_hits(
                    self.stack.tables(),
                    listed.codes(),
                    some_tails,
                    &mut scratch.rest(),
                )?;
                if hits.len > 0 {
                    hits.count::<V>([listed.rows, tails.rows], settled, table, self.counts);
                }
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

/// Some hits, each as the codes of its two placements. Both arrays are followed by padding.
#[derive(Default)]
struct Hits<'a> {
    listed: &'a mut [u32],
    tails: &'a mut [u32],
    len: usize,
}

/// Finds the hits between some tails and the `listed` placements, which the stack holds.
fn find_hits<'a, V: Vector, const BLOCKS: usize, const TABLES: usize>(
    tables: PairTables,
    listed: &[u32],
    tails: &[u32],
    scratch: &mut Scratch<'a>,
) -> Result<Hits<'a>, Halt> {
    let lane_sets = scratch.take(tails.len() + PADDING)?;
    let sets_and_tails = lane_sets.iter_mut().zip(tails);
    V::enter(
        #[inline(always)]
        move || {
            for (lane_set, code) in sets_and_tails {
                let mut empty_lanes = 0;
                for block in 0..BLOCKS {
                    empty_lanes |= tables
                        .partners::<V, TABLES>(code, block)
                        .zeros()
                        .unbounded_shl((block * V::LANES) as u32);
                }
                *lane_set = empty_lanes ^ first(MOST_LANES.min(BLOCKS * V::LANES));
            }
        },
    );
    let busy_lanes = set_bits::<V>(lane_sets, tails.len(), scratch)?;
    let room = (BITS_IN_LANE * busy_lanes.len() + 1).min(scratch.len() / 3);
    let (listed_hits, tail_hits) = (scratch.take(room + PADDING)?, scratch.take(room + PADDING)?);
    let slots = listed_hits[..room].iter_mut().zip(&mut *tail_hits);
    let len = V::enter(
        #[inline(always)]
        move || {
            let (tables, listed, tails) = (tables, listed, tails);
            let (mut busy_lanes, mut partners, mut tail, mut lane) = (busy_lanes.iter(), 0, 0, 0);
            for (len, (listed_hit, tail_hit)) in slots.enumerate() {
                // A lane that was noted has at least one partner, and seldom more.
                if partners == 0 {
                    let Some(&busy) = busy_lanes.next() else { return Ok(len) };
                    let code = &tails[busy as usize / MOST_LANES];
                    (tail, lane) = (*code, busy as usize % MOST_LANES);
                    partners = tables.partners_in_lane::<TABLES>(code, lane);
                }
                (*listed_hit, *tail_hit) =
                    (listed[partners.trailing_zeros() as usize * BLOCKS * V::LANES + lane], tail);
                partners &= partners - 1;
            }
            Err(Halt::NoRoom)
        },
    )?;
    Ok(Hits { listed: listed_hits, tails: tail_hits, len })
}

impl Hits<'_> {
    /// Works out the two words of each hit, and adds one to their counter.
    fn count<V: Vector>(
        self,
        [listed_rows, tail_rows]: [CodeRows; 2],
        settled: &Settled,
        table: usize,
        counts: &mut Counts,
    ) {
        let Self { listed, tails, len } = self;
        let whole_vectors = len.next_multiple_of(V::LANES);
        for (codes, rows, settled_lines) in [
            (&mut *listed, listed_rows, settled.listed_lines),
            (&mut *tails, tail_rows, settled.walked_lines),
        ] {
            V::enter(
                #[inline(always)]
                move || {
                    for codes in codes[..whole_vectors].chunks_exact_mut(V::LANES) {
                        (rows.words_of(V::read(codes)) | V::splat(settled_lines)).write(codes);
                    }
                },
            );
        }
        counts.add_hits(table, &mut listed[..len], tails);
    }
}
