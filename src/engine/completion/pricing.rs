//! Uses prices in two ways: to prove that there is no solution, and to guide a search.
//!
//! That search is a *dive*. It places queens on squares that the weights of `prices.rs` say are
//! likely.

use super::open::Open;
use super::prices::Prices;
use crate::board::Square;
use crate::runtime::stop::{Cancel, Cancelled};
use fastrand::Rng;

/// How often to test whether the prices prove that there is no solution. It is a number of rounds
/// of [`Prices::scale`].
const ROUNDS_PER_PROOF: u32 = 10;
/// The value of [`Prices::error`] below which the squares' weights count as converged. From then on
/// they can't prove that there is no solution.
const SETTLED: f64 = 0.01;
/// The number of rounds of [`Prices::scale`] after which the squares' weights are good enough to
/// guide a [`dive`], even if they have not converged.
const ROUNDS_TO_GUIDE: u32 = 100;
/// The number of rounds of [`Prices::scale`] with which each step of a [`dive`] updates the
/// squares' weights, before it places more queens.
const ROUNDS_PER_STEP: u64 = 8;
/// Each step of a [`dive`] places one queen for every this many rows that are still empty.
const ROWS_PER_QUEEN: usize = 32;
/// The number of rows that a [`dive`] leaves for backtracking. The weights that guide a dive are a
/// poor guide when so few rows are left, and backtracking fills those rows at once.
pub const LAST_ROWS: usize = 24;

pub struct Pricing<'a> {
    pub prices: Prices<'a>,
    /// The prices as they were at an earlier attempt at a proof. They are saved at attempts 1, 2,
    /// 4, 8 and so on.
    earlier: Prices<'a>,
    rounds: u32,
    /// The work that `refute` has been granted and has not yet spent, in squares looked at.
    credit: u64,
}

impl<'a> Pricing<'a> {
    pub fn new(open: &'a Open<'a>) -> Self {
        let prices = Prices::new(open);
        Self { earlier: prices.clone(), prices, rounds: 0, credit: 0 }
    }

    pub fn is_settled(&self) -> bool {
        self.prices.error < SETTLED
    }

    pub fn can_guide(&self) -> bool {
        self.is_settled() || self.rounds >= ROUNDS_TO_GUIDE
    }

    /// Goes on adjusting the prices, until it has looked at about this many squares. Returns
    /// whether they now prove that the puzzle has no solution.
    pub fn refute(&mut self, squares: u64, cancel: &Cancel) -> Result<bool, Cancelled> {
        self.credit = self.credit.saturating_add(squares);
        while !self.is_settled() && self.credit >= self.prices.cost() {
            self.credit -= self.prices.cost();
            self.rounds += 1;
            let has_room = self.prices.scale(cancel)?;
            if has_room && !self.rounds.is_multiple_of(ROUNDS_PER_PROOF) {
                continue;
            }
            for earlier in [None, Some(&self.earlier)] {
                if self.prices.prove_unsolvable(earlier, cancel)? {
                    return Ok(true);
                }
            }
            if (self.rounds / ROUNDS_PER_PROOF).is_power_of_two() {
                self.earlier = self.prices.clone();
            }
        }
        Ok(false)
    }
}

/// Estimates the work of one call of [`dive`], in squares looked at.
pub fn dive_cost(prices: &Prices) -> u64 {
    ROUNDS_PER_STEP * prices.cost() * prices.rows.len().min(ROWS_PER_QUEEN * 2) as u64 / 2
}

/// Places most of a puzzle's queens without backtracking, and returns them. It picks squares at
/// random, but favours those that the weights in `prices` say are likely to be in a solution. It
/// stops when few rows are left, or when some row has no free square.
pub fn dive(mut prices: Prices, rng: &mut Rng, cancel: &Cancel) -> Result<Vec<Square>, Cancelled> {
    let (mut queens, mut weights) = (Vec::new(), Vec::new());
    while prices.rows.len() > LAST_ROWS {
        for _ in 0..ROUNDS_PER_STEP {
            if !prices.scale(cancel)? {
                return Ok(queens);
            }
        }
        let heaviest = |&row: &u32| {
            let sum = prices.weigh(row, &mut weights);
            let noisy = (0..)
                .zip(&weights)
                .map(|(column, weight)| (weight / sum * rng.f64(), Square { row, column }));
            noisy.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let mut choices: Vec<(f64, Square)> = prices.rows.iter().filter_map(heaviest).collect();
        choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        choices.truncate(prices.rows.len().div_ceil(ROWS_PER_QUEEN));
        queens.extend(
            choices.into_iter().map(|(_, queen)| queen).filter(|&queen| prices.place(queen)),
        );
    }
    Ok(queens)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Clues, Puzzle};
    use crate::testing::reference;

    /// A random puzzle whose blocked squares form stripes, as those of the puzzles that need prices
    /// do.
    fn structured(rng: &mut Rng) -> Puzzle {
        let size = rng.usize(4..=10);
        let mut all: Vec<Square> =
            (0..size * size).map(|place| Square::new(place / size, place % size)).collect();
        let queens = rng
            .choose_multiple(all.iter().copied(), 1)
            .into_iter()
            .filter(|_| rng.bool())
            .collect();
        let [a, b, modulus] = [rng.u32(..3), rng.u32(..3), rng.u32(2..3 * size as u32)];
        let (most, noise) = (rng.u32(..modulus.div_ceil(2)), rng.u32(..25));
        all.retain(|square| {
            (a * square.row + b * square.column) % modulus < most || rng.u32(..100) < noise
        });
        Puzzle::new(Clues { blocked: all, ..Clues::with_queens(size, queens) }).unwrap()
    }

    #[test]
    fn whenever_prices_say_no_the_grid_agrees() {
        let rng = &mut Rng::with_seed(13);
        let mut verdicts = [0; 2];
        for puzzle in
            (0..1500).map(|_| structured(rng)).filter(|puzzle| puzzle.contradiction().is_none())
        {
            let open = &Open::new(&puzzle);
            let is_refuted = Pricing::new(open).refute(100_000, &Cancel::default()).unwrap();
            assert!(!is_refuted || reference(&puzzle).is_empty(), "{puzzle:?}");
            verdicts[usize::from(is_refuted)] += usize::from(open.dead_line().is_none());
        }
        assert!(verdicts.iter().all(|&puzzles| puzzles > 50), "{verdicts:?}");
    }
}
