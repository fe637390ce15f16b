//! The back end for every processor: plain arrays, which the compiler turns into whatever
//! vectors the target always has (SSE2, NEON).
#![allow(unsafe_code)]

use super::orders;
use super::vector::{EightLanes, MAX_LANES, Sealed, Vector, exponents};
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable<const LANES: usize>([u32; LANES]);

impl<const LANES: usize> Portable<LANES> {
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
        let bits = Self::lane_numbers().map(|lane| 1 << lane);
        self.zip(bits, |lane, bit| if test(lane) { bit } else { 0 })
            .0
            .into_iter()
            .fold(0, u32::bitor)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<const LANES: usize> $name for Portable<LANES> {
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

impl<const LANES: usize> Sealed for Portable<LANES> {}

impl<const LANES: usize> Vector for Portable<LANES> {
    type Lanes = [u32; LANES];
    type Eight = Portable<8>;
    // Only tests use more than eight lanes here, and they must run the same kernels as a wide
    // processor does.
    const COMPRESSES_FAST: bool = LANES > orders::LANES;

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
    fn splat(lane: u32) -> Self {
        Self([lane; LANES])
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
    fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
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
    fn shift_each_left(self, bits: Self) -> Self {
        self.zip(bits, u32::wrapping_shl)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.map(|lane| lane >> bits)
    }

    #[inline(always)]
    fn bit_number(self) -> Self {
        exponents(self.map(|lane| (lane as i32 as f32).to_bits()))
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
    fn compress(self, chosen: u32) -> Self {
        let mut compressed = self;
        let mut kept = 0;
        for eight in 0..LANES / orders::LANES {
            let chosen = chosen >> (eight * orders::LANES);
            let lanes = &self.0.as_chunks().0[eight];
            compressed.0[kept..][..orders::LANES].copy_from_slice(&partition(lanes, chosen));
            kept += (chosen as u8).count_ones() as usize;
        }
        compressed
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        let [mut sums, added] = [self.0.map(u32::to_ne_bytes), other.0.map(u32::to_ne_bytes)];
        for (sum, added) in sums.as_flattened_mut().iter_mut().zip(added.as_flattened()) {
            *sum = sum.saturating_add(*added);
        }
        Self(sums.map(u32::from_ne_bytes))
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        // This is the classic popcount. Each field of two bits gets the count of its own ones, then
        // each field of four, and then each byte.
        let pairs = self.map(|lane| lane.wrapping_sub(lane >> 1 & 0x5555_5555));
        let nibbles = pairs.map(|lane| (lane & 0x3333_3333).wrapping_add(lane >> 2 & 0x3333_3333));
        nibbles.map(|lane| lane.wrapping_add(lane >> 4) & 0x0f0f_0f0f)
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let [first, second] = [self.0.map(u32::to_le_bytes), other.0.map(u32::to_le_bytes)];
        let mut zipped = [[[0; 4]; LANES]; 2];
        for section in 0..LANES / 4 {
            for byte in 0..16 {
                let (from, to) = (16 * section + byte, 16 * section + 2 * (byte % 8));
                zipped[byte / 8].as_flattened_mut()[to] = first.as_flattened()[from];
                zipped[byte / 8].as_flattened_mut()[to + 1] = second.as_flattened()[from];
            }
        }
        [Self(zipped[0].map(u32::from_le_bytes)), Self(zipped[1].map(u32::from_le_bytes))]
    }

    #[inline(always)]
    fn transpose_sections(square: &mut [Self; MAX_LANES / 4]) {
        let before = *square;
        for (row, vector) in square[..LANES / 4].iter_mut().enumerate() {
            for (section, lanes) in vector.0.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                *lanes = before[section].0.as_chunks::<4>().0[row];
            }
        }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; MAX_LANES]) {
        let before = *square;
        for (row, vector) in square[..LANES].iter_mut().enumerate() {
            for (lane, value) in vector.0.iter_mut().enumerate() {
                *value = before[lane].0[row];
            }
        }
    }
}

#[inline(always)]
fn partition(lanes: &[u32; orders::LANES], chosen: u32) -> [u32; orders::LANES] {
    let pick = |lane: u32| {
        debug_assert!((lane as usize) < lanes.len());
        // SAFETY: the table holds only lane numbers.
        unsafe { *lanes.get_unchecked(lane as usize) }
    };
    Portable(orders::chosen_first(chosen)).map(pick).0
}

impl EightLanes for Portable<8> {
    #[inline(always)]
    fn partition(self, chosen: u32) -> Self {
        Self(partition(&self.0, chosen))
    }
}
