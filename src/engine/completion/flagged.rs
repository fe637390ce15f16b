//! The free squares of a large puzzle: a flag for each, and a trail to undo a queen.

use super::kernels::slack;
use super::network::Network;

/// A row or a column.
#[derive(Clone, Copy)]
struct Line {
    free_squares: u32,
    has_queen: bool,
}

struct Placed {
    queen: u32,
    /// The length of the trail before it.
    trail_len: usize,
}

pub struct Flagged<'a> {
    network: &'a Network,
    is_free: Vec<bool>,
    lines: Vec<Line>,
    /// The squares that the queens took away, in order.
    trail: Vec<u32>,
    placed: Vec<Placed>,
}

impl<'a> Flagged<'a> {
    pub fn new(network: &'a Network) -> Self {
        let line =
            |line| Line { free_squares: network.squares_of(line).len() as u32, has_queen: false };
        Self {
            network,
            is_free: vec![true; network.lines_through.len()],
            lines: (0..2 * network.open).map(line).collect(),
            trail: Vec::new(),
            placed: Vec::new(),
        }
    }

    /// Returns a line that is left with no square, or else one with a single square.
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        self.placed.push(Placed { queen, trail_len: self.trail.len() });
        for square in self.network.taken_by(queen) {
            if std::mem::take(&mut self.is_free[square as usize]) {
                self.trail.push(square);
                for line in self.network.row_and_column(square) {
                    self.lines[line].free_squares -= 1;
                }
            }
        }
        for line in self.network.row_and_column(queen) {
            self.lines[line].has_queen = true;
        }
        let (number, tightest) = self.open_lines().min_by_key(|(_, line)| line.free_squares)?;
        (tightest.free_squares < 2).then_some(number)
    }

    pub fn back_to(&mut self, queens: usize) {
        let Some(&Placed { trail_len, .. }) = self.placed.get(queens) else { return };
        for square in self.trail.drain(trail_len..) {
            self.is_free[square as usize] = true;
            for line in self.network.row_and_column(square) {
                self.lines[line].free_squares += 1;
            }
        }
        for Placed { queen, .. } in self.placed.drain(queens..) {
            for line in self.network.row_and_column(queen) {
                self.lines[line].has_queen = false;
            }
        }
    }

    /// The lines that need a queen, with their numbers.
    fn open_lines(&self) -> impl Iterator<Item = (usize, Line)> {
        self.lines.iter().copied().enumerate().filter(|(_, line)| !line.has_queen)
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        self.open_lines()
            .min_by_key(|&(number, line)| slack(line.free_squares, ease[number]))
            .map(|(number, _)| number)
    }

    pub fn push_free_squares(&self, line: usize, out: &mut Vec<u32>) {
        out.extend(
            self.network.squares_of(line).iter().filter(|&&square| self.is_free[square as usize]),
        );
    }
}
