//! The free squares of a small or tight puzzle, as a word for each row and column.
//!
//! Bit `i` of a line's word is its square number `i`, so the word's width doesn't depend on the
//! board's. Placing a queen is one AND with a stored mask, and undoing it is free.

use super::network::Network;
use crate::bits::{first, ones};
use crate::simd::VectorPath;
use crate::simd::tight::{FILLED, GROUP, LeastSlack, MAX_LINES, MAX_SQUARES, Mask};

/// What each queen leaves free. Every thread reads the same.
pub struct Masks {
    start: Vec<u32>,
    /// For each square, as many words as `start` has.
    after: Vec<u32>,
    path: VectorPath,
}

impl Masks {
    /// `None` if the puzzle doesn't fit.
    pub fn new(network: &Network, path: VectorPath) -> Option<Self> {
        let lines = 2 * network.open;
        if !(1..=MAX_LINES).contains(&lines)
            || (0..lines).any(|line| network.squares_of(line).len() > MAX_SQUARES)
        {
            return None;
        }
        let mut start: Vec<u32> =
            (0..lines).map(|line| first(network.squares_of(line).len())).collect();
        start.resize(lines.next_multiple_of(GROUP), FILLED);
        let mut after = vec![!0; start.len() * network.lines_through.len()];
        for (mask, through) in after.chunks_mut(start.len()).zip(&network.lines_through) {
            for square in through.iter().flat_map(|&line| network.squares_of(line as usize)) {
                for &line in &network.lines_through[*square as usize][..2] {
                    mask[line as usize] &= !(1
                        << network
                            .squares_of(line as usize)
                            .partition_point(|other| other < square));
                }
            }
        }
        Some(Self { start, after, path })
    }
}

pub struct Packed<'a> {
    network: &'a Network,
    masks: &'a Masks,
    /// The lines' words, for each number of queens.
    stack: Vec<u32>,
    queens: Vec<u32>,
}

impl<'a> Packed<'a> {
    pub fn new(network: &'a Network, masks: &'a Masks) -> Self {
        Self { network, masks, stack: masks.start.repeat(network.open + 1), queens: Vec::new() }
    }

    /// Returns a line that is left with no square, or else one with a single square.
    #[inline]
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        let width = self.masks.start.len();
        let (before, now) =
            self.stack[self.queens.len() * width..][..2 * width].split_at_mut(width);
        let [row, column, ..] =
            self.network.lines_through[queen as usize].map(|line| line as usize);
        let kept = (before[row], before[column]);
        (before[row], before[column]) = (FILLED, FILLED);
        let urgent = self.masks.path.run(Mask {
            before,
            mask: &self.masks.after[queen as usize * width..][..width],
            now,
        });
        (before[row], before[column]) = kept;
        self.queens.push(queen);
        urgent
    }

    pub fn back_to(&mut self, queens: usize) {
        self.queens.truncate(queens);
    }

    fn free(&self) -> &[u32] {
        let width = self.masks.start.len();
        &self.stack[self.queens.len() * width..][..width]
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        self.masks.path.run(LeastSlack { free: self.free(), ease })
    }

    #[inline]
    pub fn push_free_squares(&self, line: usize, out: &mut Vec<u32>) {
        let squares = self.network.squares_of(line);
        ones(self.free()[line]).for_each(|place| out.push(squares[place]));
    }
}
