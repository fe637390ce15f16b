//! The kernels that sort placements out, for the lists and for both sieves. A placement has a word
//! in each of `N` arrays. Use them inside `Vector::enter`.
#![allow(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "the index is into each of the arrays")]

use crate::simd::Vector;
use std::ops::Range;

/// Copies the chosen placements of a `run` to `to` from `len` on, and returns the new length. `choose`
/// takes a vector of them, which it may change, and gives a set of lanes.
///
/// Each array must have room for the whole run and a vector more, which may be overwritten.
#[inline(always)]
pub fn copy_chosen<V: Vector, const N: usize>(
    from: [&[u32]; N],
    run: Range<usize>,
    to: &mut [&mut [u32]; N],
    mut len: usize,
    choose: impl Fn(&mut [V; N]) -> u32,
) -> usize {
    for array in 0..N {
        assert!(run.end + V::LANES <= from[array].len());
        assert!(len + run.len() + V::LANES <= to[array].len());
    }
    by_vectors::<V, N>(
        run,
        #[inline(always)]
        // SAFETY: `place` is in the run, and `len` has grown by no more than it has.
        |place, lanes| unsafe {
            let mut words = load(&from, place);
            let chosen = choose(&mut words) & lanes;
            len += store(words, chosen, to, len);
        },
    );
    len
}

/// Copies the chosen placements of a `run` to `go`, where `gone` of those before it went, and returns
/// the new number. The others close up: in `stay`, or with none, where they are.
///
/// Each array must reach a vector past the run, which may be overwritten.
#[inline(always)]
pub fn part<'a, V: Vector, const N: usize>(
    from: &mut [&'a mut [u32]; N],
    run: Range<usize>,
    go: &mut [&mut [u32]; N],
    mut stay: Option<&mut [&'a mut [u32]; N]>,
    mut gone: usize,
    choose: impl Fn(&mut [V; N]) -> u32,
) -> usize {
    assert!(gone <= run.start);
    for array in 0..N {
        let stay = stay.as_ref().map_or(usize::MAX, |stay| stay[array].len());
        assert!(run.end + V::LANES <= from[array].len().min(go[array].len()).min(stay));
    }
    by_vectors::<V, N>(
        run,
        #[inline(always)]
        // SAFETY: `gone <= place`, which is in the run.
        |place, lanes| unsafe {
            let mut words = load(from, place);
            let chosen = choose(&mut words) & lanes;
            store(words, !chosen, stay.as_deref_mut().unwrap_or(from), place - gone);
            gone += store(words, chosen, go, gone);
        },
    );
    gone
}

/// Gives each vector's place, and its lanes that are in the run.
#[inline(always)]
fn by_vectors<V: Vector, const N: usize>(run: Range<usize>, mut step: impl FnMut(usize, u32)) {
    let mut place = run.start;
    // Runs of one word are too short to pay for a second loop's mispredicted end.
    while N > 1 && place + V::LANES <= run.end {
        step(place, V::ALL_LANES);
        place += V::LANES;
    }
    while place < run.end {
        step(place, V::within(run.end - place));
        place += V::LANES;
    }
}

/// # Safety
/// Each array must hold a whole vector from `place` on.
#[inline(always)]
unsafe fn load<V: Vector, const N: usize>(from: &[impl AsRef<[u32]>; N], place: usize) -> [V; N] {
    let mut words = [V::splat(0); N];
    for array in 0..N {
        // SAFETY: the caller promises the room.
        words[array] = unsafe { V::load(from[array].as_ref(), place) };
    }
    words
}

/// Returns how many lanes were chosen.
///
/// # Safety
/// Each array must hold a whole vector from `place` on.
#[inline(always)]
unsafe fn store<V: Vector, const N: usize>(
    words: [V; N],
    chosen: u32,
    to: &mut [&mut [u32]; N],
    place: usize,
) -> usize {
    let chosen = chosen & V::ALL_LANES;
    for array in 0..N {
        // SAFETY: the caller promises the room.
        unsafe { words[array].compress(chosen).store(to[array], place) };
    }
    chosen.count_ones() as usize
}
