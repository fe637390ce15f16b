//! The operations that each back end must supply.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any back end has. This much padding after an array suits them all.
pub const MAX_LANES: usize = 16;

/// A supertrait that no other module can name, so that none can add a back end. The kernels' unsafe
/// code relies on the back ends keeping the promises in this file.
pub trait Sealed {}

/// A vector of 32-bit lanes. Where a method takes or returns a set of lanes, bit `i` stands for
/// lane `i`.
///
/// The back ends are private to `simd`, so code meets one only through `VectorPath::run`, after
/// the processor has been checked. That is why the arithmetic here is safe to call.
pub trait Vector:
    Sealed + Copy + 'static + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// An array of `u32`, as large as the vector.
    type Lanes: Copy + AsRef<[u32]>;
    /// The vector type that the same processor uses for kernels that need exactly eight lanes.
    type Eight: EightLanes;

    const LANES: usize = {
        assert!(
            size_of::<Self>() == size_of::<Self::Lanes>() && size_of::<Self>() <= 4 * MAX_LANES
        );
        size_of::<Self>() / 4
    };
    const ALL_LANES: u32 = (1 << Self::LANES) - 1;
    /// Whether `compress` is cheap. If not, the kernels that filter take one element at a time.
    const COMPRESSES_FAST: bool;

    /// Runs `kernel`, compiled with this back end's instructions. Mark the closure and all that it
    /// calls `#[inline(always)]`. Code that is not inlined is still correct, but runs many times
    /// slower.
    fn enter<R>(kernel: impl FnOnce() -> R) -> R;

    fn new(lanes: Self::Lanes) -> Self;
    fn lanes(self) -> Self::Lanes;
    fn splat(lane: u32) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// Shifts every lane left. `bits` must be below 32, here and in `shift_right`.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// Shifts each lane by the same lane of `bits`, which must be below 32.
    fn shift_each_left(self, bits: Self) -> Self;

    /// For each lane that has exactly one bit set, the number of that bit. The result for any other
    /// lane is unspecified.
    fn bit_number(self) -> Self;
    /// The set of lanes that have their top bit set.
    fn top_bits(self) -> u32;
    /// The set of lanes that are zero.
    fn zeros(self) -> u32;
    /// Moves the `chosen` lanes to the front, in order. The other lanes may hold anything.
    fn compress(self, chosen: u32) -> Self;
    /// Adds the two vectors byte by byte. A sum above 255 becomes 255.
    fn saturating_add_bytes(self, other: Self) -> Self;
    /// Replaces each byte by the number of its set bits.
    fn ones_in_bytes(self) -> Self;
    /// Interleaves the bytes of two vectors, within each 16-byte section. The first result has the
    /// first eight bytes of each section of both, and the second has the last eight.
    fn zip_bytes(self, other: Self) -> [Self; 2];
    /// Transposes a square of 16-byte sections: section `j` of vector `i` changes places with
    /// section `i` of vector `j`. Only as many vectors are used as a vector has sections.
    fn transpose_sections(square: &mut [Self; MAX_LANES / 4]);
    /// Counts the set bits of the whole vector. The count is the sum of the result's lanes.
    fn count_ones(self) -> Self;
    /// Transposes the first `LANES` vectors: lane `j` of vector `i` changes places with lane `i` of
    /// vector `j`.
    fn transpose(square: &mut [Self; MAX_LANES]);

    /// The set of the first `len` lanes, or of all the lanes if there are fewer.
    #[inline(always)]
    fn within(len: usize) -> u32 {
        (1 << Self::LANES.min(len)) - 1
    }

    /// The bits that are set in at least two of the three vectors.
    #[inline(always)]
    fn majority(self, a: Self, b: Self) -> Self {
        a & b | (a ^ b) & self
    }

    /// A carry-save adder. At each bit position, it adds the bits of `a` and `b` to this vector's
    /// bit, and returns the carry.
    #[inline(always)]
    fn add_two(&mut self, a: Self, b: Self) -> Self {
        let carries = self.majority(a, b);
        *self = *self ^ (a ^ b);
        carries
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.lanes().as_ref().iter().copied().map(u64::from).sum()
    }

    /// The vector whose lanes are 0, 1, 2 and so on.
    #[inline(always)]
    fn lane_numbers() -> Self {
        Self::read(
            &const {
                let mut numbers = [0; MAX_LANES];
                let mut lane = 0;
                while lane < MAX_LANES {
                    numbers[lane] = lane as u32;
                    lane += 1;
                }
                numbers
            },
        )
    }

    /// Loads a vector from the start of `words`. Panics if the slice is too short.
    #[inline(always)]
    fn read(words: &[u32]) -> Self {
        // SAFETY: the slice is a vector long.
        unsafe { Self::load(&words[..Self::LANES], 0) }
    }

    #[inline(always)]
    fn write(self, words: &mut [u32]) {
        // SAFETY: the slice is a vector long.
        unsafe { self.store(&mut words[..Self::LANES], 0) }
    }

    /// Loads a vector from `words`, starting at index `place`, without a bounds check.
    ///
    /// # Safety
    ///
    /// `words` must hold a whole vector from `place` on.
    #[inline(always)]
    unsafe fn load(words: &[u32], place: usize) -> Self {
        debug_assert!(place + Self::LANES <= words.len());
        // SAFETY: the caller promises the room, and the array is aligned as its elements are.
        Self::new(unsafe { words.as_ptr().add(place).cast::<Self::Lanes>().read() })
    }

    /// Stores this vector in `words`, starting at index `place`, without a bounds check.
    ///
    /// # Safety
    ///
    /// `words` must hold a whole vector from `place` on.
    #[inline(always)]
    unsafe fn store(self, words: &mut [u32], place: usize) {
        debug_assert!(place + Self::LANES <= words.len());
        // SAFETY: the caller promises the room, and the array is aligned as its elements are.
        unsafe { words.as_mut_ptr().add(place).cast::<Self::Lanes>().write(self.lanes()) };
    }
}

/// Asks the processor to fetch an item into its cache, if it takes such hints. `place` may be out
/// of bounds.
#[inline(always)]
pub fn prefetch<T>(items: &[T], place: usize) {
    let _address = items.as_ptr().wrapping_add(place);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_address.cast());
    }
}

/// A table for byte shuffles: byte `i` of each 16-byte section holds the number of ones in `i`.
#[cfg(target_arch = "x86_64")]
pub const ONES_IN_NIBBLE: [u32; MAX_LANES] = {
    let [a, b, c] = [0x0201_0100, 0x0302_0201, 0x0403_0302];
    [a, b, b, c, a, b, b, c, a, b, b, c, a, b, b, c]
};

/// The exponent of each lane, read as a float. Each must be a power of two up to 2³¹, of either
/// sign.
#[inline(always)]
pub fn exponents<V: Vector>(floats: V) -> V {
    const BIAS: u32 = 127;
    floats.shift_right(f32::MANTISSA_DIGITS - 1).wrapping_add(V::splat(BIAS.wrapping_neg()))
        & V::splat(31)
}

/// A vector of exactly eight lanes, for the kernels that are written for 256 bits.
pub trait EightLanes: Vector<Lanes = [u32; 8]> {
    /// Moves the `chosen` lanes to the front, and the other lanes after them. Both groups keep
    /// their order.
    fn partition(self, chosen: u32) -> Self;
}

/// Implements `&`, `|` and `^` with intrinsics. `$guard` is the back end's macro that wraps them in
/// `unsafe`.
#[cfg(target_arch = "x86_64")]
macro_rules! bitwise {
    ($(<const $flag:ident: bool>)? $type:ident $(<$argument:ident>)?, $guard:ident, $and:ident, $or:ident, $xor:ident) => {
        bitwise!([$(const $flag: bool)?] $type $(<$argument>)?, $guard, BitAnd::bitand = $and);
        bitwise!([$(const $flag: bool)?] $type $(<$argument>)?, $guard, BitOr::bitor = $or);
        bitwise!([$(const $flag: bool)?] $type $(<$argument>)?, $guard, BitXor::bitxor = $xor);
    };
    ([$($generics:tt)*] $type:ty, $guard:ident, $name:ident::$method:ident = $intrinsic:ident) => {
        impl<$($generics)*> std::ops::$name for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($guard!($intrinsic(self.0, other.0)))
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use bitwise;
