//! The free squares of a large puzzle: a flag for each, and a trail to undo a queen.

use super::network::Network;
use crate::simd::tight::slack;

pub struct Listed<'a> {
    network: &'a Network,
    is_free: Vec<bool>,
    /// For each row and column: its free squares, and whether it has its queen.
    lines: Vec<(u32, bool)>,
    /// The squares that the queens took away, in order.
    trail: Vec<u32>,
    /// For each queen: its square, and the length of the trail before it.
    marks: Vec<(u32, usize)>,
}

impl<'a> Listed<'a> {
    pub fn new(network: &'a Network) -> Self {
        let lines = (0..2 * network.open)
            .map(|line| (network.squares_of(line).len() as u32, false))
            .collect();
        Self {
            network,
            is_free: vec![true; network.lines_through.len()],
            lines,
            trail: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Returns a line that is left with no square, or else one with a single square.
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        let lines_through = &self.network.lines_through;
        self.marks.push((queen, self.trail.len()));
        for &square in lines_through[queen as usize]
            .iter()
            .flat_map(|&line| self.network.squares_of(line as usize))
        {
            if std::mem::take(&mut self.is_free[square as usize]) {
                self.trail.push(square);
                lines_through[square as usize][..2]
                    .iter()
                    .for_each(|&line| self.lines[line as usize].0 -= 1);
            }
        }
        lines_through[queen as usize][..2]
            .iter()
            .for_each(|&line| self.lines[line as usize].1 = true);
        self.open_lines()
            .min_by_key(|&(_, squares)| squares)
            .filter(|&(_, squares)| squares < 2)
            .map(|(line, _)| line)
    }

    pub fn back_to(&mut self, queens: usize) {
        let Some(&(_, mark)) = self.marks.get(queens) else { return };
        let lines_through = &self.network.lines_through;
        for square in self.trail.drain(mark..) {
            self.is_free[square as usize] = true;
            lines_through[square as usize][..2]
                .iter()
                .for_each(|&line| self.lines[line as usize].0 += 1);
        }
        for (queen, _) in self.marks.drain(queens..) {
            lines_through[queen as usize][..2]
                .iter()
                .for_each(|&line| self.lines[line as usize].1 = false);
        }
    }

    /// Each line that needs a queen, with the number of its free squares.
    fn open_lines(&self) -> impl Iterator<Item = (usize, u32)> {
        self.lines
            .iter()
            .enumerate()
            .filter(|(_, (_, is_filled))| !is_filled)
            .map(|(line, &(squares, _))| (line, squares))
    }

    pub fn least_slack(&self, ease: &[f32]) -> Option<usize> {
        self.open_lines()
            .min_by_key(|&(line, squares)| slack(squares, ease[line]))
            .map(|(line, _)| line)
    }

    pub fn push_free_squares(&self, line: usize, out: &mut Vec<u32>) {
        out.extend(
            self.network.squares_of(line).iter().filter(|&&square| self.is_free[square as usize]),
        );
    }
}
