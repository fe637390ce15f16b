//! Lists of masks. A *mask* has 64 bits, one for each diagonal that some queens occupy.
//!
//! A list is stored as two arrays of 32-bit words, one with the low half of each mask and one with
//! the high half. A vector then holds the same half of eight masks, so one test can filter all
//! eight.

use std::ops::Range;

/// A list of 64-bit masks, stored as an array of their low halves and an array of their high
/// halves. The arrays always have the same length, and the kernels' unsafe code relies on that.
#[derive(Clone, Copy, Default)]
pub struct Words<T> {
    pub(super) low: T,
    pub(super) high: T,
}

pub type Masks<'a> = Words<&'a [u32]>;
pub type MasksMut<'a> = Words<&'a mut [u32]>;
pub type MaskList = Words<Vec<u32>>;

/// The number of lanes in the kernels that use `EightLanes`.
pub const LANES: usize = 8;
/// The most entries that are skipped to make a list start on a cache line. It is the number of
/// 32-bit words in a cache line.
pub const ALIGNMENT_LOSS: usize = 16;

/// Splits a mask into its low and its high 32 bits.
pub fn words(mask: u64) -> (u32, u32) {
    (mask as u32, (mask >> 32) as u32)
}

impl<T> From<Words<T>> for [T; 2] {
    fn from(words: Words<T>) -> Self {
        [words.low, words.high]
    }
}

impl<T: AsRef<[u32]>> From<[T; 2]> for Words<T> {
    #[inline(always)]
    fn from([low, high]: [T; 2]) -> Self {
        assert_eq!(low.as_ref().len(), high.as_ref().len());
        Self { low, high }
    }
}

impl<T: AsRef<[u32]>> Words<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.low.as_ref().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn view(&self) -> Masks<'_> {
        Words { low: self.low.as_ref(), high: self.high.as_ref() }
    }
}

impl<T: AsMut<[u32]>> Words<T> {
    pub fn view_mut(&mut self) -> MasksMut<'_> {
        Words { low: self.low.as_mut(), high: self.high.as_mut() }
    }
}

impl<'a> Masks<'a> {
    #[inline(always)]
    pub fn slice(self, span: Range<usize>) -> Self {
        Self { low: &self.low[span.clone()], high: &self.high[span] }
    }

    pub fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        self.low.chunks(len).zip(self.high.chunks(len)).map(|(low, high)| Self { low, high })
    }

    pub fn iter(self) -> impl Iterator<Item = u64> + 'a {
        self.low.iter().zip(self.high).map(|(&low, &high)| u64::from(high) << 32 | u64::from(low))
    }
}

impl MasksMut<'_> {
    pub fn split_at(self, place: usize) -> (Self, Self) {
        let (low, high) = (self.low.split_at_mut(place), self.high.split_at_mut(place));
        (Self { low: low.0, high: high.0 }, Self { low: low.1, high: high.1 })
    }

    /// The part of this list in which both arrays start on a cache line. It is at most
    /// [`ALIGNMENT_LOSS`] masks shorter.
    pub fn aligned(self) -> Self {
        let len = self.len().saturating_sub(ALIGNMENT_LOSS);
        let skip = |words: &[u32]| words.as_ptr().align_offset(64).min(words.len() - len);
        let (low, high) = (skip(self.low), skip(self.high));
        Self { low: &mut self.low[low..low + len], high: &mut self.high[high..high + len] }
    }

    /// Splits off the last `len` masks, and moves them down so that they start on a vector's
    /// boundary. That may change their order.
    pub fn split_off_aligned(self, len: usize) -> (Self, Self) {
        let start = self.len() - len;
        let shift = (self.low[start..].as_ptr().addr() / 4 % LANES).min(start).min(len);
        for words in [&mut *self.low, &mut *self.high] {
            words.copy_within(start + len - shift.., start - shift);
        }
        let (front, back) = self.split_at(start - shift);
        (front, back.split_at(len).0)
    }

    /// Overwrites the masks from `place` on.
    pub fn write(&mut self, place: usize, masks: Masks) {
        self.low[place..][..masks.len()].copy_from_slice(masks.low);
        self.high[place..][..masks.len()].copy_from_slice(masks.high);
    }

    /// Clears every bit except `bits`, in every mask.
    #[inline(always)]
    pub fn keep_bits(&mut self, bits: u64) {
        let (low, high) = words(bits);
        self.low.iter_mut().for_each(|word| *word &= low);
        self.high.iter_mut().for_each(|word| *word &= high);
    }
}

impl MaskList {
    /// A list of zeros. The operating system only gives it real memory as it is written.
    pub fn zeroed(len: usize) -> Self {
        Self { low: vec![0; len], high: vec![0; len] }
    }

    pub fn resize(&mut self, len: usize) {
        self.low.resize(len, 0);
        self.high.resize(len, 0);
    }
}

impl FromIterator<u64> for MaskList {
    fn from_iter<I: IntoIterator<Item = u64>>(masks: I) -> Self {
        let (low, high) = masks.into_iter().map(words).unzip();
        Self { low, high }
    }
}
