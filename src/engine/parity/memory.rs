//! Keeps a thread within its memory. What doesn't fit is done in smaller steps, which costs only
//! time.

use super::pages::Pages;
use crate::runtime::stop::Cancelled;
use bytemuck::Pod;

/// Why some work has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cancelled,
    /// It needs more memory than it was given.
    NoRoom,
}

impl From<Cancelled> for Halt {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// About four times what one cell needs when its queens stand on the outermost lines, and are as
/// many as the board allows. Those have the longest runs.
pub fn least_bytes(size: usize) -> u64 {
    match size {
        ..=22 => 6 << 20,
        23..=24 => 12 << 20,
        25..=26 => 48 << 20,
        _ => 256 << 20,
    }
}

/// All the lists of this size take some tens of megabytes, and those of the next some hundreds.
const LARGEST_WITH_FEW_LISTS: usize = 20;

/// With what the process itself needs, this stays under 2 GB.
const MOST_USEFUL: u64 = 1850 << 20;

/// More than this makes hardly any count quicker.
pub fn useful_bytes(size: usize) -> u64 {
    match size {
        ..=LARGEST_WITH_FEW_LISTS => 200 << 20,
        _ => MOST_USEFUL.min(150 << 20 << size.saturating_sub(24)),
    }
}

pub fn holds_every_list(size: usize, bytes: u64) -> bool {
    size <= LARGEST_WITH_FEW_LISTS && bytes >= useful_bytes(size)
}

const WORD: u64 = size_of::<u32>() as u64;

/// For the builder. Larger batches are no quicker to build.
pub fn scratch_words(bytes: u64) -> usize {
    ((bytes / 10).min(32 << 20) / WORD) as usize
}

/// What the lists and the tables may still grow by. The sieve borrows what they leave.
pub struct Allowance {
    /// In words.
    free: usize,
    total: usize,
    lent: Pages<u32>,
}

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        /// glibc keeps blocks of up to 32 MiB in its heap, where freeing one returns nothing.
        const HEAP_HOLES: u64 = 40 << 20;
        /// For the holes, the builder, the small buffers and the allocator's other waste.
        const MOST_SET_ASIDE: u64 = 140 << 20;
        let rest = bytes.saturating_sub((HEAP_HOLES + bytes / 4).min(MOST_SET_ASIDE));
        // Few words can make only few holes.
        let total = usize::try_from(rest.max(bytes / 5 * 2) / WORD).unwrap_or(usize::MAX);
        Self { free: total, total, lent: Pages::default() }
    }

    pub fn free_words(&self) -> usize {
        self.free
    }

    pub fn is_half_used(&self) -> bool {
        self.free < self.total / 2
    }

    /// Makes sure that `buffer` can hold `len` words.
    pub fn reserve(&mut self, buffer: &mut Vec<u32>, len: usize) -> Result<(), Halt> {
        if len > buffer.capacity() {
            let capacity = self.grow::<u32>(buffer.capacity(), len)?;
            buffer.reserve_exact(capacity - buffer.len());
        }
        Ok(())
    }

    /// Makes `pages` hold `len` zeros.
    pub fn reset<T: Pod + Default>(
        &mut self,
        pages: &mut Pages<T>,
        len: usize,
    ) -> Result<(), Halt> {
        if len > pages.capacity() {
            let capacity = self.grow::<T>(pages.capacity(), len)?;
            renew(pages, capacity)?;
        }
        pages.reset(len);
        Ok(())
    }

    /// Pays for a buffer to grow to `len` items. Returns its new capacity.
    fn grow<T>(&mut self, capacity: usize, len: usize) -> Result<usize, Halt> {
        // A little to spare saves growing again for each slightly longer list.
        let grown = len + len / 8;
        let words = ((grown - capacity) * size_of::<T>()).div_ceil(WORD as usize);
        self.free = self.free.checked_sub(words).ok_or(Halt::NoRoom)?;
        if self.lent.len() > self.free {
            self.lent = Pages::default();
        }
        Ok(grown)
    }

    /// At least `len` words, or else all that are free. They hold whatever was left in them.
    pub fn lend(&mut self, len: usize) -> Result<&mut [u32], Halt> {
        if self.lent.len() < len.min(self.free) {
            renew(&mut self.lent, (len + len / 2).min(self.free))?;
        }
        Ok(&mut self.lent)
    }
}

/// The old pages go first, so that both are never held at once.
fn renew<T: Pod + Default>(pages: &mut Pages<T>, len: usize) -> Result<(), Halt> {
    *pages = Pages::default();
    *pages = Pages::zeros(len).ok_or(Halt::NoRoom)?;
    Ok(())
}
