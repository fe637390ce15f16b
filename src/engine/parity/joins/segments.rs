//! Cuts the runs of a leaf's list into segments, for `popcount.rs`.

use super::stack::MAX_BLOCKS;
use crate::engine::parity::lists::list::RunList;
use crate::engine::parity::memory::{Halt, Scratch};
use crate::simd::{MAX_LANES, Vector};

/// The number of bytes in the widest vector.
pub const MAX_BYTES: usize = 4 * MAX_LANES;
/// The most placements in a segment. A segment has one byte in each of a stack's blocks, and each
/// placement needs one bit.
const MAX_SEGMENT: u32 = 8 * MAX_BLOCKS as u32;

/// A list whose runs have been cut into *segments*, of at most [`MAX_SEGMENT`] placements each. The
/// popcount kernel joins as many segments at once as a vector has bytes.
///
/// The longest segments come first, so those that are joined together are about equally long, and
/// few bits are wasted. Empty segments follow the last real one, to fill up its vector.
pub struct Segments<'a> {
    pub len: usize,
    pub starts: &'a mut [u32],
    /// For each segment, the key of the run that it was cut from, times 256, plus the segment's
    /// length.
    pub labels: &'a mut [u32],
}

impl<'a> Segments<'a> {
    pub fn cut<V: Vector>(list: &RunList, scratch: &mut Scratch<'a>) -> Result<Self, Halt> {
        let room = list.runs + (list.starts[list.runs] / MAX_SEGMENT) as usize + MAX_BYTES;
        let (starts, labels) = (scratch.take(room)?, scratch.take(room)?);
        // For each run, the number of placements at its end that are in no segment yet.
        let uncut = scratch.take(list.runs)?;
        for (uncut, bounds) in uncut.iter_mut().zip(list.starts[..=list.runs].windows(2)) {
            *uncut = bounds[1] - bounds[0];
        }
        V::enter(
            #[inline(always)]
            move || {
                let mut len = 0;
                for blocks in (1..=MAX_BLOCKS as u32).rev() {
                    for first in (0..list.runs).step_by(V::LANES) {
                        let (ends, keys) =
                            (V::read(&list.starts[first + 1..]), V::read(&list.keys[first..]));
                        let mut rest = V::read(&uncut[first..]);
                        loop {
                            // The top bit is set in the lanes where the rest needs this many blocks.
                            let is_long = V::splat(8 * (blocks - 1)).wrapping_sub(rest);
                            let chosen = is_long.top_bits() & V::within(list.runs - first);
                            let taken = rest.min(V::splat(MAX_SEGMENT))
                                & V::splat(0).wrapping_sub(is_long.shift_right(31));
                            ends.wrapping_sub(rest).compress(chosen).write(&mut starts[len..]);
                            (keys.shift_left(8) | taken).compress(chosen).write(&mut labels[len..]);
                            len += chosen.count_ones() as usize;
                            rest = rest.wrapping_sub(taken);
                            // Only the longest kind of segment can come twice in a run.
                            if blocks < MAX_BLOCKS as u32 || chosen == 0 {
                                break;
                            }
                        }
                        rest.write(&mut uncut[first..]);
                    }
                }
                starts[len..][..MAX_BYTES].fill(0);
                labels[len..][..MAX_BYTES].fill(0);
                Ok(Self { len, starts, labels })
            },
        )
    }
}
