//! Small sets, kept as the bits of a word.

use std::iter::{from_fn, successors};

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = set.into();
    from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

/// The set `{0, 1, …, width - 1}`, for a width up to 32.
pub const fn first(width: usize) -> u32 {
    ((1u64 << width) - 1) as u32
}

/// The subsets of `first(width)` that have `members` members, in numerical order.
#[inline(always)]
pub fn subsets(width: usize, members: usize) -> impl Iterator<Item = u32> {
    // Gosper's step: the top bit of the lowest run moves up, and the rest of it drops to the end.
    // 0101_1100 -> 0110_0011
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    successors(Some(first(members)), next).take_while(move |&set| set <= first(width))
}
