//! The vector kernels, and the only `unsafe` code in the program.
//!
//! Each kernel is written once over [`Vector`]. A back end supplies that trait, and [`VectorPath`]
//! picks one at run time.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod block;
pub mod frequencies;
pub mod frontier;
pub mod lists;
pub mod masks;
pub mod packing;
mod portable;
pub mod tight;

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor};

const LANES: usize = 8;

/// Eight 32-bit lanes.
///
/// The back ends are private to this module, so code meets one only through [`VectorPath::run`],
/// after the processor has been checked. That is why the arithmetic here is safe to call.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Compiles `kernel` with this back end's instructions. Mark the closure, and all that it
    /// calls, `#[inline(always)]`: whatever is not inlined stays correct but runs slowly.
    fn enter<R>(kernel: impl FnOnce() -> R) -> R;

    /// Whether `sort` is cheap. If not, the kernels that filter take one element at a time.
    const SORTS_FAST: bool;

    fn new(lanes: [u32; LANES]) -> Self;
    fn lanes(self) -> [u32; LANES];
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// `bits` must be below 32, here and in `shift_right`.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    /// Lanes that add up to the number of set bits.
    fn count_ones(self) -> Self;
    /// Bit `i` is set if lane `i` has its top bit set.
    fn top_bits(self) -> u32;
    /// Bit `i` is set if lane `i` is zero.
    fn zeros(self) -> u32;
    /// Reorders the lanes as [`ORDERS`] says: the `chosen` ones first, then the others.
    fn sort(self, chosen: u32) -> Self;

    #[inline(always)]
    fn splat(lane: u32) -> Self {
        Self::new([lane; LANES])
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.lanes().into_iter().map(u64::from).sum()
    }

    /// # Safety
    /// Eight lanes must be readable at `from`.
    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        // SAFETY: the caller promises the room, and the array is aligned as its elements are.
        Self::new(unsafe { from.cast::<[u32; LANES]>().read() })
    }

    /// # Safety
    /// Eight lanes must be writable at `to`.
    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        // SAFETY: the caller promises the room, and the array is aligned as its elements are.
        unsafe { to.cast::<[u32; LANES]>().write(self.lanes()) };
    }
}

#[repr(align(32))]
struct Orders([[u32; LANES]; 1 << LANES]);

/// For each set of lanes: its members in order, then the other lanes in order.
static ORDERS: Orders = {
    let mut orders = [[0; LANES]; 1 << LANES];
    let mut set = 0;
    while set < orders.len() {
        let mut next = [set.count_ones() as usize, 0];
        let mut lane = 0;
        while lane < LANES {
            orders[set][next[set >> lane & 1]] = lane as u32;
            next[set >> lane & 1] += 1;
            lane += 1;
        }
        set += 1;
    }
    Orders(orders)
};

/// Work that can run on any back end.
pub trait Vectorized {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug)]
pub struct VectorPath(Backend);

#[derive(Clone, Copy, Debug)]
enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl VectorPath {
    pub const PORTABLE: Self = Self(Backend::Portable);

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_available() {
            return Self(Backend::Avx2);
        }
        Self::PORTABLE
    }

    #[cfg(test)]
    pub fn all() -> [Self; 2] {
        [Self::PORTABLE, Self::fastest()]
    }

    pub fn run<W: Vectorized>(self, work: W) -> W::Output {
        match self.0 {
            Backend::Portable => work.run::<portable::Portable>(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => work.run::<avx2::Avx2>(),
        }
    }
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Backend::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => "avx2",
        })
    }
}
