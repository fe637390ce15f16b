//! Large buffers, straight from the system and on huge pages where it has them. The joins range over
//! far more small pages than a processor can remember the addresses of.

use bytemuck::Pod;
use memmap2::MmapMut;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

/// It starts on a cache line, so no whole vector of items straddles two.
#[derive(Default)]
pub struct Pages<T> {
    map: Option<MmapMut>,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub fn zeros(len: usize) -> Option<Self> {
        let map = MmapMut::map_anon(len * size_of::<T>()).ok()?;
        // Without them, it is only slower.
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Some(Self { map: Some(map), len, item: PhantomData })
    }

    pub fn capacity(&self) -> usize {
        self.map.as_ref().map_or(0, |map| map.len() / size_of::<T>())
    }

    /// `len` must be within the capacity.
    pub fn reset(&mut self, len: usize) {
        self.len = len;
        bytemuck::fill_zeroes(self);
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.map.as_ref().map_or(&[], |map| &bytemuck::cast_slice(map)[..self.len])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.map.as_mut().map_or(&mut [], |map| &mut bytemuck::cast_slice_mut(map)[..self.len])
    }
}
