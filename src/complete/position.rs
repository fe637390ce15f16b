//! Queens on a network, and the squares that they leave free.

use super::network::Network;

/// Added to the count of a line that has its queen, so that it never looks tight.
const FILLED: i32 = 1 << 24;

pub struct Position<'a> {
    network: &'a Network,
    is_free: Vec<bool>,
    /// For each row and column: its free squares.
    counts: Vec<i32>,
    /// The squares that the queens took away, in order, and one spare place.
    trail: Vec<u32>,
    trail_len: usize,
    pub queens: Vec<u32>,
    /// For each queen: the length of the trail before it.
    marks: Vec<usize>,
    /// For each row and column: how often it ran out of squares, from 1.
    pub failures: Vec<f32>,
    /// Squares and lines looked at: a clock that runs alike on every machine.
    pub effort: usize,
}

impl<'a> Position<'a> {
    pub fn new(network: &'a Network) -> Self {
        let squares = network.lines_through.len();
        Self {
            network,
            is_free: vec![true; squares],
            counts: (0..2 * network.open)
                .map(|line| network.squares_of(line).len() as i32)
                .collect(),
            trail: vec![0; squares + 1],
            trail_len: 0,
            queens: Vec::new(),
            marks: Vec::new(),
            failures: vec![1.0; 2 * network.open],
            effort: 0,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.network.open
    }

    /// Puts a queen on a free square. Returns the line to fill next, or `None` if some line has
    /// no square left or none needs a queen.
    pub fn place(&mut self, queen: u32) -> Option<usize> {
        let (network, mark) = (self.network, self.trail_len);
        let lines = network.lines_through[queen as usize];
        let (is_free, trail, counts) =
            (&mut self.is_free[..], &mut self.trail[..], &mut self.counts[..]);
        let mut end = mark;
        for line in lines {
            let squares = network.squares_of(line as usize);
            self.effort += squares.len();
            for &square in squares {
                // Written either way and kept only if it was free: a branch would mispredict.
                trail[end] = square;
                end += usize::from(std::mem::take(&mut is_free[square as usize]));
            }
        }
        counts[lines[0] as usize] += FILLED;
        counts[lines[1] as usize] += FILLED;
        // The count in the high half and the line in the low, so that the least is the tightest.
        let mut tightest = u64::MAX;
        for &square in &trail[mark..end] {
            for &line in &network.lines_through[square as usize][..2] {
                counts[line as usize] -= 1;
                tightest = tightest.min((counts[line as usize] as u64) << 32 | u64::from(line));
            }
        }
        self.trail_len = end;
        self.queens.push(queen);
        self.marks.push(mark);
        let (count, line) = (tightest >> 32, tightest as u32 as usize);
        if count == 0 {
            self.failures[line] += 1.0;
            None
        } else {
            self.tightest_line()
        }
    }

    /// Takes queens off until `queens` are left.
    pub fn back_to(&mut self, queens: usize) {
        let Some(&mark) = self.marks.get(queens) else { return };
        let lines_through = &self.network.lines_through[..];
        let (is_free, counts) = (&mut self.is_free[..], &mut self.counts[..]);
        for &square in &self.trail[mark..self.trail_len] {
            is_free[square as usize] = true;
            lines_through[square as usize][..2].iter().for_each(|&line| counts[line as usize] += 1);
        }
        for queen in self.queens.drain(queens..) {
            lines_through[queen as usize][..2]
                .iter()
                .for_each(|&line| counts[line as usize] -= FILLED);
        }
        self.trail_len = mark;
        self.marks.truncate(queens);
    }

    /// The line with the fewest choices for each failure that it has caused. Forced moves come
    /// first, and after them the trouble spots.
    pub fn tightest_line(&mut self) -> Option<usize> {
        if self.is_solved() {
            return None;
        }
        self.effort += self.counts.len() / 4;
        let lines = || self.counts.iter().zip(&self.failures);
        // The bits of a float that is not negative sort as it does, and integers vectorise.
        let slack = |(&count, &failures): (&i32, &f32)| {
            let slack = ((count - 1).max(0) as f32 / failures).to_bits() as i32;
            if count >= FILLED { i32::MAX } else { slack }
        };
        let least = lines().map(slack).min()?;
        lines().position(|line| slack(line) == least)
    }

    pub fn free_squares(&self, line: usize) -> impl Iterator<Item = u32> {
        self.network
            .squares_of(line)
            .iter()
            .copied()
            .filter(|&square| self.is_free[square as usize])
    }
}
