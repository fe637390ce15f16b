//! Turns a user's seed into random choices that are the same on every machine. We avoid
//! `Rng::choice` and `Rng::shuffle`, whose results differ between 32-bit and 64-bit machines.

use fastrand::Rng;
use sha2::{Digest, Sha256};

/// The generator for a seed. The seed is hashed first, because neighbouring seeds would otherwise
/// give related numbers.
pub fn rng(seed: u64) -> Rng {
    let hash = Sha256::digest(seed.to_le_bytes());
    Rng::with_seed(u64::from_le_bytes(std::array::from_fn(|byte| hash[byte])))
}

/// A random index below `len`.
#[inline]
pub fn pick(rng: &mut Rng, len: usize) -> usize {
    rng.u32(..len as u32) as usize
}

pub fn one_of<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[pick(rng, items.len())])
}

pub fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, pick(rng, last + 1)));
}
