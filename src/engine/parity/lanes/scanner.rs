//! Streams past each block of held groups, and adds their partners to the table.

use super::runs::{GROUP, Runs, Span};
use super::sums::{BlockSums, Partners, group_at, position};
use super::tally::Tally;
use crate::engine::parity::block::{self, FOR_THREE_ROWS, Looks, block_len};
use crate::engine::parity::layout::TableRow;
use crate::engine::parity::source::Target;
use crate::engine::transpose::transpose_bits;
use crate::runtime::cancel::{Cancel, Cancelled};
use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// Room for the look-ups of each streamed placement, two in a word.
pub type Offsets<'a> = [&'a mut [u32]; 2];

type Tables<V> = block::Tables<V, FOR_THREE_ROWS>;

/// From this length, a stream pays for tables of three rows.
const LONG_STREAM: usize = 10_000;

pub struct Scanner<'a, V> {
    /// For each run of the block: its row of the table, and its groups.
    rows: Vec<(TableRow, Range<usize>)>,
    tables: Tables<V>,
    sums: BlockSums<V>,
    cancel: &'a Cancel,
}

impl<'a, V: Vector> Scanner<'a, V> {
    const BLOCK: usize = block_len::<V>();

    pub fn new(cancel: &'a Cancel) -> Self {
        Self { rows: Vec::new(), tables: Tables::new(4), sums: BlockSums::new(), cancel }
    }

    /// Takes the whole blocks of `held`.
    pub fn scan(
        &mut self,
        held: &Runs,
        stream: &Runs,
        offsets: &mut Offsets,
        target: &mut Target,
    ) -> Result<(), Cancelled> {
        if held.len() < Self::BLOCK {
            return Ok(());
        }
        self.sums.prepare(stream);
        let rows = stream.known.squares.rows;
        let looks =
            if stream.len() < LONG_STREAM { Looks::in_pairs(rows) } else { Looks::fewest(rows) };
        unpack::<V>(stream, looks, offsets);
        let tally = match looks.len {
            1 => tally::<V, 1>,
            2 => tally::<V, 2>,
            3 => tally::<V, 3>,
            _ => tally::<V, 4>,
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
            let runs = stream.spans.partition_point(|span| (span.word as usize) < reach);

            let real = self.transpose(&held.codes[first..][..Self::BLOCK]);
            self.tables.fill(real, held.known, stream.known, looks);
            tally(&self.tables, stream, offsets, &mut self.sums.partners()[..runs]);
            let may_be_full = self.sums.transpose(reach);
            self.sums.add_to(target.cells, &self.rows);
            if may_be_full {
                self.correct_full_sums(stream, looks, offsets, target);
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
    fn correct_full_sums(
        &mut self,
        stream: &Runs,
        looks: Looks,
        offsets: &Offsets,
        target: &mut Target,
    ) {
        for (row, group) in
            self.rows.iter().flat_map(|(row, groups)| groups.clone().map(move |group| (row, group)))
        {
            let (lane, nibble) = position(group);
            let in_group = |place: usize| {
                let partners = self.tables.partners(looks.len, |pair| offsets[pair][place]);
                (partners.lanes().as_ref()[lane] >> (4 * nibble) & 15).count_ones()
            };
            let runs = stream.iter().take_while(|&(word, _)| word < row.cells);
            for ((word, run), sums) in runs.zip(self.sums.partners()) {
                let bytes = sums[nibble % 2].lanes().as_ref()[lane].to_le_bytes();
                if bytes[nibble / 2] == u8::MAX {
                    let exact: u32 = run.map(in_group).sum();
                    target.cells[row.start + word] += exact - u32::from(u8::MAX);
                }
            }
        }
    }
}

/// Takes in the group after the last, which `tally` looks up and ignores.
fn unpack<V: Vector>(stream: &Runs, looks: Looks, offsets: &mut Offsets) {
    let len = (stream.len() + GROUP).next_multiple_of(V::LANES);
    V::enter(
        #[inline(always)]
        move || {
            for (pair, out) in offsets[..looks.len.div_ceil(2)].iter_mut().enumerate() {
                looks.write_offsets::<V>(pair, &[stream.codes], &mut out[..len]);
            }
        },
    );
}

/// Finds the partners of the first streamed runs, as many as there is room for.
fn tally<V: Vector, const LOOKS: usize>(
    tables: &Tables<V>,
    stream: &Runs,
    offsets: &Offsets,
    partners: &mut [Partners<V>],
) {
    let groups = stream.len() / GROUP + 1;
    let [first, second] =
        offsets.each_ref().map(|offsets| &offsets.as_chunks::<GROUP>().0[..groups]);
    V::enter(
        #[inline(always)]
        move || {
            // The look-ups run a group ahead, so that they hide a mispredicted end of a run.
            let mut found = look_up_group::<V, LOOKS>(tables, [&first[0], &second[0]]);
            let mut next = 1;
            for (span, partners) in stream.spans.iter().zip(partners) {
                let ahead = next..span.end as usize / GROUP + 1;
                next = ahead.end;
                let mut tally = Tally::new();
                for (first, second) in first[ahead.clone()].iter().zip(&second[ahead]) {
                    tally.add(found);
                    found = look_up_group::<V, LOOKS>(tables, [first, second]);
                }
                *partners = tally.by_nibble();
            }
        },
    );
}

#[inline(always)]
fn look_up_group<V: Vector, const LOOKS: usize>(
    tables: &Tables<V>,
    offsets: [&[u32; GROUP]; 2],
) -> [V; GROUP] {
    let mut group = [V::splat(0); GROUP];
    for (place, found) in group.iter_mut().enumerate() {
        *found = tables.partners(LOOKS, |pair| offsets[pair][place]);
    }
    group
}
