//! The inner loops of the puzzle search, written for vectors.
//!
//! Each row and each column is one `u32`. That is a bitset of the line's free squares, or else
//! [`FILLED`].

use crate::simd::{Vector, Vectorized};

/// The bitset that stands for a row or column that has its queen. It has two bits set, so that it
/// is not mistaken for a dead end or for a forced move.
pub const FILLED: u32 = 0b11 << 30;
pub const MAX_SQUARES: usize = 30;
pub const MAX_LINES: usize = 256;

/// Asks a vector path for its number of lanes. The array of lines must be padded to a multiple of
/// that number.
pub struct LaneCount;

impl Vectorized for LaneCount {
    type Output = usize;

    fn run<V: Vector>(self) -> usize {
        V::LANES
    }
}

/// A kernel that removes the squares that a queen attacks, by setting `now = before & mask` for
/// each row and column. It returns the first row or column that is left with no free square, or
/// else the first that has only one.
pub struct Remove<'a> {
    pub before: &'a [u32],
    pub mask: &'a [u32],
    pub now: &'a mut [u32],
}

impl Vectorized for Remove<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<usize> {
        V::enter(
            #[inline(always)]
            move || {
                let before =
                    self.before.chunks_exact(V::LANES).zip(self.mask.chunks_exact(V::LANES));
                let mut least = V::splat(!0);
                let mut lines = V::lane_numbers();
                for ((before, mask), now) in before.zip(self.now.chunks_exact_mut(V::LANES)) {
                    let free = V::read(before) & V::read(mask);
                    free.write(now);
                    // The least key wins. A line's key is its number, plus 256 for each of its
                    // first two squares. `x & (x - 1)` clears the lowest bit.
                    let beyond_one = (free & free.wrapping_add(V::splat(!0))).min(V::splat(1));
                    least = least
                        .min(free.min(V::splat(1)).wrapping_add(beyond_one).shift_left(8) | lines);
                    lines = lines.wrapping_add(V::splat(V::LANES as u32));
                }
                least
                    .lanes()
                    .as_ref()
                    .iter()
                    .copied()
                    .min()
                    .filter(|&key| key >> 8 < 2)
                    .map(|key| key as usize % MAX_LINES)
            },
        )
    }
}

/// A kernel that picks the row or column to fill next. That is the one with the least [`slack`],
/// among those with no queen.
pub struct LeastSlack<'a> {
    pub free: &'a [u32],
    pub ease: &'a [f32],
}

/// Scores a row or column, so that the one with the least *slack* can be filled first. The slack is
/// the number of its free `squares` minus one, times its `ease`. The ease falls each time that this
/// row or column causes a dead end.
///
/// The result is the top 24 bits of a float, which sort as the float does.
#[inline(always)]
pub fn slack(squares: u32, ease: f32) -> u32 {
    (squares.saturating_sub(1) as i32 as f32 * ease).to_bits() >> 8
}

impl Vectorized for LeastSlack<'_> {
    type Output = Option<usize>;

    fn run<V: Vector>(self) -> Option<usize> {
        V::enter(
            #[inline(always)]
            move || {
                let mut least = u32::MAX;
                for (line, (&free, &ease)) in self.free.iter().zip(self.ease).enumerate() {
                    let if_filled = (free as i32 >> 31) as u32;
                    least =
                        least.min(slack(free.count_ones(), ease) << 8 | line as u32 | if_filled);
                }
                (least != u32::MAX).then_some(least as usize % MAX_LINES)
            },
        )
    }
}
