//! Kernels that filter lists of masks.
#![allow(unsafe_code)]

use super::masks::{LANES, Masks, MasksMut, Words, words};
use crate::simd::{EightLanes, Vector};

/// Writes a mask, given as its low and high halves, into a list without a bounds check.
///
/// # Safety
///
/// `place` must lie in `list`.
#[inline(always)]
unsafe fn put(list: &mut MasksMut, place: usize, (low, high): (u32, u32)) {
    debug_assert!(place < list.len());
    // SAFETY: the caller promises the place, and both arrays have it.
    unsafe {
        (*list.low.get_unchecked_mut(place), *list.high.get_unchecked_mut(place)) = (low, high)
    };
}

/// Swaps a list's arrays of low and high halves, if `bit` is in the high half of a mask. A filter
/// can then always test the array that is named `low`.
fn leading_with<T>(list: Words<T>, bit: u32) -> Words<T> {
    if bit < 32 { list } else { Words { low: list.high, high: list.low } }
}

/// The number of masks that a filter handles in one pass of its loop.
const GROUP: usize = 2 * LANES;

/// How many of `len` masks a filter handles with vectors. It takes the rest one by one.
fn in_groups<V: Vector>(len: usize) -> usize {
    if V::COMPRESSES_FAST { len / GROUP * GROUP } else { 0 }
}

/// Copies the masks that lack `bit` to the front of `room`. Returns the copies, and the rest of
/// `room`.
pub fn copy_without<'a, V: Vector>(
    list: Masks,
    bit: u32,
    room: MasksMut<'a>,
) -> (MasksMut<'a>, MasksMut<'a>) {
    let mut room = room.aligned();
    assert!(room.len() >= list.len());
    let list = leading_with(list, bit);
    let mut out = leading_with(room.view_mut(), bit);
    let to_top = 31 - bit % 32;
    let kept = V::enter(
        #[inline(always)]
        move || {
            let whole = in_groups::<V>(list.len());
            let mut kept = 0;
            for group in 0..whole / GROUP {
                for vector in 0..GROUP / V::LANES {
                    let place = group * GROUP + vector * V::LANES;
                    // SAFETY: a whole vector lies at `place`, in `list` and so in `out`, and
                    // `kept <= place`.
                    unsafe {
                        let (low, high) = (V::load(list.low, place), V::load(list.high, place));
                        let lacking = low.shift_left(to_top).top_bits() ^ V::ALL_LANES;
                        low.compress(lacking).store(out.low, kept);
                        high.compress(lacking).store(out.high, kept);
                        kept += lacking.count_ones() as usize;
                    }
                }
            }
            for (&low, &high) in list.low[whole..].iter().zip(&list.high[whole..]) {
                // SAFETY: `kept` is at most this mask's place in `list`.
                unsafe { put(&mut out, kept, (low, high)) };
                kept += usize::from(low & 1 << (bit % 32) == 0);
            }
            kept
        },
    );
    room.split_at(kept)
}

/// Copies the masks to the front of `room`, with every bit except `bits` cleared. Returns the
/// copies and the rest of `room`.
pub fn copy_bits<'a, V: Vector>(
    list: Masks,
    bits: u64,
    room: MasksMut<'a>,
) -> (MasksMut<'a>, MasksMut<'a>) {
    let (copies, rest) = room.aligned().split_at(list.len());
    let (low, high) = words(bits);
    for (words, copies, bits) in
        [(list.low, &mut *copies.low, low), (list.high, &mut *copies.high, high)]
    {
        V::enter(
            #[inline(always)]
            move || copies.iter_mut().zip(words).for_each(|(copy, word)| *copy = word & bits),
        );
    }
    (copies, rest)
}

/// Moves the masks that have `bit` to the back of `out`, and returns their number. The other masks
/// end up at the front of `list`.
pub fn move_with<V: EightLanes>(mut list: MasksMut, bit: u32, mut out: MasksMut) -> usize {
    assert!(out.len() >= list.len());
    let [mut list, mut out] =
        [leading_with(list.view_mut(), bit), leading_with(out.view_mut(), bit)];
    let to_top = 31 - bit % 32;
    V::enter(
        #[inline(always)]
        move || {
            let whole = in_groups::<V>(list.len());
            let end = out.len();
            let mut stayed = 0;
            for group in 0..whole / GROUP {
                for place in [group * GROUP, group * GROUP + LANES] {
                    // SAFETY: a whole vector lies at `place`, and `stayed <= place`. So the stores
                    // to `list` overwrite only masks that have been read, and those to `out`
                    // start at most `list.len()` before its end.
                    unsafe {
                        let (low, high) = (V::load(list.low, place), V::load(list.high, place));
                        let lacking = low.shift_left(to_top).top_bits() ^ V::ALL_LANES;
                        let (low, high) = (low.partition(lacking), high.partition(lacking));
                        low.store(list.low, stayed);
                        high.store(list.high, stayed);
                        let back = end - LANES - place + stayed;
                        low.store(out.low, back);
                        high.store(out.high, back);
                        stayed += lacking.count_ones() as usize;
                    }
                }
            }
            for place in whole..list.len() {
                debug_assert!(place < list.high.len());
                // SAFETY: `stayed <= place < list.len() <= end`.
                unsafe {
                    let mask = (list.low[place], *list.high.get_unchecked(place));
                    put(&mut list, stayed, mask);
                    put(&mut out, end - 1 - place + stayed, mask);
                    stayed += usize::from(mask.0 & 1 << (bit % 32) == 0);
                }
            }
            list.len() - stayed
        },
    )
}

/// The OR of all the masks in a list.
pub fn union<V: Vector>(list: Masks) -> u64 {
    V::enter(
        #[inline(always)]
        move || {
            let low = list.low.iter().fold(0, |all, word| all | word);
            let high = list.high.iter().fold(0, |all, word| all | word);
            u64::from(high) << 32 | u64::from(low)
        },
    )
}
