//! Holds the free squares of a small or tight puzzle, as one bitset for each row and each column.
//!
//! Bit `i` of a line's bitset is the `i`th square that was free at the start, so 30 bits can serve
//! a much wider board. Placing a queen is one AND with a stored mask, and undoing it costs nothing.

use super::kernels::{FILLED, LaneCount, LeastSlack, MAX_LINES, MAX_SQUARES, Remove};
use super::network::Network;
use crate::board::sets::{first, ones};
use crate::simd::VectorPath;

/// For each free square, the masks that remove what a queen there attacks. All threads share one
/// copy.
pub struct Removals {
    start: Vec<u32>,
    /// For each free square, a mask for every row and column. ANDing a row's or column's bitset of
    /// free squares with its mask removes what a queen on that square attacks.
    after: Vec<u32>,
    path: VectorPath,
}

impl Removals {
    /// Computes the masks. Returns `None` if the puzzle has too many rows to fill, or if a row or
    /// column has more free squares than a bitset can hold.
    pub fn new(network: &Network, path: VectorPath) -> Option<Self> {
        let lines = 2 * network.open;
        if !(1..=MAX_LINES).contains(&lines)
            || (0..lines).any(|line| network.squares_of(line).len() > MAX_SQUARES)
        {
            return None;
        }
        let mut start: Vec<u32> =
            (0..lines).map(|line| first(network.squares_of(line).len())).collect();
        start.resize(lines.next_multiple_of(path.run(LaneCount)), FILLED);
        let mut after = vec![!0; start.len() * network.lines_through.len()];
        for (queen, mask) in (0..).zip(after.chunks_mut(start.len())) {
            for square in network.taken_by(queen) {
                for line in network.row_and_column(square) {
                    let place = network.squares_of(line).partition_point(|&other| other < square);
                    mask[line] &= !(1 << place);
                }
            }
        }
        Some(Self { start, after, path })
    }
}

pub struct Packed<'a> {
    network: &'a Network,
    removals: &'a Removals,
    /// The free squares of every row and column before the first queen, then after one queen, and
    /// so on. All these states are kept, so taking queens back only has to shorten `queens`.
    stack: Vec<u32>,
    queens: Vec<u32>,
}

impl<'a> Packed<'a> {
    pub fn new(network: &'a Network, removals: &'a Removals) -> Self {
        Self {
            network,
            removals,
            stack: removals.start.repeat(network.open + 1),
            queens: Vec::new(),
        }
    }

    /// Places a queen. Returns a row or column that is left with no free square, or else one that
    /// is left with only one. The search must turn to that row or column next.
    #[inline]
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        let width = self.removals.start.len();
        let (before, now) =
            self.stack[self.queens.len() * width..][..2 * width].split_at_mut(width);
        let [row, column] = self.network.row_and_column(queen);
        let kept = (before[row], before[column]);
        (before[row], before[column]) = (FILLED, FILLED);
        let urgent = self.removals.path.run(Remove {
            before,
            mask: &self.removals.after[queen as usize * width..][..width],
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
        let width = self.removals.start.len();
        &self.stack[self.queens.len() * width..][..width]
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        self.removals.path.run(LeastSlack { free: self.free(), ease })
    }

    #[inline]
    pub fn push_free_squares(&self, line: usize, out: &mut Vec<u32>) {
        let squares = self.network.squares_of(line);
        ones(self.free()[line]).for_each(|place| out.push(squares[place]));
    }
}
