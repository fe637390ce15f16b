//! Draws the units for a recheck, in a way that anyone can repeat. See `docs/clusters.md`.

use sha2::{Digest, Sha256};
use std::collections::HashSet;

/// Draws this many different units from a plan of `plan_len` units. If the plan has fewer, it gives
/// them all.
pub fn draw(seed: &str, draws: usize, plan_len: u64) -> Vec<u64> {
    let unit = |attempt: u64| {
        let hash = Sha256::digest(format!("{seed} {attempt}\n"));
        hash[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)) % plan_len
    };
    let mut drawn = HashSet::new();
    let draws = plan_len.min(draws as u64) as usize;
    (1..).map(unit).filter(|&unit| drawn.insert(unit)).take(draws).collect()
}

/// The smallest number of bad units that this many draws would catch 19 times in 20.
pub fn fewest_caught(draws: u64, plan_len: u64) -> u64 {
    let chance_to_miss = |bad: u64| -> f64 {
        let miss_after =
            |drawn: u64| plan_len.saturating_sub(bad + drawn) as f64 / (plan_len - drawn) as f64;
        (0..draws).map(miss_after).product()
    };
    let (mut too_few, mut enough) = (0, plan_len);
    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if chance_to_miss(middle) <= 0.05 {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    enough
}
