//! Counts the pairs of half boards that share no diagonal. `sieve.rs` does the work, and this file
//! gives it scratch space.

use super::block::BLOCK;
use super::half::HalfBatch;
use super::masks::{MaskList, MasksMut};
use super::packing::INDEX_BITS;
use super::sieve::{HOLD_LONGER, MaskSieve, SLACK, Stream};
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;

/// The scratch space that a join gets, as a multiple of the total length of its two lists. If that
/// runs short, the join splits the lists less often, and is only slower.
pub const SCRATCH_PER_MASK: usize = 3;

pub struct HalfJoin<'a, V> {
    sieve: MaskSieve<'a, V>,
    scratch: MaskList,
    longest_list: usize,
}

impl<'a, V: Vector> HalfJoin<'a, V> {
    pub fn new(longest_list: usize, cancel: &'a Cancel) -> Self {
        Self { sieve: MaskSieve::new(cancel), scratch: MaskList::default(), longest_list }
    }

    /// Counts the pairs of a half board from `a` and one from `b` that share no diagonal. It
    /// returns three counts, for the pairs in which neither, one and both of the halves come from
    /// [`HalfBatch::tied`].
    ///
    /// The lists may be reordered. `live` must include every diagonal that occurs in both batches.
    pub fn count_by_ties(
        &mut self,
        a: &mut HalfBatch,
        b: &mut HalfBatch,
        live: u64,
    ) -> Result<[u64; 3], Cancelled> {
        let (shorter, longer) = if a.above.len() < b.above.len() { (a, b) } else { (b, a) };
        let HalfBatch { above: short, tied: short_tied } = shorter;
        let HalfBatch { above: long, tied: long_tied } = longer;
        let rides =
            short.len() >= HOLD_LONGER && short_tied.len() <= BLOCK && live & !INDEX_BITS == 0;
        let (none, one) = if rides {
            self.reset(long.len() + short.len() + short_tied.len());
            let stream = Stream { main: short.view(), riders: short_tied.view() };
            self.sieve.join_copy(long.view(), stream, live, self.scratch.view_mut())?;
            (self.sieve.pairs, self.sieve.rider_pairs)
        } else {
            (
                self.count(long.view_mut(), short.view_mut(), live)?,
                self.count(long.view_mut(), short_tied.view_mut(), live)?,
            )
        };
        let other = self.count(long_tied.view_mut(), short.view_mut(), live)?;
        Ok([none, one + other, self.count(long_tied.view_mut(), short_tied.view_mut(), live)?])
    }

    /// Counts the pairs of a mask from `a` and one from `b` that share no diagonal. The lists may
    /// be reordered. `live` must include every diagonal that occurs in both lists.
    pub fn count(&mut self, a: MasksMut, b: MasksMut, live: u64) -> Result<u64, Cancelled> {
        self.reset(a.len() + b.len());
        if live & !INDEX_BITS == 0 {
            self.sieve.join_either_way(a.view(), b.view(), live, self.scratch.view_mut())?;
        } else {
            self.sieve.narrow(a, b, live, self.scratch.view_mut())?;
        }
        Ok(self.sieve.pairs)
    }

    fn reset(&mut self, masks: usize) {
        (self.sieve.pairs, self.sieve.rider_pairs) = (0, 0);
        if self.scratch.len() < SCRATCH_PER_MASK * masks + 2 * SLACK {
            // The old space is freed first, so that the old and the new are never in memory
            // together.
            self.scratch = MaskList::default();
            let roomy = (2 * masks).min(2 * self.longest_list).max(masks);
            self.scratch = MaskList::zeroed(SCRATCH_PER_MASK * roomy + 2 * SLACK);
        }
    }
}
