//! The kernel that filters a list of placements.
#![allow(unsafe_code)]

use crate::simd::Vector;
use std::ops::Range;

/// Copies those codes in a `range` of `from` that `choose` keeps. They are written to `to` from
/// index `len` on, and the new length is returned. Call this inside `Vector::enter`.
///
/// `choose` gets a vector of codes, which it may change. It returns the set of lanes to keep. Both
/// slices must have room for the whole range and one vector more.
#[inline(always)]
pub fn copy_chosen<V: Vector>(
    from: &[u32],
    range: Range<usize>,
    to: &mut [u32],
    mut len: usize,
    choose: impl Fn(&mut V) -> u32,
) -> usize {
    assert!(range.start <= range.end && range.end + V::LANES <= from.len());
    assert!(len + range.len() + V::LANES <= to.len());
    let mut place = range.start;
    let mut copy_vector = inlined(
        #[inline(always)]
        |place: usize, lanes: u32| {
            // SAFETY: `place` is in the range, and `len` has grown by no more than `place` has.
            unsafe {
                let mut codes = V::load(from, place);
                let chosen = choose(&mut codes) & lanes;
                codes.compress(chosen).store(to, len);
                len += chosen.count_ones() as usize;
            }
        },
    );
    while place + V::LANES < range.end {
        copy_vector(place, V::ALL_LANES);
        place += V::LANES;
    }
    copy_vector(place, V::within(range.end - place));
    len
}

/// Returns its argument. Rust allows `#[inline(always)]` on a closure only where it is an argument.
#[inline(always)]
fn inlined<F: FnMut(usize, u32)>(closure: F) -> F {
    closure
}

/// Copies the codes of `from` that `choose` keeps to `to`, and records which those were. It filters
/// one whole vector for each entry of `log`. That entry gets the number of codes kept before the
/// vector, and the set of the vector's lanes that are kept. Call this inside `Vector::enter`.
#[inline(always)]
pub fn copy_and_log<V: Vector>(
    from: &[u32],
    to: &mut [u32],
    log: &mut [[u32; 2]],
    choose: impl Fn(V) -> u32,
) {
    assert!(log.len() * V::LANES <= from.len().min(to.len()));
    let mut len = 0;
    for (vector, entry) in log.iter_mut().enumerate() {
        // SAFETY: both slices have a vector for each entry, and `len` is at most `vector` vectors.
        unsafe {
            let codes = V::load(from, vector * V::LANES);
            let chosen = choose(codes);
            codes.compress(chosen).store(to, len);
            *entry = [len as u32, chosen];
            len += chosen.count_ones() as usize;
        }
    }
}
