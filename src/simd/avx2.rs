//! The back end for x86-64 with AVX2. It avoids `pext`, which is very slow on AMD before Zen 3.
#![allow(unsafe_code)]

use super::orders;
use super::vector::{EightLanes, MAX_LANES, ONES_IN_NIBBLE, Sealed, Vector, bitwise, exponents};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct Avx2(__m256i);

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Wraps AVX2 intrinsics in `unsafe`. Use it only for those that touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `VectorPath` hands out this back end only where `is_available` holds.
        unsafe { $intrinsics }
    };
}

bitwise!(Avx2, avx2, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Sealed for Avx2 {}

impl Vector for Avx2 {
    type Lanes = [u32; 8];
    type Eight = Self;
    const COMPRESSES_FAST: bool = true;

    #[inline(always)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        debug_assert!(is_available());
        avx2!(with_features(kernel))
    }

    #[inline(always)]
    fn new(lanes: [u32; 8]) -> Self {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
        Self(unsafe { transmute::<[u32; 8], __m256i>(lanes) })
    }

    #[inline(always)]
    fn lanes(self) -> [u32; 8] {
        // SAFETY: both types are 32 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<__m256i, [u32; 8]>(self.0) }
    }

    #[inline(always)]
    fn splat(lane: u32) -> Self {
        Self::new([lane; 8])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift_each_left(Self::splat(bits))
    }

    #[inline(always)]
    fn shift_each_left(self, bits: Self) -> Self {
        Self(avx2!(_mm256_sllv_epi32(self.0, bits.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srlv_epi32(self.0, Self::splat(bits).0)))
    }

    #[inline(always)]
    fn bit_number(self) -> Self {
        exponents(Self(avx2!(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0)))))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u32
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        Self(avx2!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))).top_bits()
    }

    #[inline(always)]
    fn compress(self, chosen: u32) -> Self {
        self.partition(chosen)
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_adds_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        let [table, nibbles] = [Self::read(&ONES_IN_NIBBLE), Self::splat(0x0f0f_0f0f)];
        let lower = avx2!(_mm256_shuffle_epi8(table.0, (self & nibbles).0));
        let upper = avx2!(_mm256_shuffle_epi8(table.0, (self.shift_right(4) & nibbles).0));
        Self(avx2!(_mm256_add_epi8(lower, upper)))
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        [
            Self(avx2!(_mm256_unpacklo_epi8(self.0, other.0))),
            Self(avx2!(_mm256_unpackhi_epi8(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn transpose_sections(square: &mut [Self; MAX_LANES / 4]) {
        let [Self(a), Self(b), ..] = *square;
        square[0] = Self(avx2!(_mm256_permute2x128_si256::<0x20>(a, b)));
        square[1] = Self(avx2!(_mm256_permute2x128_si256::<0x31>(a, b)));
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(avx2!(_mm256_sad_epu8(self.ones_in_bytes().0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; MAX_LANES]) {
        // Each half of the vectors is transposed by itself, four at a time. Then halves change places.
        let upper = transpose_halves([square[0].0, square[1].0, square[2].0, square[3].0]);
        let lower = transpose_halves([square[4].0, square[5].0, square[6].0, square[7].0]);
        for row in 0..4 {
            let [upper, lower] = [upper[row], lower[row]];
            square[row] = Self(avx2!(_mm256_permute2x128_si256::<0x20>(upper, lower)));
            square[row + 4] = Self(avx2!(_mm256_permute2x128_si256::<0x31>(upper, lower)));
        }
    }
}

#[inline(always)]
fn transpose_halves([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let [ab, cd] = avx2!([_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)]);
    let [first, second] = avx2!([_mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd)]);
    let [ab, cd] = avx2!([_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)]);
    avx2!([first, second, _mm256_unpacklo_epi64(ab, cd), _mm256_unpackhi_epi64(ab, cd)])
}

impl EightLanes for Avx2 {
    #[inline(always)]
    fn partition(self, chosen: u32) -> Self {
        let order = Self::new(orders::chosen_first(chosen));
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }
}
