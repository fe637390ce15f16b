//! The kernels of the puzzle search, on a word for each row and column.
//!
//! A line's word has a bit for each of its free squares, or is [`FILLED`].

use super::{LANES, Vector, Vectorized};

/// Two bits, so that a line with its queen looks neither dead nor forced.
pub const FILLED: u32 = 0b11 << 30;
pub const MAX_SQUARES: usize = 30;
/// Lines are padded to a multiple of this.
pub const GROUP: usize = LANES;
pub const MAX_LINES: usize = 256;

/// `now = before & mask`. Gives the first line with no square, or else the first with only one.
pub struct Mask<'a> {
    pub before: &'a [u32],
    pub mask: &'a [u32],
    pub now: &'a mut [u32],
}

impl Vectorized for Mask<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<usize> {
        V::enter(
            #[inline(always)]
            move || {
                let before = self.before.as_chunks().0.iter().zip(self.mask.as_chunks().0);
                let (mut least, mut lines) = (V::splat(!0), V::new([0, 1, 2, 3, 4, 5, 6, 7]));
                for ((&before, &mask), now) in before.zip(self.now.as_chunks_mut().0) {
                    let free = V::new(before) & V::new(mask);
                    *now = free.lanes();
                    // The key is the line's number, plus 256 for each of its first two squares.
                    // `x & (x - 1)` clears the lowest bit.
                    let beyond_one = (free & free.wrapping_add(V::splat(!0))).min(V::splat(1));
                    least = least
                        .min(free.min(V::splat(1)).wrapping_add(beyond_one).shift_left(8) | lines);
                    lines = lines.wrapping_add(V::splat(LANES as u32));
                }
                least
                    .lanes()
                    .into_iter()
                    .min()
                    .filter(|&key| key >> 8 < 2)
                    .map(|key| key as usize % MAX_LINES)
            },
        )
    }
}

/// Gives the open line with the least [`slack`].
pub struct LeastSlack<'a> {
    pub free: &'a [u32],
    pub ease: &'a [f32],
}

/// A line's choices beyond the first, times its ease. It sorts as a float does, to 15 bits.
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
