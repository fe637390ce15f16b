//! Rewards on rows and columns, and prices on diagonals. See `docs/puzzles.md`.
//!
//! A free square *weighs* the product of a factor for each of its lines. Scaling makes each row and
//! column weigh 1, and each diagonal at most 1. Where that settles, the weights tell where queens
//! are likely. Where it can't, the factors run away, and their logarithms become a proof.
//!
//! The weights take only products, quotients and sums in a fixed order, so they are the same on
//! every processor.

use super::open::Open;
use crate::board::Square;
use crate::runtime::stop::{Cancel, Cancelled};

/// Any product of three factors stays a normal number.
const LEAST_FACTOR: f64 = 1e-90;
/// A reward or a price of 1 is so many units of a proof.
const UNITS: f64 = (1 << 20) as f64;

/// A number for each column, each rising diagonal and each falling one.
#[derive(Clone)]
struct PerLine<T>([Vec<T>; 3]);

impl<T> PerLine<T> {
    /// Where a row's first square has its number, in each of the three.
    fn starts(&self, row: u32) -> [usize; 3] {
        [0, row as usize, self.0[0].len() - 1 - row as usize]
    }

    /// The numbers of the lines through each square of a row.
    fn along(&self, row: u32) -> impl Iterator<Item = ((&T, &T), &T)> {
        let [_, rising, falling] = self.starts(row);
        self.0[0].iter().zip(&self.0[1][rising..]).zip(&self.0[2][falling..])
    }
}

#[derive(Clone)]
pub struct Prices<'a> {
    open: &'a Open<'a>,
    /// Those that have no queen yet.
    pub rows: Vec<u32>,
    /// 0 for a line that has its queen. A row's factor is whatever makes it weigh 1.
    factors: PerLine<f64>,
    /// By how much the lines missed their weight in the last round, in all.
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

    /// The squares that a round looks at.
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

    /// Returns whether the square, in an open row, was still free.
    pub fn place(&mut self, queen: Square) -> bool {
        let is_free =
            self.lines_through(queen).all(|(kind, line)| self.factors.0[kind][line] > 0.0);
        if is_free {
            self.close_lines(queen);
            self.rows.retain(|&row| row != queen.row);
        }
        is_free
    }

    /// Gives each square of a row its weight, but for the row's factor. Returns their sum.
    pub fn weigh(&self, row: u32, weights: &mut Vec<f64>) -> f64 {
        weights.clear();
        weights.extend(
            self.factors.along(row).map(|((column, rising), falling)| column * rising * falling),
        );
        for (weight, &is_blocked) in weights.iter_mut().zip(self.open.puzzle.blocked_in(row)) {
            *weight = if is_blocked { 0.0 } else { *weight };
        }
        // Eight sums side by side need not wait for each other.
        let (eights, rest) = weights.as_chunks::<8>();
        let sums = eights
            .iter()
            .fold([0.0; 8], |sums, eight| std::array::from_fn(|lane| sums[lane] + eight[lane]));
        sums.iter().chain(rest).sum()
    }

    /// One round. Returns false if some row has no free square.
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

    /// Whether the factors prove that there is no solution. So may their growth since `earlier`,
    /// and often much sooner.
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

    /// `gains` has each open column's reward, and each open diagonal's price below zero. Each row
    /// gets the greatest reward with which none of its free squares gains anything in all. A
    /// solution's queens then gain nothing, though they collect every reward and pay each price
    /// once at most. So all the gains together can't be above zero.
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
