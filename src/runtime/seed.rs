//! Turns a user's seed into random numbers.

use fastrand::Rng;
use sha2::{Digest, Sha256};

/// The generator's first numbers for neighbouring seeds are related, so the seed is hashed.
pub fn rng(seed: u64) -> Rng {
    let hash = Sha256::digest(seed.to_le_bytes());
    Rng::with_seed(u64::from_le_bytes(std::array::from_fn(|byte| hash[byte])))
}
