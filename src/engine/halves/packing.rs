//! Packs masks into as few bytes as possible, to serve as indexes into a block's tables.
//!
//! Each byte costs one look-up. Only the *live* diagonals matter, which are those that may occur in
//! both lists. So the live bits of the top bytes move down into the holes that the others leave:
//!
//! ```text
//! before   ...A.B  CD.EFG  HI.JKL
//! after            CDAEFG  HIBJKL
//! ```

use super::masks::LANES;
use super::masks::{Masks, MasksMut, Words, words};
use crate::board::sets::ones;
use crate::simd::EightLanes;

/// The number of low bits that are left clear in each byte of a mask. A byte's value is then four
/// times the number of the table row that it selects. The x86 addressing modes multiply by eight
/// for free, which gives the offset of a 32-byte row. A 64-byte row costs one more shift.
pub const UNUSED_BITS: usize = (LANES * size_of::<u32>() / 8).ilog2() as usize;
/// The bits of a mask that a table can look up: the top six of each byte.
pub const INDEX_BITS: u64 = u64::from_ne_bytes([u8::MAX << UNUSED_BITS; 8]);

/// The mask bit for the diagonal with this number. The first 48 diagonals get bits within
/// [`INDEX_BITS`].
pub fn bit_of(diagonal: usize) -> u64 {
    1 << ones(INDEX_BITS).chain(ones(!INDEX_BITS)).nth(diagonal).expect("a mask has 64 bits")
}

/// One step of packing, which moves some bits of a mask's high half into unused positions. It
/// shifts that half by `left` and then by `right`, and keeps the bits that land in `holes`.
#[derive(Clone, Copy, Default)]
struct Move {
    left: u32,
    right: u32,
    holes: u32,
}

pub struct Packing {
    /// The number of bytes in a packed mask. It is at least four, so only bits of the high word
    /// ever move.
    pub bytes: usize,
    /// For each bit of a packed mask, the bit of the original mask that it came from.
    pub source: [u8; 64],
    live: u64,
    /// The steps of the packing. The first `into_high` of them move bits within the high half of a
    /// mask, and the others move bits into the low half.
    moves: [Move; 24],
    into_high: usize,
    move_count: usize,
}

impl Packing {
    /// Plans how to move the `live` bits of a mask, which are the diagonals that matter, into as
    /// few bytes as possible. They must all be within [`INDEX_BITS`].
    pub fn new(live: u64) -> Self {
        let bytes = (live.count_ones() as usize).div_ceil(6).max(4);
        let source = std::array::from_fn(|bit| bit as u8);
        let mut packing =
            Self { bytes, source, live, moves: Default::default(), into_high: 0, move_count: 0 };
        let room = INDEX_BITS >> (64 - 8 * bytes);
        let (mut outside, mut holes) = (live & !room, room & !live);
        while outside != 0 {
            let (distance, word) = (outside.ilog2() - holes.ilog2(), holes.ilog2() / 32);
            let filled = outside >> distance & holes & u64::from(u32::MAX) << (32 * word);
            ones(filled).for_each(|hole| packing.source[hole] += distance as u8);
            let apart = 32 * (1 - word);
            packing.moves[packing.move_count] = Move {
                left: apart.saturating_sub(distance),
                right: distance.saturating_sub(apart),
                holes: (filled >> (32 * word)) as u32,
            };
            packing.move_count += 1;
            packing.into_high += word as usize;
            (outside, holes) = (outside ^ filled << distance, holes ^ filled);
        }
        packing
    }

    /// Packs each mask of a list. The low and the high halves are separate arrays. One that changes
    /// is written to `room`, and one that doesn't is returned as it is.
    pub fn apply<'a, V: EightLanes>(&self, stream: Masks<'a>, room: MasksMut<'a>) -> Masks<'a> {
        let (into_high, into_low) = self.moves[..self.move_count].split_at(self.into_high);
        let room = room.aligned();
        let (live_low, live_high) = words(self.live);
        Words {
            low: fill_holes::<V>(stream.low, live_low, stream.high, into_low, room.low),
            high: fill_holes::<V>(stream.high, live_high, stream.high, into_high, room.high),
        }
    }
}

fn fill_holes<'a, V: EightLanes>(
    words: &'a [u32],
    live: u32,
    high: &[u32],
    moves: &[Move],
    room: &'a mut [u32],
) -> &'a [u32] {
    /// The number of vectors that are packed together, which spreads the cost of the loop over the
    /// moves.
    const VECTORS: usize = 4;
    if moves.is_empty() {
        return words;
    }
    let packed = &mut room[..words.len()];
    let (groups, tail) = words.as_chunks::<{ VECTORS * LANES }>();
    let (high_groups, high_tail) = high.as_chunks::<{ VECTORS * LANES }>();
    let (packed_groups, packed_tail) = packed.as_chunks_mut::<{ VECTORS * LANES }>();
    V::enter(
        #[inline(always)]
        move || {
            for ((words, high), packed) in groups.iter().zip(high_groups).zip(packed_groups) {
                let mut indexes = [V::splat(live); VECTORS];
                for (index, &words) in indexes.iter_mut().zip(words.as_chunks().0) {
                    *index = *index & V::new(words);
                }
                for &Move { left, right, holes } in moves {
                    for (index, &high) in indexes.iter_mut().zip(high.as_chunks().0) {
                        *index = *index
                            | V::new(high).shift_left(left).shift_right(right) & V::splat(holes);
                    }
                }
                for (packed, index) in packed.as_chunks_mut().0.iter_mut().zip(indexes) {
                    *packed = index.lanes();
                }
            }
            packed_tail.iter_mut().zip(tail).for_each(|(index, word)| *index = word & live);
            for &Move { left, right, holes } in moves {
                packed_tail
                    .iter_mut()
                    .zip(high_tail)
                    .for_each(|(index, high)| *index |= high << left >> right & holes);
            }
        },
    );
    packed
}
