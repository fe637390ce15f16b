//! Finds attacks among queens in linear time, by keeping one bit for each row, column and diagonal.

use super::Square;

#[derive(Clone)]
struct BitSet(Vec<u64>);

impl BitSet {
    fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(64)])
    }

    #[inline]
    fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    fn toggle(&mut self, member: usize) {
        self.0[member / 64] ^= 1 << (member % 64);
    }
}

/// The set of diagonals that some queens occupy. Those queens must not attack each other.
#[derive(Clone)]
pub struct Diagonals {
    size: usize,
    taken: BitSet,
}

impl Diagonals {
    pub fn new(size: usize) -> Self {
        Self { size, taken: BitSet::new(4 * size) }
    }

    /// The numbers of a square's two diagonals. Every diagonal of the board has a number of its
    /// own, below four times the size.
    #[inline]
    pub fn through(size: usize, square: Square) -> [usize; 2] {
        let (row, column) = (square.row as usize, square.column as usize);
        [row + column, 3 * size + row - column]
    }

    #[inline]
    pub fn are_free(&self, square: Square) -> bool {
        let [up, down] = Self::through(self.size, square);
        !(self.taken.contains(up) | self.taken.contains(down))
    }

    /// Adds a queen on a square whose diagonals are free, or removes a queen that was added before.
    #[inline]
    pub fn toggle(&mut self, square: Square) {
        Self::through(self.size, square)
            .into_iter()
            .for_each(|diagonal| self.taken.toggle(diagonal));
    }
}

/// Two queens that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack(pub Square, pub Square);

/// Finds the first queen that an earlier one attacks, and returns both. Two queens on the same
/// square count as an attack.
pub fn first_attack(size: usize, queens: impl Iterator<Item = Square> + Clone) -> Option<Attack> {
    let mut taken = BitSet::new(6 * size);
    let later = queens.clone().find(|&queen| {
        let lines = lines_through(size, queen);
        let attacked = lines.iter().any(|&line| taken.contains(line));
        lines.into_iter().for_each(|line| taken.toggle(line));
        attacked
    })?;
    let earlier = queens.into_iter().find(|&queen| queen == later || queen.attacks(later))?;
    Some(Attack(earlier, later))
}

/// Pairs each queen with its nearest neighbour along each row, column and diagonal. `queens` must
/// be sorted by row.
pub fn attacks(size: usize, queens: &[Square]) -> Vec<Attack> {
    let mut latest = std::collections::HashMap::new();
    let lines =
        queens.iter().flat_map(|&queen| lines_through(size, queen).map(|line| (line, queen)));
    lines.filter_map(|(line, queen)| Some(Attack(latest.insert(line, queen)?, queen))).collect()
}

/// The four directions in which queens attack. A rising diagonal goes up to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Rising,
    Falling,
    Row,
    Column,
}

/// The direction of each attack among some queens. A direction may come more than once.
pub fn attack_directions(size: usize, queens: &[Square]) -> Vec<Direction> {
    use Direction::{Column, Falling, Rising, Row};
    let (mut taken, mut directions) = (BitSet::new(6 * size), Vec::new());
    for &queen in queens {
        for (line, direction) in
            lines_through(size, queen).into_iter().zip([Rising, Falling, Row, Column])
        {
            if taken.contains(line) { directions.push(direction) } else { taken.toggle(line) }
        }
    }
    directions
}

/// The four lines through a square, in the order of [`Direction`]. Every line of the board has a
/// number of its own, below six times the size.
fn lines_through(size: usize, square: Square) -> [usize; 4] {
    let [up, down] = Diagonals::through(size, square);
    [up, down, 4 * size + square.row as usize, 5 * size + square.column as usize]
}
