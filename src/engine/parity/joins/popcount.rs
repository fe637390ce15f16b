//! Joins a leaf whose placements often fit, by counting whole bytes of partners at a time.
//!
//! The list is in runs by word, and so are the tails. A *segment* is up to 32 placements from one
//! of the list's runs. It has one byte of a vector to itself, in each of up to four blocks:
//!
//! ```text
//! byte       0     1     2     3   ...     a stack of blocks has a segment for each byte
//! block 0  8 of  8 of  8 of  8 of
//! block 1  word  word  word  word
//! block 2   17    17     4     -
//! ```
//!
//! Take the popcount of each byte of a tail's partners, and add that up over the blocks and over a
//! run of tails. The result is one vector of hits, with a byte for each segment. Transposing a
//! square of such vectors brings each segment's hits together, so they can be added to its word's.
//! Transposing back then gives rows of counters.

use super::counts::Counts;
use super::segments::{MAX_BYTES, Segments};
use super::stack::{PairTables, Stack};
use super::walk::{Branch, MAX_SHARED};
use crate::board::sets::first;
use crate::engine::parity::lists::code::TakenDiagonals;
use crate::engine::parity::lists::list::{Placements, RunList};
use crate::engine::parity::memory::{Halt, Scratch};
use crate::engine::transpose::{Halfway, transpose_bits_in_bytes, transpose_bytes};
use crate::simd::{MAX_LANES, Vector, prefetch};

/// One table's tails at a leaf of the walk, and the hits that have been counted for them so far.
/// The runs of tails are counted in *batches*. A batch has as many runs as a vector has bytes.
#[derive(Default)]
struct TableHits<'a> {
    tails: RunList<'a>,
    /// For each run of tails, the row of [`Counts`] that its hits will be added to.
    rows: &'a [u32],
    /// For each tail, a mask that is all ones if the next tail is in the same run, and otherwise
    /// zero.
    continues: &'a [u32],
    /// The hits so far. There is a vector for each batch and each listed word, with one byte for
    /// each run of the batch. A byte stops growing at 255.
    batches: &'a mut [u32],
}

/// The popcount kernel, with the buffers in which it transposes bytes.
pub struct Popcounter<V> {
    /// A square matrix of bytes, with one vector for each row. While a stack is being loaded it
    /// holds the placements' codes. Afterwards it holds the hits of one batch of tails.
    square: [V; MAX_BYTES],
    halfway: Halfway<V>,
}

impl<V: Vector> Popcounter<V> {
    /// The number of bytes in a vector. Each segment of the list gets one byte, so this many
    /// segments are joined at once. It is also the number of runs of tails in a batch.
    const BYTES: usize = 4 * V::LANES;

    pub fn new() -> Box<Self> {
        Box::new(Self { square: [V::splat(0); _], halfway: [[V::splat(0); _]; _] })
    }

    /// Counts the hits between a leaf's listed placements and its tails, and adds them to `counts`.
    pub fn join(
        &mut self,
        leaf: &Branch,
        stack: &mut Stack<V>,
        counts: &mut Counts,
        mut scratch: Scratch,
    ) -> Result<(), Halt> {
        let columns = scratch.take(leaf.list.keys.len())?;
        for (column, &word) in columns.iter_mut().zip(&leaf.list.keys[..leaf.list.runs]) {
            *column = counts.column_of(word);
        }
        let list = RunList { keys: columns, ..leaf.list };
        let segments = Segments::cut::<V>(&list, &mut scratch)?;

        let batch_len = counts.listed_words().next_multiple_of(Self::BYTES) * V::LANES;
        let mut tables: [TableHits; MAX_SHARED] = Default::default();
        let mut tables_used = 0;
        for (table, &tails) in leaf.tails.iter().enumerate().filter(|(_, tails)| tails.runs > 0) {
            let (rows, continues) =
                (scratch.take(tails.runs)?, scratch.take(tails.placements.len)?);
            continues.fill(!0);
            for ((row, &word), &end) in
                rows.iter_mut().zip(&tails.keys[..tails.runs]).zip(&tails.starts[1..])
            {
                *row = counts.row_of(table, word | leaf.settled.walked_lines);
                continues[end as usize - 1] = 0;
            }
            let batches = scratch.take(tails.runs.div_ceil(Self::BYTES) * batch_len)?;
            batches.fill(0);
            tables[tables_used] =
                TableHits { tails, rows: &rows[..tails.runs], continues, batches };
            tables_used += 1;
        }
        let tables = &mut tables[..tables_used];

        for first_segment in (0..segments.len).step_by(Self::BYTES) {
            let (starts, labels) =
                (&segments.starts[first_segment..], &segments.labels[first_segment..]);
            let join_stack = match (labels[0] as u8).div_ceil(8) {
                1 => Self::join_stack::<1>,
                2 => Self::join_stack::<2>,
                3 => Self::join_stack::<3>,
                _ => Self::join_stack::<4>,
            };
            join_stack(self, leaf, stack, [starts, labels], tables, batch_len);
        }

        for TableHits { tails, rows, batches, .. } in tables {
            for (batch, first_run) in batches.chunks(batch_len).zip((0..).step_by(Self::BYTES)) {
                let rows = &rows[first_run..tails.runs.min(first_run + Self::BYTES)];
                for (square, first_word) in
                    batch.chunks(Self::BYTES * V::LANES).zip((0..).step_by(Self::BYTES))
                {
                    if !self.add_to_counters(square, rows, first_word, counts) {
                        continue;
                    }
                    counts.make_room::<V>(rows, first_word);
                    for (run, word) in full_bytes::<V>(square, rows.len()) {
                        let listed = list.keys[..list.runs]
                            .partition_point(|&key| (key as usize) < first_word + word);
                        let hits = count_exactly(list.run(listed), tails.run(first_run + run));
                        counts.spill(
                            rows[run] as usize,
                            first_word + word,
                            hits - u32::from(u8::MAX),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Counts the hits between some of a leaf's listed placements and all its tails, for each
    /// table. Those placements are as many [`Segments`] as a vector has bytes, given by their
    /// `starts` and `labels`. They are loaded into `stack` first.
    fn join_stack<const BLOCKS: usize>(
        &mut self,
        leaf: &Branch,
        stack: &mut Stack<V>,
        [starts, labels]: [&[u32]; 2],
        tables: &mut [TableHits],
        batch_len: usize,
    ) {
        self.load::<BLOCKS>(&leaf.list.placements, starts, labels, stack);
        stack.decode::<BLOCKS>(&leaf.list.placements.rows, &leaf.settled);
        for TableHits { tails, continues, batches, .. } in tables {
            stack.fill_tables::<BLOCKS>(&tails.placements.rows, &leaf.settled);
            let count_batch = match tails.placements.rows.len().div_ceil(2) {
                1 => Self::count_batch::<BLOCKS, 1>,
                2 => Self::count_batch::<BLOCKS, 2>,
                3 => Self::count_batch::<BLOCKS, 3>,
                _ => Self::count_batch::<BLOCKS, 4>,
            };
            for (batch, first_run) in batches.chunks_mut(batch_len).zip((0..).step_by(Self::BYTES))
            {
                let range = tails.range_of(first_run..tails.runs.min(first_run + Self::BYTES));
                count_batch(
                    self,
                    stack.tables(),
                    &tails.placements.codes()[range.clone()],
                    &continues[range],
                );
                self.add_to_words(labels, batch);
            }
        }
    }

    /// Loads the placements of some segments into the stack. Their codes are transposed on the way,
    /// so that one vector holds the same bit of every code in a block.
    fn load<const BLOCKS: usize>(
        &mut self,
        list: &Placements,
        starts: &[u32],
        labels: &[u32],
        stack: &mut Stack<V>,
    ) {
        let Self { square, halfway } = self;
        V::enter(
            #[inline(always)]
            move || {
                let (starts, labels) = (&starts[..Self::BYTES], &labels[..Self::BYTES]);
                // One vector of a segment's codes is enough for this many blocks.
                let blocks_at_once = V::LANES / 8;
                for block in 0..BLOCKS {
                    if block % blocks_at_once == 0 {
                        let codes = &list.padded_codes[8 * block..];
                        transpose_bytes(
                            halfway,
                            #[inline(always)]
                            |segment| V::read(&codes[starts[segment] as usize..]),
                            #[inline(always)]
                            |byte, column| square[byte] = column,
                        );
                    }
                    // Vector `4 * i + j` of these now has byte `j` of each segment's code `i`.
                    let bytes = &square[32 * (block % blocks_at_once)..][..32];
                    let planes = stack.planes[block].as_chunks_mut::<8>().0;
                    for (byte, planes) in
                        planes[..list.rows.len().div_ceil(2)].iter_mut().enumerate()
                    {
                        let mut eight = [V::splat(0); 8];
                        for (code, plane) in eight.iter_mut().enumerate() {
                            *plane = bytes[4 * code + byte];
                        }
                        transpose_bits_in_bytes(&mut eight);
                        *planes = eight;
                    }
                }
                // A segment's length says how many of its bits stand for placements. Each block has
                // eight of them.
                let mut real = [[[0u8; 4]; MAX_LANES]; BLOCKS];
                for (segment, &label) in labels.iter().enumerate() {
                    let bits = first((label as u8 % 64).into()).to_le_bytes();
                    for block in 0..BLOCKS {
                        real[block].as_flattened_mut()[segment] = bits[block];
                    }
                }
                for (vector, bytes) in stack.real.iter_mut().zip(real) {
                    *vector = V::read(&bytes.map(u32::from_le_bytes));
                }
            },
        );
    }

    /// Counts the hits between the stack and one batch of tails, which are given by their `codes`.
    /// Each run of tails gets one vector of `self.square`, with a byte of hits for each segment.
    fn count_batch<const BLOCKS: usize, const TABLES: usize>(
        &mut self,
        tables: PairTables,
        codes: &[u32],
        continues: &[u32],
    ) {
        let square = &mut self.square;
        V::enter(
            #[inline(always)]
            move || {
                let (mut sum, mut run) = (V::splat(0), 0u32);
                // Runs are too short and uneven to get a loop each, since its end would be
                // mispredicted. Instead every tail stores its run's sum so far.
                for (code, &continues) in codes.iter().zip(continues) {
                    let mut hits = V::splat(0);
                    for block in 0..BLOCKS {
                        hits = hits.wrapping_add(
                            tables.partners::<V, TABLES>(code, block).ones_in_bytes(),
                        );
                    }
                    sum = sum.saturating_add_bytes(hits);
                    square[run as usize % MAX_BYTES] = sum;
                    sum = sum & V::splat(continues);
                    run = (run + 1).wrapping_add(continues);
                }
            },
        );
    }

    /// Adds the hits that `count_batch` left in `self.square` to `by_word`, which has a vector for
    /// each listed word. A word with a long run has several segments, so this is where their hits
    /// come together.
    fn add_to_words(&mut self, labels: &[u32], by_word: &mut [u32]) {
        let Self { square, halfway } = self;
        V::enter(
            #[inline(always)]
            move || {
                let labels = &labels[..Self::BYTES];
                transpose_bytes(
                    halfway,
                    #[inline(always)]
                    |run| square[run],
                    #[inline(always)]
                    |segment, hits| {
                        let word = (labels[segment] >> 8) as usize;
                        let sums = &mut by_word[word * V::LANES..][..V::LANES];
                        V::read(sums).saturating_add_bytes(hits).write(sums);
                    },
                );
            },
        );
    }

    /// Adds one square block of 8-bit sums to the 16-bit counters, in the given `rows` and from
    /// column `first_word` on. Returns `true` if any sum or counter has its top bit set. The caller
    /// must then check for overflow.
    fn add_to_counters(
        &mut self,
        by_word: &[u32],
        rows: &[u32],
        first_word: usize,
        counts: &mut Counts,
    ) -> bool {
        let (halfway, pitch) = (&mut self.halfway, counts.pitch);
        let packed = &mut counts.packed[first_word / 2..];
        V::enter(
            #[inline(always)]
            move || {
                let by_word = &by_word[..Self::BYTES * V::LANES];
                let (mut any_byte, mut any_counter) = (V::splat(0), V::splat(0));
                // The words are fed in interleaved. The even bytes of the result are then the first
                // half of the words, and the odd bytes are the second half.
                transpose_bytes(
                    halfway,
                    #[inline(always)]
                    |byte| V::read(&by_word[(byte / 2 + byte % 2 * Self::BYTES / 2) * V::LANES..]),
                    #[inline(always)]
                    |run, hits| {
                        if let Some(&row) = rows.get(run) {
                            let counters = &mut packed[row as usize * pitch..][..2 * V::LANES];
                            prefetch(counters, 4 * V::LANES);
                            let (first, second) = counters.split_at_mut(V::LANES);
                            let even_bytes = V::splat(0x00ff_00ff);
                            let sums = [
                                V::read(first).wrapping_add(hits & even_bytes),
                                V::read(second).wrapping_add(hits.shift_right(8) & even_bytes),
                            ];
                            sums[0].write(first);
                            sums[1].write(second);
                            any_byte = any_byte | hits;
                            any_counter = any_counter | sums[0] | sums[1];
                        }
                    },
                );
                (any_byte & V::splat(0x8080_8080) | any_counter & V::splat(0x8000_8000)).zeros()
                    != V::ALL_LANES
            },
        )
    }
}

/// Finds the 8-bit sums in one square block that have reached 255, and so may have lost hits. For
/// each, it returns the index of the run of tails and the index of the listed word.
#[cold]
fn full_bytes<V: Vector>(by_word: &[u32], runs: usize) -> Vec<(usize, usize)> {
    let mut full = Vec::new();
    V::enter(
        #[inline(always)]
        || {
            for (word, lanes) in by_word.chunks_exact(V::LANES).enumerate() {
                // Adding one to the low seven bits of a byte sets its top bit only if all are set.
                let bytes = V::read(lanes);
                let carried = (bytes & V::splat(0x7f7f_7f7f)).wrapping_add(V::splat(0x0101_0101));
                if (carried & bytes & V::splat(0x8080_8080)).zeros() != V::ALL_LANES {
                    let is_full = |run: &usize| lanes[run / 4].to_le_bytes()[run % 4] == u8::MAX;
                    full.extend((0..runs).filter(is_full).map(|run| (run, word)));
                }
            }
        },
    );
    full
}

/// Counts the pairs from two lists that share no diagonal, by testing every pair. This is slow, and
/// is only used when an 8-bit sum has overflowed.
fn count_exactly(list: Placements, tails: Placements) -> u32 {
    let diagonals = |list: Placements| -> Vec<TakenDiagonals> {
        list.codes().iter().map(|&code| list.rows.diagonals_of(code)).collect()
    };
    let listed = diagonals(list);
    let partners = |tail: TakenDiagonals| {
        listed.iter().filter(|&&other| tail.are_disjoint_from(other)).count()
    };
    diagonals(tails).into_iter().map(partners).sum::<usize>() as u32
}
