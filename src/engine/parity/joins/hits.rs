//! Finds each hit between a stack and some tails, for `traced.rs`.
//!
//! Hits are too irregular for a branch to predict. So the work is done in passes, none of which
//! branches on the data. Each pass leaves fewer items, or more exact ones, for the next:
//!
//! 1. Keep the *busy* tails, which have a partner somewhere in the stack.
//! 2. Look those tails up again, and keep the lanes that have a partner.
//! 3. Take the set bits out of those lanes. Each is one hit.

use super::counts::Counts;
use super::stack::PairTables;
use super::walk::Settled;
use crate::board::sets::first;
use crate::engine::parity::lists::code::CodeRows;
use crate::engine::parity::lists::list::{PADDING, Placements};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::simd::Vector;

/// The most 32-bit lanes that a stack's vectors may have in all. A set of those lanes then fits in
/// a `u32`.
const MOST_LANES: usize = 32;
pub const BITS_IN_LANE: usize = 32;
/// The most listed placements that are joined at once, as one stack. Each has one bit of a lane.
pub const STACK_LEN: usize = MOST_LANES * BITS_IN_LANE;

/// Finds the hits between one stack of listed placements and the tails of one table. The stack's
/// pair tables must already be filled for the rows of those tails.
#[derive(Clone, Copy)]
pub struct HitFinder<'a> {
    pub pair_tables: PairTables<'a>,
    pub listed: &'a Placements<'a>,
    pub tail_rows: &'a CodeRows,
    pub settled: &'a Settled,
    /// The index of the table that gets the hits. Up to four tables share a walk.
    pub table: usize,
}

/// The output of one pass: `len` bitsets, and for each bitset a number that says where it came
/// from. Both arrays have spare items at the end, so that whole vectors can be read and written.
struct LabelledSets<'a> {
    sets: &'a mut [u32],
    labels: &'a mut [u32],
    len: usize,
}

impl HitFinder<'_> {
    /// Finds every hit between `tails` and the stack, and adds it to `counts`. The stack is
    /// `BLOCKS` vectors wide. `TABLES` is the number of pair tables in use, which is one for each
    /// two rows of a tail.
    pub fn count<V: Vector, const BLOCKS: usize, const TABLES: usize>(
        self,
        tails: Placements,
        counts: &mut Counts,
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        let busy_tails = self.busy_tails::<V, BLOCKS, TABLES>(tails, &mut scratch)?;
        if busy_tails.len == 0 {
            return Ok(());
        }
        let busy_lanes = self.busy_lanes::<V, BLOCKS, TABLES>(busy_tails, counts, &mut scratch)?;
        let hits = take_bits::<V, BLOCKS>(busy_lanes, &mut scratch)?;

        let listed_words = scratch.take(hits.len() + PADDING)?;
        let listed_codes = self.listed.codes();
        for (code, &hit) in listed_words.iter_mut().zip(hits) {
            *code = listed_codes[hit as usize % STACK_LEN];
        }
        let (rows, settled_lines) = (&self.listed.rows, self.settled.listed_lines);
        turn_into_words::<V>(listed_words, hits.len(), rows, settled_lines);
        let counter_rows = hits.iter().map(|hit| hit / STACK_LEN as u32);
        counts.add_hits(&mut listed_words[..hits.len()], counter_rows);
        Ok(())
    }

    /// The first pass. It keeps the *busy* tails, which are those that fit with at least one
    /// placement in the stack. For each, it returns the set of the stack's lanes that hold such a
    /// placement, labelled with the tail's code.
    fn busy_tails<'s, V: Vector, const BLOCKS: usize, const TABLES: usize>(
        self,
        tails: Placements,
        scratch: &mut Scratch<'s>,
    ) -> Result<LabelledSets<'s>, Halt> {
        let (sets, labels) =
            (scratch.take(tails.len + PADDING)?, scratch.take(tails.len + PADDING)?);
        let (pair_tables, codes) = (self.pair_tables, tails.padded_codes);
        Ok(V::enter(
            #[inline(always)]
            move || {
                for (set, code) in sets.iter_mut().zip(tails.codes()) {
                    let mut empty_lanes = 0;
                    for block in 0..BLOCKS {
                        let partners = pair_tables.partners::<V, TABLES>(code, block);
                        empty_lanes |= partners.zeros().unbounded_shl((block * V::LANES) as u32);
                    }
                    *set = empty_lanes ^ first(MOST_LANES.min(BLOCKS * V::LANES));
                }
                let mut len = 0;
                for first in (0..tails.len).step_by(V::LANES) {
                    let set = V::read(&sets[first..]);
                    let chosen = !set.zeros() & V::within(tails.len - first);
                    set.compress(chosen).write(&mut sets[len..]);
                    V::read(&codes[first..]).compress(chosen).write(&mut labels[len..]);
                    len += chosen.count_ones() as usize;
                }
                LabelledSets { sets, labels, len }
            },
        ))
    }

    /// The second pass. For each busy tail, and each lane in which that tail has partners, it
    /// returns the bitset of those partners. The bitset's label is `row * STACK_LEN + lane`, where
    /// `row` is the row of counters that the tail's hits go to.
    fn busy_lanes<'s, V: Vector, const BLOCKS: usize, const TABLES: usize>(
        self,
        busy_tails: LabelledSets,
        counts: &Counts,
        scratch: &mut Scratch<'s>,
    ) -> Result<LabelledSets<'s>, Halt> {
        let LabelledSets { sets: lane_sets, labels: codes, len: tails } = busy_tails;
        let words = scratch.take(tails + PADDING)?;
        words[..tails].copy_from_slice(&codes[..tails]);
        turn_into_words::<V>(words, tails, self.tail_rows, self.settled.walked_lines);
        words[..tails]
            .iter_mut()
            .for_each(|word| *word = counts.row_of(self.table, *word) * STACK_LEN as u32);

        let room = tails * BLOCKS * V::LANES + PADDING;
        let (sets, labels) = (scratch.take(room)?, scratch.take(room)?);
        let busy_tails = codes[..tails].iter().zip(&*lane_sets).zip(&*words);
        let pair_tables = self.pair_tables;
        Ok(V::enter(
            #[inline(always)]
            move || {
                let (sets, labels, pair_tables) = (sets, labels, pair_tables);
                let (sets, labels) = (&mut sets[..room], &mut labels[..room]);
                let mut len = 0;
                for ((code, &lanes), &row) in busy_tails {
                    for block in 0..BLOCKS {
                        let first_lane = (block * V::LANES) as u32;
                        let chosen = lanes.unbounded_shr(first_lane) & V::ALL_LANES;
                        let label =
                            V::splat(row) | V::lane_numbers().wrapping_add(V::splat(first_lane));
                        let partners = pair_tables.partners::<V, TABLES>(code, block);
                        partners.compress(chosen).write(&mut sets[len..]);
                        label.compress(chosen).write(&mut labels[len..]);
                        len += chosen.count_ones() as usize;
                    }
                }
                LabelledSets { sets, labels, len }
            },
        ))
    }
}

/// The third pass. It lists the hits, which are the set bits of the second pass's bitsets, in no
/// particular order. A hit is written as `row * STACK_LEN + index`. Here `row` is the tail's row of
/// counters, and `index` is the listed placement's position in the stack.
///
/// Each round takes the lowest bit of every bitset, and keeps the bitsets that have more.
fn take_bits<'s, V: Vector, const BLOCKS: usize>(
    LabelledSets { sets, labels, mut len }: LabelledSets,
    scratch: &mut Scratch<'s>,
) -> Result<&'s [u32], Halt> {
    let hits = scratch.unused();
    let found = V::enter(
        #[inline(always)]
        move || {
            let mut found = 0;
            while len > 0 {
                let hits = hits.get_mut(found..found + len + PADDING).ok_or(Halt::NoRoom)?;
                let mut kept = 0;
                for first in (0..len).step_by(V::LANES) {
                    let (set, label) = (V::read(&sets[first..]), V::read(&labels[first..]));
                    let rest = set & set.wrapping_sub(V::splat(1));
                    // The next bit of a lane stands for the placement that is one whole row of
                    // lanes further on, so the bit's number is added once for each lane.
                    let for_one_block = (set ^ rest).bit_number().shift_left(V::LANES.ilog2());
                    let hit = (0..BLOCKS).fold(
                        label,
                        #[inline(always)]
                        |hit, _| hit.wrapping_add(for_one_block),
                    );
                    hit.write(&mut hits[first..]);

                    let chosen = !rest.zeros() & V::within(len - first);
                    rest.compress(chosen).write(&mut sets[kept..]);
                    label.compress(chosen).write(&mut labels[kept..]);
                    kept += chosen.count_ones() as usize;
                }
                (found, len) = (found + len, kept);
            }
            Ok::<_, Halt>(found)
        },
    )?;
    Ok(&scratch.take(found)?[..found])
}

/// Replaces each of the first `len` codes by its word, which is the bitset of the columns that its
/// queens use. The columns in `settled_lines` are added to every word. The slice must have room for
/// a whole last vector.
fn turn_into_words<V: Vector>(codes: &mut [u32], len: usize, rows: &CodeRows, settled_lines: u32) {
    let (codes, rows) = (&mut codes[..len.next_multiple_of(V::LANES)], *rows);
    V::enter(
        #[inline(always)]
        move || {
            for codes in codes.chunks_exact_mut(V::LANES) {
                (rows.words_of(V::read(codes)) | V::splat(settled_lines)).write(codes);
            }
        },
    );
}
