//! Small sets of numbers, stored as bitsets: bit `i` is set if `i` is a member.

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

/// Every bitset of `width` bits that has exactly `members` of them set, in numerical order.
#[inline(always)]
pub fn subsets(width: usize, members: usize) -> impl Iterator<Item = u32> {
    // This is Gosper's hack. The top bit of the lowest run of ones moves up, and the rest of that
    // run drops to the bottom: 0101_1100 becomes 0110_0011.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    successors(Some(first(members)), next).take_while(move |&set| set <= first(width))
}

/// A table that tells at once whether a set is a subset of any of some given sets. It has one bit
/// for every possible set.
pub struct Subsets(Vec<u64>);

impl Subsets {
    /// Masks for building the table. Each `u64` of the table has a bit for each of 64 sets. Mask
    /// `i` picks the bits of those sets that lack member `i`.
    const LACKING: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];

    /// Builds the table for some sets, whose members must all be below `width`.
    pub fn of(sets: impl Iterator<Item = u32>, width: usize) -> Self {
        let mut bits = vec![0u64; 1 << width.saturating_sub(6)];
        sets.for_each(|set| bits[set as usize / 64] |= 1 << (set % 64));
        // Each marked set marks the sets that have one member fewer. A set's six lowest members
        // choose its bit, and its other members choose its `u64`.
        for word in (0..bits.len()).rev() {
            for (member, lacking) in Self::LACKING.into_iter().enumerate() {
                bits[word] |= bits[word] >> (1 << member) & lacking;
            }
            ones(word as u64).for_each(|member| bits[word ^ 1 << member] |= bits[word]);
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn contains(&self, set: u32) -> bool {
        self.0[set as usize / 64] >> (set % 64) & 1 == 1
    }
}
