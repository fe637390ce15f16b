//! Keeps a thread within its memory. Work that doesn't fit is done in smaller steps, which costs
//! only time.

use crate::runtime::stop::Cancelled;
use crate::simd::MAX_LANES;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

/// Why a piece of work stopped before it had a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    /// The work needs more memory than it was given.
    NoRoom,
}

impl From<Cancelled> for Halt {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The least memory that one thread needs for a board of this size. Work that doesn't fit can be
/// halved down to a single cell of a table, and this is at least twice what the hardest cell needs.
pub fn least_bytes(size: usize) -> u64 {
    match size {
        ..=22 => 6 << 20,
        23..=24 => 12 << 20,
        25..=26 => 48 << 20,
        _ => 256 << 20,
    }
}

/// The most memory that a thread takes, since more would make hardly any count quicker. With what
/// the process itself needs, this stays under 2 GB.
pub fn useful_bytes(size: usize) -> u64 {
    (1850 << 20).min(150 << 20 << size.saturating_sub(24))
}

/// How many of a thread's `bytes` are used to cache lists.
pub fn cache_bytes(bytes: u64) -> usize {
    (bytes / 8).min(32 << 20) as usize
}

/// Tracks how much memory a thread's tables may still take. The join borrows whatever they leave.
pub struct Allowance {
    /// The memory that is still free, in `u32`s.
    free: usize,
    total: usize,
    lent: Pages,
}

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        // A quarter of the memory, but no more than this, is set aside for the cache, small buffers
        // and the allocator's waste.
        const MOST_SET_ASIDE: u64 = 80 << 20;
        let usable = bytes - (bytes / 4).min(MOST_SET_ASIDE);
        let total = usize::try_from(usable / size_of::<u32>() as u64).unwrap_or(usize::MAX);
        Self { free: total, total, lent: Pages::default() }
    }

    /// The whole allowance, in `u32`s.
    pub fn total(&self) -> usize {
        self.total
    }

    pub fn is_half_used(&self) -> bool {
        self.free < self.total / 2
    }

    /// Makes `pages` hold `len` zeros. If they must grow, that is charged to the allowance.
    pub fn reset(&mut self, pages: &mut Pages, len: usize) -> Result<(), Halt> {
        if len <= pages.capacity() {
            pages.len = len;
            pages.fill(0);
            return Ok(());
        }
        // A little spare room avoids growing again for each slightly larger table.
        let capacity = len + len / 8;
        self.free = (self.free + pages.capacity()).checked_sub(capacity).ok_or(Halt::NoRoom)?;
        if self.lent.len() > self.free {
            self.lent = Pages::default();
        }
        // The old pages go first, so that both are never held at once.
        *pages = Pages::default();
        *pages = Pages::zeros(capacity)?;
        pages.len = len;
        Ok(())
    }

    /// Lends most of the free memory as scratch space. Some is held back, so that the tables can
    /// grow a little without the scratch space being freed. Only the pages that are touched take up
    /// real memory.
    pub fn lend(&mut self) -> Result<Scratch<'_>, Halt> {
        if self.lent.is_empty() {
            self.lent = Pages::zeros(self.free - self.free / 8)?;
        }
        Ok(Scratch(&mut self.lent))
    }
}

/// Scratch memory that is allocated like a stack. It is not cleared, so it holds whatever was last
/// written to it.
pub struct Scratch<'a>(&'a mut [u32]);

impl<'a> Scratch<'a> {
    /// Allocates at least `len` of the `u32`s, starting on a cache line. They stay allocated for as
    /// long as this `Scratch` lives.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a mut [u32], Halt> {
        self.0.split_off_mut(..len.next_multiple_of(MAX_LANES)).ok_or(Halt::NoRoom)
    }

    /// Borrows the free memory as a nested `Scratch`. Whatever is allocated from the nested one is
    /// freed when it is dropped.
    pub fn rest(&mut self) -> Scratch<'_> {
        Scratch(self.0)
    }

    /// Borrows the next `len` items without allocating them. A filter writes its output there, and
    /// then calls `take` once it knows how long that output is.
    #[inline]
    pub fn peek(&mut self, len: usize) -> Result<&mut [u32], Halt> {
        self.0.get_mut(..len).ok_or(Halt::NoRoom)
    }

    /// Borrows all the memory that is not yet allocated, as a plain slice.
    pub fn unused(&mut self) -> &mut [u32] {
        self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// A buffer that is mapped straight from the operating system, on huge pages if it offers them.
/// With small pages, a join would touch far more pages than the processor's TLB can hold.
#[derive(Default)]
pub struct Pages {
    map: Option<MmapMut>,
    len: usize,
}

impl Pages {
    fn zeros(len: usize) -> Result<Self, Halt> {
        let map = MmapMut::map_anon(len * size_of::<u32>()).or(Err(Halt::NoRoom))?;
        // If the system declines, the count is only slower.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Ok(Self { map: Some(map), len })
    }

    fn capacity(&self) -> usize {
        self.map.as_ref().map_or(0, |map| map.len() / size_of::<u32>())
    }
}

impl Deref for Pages {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        self.map.as_ref().map_or(&[], |map| &bytemuck::cast_slice(map)[..self.len])
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u32] {
        self.map.as_mut().map_or(&mut [], |map| &mut bytemuck::cast_slice_mut(map)[..self.len])
    }
}
