//! Draws slices for a recheck, in a way that anyone can repeat. See `docs/clusters.md`.

use sha2::{Digest, Sha256};
use std::collections::HashSet;

/// The places of so many different ones among the `slices`, or of all of them.
pub fn draw(seed: &str, draws: usize, slices: usize) -> Vec<usize> {
    let place = |attempt: u64| {
        let hash = Sha256::digest(format!("{seed} {attempt}\n"));
        (hash[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)) % slices as u64)
            as usize
    };
    let mut drawn = HashSet::new();
    (1..).map(place).filter(|&place| drawn.insert(place)).take(draws.min(slices)).collect()
}

/// The fewest bad slices that so many draws catch 19 times in 20.
pub fn fewest_caught(draws: usize, slices: usize) -> usize {
    let all_miss = |bad: usize| -> f64 {
        let misses =
            |drawn: usize| slices.saturating_sub(bad + drawn) as f64 / (slices - drawn) as f64;
        (0..draws).map(misses).product()
    };
    let (mut too_few, mut enough) = (0, slices);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        *(if all_miss(middle) <= 0.05 { &mut enough } else { &mut too_few }) = middle;
    }
    enough
}
