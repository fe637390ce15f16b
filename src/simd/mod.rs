//! Vector instructions, behind one trait. Read `vector.rs` first, which defines it. Each *back end*
//! implements it for one kind of processor.
//!
//! Each engine writes its kernels once, over [`Vector`], and [`VectorPath`] picks a back end at
//! run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod orders;
mod portable;
#[cfg(test)]
mod tests;
mod vector;

pub use vector::{EightLanes, MAX_LANES, Vector, prefetch};

use portable::Portable;
use std::fmt;

/// Work that is generic over the vector type, and so can run on any back end.
pub trait Vectorized {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// A back end that this processor has been checked to support. Users know it as a *vector path*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Backend);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Backend {
    Portable,
    /// A portable back end with 16 lanes. Tests use it to check the kernels at that width on any
    /// processor.
    #[cfg(test)]
    WidePortable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// AVX-512 with the instruction that counts the ones in each byte.
    #[cfg(target_arch = "x86_64")]
    Avx512WithPopcount,
}

impl VectorPath {
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// Every path that this processor supports, with the fastest last. Only tests get AVX-512 both
    /// with and without its byte popcount.
    pub fn all() -> impl Iterator<Item = Self> {
        let backends = [
            Some(Backend::Portable),
            #[cfg(test)]
            Some(Backend::WidePortable),
            #[cfg(target_arch = "x86_64")]
            avx2::is_available().then_some(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            (avx512::is_available() && (cfg!(test) || !avx512::has_byte_popcount()))
                .then_some(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx512::has_byte_popcount().then_some(Backend::Avx512WithPopcount),
        ];
        backends.into_iter().flatten().map(Self)
    }

    pub fn fastest() -> Self {
        Self::all().last().unwrap_or(Self::PORTABLE)
    }

    /// The path for kernels that need exactly eight lanes. For AVX-512 that is AVX2, and a path
    /// that already has eight lanes is returned as it is.
    pub fn eight_lanes(self) -> Self {
        match self.0 {
            #[cfg(test)]
            Backend::WidePortable => Self::PORTABLE,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 | Backend::Avx512WithPopcount => Self(Backend::Avx2),
            _ => self,
        }
    }

    #[inline(always)]
    pub fn run<W: Vectorized>(self, work: W) -> W::Output {
        match self.0 {
            Backend::Portable => work.run::<Portable<8>>(),
            #[cfg(test)]
            Backend::WidePortable => work.run::<Portable<16>>(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => work.run::<avx2::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 | Backend::Avx512WithPopcount => work.run::<avx512::Avx512<false>>(),
        }
    }

    /// Runs work on this path, with the byte popcount instruction if the processor has it. This is
    /// for work that spends its time in `Vector::ones_in_bytes`. Other work gains nothing from that
    /// instruction, and uses `run` so that it is not compiled a second time.
    pub fn run_with_popcount<W: Vectorized>(self, work: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512WithPopcount => work.run::<avx512::Avx512<true>>(),
            _ => self.run(work),
        }
    }
}

impl fmt::Display for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Backend::Portable => "portable",
            #[cfg(test)]
            Backend::WidePortable => "wide portable",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 | Backend::Avx512WithPopcount => "avx512",
        })
    }
}
