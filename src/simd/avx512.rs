//! The back end for x86-64 with AVX-512. It needs only the instructions that the first such
//! processors have. With `POPCOUNT` it also uses the byte popcount of the BITALG extension.
#![allow(unsafe_code)]

use super::avx2::{self, Avx2};
use super::vector::{MAX_LANES, ONES_IN_NIBBLE, Sealed, Vector, bitwise, exponents};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
pub struct Avx512<const POPCOUNT: bool>(__m512i);

/// Whether the processor has every feature that `enter` turns on. To the compiler, `avx512f`
/// implies `fma` and `f16c`.
pub fn is_available() -> bool {
    avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
}

pub fn has_byte_popcount() -> bool {
    is_available() && is_x86_feature_detected!("avx512bitalg")
}

/// Wraps AVX-512 intrinsics in `unsafe`. Use it only for those that touch no memory.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: `VectorPath` hands out this back end only where `is_available` holds, and with
        // `POPCOUNT` only where `has_byte_popcount` does.
        unsafe { $intrinsics }
    };
}

/// The truth table of "at least two of three".
const MAJORITY: i32 = 0b1110_1000;

bitwise!(<const POPCOUNT: bool> Avx512<POPCOUNT>, avx512, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl<const POPCOUNT: bool> Sealed for Avx512<POPCOUNT> {}

impl<const POPCOUNT: bool> Vector for Avx512<POPCOUNT> {
    type Lanes = [u32; 16];
    type Eight = Avx2;
    const COMPRESSES_FAST: bool = true;

    #[inline(always)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,bmi1,popcnt")]
        fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,bmi1,popcnt")]
        fn with_popcount<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        debug_assert!(if POPCOUNT { has_byte_popcount() } else { is_available() });
        if POPCOUNT { avx512!(with_popcount(kernel)) } else { avx512!(with_features(kernel)) }
    }

    #[inline(always)]
    fn new(lanes: [u32; 16]) -> Self {
        // SAFETY: both types are 64 bytes, and every bit pattern is valid in each.
        Self(unsafe { transmute::<[u32; 16], __m512i>(lanes) })
    }

    #[inline(always)]
    fn lanes(self) -> [u32; 16] {
        // SAFETY: both types are 64 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<__m512i, [u32; 16]>(self.0) }
    }

    #[inline(always)]
    fn splat(lane: u32) -> Self {
        Self::new([lane; 16])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx512!(_mm512_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self(avx512!(_mm512_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx512!(_mm512_min_epu32(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.shift_each_left(Self::splat(bits))
    }

    #[inline(always)]
    fn shift_each_left(self, bits: Self) -> Self {
        Self(avx512!(_mm512_sllv_epi32(self.0, bits.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(avx512!(_mm512_srlv_epi32(self.0, Self::splat(bits).0)))
    }

    #[inline(always)]
    fn bit_number(self) -> Self {
        exponents(Self(avx512!(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0)))))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        avx512!(_mm512_cmplt_epi32_mask(self.0, _mm512_setzero_si512())).into()
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        avx512!(_mm512_testn_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn compress(self, chosen: u32) -> Self {
        Self(avx512!(_mm512_mask_compress_epi32(self.0, chosen as u16, self.0)))
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        Self(avx512!(_mm512_adds_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn majority(self, a: Self, b: Self) -> Self {
        Self(avx512!(_mm512_ternarylogic_epi32::<MAJORITY>(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        if POPCOUNT {
            return Self(avx512!(_mm512_popcnt_epi8(self.0)));
        }
        let [table, nibbles] = [Self::read(&ONES_IN_NIBBLE).0, Self::splat(0x0f0f_0f0f).0];
        let lower = avx512!(_mm512_shuffle_epi8(table, _mm512_and_si512(self.0, nibbles)));
        let upper =
            avx512!(_mm512_shuffle_epi8(table, _mm512_and_si512(self.shift_right(4).0, nibbles)));
        Self(avx512!(_mm512_add_epi8(lower, upper)))
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        [
            Self(avx512!(_mm512_unpacklo_epi8(self.0, other.0))),
            Self(avx512!(_mm512_unpackhi_epi8(self.0, other.0))),
        ]
    }

    #[inline(always)]
    fn transpose_sections(square: &mut [Self; MAX_LANES / 4]) {
        // Each shuffle takes the even sections of two vectors, or the odd ones.
        const EVEN: i32 = 0b10_00_10_00;
        const ODD: i32 = 0b11_01_11_01;
        for _ in 0..2 {
            let [Self(a), Self(b), Self(c), Self(d)] = *square;
            *square = avx512!([
                Self(_mm512_shuffle_i64x2::<EVEN>(a, b)),
                Self(_mm512_shuffle_i64x2::<EVEN>(c, d)),
                Self(_mm512_shuffle_i64x2::<ODD>(a, b)),
                Self(_mm512_shuffle_i64x2::<ODD>(c, d)),
            ]);
        }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(avx512!(_mm512_sad_epu8(self.ones_in_bytes().0, _mm512_setzero_si512())))
    }

    #[inline(always)]
    fn transpose(square: &mut [Self; MAX_LANES]) {
        // Zipping vector `i` with vector `i + 8` rotates the eight bits of each element's position
        // by one. After four rounds, an element's vector number and lane number have changed
        // places.
        let first = Self::new([0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23]);
        let second = first.wrapping_add(Self::splat(8));
        for _ in 0..4 {
            let before = *square;
            for pair in 0..8 {
                let [a, b] = [before[pair].0, before[pair + 8].0];
                square[2 * pair] = Self(avx512!(_mm512_permutex2var_epi32(a, first.0, b)));
                square[2 * pair + 1] = Self(avx512!(_mm512_permutex2var_epi32(a, second.0, b)));
            }
        }
    }
}
