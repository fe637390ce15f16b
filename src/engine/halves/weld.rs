//! *Welds* two lists of placements: it combines each placement of one with each of the other, and
//! keeps the pairs that share no diagonal.
#![allow(unsafe_code)]

use crate::simd::{MAX_LANES, Vector};
use std::ops::Range;

/// A run of placements that is followed by padding, so that it can be read in whole vectors.
///
/// A placement is a mask with a bit for each diagonal that it uses. The low and the high 32 bits
/// are in separate arrays.
#[derive(Clone, Copy)]
pub struct PaddedRun<'a> {
    /// Each of these slices is always `len + PADDING` long.
    padded: [&'a [u32]; WORDS],
    len: usize,
}

const WORDS: usize = 2;
/// The number of spare entries that must follow a list's last placement, so that a whole vector can
/// be read from there.
pub const PADDING: usize = MAX_LANES - 1;

impl<'a> PaddedRun<'a> {
    /// Takes the run at `span` from a list. Panics if the span runs backwards, or if the list is
    /// too short for the run and its padding.
    #[inline(always)]
    pub fn new(mut list: [&'a [u32]; WORDS], span: Range<usize>) -> Self {
        let len = span.end.checked_sub(span.start).expect("the span runs forwards");
        for words in &mut list {
            *words = &words[span.start..span.end.saturating_add(PADDING)];
        }
        Self { padded: list, len }
    }

    pub fn len(self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn words(mut self) -> [&'a [u32]; WORDS] {
        self.padded.iter_mut().for_each(|words| *words = &words[..self.len]);
        self.padded
    }

    pub fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        (0..self.len)
            .step_by(len)
            .map(move |start| Self::new(self.padded, start..self.len.min(start + len)))
    }
}

/// Combines pairs of placements that share no diagonal, and appends them to a list. Its methods are
/// always inlined, so call them inside `Vector::enter`.
pub struct Welder<'a> {
    out: [&'a mut Vec<u32>; WORDS],
    /// The number of placements written so far. The vectors' own lengths are only set to this when
    /// they grow, and when the welder is dropped.
    len: usize,
    capacity: usize,
}

impl<'a> Welder<'a> {
    #[inline(always)]
    pub fn new(out: [&'a mut Vec<u32>; WORDS]) -> Self {
        let len = out[0].len();
        assert!(out.iter().all(|words| words.len() == len));
        Self { capacity: least_capacity(&out), out, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends the union of each placement in `few` with each placement in `many`, if the two share
    /// no diagonal.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "the index is into each of the arrays")]
    pub fn weld<V: Vector>(&mut self, few: [&[u32]; WORDS], many: PaddedRun) {
        let room = few[0].len().saturating_mul(many.len).saturating_add(V::LANES);
        if self.capacity - self.len < room {
            self.catch_up();
            self.capacity = grow(&mut self.out, room);
        }
        let mut out = [std::ptr::null_mut(); WORDS];
        out.iter_mut().zip(&mut self.out).for_each(|(out, words)| *out = words.as_mut_ptr());
        let mut len = self.len;
        let mut place = 0;
        while !V::COMPRESSES_FAST && place < many.len {
            for other in 0..few[0].len() {
                debug_assert!(len < self.capacity);
                for word in 0..WORDS {
                    let welded = few[word][other].wrapping_add(many.padded[word][place]);
                    // SAFETY: room has been reserved for every pair.
                    unsafe { out[word].add(len).write(welded) };
                }
                let clashes =
                    few[0][other] & many.padded[0][place] | few[1][other] & many.padded[1][place];
                len += usize::from(clashes == 0);
            }
            place += 1;
        }
        while V::COMPRESSES_FAST && place < many.len {
            let real = V::within(many.len - place);
            let mut b = [V::splat(0); WORDS];
            for (b, words) in b.iter_mut().zip(many.padded) {
                // SAFETY: a run is padded to a whole vector.
                *b = unsafe { V::load(words, place) };
            }
            for other in 0..few[0].len() {
                let clashes = b[0] & V::splat(few[0][other]) | b[1] & V::splat(few[1][other]);
                let fitting = clashes.zeros() & real;
                debug_assert!(len + V::LANES <= self.capacity);
                for word in 0..WORDS {
                    let welded = b[word].compress(fitting).wrapping_add(V::splat(few[word][other]));
                    // SAFETY: room has been reserved for every pair, and for one vector more.
                    unsafe { out[word].add(len).cast::<V::Lanes>().write(welded.lanes()) };
                }
                len += fitting.count_ones() as usize;
            }
            place += V::LANES;
        }
        self.len = len;
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        for words in &mut self.out {
            debug_assert!(self.len <= words.capacity());
            // SAFETY: everything below `len` has been written.
            unsafe { words.set_len(self.len) };
        }
    }
}

impl Drop for Welder<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.catch_up();
    }
}

/// Reserves room in each array, and returns the least capacity that any of them has.
#[cold]
fn grow(out: &mut [&mut Vec<u32>], room: usize) -> usize {
    out.iter_mut().for_each(|words| words.reserve(room));
    least_capacity(out)
}

#[inline(always)]
fn least_capacity(out: &[&mut Vec<u32>]) -> usize {
    out.iter().map(|words| words.capacity()).fold(usize::MAX, usize::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::panic::catch_unwind;

    #[test]
    fn a_run_never_reaches_past_its_list() {
        let list = [0; 20];
        let ends = (0..24).chain([usize::MAX - 3, usize::MAX]);
        for (start, end) in ends.clone().flat_map(|start| ends.clone().map(move |end| (start, end)))
        {
            let len = catch_unwind(|| PaddedRun::new([&list[..]; WORDS], start..end).len).ok();
            assert_eq!(len, end.checked_sub(start).filter(|_| end <= 20 - PADDING));
        }
    }
}
