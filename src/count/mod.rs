//! The `halves` engine: counts solutions by joining half boards. See `docs/counting.md`.
//!
//! A [`Plan`] numbers the units of work, and a [`Counter`] turns a unit into its [`Sums`].

mod bond;
mod budget;
mod geometry;
mod half;
mod join;
mod plan;
mod quadrant;
mod sieve;
mod symmetric;
#[cfg(test)]
mod tests;
mod unit;

pub use budget::Budget;
pub use geometry::{Allowed, MAX_SIZE};
pub use plan::{PLAN_NAME, Plan};
pub use unit::Counter;

use anyhow::{Result, ensure};

/// What units add up. Only the sums of a whole plan mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    /// Three times a share of the total, since a share need not be a whole number.
    pub weighted: u128,
    /// Solutions that a half turn leaves unchanged, and of those, the ones that a quarter does.
    pub half_turn: u128,
    pub quarter_turn: u128,
}

impl Sums {
    /// Far above any real sum, and low enough that ten million parts can't overflow.
    pub const MAX: u128 = 1 << 96;

    /// The count is this fraction. For classes, that is Burnside's lemma.
    pub fn fraction(self, unique: bool) -> (u128, u128) {
        if unique {
            (self.weighted + 3 * (self.half_turn + 2 * self.quarter_turn), 24)
        } else {
            (self.weighted, 3)
        }
    }

    /// The solutions, or with `unique` their classes, from the sums of a whole plan.
    pub fn count(self, size: usize, unique: bool) -> Result<u128> {
        // Only on the smallest board does a reflection leave a solution unchanged: all four do.
        let reflected = if unique && size == 1 { 4 * self.weighted } else { 0 };
        let (numerator, denominator) = self.fraction(unique);
        let whole =
            self.weighted.is_multiple_of(3) && (numerator + reflected).is_multiple_of(denominator);
        ensure!(
            whole,
            "the sums don't divide evenly, so some part was miscounted; run the parts again"
        );
        Ok((numerator + reflected) / denominator)
    }
}

impl std::ops::AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.weighted += other.weighted;
        self.half_turn += other.half_turn;
        self.quarter_turn += other.quarter_turn;
    }
}
