//! Draws a solution with exactly the same chance as any other.
//!
//! A trial takes the first rows from a table of all that are safe. Each later row draws one of as
//! many *slots* as it could ever have safe squares, and a slot with no safe square ends the trial.
//! So every solution is one sequence of draws, and all of those are equally likely.

use crate::board::Allowed;
use crate::board::sets::ones;
use fastrand::Rng;

/// Queens on the first rows, and what they attack in the next.
#[derive(Clone, Copy, Default)]
struct Partial {
    /// Four bits for each row.
    queens: u64,
    columns: u16,
    rising: u16,
    falling: u16,
}

impl Partial {
    fn safe(self, allowed: u32) -> u32 {
        allowed & !u32::from(self.columns | self.rising | self.falling)
    }

    fn with(self, row: usize, column: usize) -> Self {
        let queen = 1 << column;
        Self {
            queens: self.queens | (column as u64) << (4 * row),
            columns: self.columns | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

pub struct Sampler {
    allowed: Allowed,
    starts: Vec<Partial>,
}

impl Sampler {
    /// 141,812 starts at size 16, where they spare nine tenths of the draws.
    const START_ROWS: usize = 5;

    pub fn new(allowed: Allowed) -> Self {
        let mut starts = vec![Partial::default()];
        for (row, &squares) in allowed.rows()[..Self::START_ROWS].iter().enumerate() {
            starts = starts
                .iter()
                .flat_map(|&start| {
                    ones(start.safe(squares)).map(move |column| start.with(row, column))
                })
                .collect();
        }
        Self { allowed, starts }
    }

    /// Gives up after some twenty times the trials that an empty board needs.
    pub fn sample(&self, rng: &mut Rng) -> Option<u64> {
        let rows = self.allowed.rows();
        let trials = if self.starts.is_empty() { 0 } else { 1u64 << (3 * rows.len() / 2 - 1) };
        (0..trials).find_map(|_| {
            let mut board = self.starts[rng.u32(..self.starts.len() as u32) as usize];
            for (row, &squares) in rows.iter().enumerate().skip(Self::START_ROWS) {
                let slot = rng.u32(..(rows.len() - row) as u32);
                board = board.with(row, ones(board.safe(squares)).nth(slot as usize)?);
            }
            Some(board.queens)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Clues, Puzzle, Square};
    use crate::engine::random::Packed;
    use crate::engine::sink::Accumulator;
    use crate::testing::reference;

    #[test]
    fn every_solution_is_equally_likely() {
        let blocked = Puzzle::new(Clues {
            blocked: vec![Square::new(7, 2), Square::new(1, 1)],
            ..Clues::with_queens(9, Vec::new())
        });
        for puzzle in [Puzzle::empty(8), blocked.unwrap()] {
            let mut all = Packed::default();
            reference(&puzzle).iter().for_each(|solution| all.add(solution));
            let (sampler, rng) = (Sampler::new(Allowed::by(&puzzle)), &mut Rng::with_seed(5));
            let mut counts = vec![0.0f64; all.len()];
            for sample in (0..200 * all.len()).map(|_| sampler.sample(rng).unwrap()) {
                counts[all.0.iter().position(|&solution| solution == sample).unwrap()] += 1.0;
            }
            let statistic: f64 = counts.iter().map(|count| (count - 200.0).powi(2) / 200.0).sum();
            let expected = all.len() as f64;
            assert!((statistic - expected).abs() < 4.0 * (2.0 * expected).sqrt(), "{statistic}");
        }
    }
}
