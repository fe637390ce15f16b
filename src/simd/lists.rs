//! Kernels on lists of masks: welding and filtering.

use super::masks::{MaskList, Masks, MasksMut, Words, words};
use super::{LANES, Vector};
use std::ops::Range;

/// Some masks of a padded list, which can be read in whole vectors.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// At least `len` masks, rounded up to a whole vector.
    padded: Masks<'a>,
    len: usize,
}

impl<'a> Run<'a> {
    /// The masks that must follow the last run of a list.
    pub const PADDING: usize = LANES - 1;

    #[inline(always)]
    pub fn new(list: Masks<'a>, span: Range<usize>) -> Self {
        let len = span.end - span.start;
        Self { padded: list.slice(span.start..span.end.saturating_add(Self::PADDING)), len }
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
/// It is always inlined: call it inside [`Vector::enter`].
#[inline(always)]
pub fn weld<V: Vector>(few: Masks, many: Run, out: &mut MaskList) {
    let room = few.len().saturating_mul(many.len).saturating_add(LANES);
    out.low.reserve(room);
    out.high.reserve(room);
    let (out_low, out_high, mut len) = (out.low.as_mut_ptr(), out.high.as_mut_ptr(), out.len());
    if !V::SORTS_FAST {
        for b in many.masks().iter() {
            for a in few.iter() {
                let (low, high) = words(a | b);
                // SAFETY: the room holds every pair.
                unsafe { (*out_low.add(len), *out_high.add(len)) = (low, high) };
                len += usize::from(a & b == 0);
            }
        }
    }
    let mut place = 0;
    while V::SORTS_FAST && place < many.len {
        let real = (1 << LANES.min(many.len - place)) - 1;
        // SAFETY: a run is padded to a whole vector.
        let (low, high) = unsafe { load::<V>(many.padded, place) };
        for (&other_low, &other_high) in few.low.iter().zip(few.high) {
            let (other_low, other_high) = (V::splat(other_low), V::splat(other_high));
            let fitting = (low & other_low | high & other_high).zeros() & real;
            // SAFETY: the room holds every pair and a vector more.
            unsafe {
                (low.sort(fitting) | other_low).store(out_low.add(len));
                (high.sort(fitting) | other_high).store(out_high.add(len));
            }
            len += fitting.count_ones() as usize;
        }
        place += LANES;
    }
    // SAFETY: everything below `len` has been written.
    unsafe {
        out.low.set_len(len);
        out.high.set_len(len);
    }
}

/// # Safety
/// `list` must hold a whole vector of masks from `place` on.
#[inline(always)]
unsafe fn load<V: Vector>(list: Masks, place: usize) -> (V, V) {
    // SAFETY: the caller promises the room.
    unsafe { (V::load(list.low.as_ptr().add(place)), V::load(list.high.as_ptr().add(place))) }
}

/// # Safety
/// `place` must lie in `list`.
#[inline(always)]
unsafe fn put(list: &mut MasksMut, place: usize, (low, high): (u32, u32)) {
    // SAFETY: the caller promises the place, and both arrays have it.
    unsafe {
        (*list.low.get_unchecked_mut(place), *list.high.get_unchecked_mut(place)) = (low, high)
    };
}

/// Names the array that holds `bit` "low", so that one kernel serves for both.
fn leading_with<T>(list: Words<T>, bit: u32) -> Words<T> {
    if bit < 32 { list } else { Words { low: list.high, high: list.low } }
}

/// The masks that a filter takes in one pass of its loop.
const GROUP: usize = 2 * LANES;

/// How many of `len` masks a filter takes in groups. It takes the rest one by one.
fn in_groups<V: Vector>(len: usize) -> usize {
    if V::SORTS_FAST { len / GROUP * GROUP } else { 0 }
}

/// Copies the masks that lack `bit` to the front of `room`. Returns them and the rest of `room`.
pub fn copy_without<'a, V: Vector>(
    list: Masks,
    bit: u32,
    room: MasksMut<'a>,
) -> (MasksMut<'a>, MasksMut<'a>) {
    let mut room = room.aligned();
    assert!(room.len() >= list.len());
    let (list, mut out, to_top) =
        (leading_with(list, bit), leading_with(room.view_mut(), bit), 31 - bit % 32);
    let kept = V::enter(
        #[inline(always)]
        move || {
            let (whole, mut kept) = (in_groups::<V>(list.len()), 0);
            for group in 0..whole / GROUP {
                for place in [group * GROUP, group * GROUP + LANES] {
                    // SAFETY: a whole vector lies at `place`, in `list` and so in `out`, and
                    // `kept <= place`.
                    unsafe {
                        let (low, high) = load::<V>(list, place);
                        let lacking = low.shift_left(to_top).top_bits() ^ 0xff;
                        low.sort(lacking).store(out.low.as_mut_ptr().add(kept));
                        high.sort(lacking).store(out.high.as_mut_ptr().add(kept));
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

/// Copies `bits` of each mask to the front of `room`. Returns the copies and the rest of `room`.
pub fn copy_bits<'a, V: Vector>(
    list: Masks,
    bits: u64,
    room: MasksMut<'a>,
) -> (MasksMut<'a>, MasksMut<'a>) {
    let ((copies, rest), (low, high)) = (room.aligned().split_at(list.len()), words(bits));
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

/// Moves the masks that have `bit` to the back of `out`, and returns how many they are.
/// The others close up at the front of `list`.
pub fn move_with<V: Vector>(list: MasksMut, bit: u32, out: MasksMut) -> usize {
    assert!(out.len() >= list.len());
    let (mut list, mut out, to_top) =
        (leading_with(list, bit), leading_with(out, bit), 31 - bit % 32);
    V::enter(
        #[inline(always)]
        move || {
            let (whole, end, mut stayed) = (in_groups::<V>(list.len()), out.len(), 0);
            for group in 0..whole / GROUP {
                for place in [group * GROUP, group * GROUP + LANES] {
                    // SAFETY: a whole vector lies at `place`, and `stayed <= place`. So the stores
                    // to `list` overwrite only masks that have been read, and those to `out`
                    // start at most `list.len()` before its end.
                    unsafe {
                        let (low, high) = load::<V>(list.view(), place);
                        let lacking = low.shift_left(to_top).top_bits() ^ 0xff;
                        let (low, high) = (low.sort(lacking), high.sort(lacking));
                        low.store(list.low.as_mut_ptr().add(stayed));
                        high.store(list.high.as_mut_ptr().add(stayed));
                        let back = end - LANES - place + stayed;
                        low.store(out.low.as_mut_ptr().add(back));
                        high.store(out.high.as_mut_ptr().add(back));
                        stayed += lacking.count_ones() as usize;
                    }
                }
            }
            for place in whole..list.len() {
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

/// The bits that any mask of `list` has.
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

/// Appends `mask | b` for each `b` of `many` that shares no bit with `mask`.
#[inline(always)]
pub fn weld_one<V: Vector>(mask: u64, many: Run, out: &mut MaskList) {
    let (low, high) = words(mask);
    weld::<V>(Words { low: &[low], high: &[high] }, many, out);
}
