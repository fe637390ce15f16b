//! Draws a solution with exactly the same chance as any other.
//!
//! A *trial* shuffles the columns row by row, and fails at the first queen that is not safe. Its
//! first rows are drawn from a table of all their safe placements. Each solution comes from exactly
//! one sequence of draws, and all those sequences are equally likely.

use crate::board::Allowed;
use fastrand::Rng;

/// A trial that has placed queens on the first few rows.
#[derive(Clone, Copy)]
struct Trial {
    /// A permutation of the columns, with four bits for each row. The rows without a queen hold the
    /// unused columns.
    columns: u64,
    /// The squares of the next row that the queens attack along each of the two diagonal
    /// directions.
    rightward: u16,
    leftward: u16,
}

impl Trial {
    /// Swaps the unused column of row `other` into `row`. Returns the new trial, and whether its
    /// new queen is safe.
    #[inline]
    fn with(self, row: usize, other: usize, allowed: u32) -> (Self, bool) {
        let column_in = |row: usize| self.columns >> (4 * row) & 15;
        let (queen, swap) = (1 << column_in(other), column_in(row) ^ column_in(other));
        let next = Self {
            columns: self.columns ^ swap << (4 * row) ^ swap << (4 * other),
            rightward: (self.rightward | queen) << 1,
            leftward: (self.leftward | queen) >> 1,
        };
        (next, queen & allowed as u16 & !(self.rightward | self.leftward) != 0)
    }
}

pub struct Sampler {
    allowed: Allowed,
    starts: Vec<Trial>,
}

impl Sampler {
    /// The number of top rows whose queens are drawn together, from a table of all their safe
    /// placements. At size 16 that table has 141,812 entries, and saves nine tenths of the draws.
    const START_ROWS: usize = 5;
    /// The number of trials that advance together, row by row. Failed trials can then be dropped
    /// without a branch.
    const BATCH: usize = 256;

    pub fn new(allowed: Allowed) -> Self {
        let size = allowed.size();
        let columns = (0..size as u64).map(|column| column << (4 * column)).sum();
        let mut starts = vec![Trial { columns, rightward: 0, leftward: 0 }];
        for (row, &squares) in allowed.rows()[..Self::START_ROWS].iter().enumerate() {
            let longer = starts
                .iter()
                .flat_map(|start| (row..size).map(move |other| start.with(row, other, squares)));
            starts = longer.filter_map(|(start, is_safe)| is_safe.then_some(start)).collect();
        }
        Self { allowed, starts }
    }

    /// Draws one solution, packed with four bits for each row. Returns `None` after about twenty
    /// times as many trials as an empty board would need.
    pub fn sample(&self, rng: &mut Rng) -> Option<u64> {
        let (rows, mut boards) = (self.allowed.rows(), Vec::new());
        let trials: usize = if self.starts.is_empty() { 0 } else { 1 << (3 * rows.len() / 2 - 1) };
        (0..trials / Self::BATCH).find_map(|_| {
            boards.clear();
            boards.extend(
                (0..Self::BATCH).map(|_| self.starts[rng.u32(..self.starts.len() as u32) as usize]),
            );
            for (row, &squares) in rows.iter().enumerate().skip(Self::START_ROWS) {
                let mut kept = 0;
                for trial in 0..boards.len() {
                    let other = rng.u32(row as u32..rows.len() as u32) as usize;
                    let is_safe;
                    (boards[kept], is_safe) = boards[trial].with(row, other, squares);
                    kept += usize::from(is_safe);
                }
                boards.truncate(kept);
            }
            boards.first().map(|board| board.columns)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Clues, Puzzle, Square};
    use crate::engine::random::PackedSolutions;
    use crate::engine::sink::Accumulator;
    use crate::testing::reference;

    #[test]
    fn every_solution_is_equally_likely() {
        let blocked = Puzzle::new(Clues {
            blocked: vec![Square::new(7, 2), Square::new(1, 1)],
            ..Clues::with_queens(9, Vec::new())
        });
        for puzzle in [Puzzle::empty(8), blocked.unwrap()] {
            let mut all = PackedSolutions::default();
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
