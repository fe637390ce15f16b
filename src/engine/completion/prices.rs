//! Computes *rewards* for the rows and columns, and *prices* for the diagonals, which can prove
//! that a puzzle has no solution. `docs/puzzles.md` explains the proof.
//!
//! Each line has a *factor*, and a free square's *weight* is the product of the factors of its
//! lines. A round of *scaling* changes the factors so that each row and column weighs 1, and each
//! diagonal at most 1. If the rounds converge, the weights tell where queens are likely. If they
//! can't, the factors run away, and their logarithms become the rewards and prices.
//!
//! The weights are computed only by products, quotients and sums in a fixed order, so they are the
//! same on every processor.

use super::open::Open;
use crate::board::Square;
use crate::runtime::stop::{Cancel, Cancelled};

/// The smallest factor that a column or diagonal may get. A square's weight is a product of three
/// factors, and this keeps it a normal floating-point number.
const LEAST_FACTOR: f64 = 1e-90;
/// A proof uses whole numbers, so that it is exact. Rewards and prices are multiplied by this
/// before they are rounded.
const UNITS: f64 = (1 << 20) as f64;

/// Three arrays, with a value for each column, for each rising diagonal, and for each falling
/// diagonal.
#[derive(Clone)]
struct PerLine<T>([Vec<T>; 3]);

impl<T> PerLine<T> {
    /// For each of the three arrays, the index of the line through a row's first square.
    fn starts(&self, row: u32) -> [usize; 3] {
        [0, row as usize, self.0[0].len() - 1 - row as usize]
    }

    /// For each square of a row, the values of its column and its two diagonals.
    fn along(&self, row: u32) -> impl Iterator<Item = ((&T, &T), &T)> {
        let [_, rising, falling] = self.starts(row);
        self.0[0].iter().zip(&self.0[1][rising..]).zip(&self.0[2][falling..])
    }
}

#[derive(Clone)]
pub struct Prices<'a> {
    open: &'a Open<'a>,
    /// The rows that have no queen yet.
    pub rows: Vec<u32>,
    /// The factor of each column and diagonal, which is 0 if the line has a queen. A row's factor
    /// is not stored, since it is whatever makes the row weigh 1.
    factors: PerLine<f64>,
    /// How far the last round was from converging. It adds up, over the columns and diagonals, how
    /// much the weights of their squares missed the target of 1.
    pub error: f64,
}

impl<'a> Prices<'a> {
    pub fn new(open: &'a Open<'a>) -> Self {
        let size = open.puzzle.size();
        let factors = PerLine([size, 2 * size, 2 * size].map(|lines| vec![1.0; lines]));
        let mut prices = Self { open, rows: open.rows.clone(), factors, error: f64::INFINITY };
        open.puzzle.queens().iter().for_each(|&queen| prices.close_lines(queen));
        prices
    }

    /// The number of squares that one round of scaling looks at.
    pub fn cost(&self) -> u64 {
        3 * self.rows.len() as u64 * self.open.puzzle.size() as u64
    }

    fn lines_through(
        &self,
        Square { row, column }: Square,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.factors.starts(row).map(|start| start + column as usize).into_iter().enumerate()
    }

    fn close_lines(&mut self, queen: Square) {
        self.lines_through(queen).for_each(|(kind, line)| self.factors.0[kind][line] = 0.0);
    }

    /// Places a queen in a row that has none, unless its square is attacked. Returns whether the
    /// queen was placed.
    pub fn place(&mut self, queen: Square) -> bool {
        let is_free =
            self.lines_through(queen).all(|(kind, line)| self.factors.0[kind][line] > 0.0);
        if is_free {
            self.close_lines(queen);
            self.rows.retain(|&row| row != queen.row);
        }
        is_free
    }

    /// Fills `weights` with a number for each square of a row, and returns their sum. A square's
    /// number is the product of the factors of its column and its two diagonals, or 0 if it is
    /// blocked.
    pub fn weigh(&self, row: u32, weights: &mut Vec<f64>) -> f64 {
        weights.clear();
        weights.extend(
            self.factors.along(row).map(|((column, rising), falling)| column * rising * falling),
        );
        for (weight, &is_blocked) in weights.iter_mut().zip(self.open.puzzle.blocked_in(row)) {
            *weight = if is_blocked { 0.0 } else { *weight };
        }
        // Eight separate sums are faster than one, because no addition has to wait for the one
        // before.
        let (eights, rest) = weights.as_chunks::<8>();
        let sums = eights
            .iter()
            .fold([0.0; 8], |sums, eight| std::array::from_fn(|lane| sums[lane] + eight[lane]));
        sums.iter().chain(rest).sum()
    }

    /// Runs one round of *scaling*. That adjusts the factors, so that the weights in each column
    /// add up to nearer 1, and those on each diagonal to at most 1. Returns false if some row has
    /// no free square.
    pub fn scale(&mut self, cancel: &Cancel) -> Result<bool, Cancelled> {
        let mut weights = Vec::new();
        self.error = 0.0;
        for kind in [1, 2, 0] {
            let mut sums = vec![0.0; self.factors.0[kind].len()];
            for &row in &self.rows {
                cancel.check()?;
                let factor = self.weigh(row, &mut weights).recip();
                if factor.is_infinite() {
                    return Ok(false);
                }
                let sums = &mut sums[self.factors.starts(row)[kind]..];
                sums.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += factor * weight);
            }
            let most = if kind == 0 { LEAST_FACTOR.recip() } else { 1.0 };
            for (factor, sum) in
                self.factors.0[kind].iter_mut().zip(sums).filter(|(factor, _)| **factor > 0.0)
            {
                let before = std::mem::replace(factor, (*factor / sum).clamp(LEAST_FACTOR, most));
                self.error += if before.min(*factor) == most { 0.0 } else { (sum - 1.0).abs() };
            }
        }
        Ok(true)
    }

    /// Whether the factors prove that there is no solution. If `earlier` is given, this tests the
    /// growth of the factors since then instead, which often gives a proof much sooner.
    pub fn prove_unsolvable(
        &self,
        earlier: Option<&Self>,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        let whole = |kind: usize| {
            let gain = |(line, &factor): (usize, &f64)| {
                let before = earlier.map_or(1.0, |earlier| earlier.factors.0[kind][line]);
                let gain = || (UNITS * (factor / before).ln()) as i64;
                (factor > 0.0).then(|| if kind == 0 { gain() } else { gain().min(0) })
            };
            self.factors.0[kind].iter().enumerate().map(gain).collect()
        };
        self.is_proof(&PerLine([0, 1, 2].map(whole)), cancel)
    }

    /// Tests a proof exactly. `gains` has each open column's reward, and each open diagonal's price
    /// as a negative number.
    ///
    /// Each row is given the largest reward with which none of its free squares has a positive
    /// total. The queens of a solution then add up to zero or less. But they collect every reward,
    /// and pay each price at most once. So if all the gains together are positive, there is no
    /// solution.
    fn is_proof(&self, gains: &PerLine<Option<i64>>, cancel: &Cancel) -> Result<bool, Cancelled> {
        let mut total: i64 = gains.0.iter().flatten().flatten().sum();
        for &row in &self.rows {
            cancel.check()?;
            let blocked = self.open.puzzle.blocked_in(row);
            let free = gains
                .along(row)
                .enumerate()
                .filter(|&(column, _)| blocked.get(column) != Some(&true));
            let gains = free.filter_map(|(_, ((&column, &rising), &falling))| {
                Some(column? + rising? + falling?)
            });
            let Some(most) = gains.max() else { return Ok(true) };
            total -= most;
        }
        Ok(total > 0)
    }
}
