//! The inner loop of the count. It counts the pairs of masks that share no bit, with one mask from
//! a small *block* and the other from a long *stream*.
//!
//! Each byte of a stream mask stands for six diagonals. For every value of that byte, a table has a
//! bitset of the block's masks that avoid those diagonals. The AND of one table row for each byte
//! gives the stream mask's *partners*:
//!
//! ```text
//! stream mask   [ byte 2 ][ byte 1 ][ byte 0 ]
//!                   |         |         +--> table 0 --> 1101...
//!                   |         +------------> table 1 --> 0101...
//!                   +----------------------> table 2 --> 1100...
//!                                                    AND 0100...  one partner
//! ```
#![allow(unsafe_code)]

use super::masks::Masks;
use super::packing::{Packing, UNUSED_BITS};
use crate::engine::transpose::transpose_bits;
use crate::simd::Vector;
use std::ptr;

const ROWS: usize = 64;
/// The number of masks (bitsets of diagonals) in a block. With more, the block's look-up tables
/// would not fit in a first-level cache of 32 KiB.
pub const BLOCK: usize = 512;

/// The look-up tables for one block of masks. Given any other mask, they yield the block's masks
/// that share no diagonal with it.
#[repr(C, align(64))]
pub struct BlockTables<V> {
    /// The tables' rows, each a bitset of the block's masks. `rows[byte][plane][diagonals]` has the
    /// masks that avoid those diagonals, out of the six in that byte of a mask. See [`Self::PLANE`]
    /// for planes.
    rows: [[[V; ROWS]; 2]; 8],
    /// For each diagonal, the bitset of the block's masks that use it. This is working space for
    /// `fill`, and covers one vector's worth of masks at a time.
    takers: [[V; 32]; 2],
    bytes: usize,
    planes: usize,
}

impl<V: Vector> BlockTables<V> {
    /// The number of masks in a *plane*, which is the part of a block that one vector has bits for.
    /// A block is one plane of wide vectors, or two of narrow ones.
    const PLANE: usize = 32 * V::LANES;
    /// The factor that turns a byte of a packed mask into the offset of its table row, in bytes.
    /// The byte holds the row's number, shifted left by [`UNUSED_BITS`].
    const INDEX_SCALE: usize = size_of::<V>() >> UNUSED_BITS;

    pub fn new() -> Box<Self> {
        let zero = V::splat(0);
        Box::new(Self {
            rows: [[[zero; ROWS]; 2]; 8],
            takers: [[zero; 32]; 2],
            bytes: 0,
            planes: 0,
        })
    }

    /// Builds the tables for a block of at most [`BLOCK`] masks. The masks may have no bits outside
    /// `INDEX_BITS`.
    pub fn fill(&mut self, block: Masks, packing: &Packing) {
        self.bytes = packing.bytes;
        self.planes = block.len().div_ceil(Self::PLANE);
        for (plane, masks) in block.chunks(Self::PLANE).enumerate() {
            // Bit 0 stands for no diagonal. Setting it in every mask gives a bitset of the block's
            // filled places.
            transpose(masks.low, 1, &mut self.takers[0]);
            transpose(masks.high, 0, &mut self.takers[1]);
            V::enter(
                #[inline(always)]
                || self.fill_plane(plane, packing),
            );
        }
    }

    #[inline(always)]
    fn fill_plane(&mut self, plane: usize, packing: &Packing) {
        let takers = self.takers.as_flattened();
        for (byte, tables) in self.rows[..packing.bytes].iter_mut().enumerate() {
            let taking =
                |bit: usize| takers[usize::from(packing.source[8 * byte + UNUSED_BITS + bit]) % 64];
            let low = avoiding(takers[0], [taking(0), taking(1), taking(2)]);
            let high = avoiding(takers[0], [taking(3), taking(4), taking(5)]);
            for (rows, high) in tables[plane].as_chunks_mut::<8>().0.iter_mut().zip(high) {
                for (row, low) in rows.iter_mut().zip(low) {
                    *row = low & high;
                }
            }
        }
    }

    /// Counts the pairs of a mask in the block and a mask in `stream` that share no diagonal. The
    /// stream must have been packed by the same [`Packing`] as was given to `fill`.
    pub fn count_pairs(&self, stream: Masks) -> u64 {
        match self.bytes {
            _ if stream.is_empty() => 0,
            4 => self.scan::<4>(stream),
            5 => self.scan::<5>(stream),
            6 => self.scan::<6>(stream),
            7 => self.scan::<7>(stream),
            _ => self.scan::<8>(stream),
        }
    }

    fn scan<const BYTES: usize>(&self, stream: Masks) -> u64 {
        // The first test is constant, so the two-plane loop is not even compiled for wide vectors.
        if Self::PLANE == BLOCK || self.planes == 1 {
            self.scan_planes::<BYTES, 1, 16>(stream)
        } else {
            self.scan_planes::<BYTES, 2, 8>(stream)
        }
    }

    /// Counts the pairs of a mask in the block and a mask in `stream` that share no diagonal. Each
    /// stream mask yields a bitset of such block masks. Carry-save adders sum those bitsets, so
    /// only one vector in sixteen needs a popcount. `PLANES * GROUP` must be 16.
    fn scan_planes<const BYTES: usize, const PLANES: usize, const GROUP: usize>(
        &self,
        stream: Masks,
    ) -> u64 {
        assert!(stream.len() < 1 << 28, "the 32-bit sums would overflow");
        V::enter(
            #[inline(always)]
            move || {
                let [mut ones, mut twos, mut fours, mut eights, mut sixteens, mut rest] =
                    [V::splat(0); 6];
                let (lows, low_tail) = stream.low.as_chunks::<GROUP>();
                let (highs, high_tail) = stream.high.as_chunks::<GROUP>();
                for (low, high) in lows.iter().zip(highs) {
                    macro_rules! sum {
                        (1 from $i:expr) => { self.partners::<BYTES>($i % PLANES, [&low[$i / PLANES], &high[$i / PLANES]]) };
                        (2 from $i:expr) => { ones.add_two(sum!(1 from $i), sum!(1 from $i + 1)) };
                        (4 from $i:expr) => { twos.add_two(sum!(2 from $i), sum!(2 from $i + 2)) };
                        (8 from $i:expr) => { fours.add_two(sum!(4 from $i), sum!(4 from $i + 4)) };
                    }
                    let carried = eights.add_two(sum!(8 from 0), sum!(8 from 8));
                    sixteens = sixteens.wrapping_add(carried.count_ones());
                }
                for digit in [eights, fours, twos, ones] {
                    rest = rest.shift_left(1).wrapping_add(digit.count_ones());
                }
                for (low, high) in low_tail.iter().zip(high_tail) {
                    for plane in 0..PLANES {
                        rest = rest
                            .wrapping_add(self.partners::<BYTES>(plane, [low, high]).count_ones());
                    }
                }
                16 * sixteens.sum() + rest.sum()
            },
        )
    }

    /// Finds the block's masks that share no diagonal with one stream mask, whose low and high
    /// halves are `words`. The result is a bitset of the masks in one `plane`, which is one
    /// vector's share of the block.
    #[inline(always)]
    fn partners<const BYTES: usize>(&self, plane: usize, words: [&u32; 2]) -> V {
        const { assert!(BYTES <= 8 && (BLOCK == Self::PLANE || BLOCK == 2 * Self::PLANE)) };
        debug_assert!(plane < 2);
        let mut partners = V::splat(!0);
        for byte in 0..BYTES {
            // Loading two bytes at a time gives the best balance between loads and arithmetic.
            let half = (byte / 2 % 2) ^ usize::from(cfg!(target_endian = "big"));
            // SAFETY: a `u32` consists of two aligned `u16`s, and `half` is 0 or 1.
            let pair = unsafe { *ptr::from_ref(words[byte / 4]).cast::<u16>().add(half) };
            let index = usize::from((pair >> (8 * (byte % 2))) as u8);
            debug_assert!(
                ((2 * byte + plane) * ROWS + 1) * size_of::<V>() + Self::INDEX_SCALE * index
                    <= size_of::<Self>()
            );
            // SAFETY: with `plane < 2` and `byte < 8` the table is one of `rows`. Even a stray
            // index of 255 into the last one ends within `takers`, and any bits make a vector.
            let row = unsafe {
                let table = ptr::from_ref(self).cast::<V>().add((2 * byte + plane) * ROWS);
                table.byte_add(Self::INDEX_SCALE * index).read_unaligned()
            };
            partners = partners & row;
        }
        partners
    }
}

/// Builds a table with an entry for each subset of three diagonals. An entry is the bitset of the
/// masks in `all` that use none of those diagonals. `a`, `b` and `c` are the bitsets of the masks
/// that use each diagonal.
#[inline(always)]
fn avoiding<V: Vector>(all: V, [a, b, c]: [V; 3]) -> [V; 8] {
    let [w, x, y, z] = [all, all.and_not(a), all.and_not(b), all.and_not(a | b)];
    [w, x, y, z, w.and_not(c), x.and_not(c), y.and_not(c), z.and_not(c)]
}

/// Transposes as many `words` as a vector has bits, so that `out[b]` holds bit `b` of every word.
/// `mark` is ORed into each word first. If there are fewer words, the remaining bits are zeros.
fn transpose<V: Vector>(words: &[u32], mark: u32, out: &mut [V; 32]) {
    let plane = BlockTables::<V>::PLANE;
    let Some(words) = words.get(..plane) else {
        let padded = &mut [0; BLOCK][..plane];
        padded.iter_mut().zip(words).for_each(|(place, word)| *place = word | mark);
        return transpose(padded, 0, out);
    };
    transpose_bits(
        #[inline(always)]
        move |row| V::read(&words[row * V::LANES..]) | V::splat(mark),
        out,
    );
}
