//! Counts the disjoint pairs between two lists of masks, and rules out most pairs without looking
//! at them.
//!
//! It *sieves* by one diagonal at a time: the masks of one list that use the diagonal need only
//! meet the masks of the other that don't.
//!
//! One list is *held*, which means that it is cut into blocks for `block.rs`. The other list
//! *streams* past each block. A diagonal is *live* while it may still occur in both lists.

use super::block::{BLOCK, BlockTables};
use super::filter;
use super::masks::{ALIGNMENT_LOSS, Masks, MasksMut};
use super::packing::{INDEX_BITS, Packing};
use crate::board::sets::ones;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::EightLanes;
use crate::simd::Vector;

// These constants were tuned on sizes 18 to 22. Small changes to them make little difference.

/// The fewest masks that the held list must have to be split by a diagonal. In a shorter list, a
/// diagonal is seldom used by enough masks to fill a block.
const MIN_HELD: usize = 704;
/// The fewest masks that the streamed list must have for the held list to be split. With fewer, a
/// split costs more than it saves.
const MIN_STREAM: usize = 512;
/// The fewest masks, in a sample of the streamed list, that must use a diagonal for it to be worth
/// splitting on. That is a third of the sample.
const MIN_STREAM_FREQUENCY: usize = Frequencies::SAMPLE / 3;
/// The fewest masks of the held list that must be expected to use a diagonal, for it to be worth
/// splitting on. This is a little more than a block, since the expectation comes from a sample.
const MIN_SPLIT: usize = BLOCK + 32;
/// After a split, the held list and the streamed list change roles if the streamed one is this many
/// times as long.
const SWAP_RATIO: usize = 2;
/// A held list with fewer masks than this is never swapped with the streamed list, since it is too
/// short to be split again.
const MIN_SWAP: usize = 4 * BLOCK;
/// If the shorter of two lists has fewer masks than this, it is not worth making into look-up
/// tables. The longer list is made into tables instead, with no sieving.
const TINY: usize = 96;
/// The length from which the shorter of two lists is streamed past the longer one. Below it, the
/// shorter list is the one that is *held*, which means made into look-up tables.
pub const HOLD_LONGER: usize = 2 * BLOCK;

/// The extra scratch space that each level of the recursion needs, so that its lists can start on
/// cache lines.
pub const SLACK: usize = 8 * ALIGNMENT_LOSS;

/// The masks that are tested against each block of the other list. `main` is the usual list.
/// `riders` is a short second list, whose pairs are counted separately. Testing both in one pass
/// means that the other list is split and made into tables only once.
#[derive(Clone, Copy)]
pub struct Stream<'a> {
    pub main: Masks<'a>,
    pub riders: Masks<'a>,
}

impl<'a> Stream<'a> {
    fn of(main: Masks<'a>) -> Self {
        Self { main, riders: Masks::default() }
    }

    fn len(&self) -> usize {
        self.main.len() + self.riders.len()
    }
}

pub struct MaskSieve<'a, V> {
    tables: Box<BlockTables<V>>,
    cancel: &'a Cancel,
    pub pairs: u64,
    pub rider_pairs: u64,
}

impl<'a, V: Vector> MaskSieve<'a, V> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { tables: BlockTables::new(), cancel, pairs: 0, rider_pairs: 0 }
    }

    /// Counts the pairs of masks that share no diagonal, when the masks have more diagonals than
    /// the look-up tables can index. That happens from size 25. It splits both lists on each extra
    /// diagonal, until only those that the tables can index are left.
    pub fn narrow(
        &mut self,
        a: MasksMut,
        b: MasksMut,
        live: u64,
        mut scratch: MasksMut,
    ) -> Result<(), Cancelled> {
        self.cancel.check()?;
        let (mut short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        if short.is_empty() {
            return Ok(());
        }
        let Some(bit) = (live & !INDEX_BITS).checked_ilog2() else {
            let (long, scratch) = filter::copy_bits::<V>(long.view(), live, scratch);
            let (short, scratch) = filter::copy_bits::<V>(short.view(), live, scratch);
            return if short.len() < HOLD_LONGER {
                self.join_either_way(long.view(), short.view(), live, scratch)
            } else {
                self.join_all(long, Stream::of(short.view()), live, scratch)
            };
        };
        let (lacking, having) = partition::<V>(long, bit, scratch.view_mut());
        let (partners, _) = partition::<V>(short.view_mut(), bit, scratch.view_mut());
        self.narrow(having, partners, live ^ 1 << bit, scratch.view_mut())?;
        self.narrow(lacking, short, live ^ 1 << bit, scratch)
    }

    /// Counts the pairs of a mask from `a` and one from `b` that share no diagonal. It chooses
    /// which list to make into look-up tables, by their lengths.
    pub fn join_either_way(
        &mut self,
        a: Masks,
        b: Masks,
        live: u64,
        scratch: MasksMut,
    ) -> Result<(), Cancelled> {
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        if short.is_empty() {
            Ok(())
        } else if short.len() < TINY {
            self.scan(long, Stream::of(short), live, scratch)
        } else if short.len() < HOLD_LONGER {
            self.join_copy(short, Stream::of(long), live, scratch)
        } else {
            self.join_copy(long, Stream::of(short), live, scratch)
        }
    }

    /// Counts the pairs of a `held` mask and a `stream` mask that share no diagonal. It works on a
    /// copy of `held`, since sieving overwrites that list.
    pub fn join_copy(
        &mut self,
        held: Masks,
        stream: Stream,
        live: u64,
        scratch: MasksMut,
    ) -> Result<(), Cancelled> {
        let (held, scratch) = filter::copy_bits::<V>(held, live, scratch);
        self.join_all(held, stream, live, scratch)
    }

    fn join_all(
        &mut self,
        mut held: MasksMut,
        stream: Stream,
        live: u64,
        mut scratch: MasksMut,
    ) -> Result<(), Cancelled> {
        let odd =
            self.join_whole_blocks(held.view_mut(), stream, live, live, scratch.view_mut())?;
        self.scan(held.view().slice(0..odd), stream, live, scratch)
    }

    /// Counts the pairs of a `held` mask and a `stream` mask that share no diagonal, but only for
    /// whole blocks of [`BLOCK`] held masks. On the way it splits `held` by the `untried` diagonals
    /// that rule out many pairs.
    ///
    /// The held masks that are left over end up at the front of `held`, and their number is
    /// returned. The caller puts them together with other leftovers, so that few blocks are part
    /// empty.
    ///
    /// `scratch` must be at least as long as `stream`.
    fn join_whole_blocks(
        &mut self,
        mut held: MasksMut,
        stream: Stream,
        live: u64,
        mut untried: u64,
        mut scratch: MasksMut,
    ) -> Result<usize, Cancelled> {
        let has_room =
            scratch.len() >= held.len() + stream.len() + held.len().max(stream.len()) + SLACK;
        if has_room && held.len() >= MIN_HELD && stream.main.len() >= MIN_STREAM {
            let in_stream = Frequencies::sample::<V::Eight>(stream.main.into(), untried);
            let mut useful = untried & in_stream.at_least(MIN_STREAM_FREQUENCY);
            while let Some(bit) = best_diagonal::<V>(held.view(), &in_stream, useful) {
                useful ^= 1 << bit;
                untried ^= 1 << bit;
                let moved = filter::move_with::<V::Eight>(held.view_mut(), bit, scratch.view_mut());
                let (scratch, mut having) = scratch.view_mut().split_off_aligned(moved);
                let odd = if moved < BLOCK {
                    moved
                } else {
                    self.join_having(
                        having.view_mut(),
                        bit,
                        stream,
                        live ^ 1 << bit,
                        untried,
                        scratch,
                    )?
                };
                let stayed = held.len() - moved;
                held = held.split_at(stayed + odd).0;
                held.write(stayed, having.view().slice(0..odd));
            }
        }
        let odd = held.len() % BLOCK;
        self.scan(held.view().slice(odd..held.len()), stream, live, scratch)?;
        Ok(odd)
    }

    /// Does the work of `join_whole_blocks` for held masks that all use the diagonal `bit`. A
    /// stream mask that uses the same diagonal can't pair with any of them, so it is skipped.
    fn join_having(
        &mut self,
        having: MasksMut,
        bit: u32,
        stream: Stream,
        live: u64,
        untried: u64,
        scratch: MasksMut,
    ) -> Result<usize, Cancelled> {
        let (main, scratch) = filter::copy_without::<V>(stream.main, bit, scratch);
        let (riders, mut scratch) = filter::copy_without::<V>(stream.riders, bit, scratch);
        let riders = riders.view();
        if having.len() < MIN_SWAP || main.len() < SWAP_RATIO * having.len() {
            return self.join_whole_blocks(
                having,
                Stream { main: main.view(), riders },
                live,
                untried,
                scratch,
            );
        }
        if !riders.is_empty() {
            self.scan(
                having.view(),
                Stream { main: Masks::default(), riders },
                live,
                scratch.view_mut(),
            )?;
        }
        self.join_all(main, Stream::of(having.view()), live, scratch)?;
        Ok(0)
    }

    /// Counts the pairs of a `held` mask and a `stream` mask that share no diagonal, without
    /// splitting the lists any further. It makes each block of `held` into look-up tables, and
    /// looks up every stream mask.
    fn scan(
        &mut self,
        held: Masks,
        stream: Stream,
        live: u64,
        scratch: MasksMut,
    ) -> Result<(), Cancelled> {
        if held.is_empty() {
            return Ok(());
        }
        let packing = Packing::new(live & filter::union::<V>(held));
        let (main_room, rider_room) = scratch.split_at(stream.main.len() + ALIGNMENT_LOSS);
        let (main, riders) = (
            packing.apply::<V::Eight>(stream.main, main_room),
            packing.apply::<V::Eight>(stream.riders, rider_room),
        );
        for block in held.chunks(BLOCK) {
            self.cancel.check()?;
            self.tables.fill(block, &packing);
            self.pairs += self.tables.count_pairs(main);
            self.rider_pairs += self.tables.count_pairs(riders);
        }
        Ok(())
    }
}

/// Picks the diagonal to split the `held` list on, or `None` if none is worth it. The best one
/// rules out the most pairs, and enough held masks must use it to fill a block.
///
/// A diagonal's frequency in the stream counts twice in its score. Its frequency in `held` matters
/// less, because the held masks that lack it can still be split on another diagonal.
fn best_diagonal<V: Vector>(held: Masks, in_stream: &Frequencies, untried: u64) -> Option<u32> {
    if held.len() < MIN_HELD {
        return None;
    }
    let in_held = Frequencies::sample::<V::Eight>(held.into(), untried);
    let least = (MIN_SPLIT * Frequencies::SAMPLE).div_ceil(held.len());
    let (most, best) = ones(untried).fold((0, 0), |best, bit| {
        let (held, stream) = (in_held.of(bit), in_stream.of(bit));
        let worthwhile = usize::from(held >= least);
        best.max((worthwhile * held * stream * stream, bit as u32))
    });
    (most > 0).then_some(best)
}

/// Reorders `list` into the masks that lack `bit` and those that have it.
fn partition<'a, V: Vector>(
    mut list: MasksMut<'a>,
    bit: u32,
    mut scratch: MasksMut,
) -> (MasksMut<'a>, MasksMut<'a>) {
    let moved = filter::move_with::<V::Eight>(list.view_mut(), bit, scratch.view_mut());
    let stayed = list.len() - moved;
    list.write(stayed, scratch.view().slice(scratch.len() - moved..scratch.len()));
    list.split_at(stayed)
}

const LANES: usize = 8;

/// How often each bit is set in an evenly spaced sample of a list.
pub struct Frequencies {
    /// The count for each bit, in one byte. Byte `b` of `counts[half][i]` is for bit `8 * b + i` of
    /// a mask's low or high half.
    counts: [[u32; 8]; 2],
}

impl Frequencies {
    /// The number of masks in a sample. Each lane's 4-bit counters can count 15 masks, and they are
    /// filled twice. The total still fits in a byte.
    pub const SAMPLE: usize = 2 * 15 * LANES;

    /// Counts bits in a sample of a list, which must have at least [`Self::SAMPLE`] masks. It skips
    /// the low or the high word if `bits` has nothing there.
    pub fn sample<V: EightLanes>([low, high]: [&[u32]; 2], bits: u64) -> Self {
        let count = |words, bits| if bits == 0 { [0; 8] } else { Self::count::<V>(words) };
        Self { counts: [count(low, bits as u32), count(high, (bits >> 32) as u32)] }
    }

    fn count<V: EightLanes>(words: &[u32]) -> [u32; 8] {
        let vectors = words.as_chunks::<LANES>().0;
        let step = vectors.len() / 30;
        V::enter(
            #[inline(always)]
            move || {
                let (ones, low_nibbles) = (V::splat(0x1111_1111), V::splat(0x0f0f_0f0f));
                let mut bytes = [V::splat(0); 8];
                for round in [&vectors[..15 * step], &vectors[vectors.len() - 15 * step..]] {
                    let mut nibbles = [V::splat(0); 4];
                    let mut place = 0;
                    while let Some(&words) = round.get(place) {
                        for (bit, sum) in nibbles.iter_mut().enumerate() {
                            *sum = sum.wrapping_add(V::new(words).shift_right(bit as u32) & ones);
                        }
                        place += step;
                    }
                    for (bit, sum) in nibbles.into_iter().enumerate() {
                        bytes[bit] = bytes[bit].wrapping_add(sum & low_nibbles);
                        bytes[bit + 4] =
                            bytes[bit + 4].wrapping_add(sum.shift_right(4) & low_nibbles);
                    }
                }
                let mut counts = [0; 8];
                for (count, sums) in counts.iter_mut().zip(bytes) {
                    *count = sums.lanes().iter().sum();
                }
                counts
            },
        )
    }

    pub fn of(&self, bit: usize) -> usize {
        usize::from((self.counts[bit / 32 % 2][bit % 8] >> (bit & 24)) as u8)
    }

    /// The bits that were counted at least `least` times. `least` must be from 1 to 128.
    pub fn at_least(&self, least: usize) -> u64 {
        // This tests four counts at once. The addition sets a byte's top bit if its low seven bits
        // reach `least`.
        let reaching = |counts: u32| {
            (((counts & 0x7f7f_7f7f) + 0x0101_0101 * (128 - least as u32)) | counts) & 0x8080_8080
        };
        let word = |counts: &[u32; 8]| {
            (0..8).fold(0, |bits, bit| bits | reaching(counts[bit]) >> (7 - bit))
        };
        u64::from(word(&self.counts[1])) << 32 | u64::from(word(&self.counts[0]))
    }
}
