//! Streams past each block of held groups, and adds their partners to the table.

use super::MOST_ROWS;
use super::runs::{GROUP, Runs, Span, Stretch};
use super::sums::{BlockSums, ByWord, HeldRun, group_at, position};
use super::tally::Tally;
use crate::engine::parity::block::{self, FOR_THREE_ROWS, Looks, block_len};
use crate::engine::parity::source::Target;
use crate::engine::transpose::transpose_bits;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};

type Tables<V> = block::Tables<V, { MOST_ROWS / 2 }, FOR_THREE_ROWS>;

/// From this length, a stream pays for tables of three rows.
const LONG_STREAM: usize = 4000;

pub struct Scanner<'a, V> {
    rows: Vec<HeldRun>,
    tables: Tables<V>,
    sums: BlockSums<V>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    const BLOCK: usize = block_len::<V>();

    pub fn new(cancel: &'a Cancel) -> Self {
        Self { rows: Vec::new(), tables: Tables::new(), sums: BlockSums::new(), cancel }
    }

    /// Takes the whole blocks of `held`.
    pub fn scan(
        &mut self,
        held: &Runs,
        stream: &Runs,
        target: &mut Target,
    ) -> Result<(), Cancelled> {
        if held.len() < Self::BLOCK {
            return Ok(());
        }
        let rows = stream.known.squares.rows;
        let looks =
            if stream.len() < LONG_STREAM { Looks::in_pairs(rows) } else { Looks::fewest(rows) };
        let tally = match (looks.pairs, looks.triples) {
            (1, 0) => tally::<V, 1, 0>,
            (2, 0) => tally::<V, 2, 0>,
            (3, 0) => tally::<V, 3, 0>,
            (4, 0) => tally::<V, 4, 0>,
            (0, 1) => tally::<V, 0, 1>,
            (1, 1) => tally::<V, 1, 1>,
            (2, 1) => tally::<V, 2, 1>,
            (0, 2) => tally::<V, 0, 2>,
            _ => tally::<V, 1, 2>,
        };
        let mut spans = &held.spans[..];
        for first in (0..held.len() / Self::BLOCK).map(|block| block * Self::BLOCK) {
            self.cancel.check()?;
            self.rows.clear();
            let mut start = 0;
            while start < Self::BLOCK {
                let Span { word, end } = spans[0];
                let end = end as usize - first;
                self.rows.push((
                    target.rows[word as usize],
                    start / GROUP..end.min(Self::BLOCK) / GROUP,
                ));
                spans = &spans[usize::from(end <= Self::BLOCK)..];
                start = end;
            }
            let reach = self.rows.iter().map(|(row, _)| row.cells).max().unwrap_or(0);
            let real = self.transpose(&held.codes[first..][..Self::BLOCK]);
            self.tables.fill(real, held.known, stream.known, looks);
            for stretch in stream.stretches(reach) {
                tally(&self.tables, stretch, self.sums.start(stretch.words()));
                let may_be_full = self.sums.transpose();
                self.sums.add_to(target.cells, &self.rows);
                if may_be_full {
                    self.correct_full_sums(stretch, looks, target);
                }
            }
        }
        Ok(())
    }

    /// Puts each group where the sums expect it. Returns the bits that aren't padding.
    fn transpose(&mut self, block: &[u32]) -> V {
        let mut in_one_lane = [V::splat(0); 32];
        V::enter(
            #[inline(always)]
            || {
                let lanes = block.as_chunks::<32>().0;
                for (number, out) in in_one_lane.chunks_exact_mut(V::LANES).enumerate() {
                    let mut square = [V::splat(0); MAX_LANES];
                    for (row, words) in square.iter_mut().zip(&lanes[..V::LANES]) {
                        *row = V::read(&words[number * V::LANES..]);
                    }
                    V::transpose(&mut square);
                    out.copy_from_slice(&square[..V::LANES]);
                }
            },
        );
        let planes = &mut self.tables.planes[0];
        transpose_bits(
            #[inline(always)]
            |bit| in_one_lane[group_at(bit / GROUP) * GROUP + bit % GROUP],
            planes,
        );
        V::enter(
            #[inline(always)]
            || {
                // Only padding has the last line in both of the first two rows.
                let mut padding = V::splat(!0);
                for &plane in &planes[..8] {
                    padding = padding & plane;
                }
                padding ^ V::splat(!0)
            },
        )
    }

    #[cold]
    fn correct_full_sums(&self, stretch: Stretch, looks: Looks, target: &mut Target) {
        for (row, group) in
            self.rows.iter().flat_map(|(row, groups)| groups.clone().map(move |group| (row, group)))
        {
            let (lane, nibble) = position(group);
            let in_group = |&code: &u32| {
                let partners = self.tables.partners(looks.len(), |look| looks.entry(look, code));
                (partners.lanes().as_ref()[lane] >> (4 * nibble) & 15).count_ones()
            };
            for (word, run) in stretch.runs(0).take_while(|&(word, _)| word < row.cells) {
                if self.sums.is_full(group, word) {
                    let exact: u32 = run.as_flattened().iter().map(in_group).sum();
                    target.cells[row.start + word] += exact - u32::from(u8::MAX);
                }
            }
        }
    }
}

/// Finds the partners of each run.
fn tally<V: Vector, const PAIRS: usize, const TRIPLES: usize>(
    tables: &Tables<V>,
    stretch: Stretch,
    mut sums: ByWord<V>,
) {
    V::enter(
        #[inline(always)]
        move || {
            let looks = Looks { pairs: PAIRS, triples: TRIPLES };
            // The look-ups run a group ahead, so that they hide a mispredicted end of a run.
            let mut found = look_up_group(tables, looks, stretch.first_group());
            for (word, groups) in stretch.runs(1) {
                let mut tally = Tally::new();
                for group in groups {
                    tally.add(found);
                    found = look_up_group(tables, looks, group);
                }
                sums.set(word, tally.by_nibble());
            }
        },
    );
}

#[inline(always)]
fn look_up_group<V: Vector>(tables: &Tables<V>, looks: Looks, codes: &[u32; GROUP]) -> [V; GROUP] {
    let mut group = [V::splat(0); GROUP];
    for (found, &code) in group.iter_mut().zip(codes) {
        *found = tables.partners(looks.len(), |look| looks.entry(look, code));
    }
    group
}
