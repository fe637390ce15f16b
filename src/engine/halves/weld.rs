//! The kernel that joins two lists of placements into one of larger placements.
#![allow(unsafe_code)]

use super::masks::{LANES, MaskList, Masks, Words, words};
use crate::simd::EightLanes;
use std::ops::Range;

/// Some masks of a padded list, which can be read in whole vectors.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// Always `len + PADDING` masks.
    padded: Masks<'a>,
    len: usize,
}

impl<'a> Run<'a> {
    /// The masks that must follow the last run of a list.
    pub const PADDING: usize = LANES - 1;

    /// Panics unless `span` runs forwards, and `list` holds it and its padding.
    #[inline(always)]
    pub fn new(list: Masks<'a>, span: Range<usize>) -> Self {
        let padded = list.slice(span.start..span.end.saturating_add(Self::PADDING));
        Self { padded, len: padded.len().checked_sub(Self::PADDING).expect("it runs forwards") }
    }

    #[inline(always)]
    pub fn masks(self) -> Masks<'a> {
        self.padded.slice(0..self.len)
    }

    pub fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        (0..self.len)
            .step_by(len)
            .map(move |start| Self::new(self.padded, start..self.len.min(start + len)))
    }
}

/// Appends `a | b` for each `a` of `few` and `b` of `many` that share no bit.
/// It is always inlined: call it inside `Vector::enter`.
#[inline(always)]
pub fn weld<V: EightLanes>(few: Masks, many: Run, out: &mut MaskList) {
    let room = few.len().saturating_mul(many.len).saturating_add(LANES);
    out.low.reserve(room);
    out.high.reserve(room);
    let before = out.len();
    let (out_low, out_high) = (out.low.spare_capacity_mut(), out.high.spare_capacity_mut());
    let mut added = 0;
    if !V::COMPRESSES_FAST {
        for b in many.masks().iter() {
            for a in few.iter() {
                let (low, high) = words(a | b);
                debug_assert!(added < out_low.len().min(out_high.len()));
                // SAFETY: the room holds every pair.
                unsafe {
                    out_low.get_unchecked_mut(added).write(low);
                    out_high.get_unchecked_mut(added).write(high);
                }
                added += usize::from(a & b == 0);
            }
        }
    }
    let mut place = 0;
    while V::COMPRESSES_FAST && place < many.len {
        let real = (1 << LANES.min(many.len - place)) - 1;
        // SAFETY: a run is padded to a whole vector.
        let (low, high) =
            unsafe { (V::load(many.padded.low, place), V::load(many.padded.high, place)) };
        for (&other_low, &other_high) in few.low.iter().zip(few.high) {
            let (other_low, other_high) = (V::splat(other_low), V::splat(other_high));
            let fitting = (low & other_low | high & other_high).zeros() & real;
            // SAFETY: the room holds every pair and a vector more.
            unsafe {
                (low.compress(fitting) | other_low).store(out_low, added);
                (high.compress(fitting) | other_high).store(out_high, added);
            }
            added += fitting.count_ones() as usize;
        }
        place += LANES;
    }
    debug_assert!(added <= room);
    // SAFETY: the first `added` places of the room have been written.
    unsafe {
        out.low.set_len(before + added);
        out.high.set_len(before + added);
    }
}

/// Appends `mask | b` for each `b` of `many` that shares no bit with `mask`.
#[inline(always)]
pub fn weld_one<V: EightLanes>(mask: u64, many: Run, out: &mut MaskList) {
    let (low, high) = words(mask);
    weld::<V>(Words { low: &[low], high: &[high] }, many, out);
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::panic::catch_unwind;

    #[test]
    fn a_run_never_reaches_past_its_list() {
        let list = MaskList::zeroed(20);
        let ends = (0..24).chain([usize::MAX - 3, usize::MAX]);
        for (start, end) in ends.clone().flat_map(|start| ends.clone().map(move |end| (start, end)))
        {
            let len = catch_unwind(|| Run::new(list.view(), start..end).len).ok();
            assert_eq!(len, end.checked_sub(start).filter(|_| end <= 20 - Run::PADDING));
        }
    }
}
