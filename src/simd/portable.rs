//! The back end for every processor: plain arrays, which the compiler turns into whatever
//! vectors the target always has (SSE2, NEON).

use super::{LANES, ORDERS, Vector};
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| change(lane))
    }

    #[inline(always)]
    fn lanes_where(self, test: impl Fn(u32) -> bool) -> u32 {
        let bits = Self([1, 2, 4, 8, 16, 32, 64, 128]);
        self.zip(bits, |lane, bit| if test(lane) { bit } else { 0 })
            .0
            .into_iter()
            .fold(0, u32::bitor)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$method)
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Vector for Portable {
    const SORTS_FAST: bool = false;

    #[inline(never)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn new(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.map(|lane| lane << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.lanes_where(|lane| lane >> 31 == 1)
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        self.lanes_where(|lane| lane == 0)
    }

    #[inline(always)]
    fn sort(self, chosen: u32) -> Self {
        // SAFETY: `ORDERS` holds only lane numbers.
        Self(ORDERS.0[chosen as usize % ORDERS.0.len()])
            .map(|lane| unsafe { *self.0.get_unchecked(lane as usize) })
    }
}
