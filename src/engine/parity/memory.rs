//! Keeps a thread within its memory. A tile that doesn't fit is cut in two, which costs only time.

use crate::engine::joins::Halt;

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

/// More than this makes hardly any tile larger.
pub fn useful_bytes(size: usize) -> u64 {
    100 << 20 << size.saturating_sub(24)
}

/// What the buffers may still grow by.
pub struct Allowance {
    free: usize,
    total: usize,
    /// The most placements in each of the builder's two scratch lists.
    pub scratch: usize,
}

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        /// Two lists of five words.
        const SCRATCH_BYTES: usize = 2 * 5 * 4;
        // One fifth is for the builder, and one for the small buffers and the allocator's waste.
        let fifth = usize::try_from(bytes / 5).unwrap_or(usize::MAX / 5);
        Self { free: 3 * fifth, total: 3 * fifth, scratch: fifth / SCRATCH_BYTES }
    }

    pub fn is_half_used(&self) -> bool {
        self.free < self.total / 2
    }

    /// Makes sure that `buffer` can hold `len` words.
    pub fn reserve(&mut self, buffer: &mut Vec<u32>, len: usize) -> Result<(), Halt> {
        if len > buffer.capacity() {
            // A little to spare saves growing again for each slightly longer list.
            let capacity = len + len / 8;
            let more = (capacity - buffer.capacity()) * size_of::<u32>();
            self.free = self.free.checked_sub(more).ok_or(Halt::NoRoom)?;
            buffer.reserve_exact(capacity - buffer.len());
        }
        Ok(())
    }
}
