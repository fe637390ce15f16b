//! The sieve's kernels, which sort placements by whether they take a central diagonal.
//!
//! Each list that they write to must have room for all of the list that they read.
#![allow(unsafe_code)]

use super::code::null_code;
use super::runs::{GROUP, NULL, Runs, SLACK, Span};
use crate::simd::Vector;

/// Copies the streamed placements that lack a diagonal.
pub fn copy_without<V: Vector, const N: usize>(from: &Runs, bit: u32, to: &mut Runs) {
    let source: [&[u32]; N] =
        std::array::from_fn(|array| &from.arrays[array][..from.len() + SLACK]);
    let out = Runs::room::<N>(&mut to.arrays, from.len());
    to.spans.resize(from.spans.len(), Span::default());
    let spans = &mut to.spans[..];
    let runs = V::enter(
        #[inline(always)]
        move || {
            let (mut start, mut kept, mut runs) = (0, 0, 0);
            for &Span { word, end } in &from.spans {
                let end = end as usize;
                assert!(
                    start <= end && end + SLACK <= source[0].len() && end.is_multiple_of(GROUP)
                );
                let before = kept;
                let mut place = start;
                while !V::COMPRESSES_FAST && place < end {
                    for array in 0..N {
                        debug_assert!(kept <= place);
                        // SAFETY: `kept <= place`, which is in the list.
                        unsafe {
                            *out[array].get_unchecked_mut(kept) =
                                *source[array].get_unchecked(place)
                        };
                    }
                    kept += usize::from(source[0][place] >> bit & 1 == 0);
                    place += 1;
                }
                while V::COMPRESSES_FAST && place < end {
                    // SAFETY: `kept <= place`, which is in the list, and both have slack.
                    unsafe {
                        let central = V::load(source[0], place);
                        let lacking =
                            (central & V::splat(1 << bit)).zeros() & within::<V>(end - place);
                        for array in 0..N {
                            V::load(source[array], place).compress(lacking).store(out[array], kept);
                        }
                        kept += lacking.count_ones() as usize;
                    }
                    place += V::LANES;
                }
                out[0][kept..][..GROUP].fill(NULL);
                out[1][kept..][..GROUP].fill(null_code::<V>());
                kept = kept.next_multiple_of(GROUP);
                spans[runs] = Span { word, end: kept as u32 };
                runs += usize::from(kept > before);
                start = end;
            }
            runs
        },
    );
    to.spans.truncate(runs);
}

/// Moves as many whole groups as it can of the held placements that take a diagonal. The others
/// are copied to `stay`.
pub fn split<V: Vector>(from: &Runs, bit: u32, go: &mut Runs, stay: &mut Runs) {
    let source: [&[u32]; 2] =
        std::array::from_fn(|array| &from.arrays[array][..from.len() + SLACK]);
    let going = Runs::room::<2>(&mut go.arrays, from.len());
    let mut staying = Runs::room::<2>(&mut stay.arrays, from.len());
    let [go_spans, stay_spans] = [&mut go.spans, &mut stay.spans].map(|spans| {
        spans.resize(from.spans.len(), Span::default());
        &mut spans[..]
    });
    let (go_runs, stay_runs) = V::enter(
        #[inline(always)]
        move || {
            let (mut gone, mut stayed, mut go_runs, mut stay_runs) = (0, 0, 0, 0);
            for &Span { word, end } in &from.spans {
                let end = end as usize;
                let (gone_before, stayed_before) = (gone, stayed);
                let mut place = gone + stayed;
                assert!(place <= end && end + SLACK <= source[0].len());
                while !V::COMPRESSES_FAST && place < end {
                    for array in 0..2 {
                        debug_assert!(gone + stayed == place);
                        // SAFETY: `gone + stayed == place`, which is in the list.
                        unsafe {
                            let word = *source[array].get_unchecked(place);
                            *going[array].get_unchecked_mut(gone) = word;
                            *staying[array].get_unchecked_mut(stayed) = word;
                        }
                    }
                    gone += (source[0][place] >> bit & 1) as usize;
                    place += 1;
                    stayed = place - gone;
                }
                while V::COMPRESSES_FAST && place < end {
                    // SAFETY: `gone + stayed == place`, which is in the list, and all have slack.
                    unsafe {
                        let real = within::<V>(end - place);
                        let lacking = (V::load(source[0], place) & V::splat(1 << bit)).zeros();
                        for array in 0..2 {
                            let words = V::load(source[array], place);
                            words.compress(real & !lacking).store(going[array], gone);
                            words.compress(lacking).store(staying[array], stayed);
                        }
                        gone += (real & !lacking).count_ones() as usize;
                        stayed += (real & lacking).count_ones() as usize;
                    }
                    place += V::LANES;
                }
                // Those that fill no group come back.
                gone -= gone % GROUP;
                for (going, staying) in going.iter().zip(&mut staying) {
                    staying[stayed..][..GROUP].copy_from_slice(&going[gone..][..GROUP]);
                }
                stayed = end - gone;
                go_spans[go_runs] = Span { word, end: gone as u32 };
                stay_spans[stay_runs] = Span { word, end: stayed as u32 };
                go_runs += usize::from(gone > gone_before);
                stay_runs += usize::from(stayed > stayed_before);
            }
            (go_runs, stay_runs)
        },
    );
    go.spans.truncate(go_runs);
    stay.spans.truncate(stay_runs);
}

/// The lanes that hold some of the next `len` placements.
#[inline(always)]
fn within<V: Vector>(len: usize) -> u32 {
    (1 << V::LANES.min(len)) - 1
}
