//! The state of the puzzle search: its queens, its free squares, and its choice of the line to fill
//! next.

use super::counted::{FirstCounts, LineCounts};
use super::network::Network;
use super::open::Open;
use super::packed::{Packed, Removals};
use crate::simd::{MAX_LANES, VectorPath};

/// The description of a puzzle's free squares that all threads share. It has one of two forms,
/// which also decides how the search tracks those squares.
pub enum Space<'a> {
    /// A bit for each free square. This form is for puzzles with few rows to fill, and few free
    /// squares in each.
    Packed(Network, Removals),
    /// Only the number of free squares in each row and column. This form is for any other puzzle.
    Counted(FirstCounts<'a>),
}

impl<'a> Space<'a> {
    /// Uses the packed form if the puzzle fits it, since that is faster, and otherwise the counted
    /// form.
    pub fn of(network: Network, open: &'a Open<'a>, path: VectorPath) -> Self {
        match Removals::new(&network, path) {
            Some(removals) => Self::Packed(network, removals),
            None => Self::Counted(FirstCounts::new(open)),
        }
    }

    /// Uses the counted form, for a puzzle that is too large to have a [`Network`]. Returns `None`
    /// if it has too many rows to fill even for that.
    pub fn counted(open: &'a Open<'a>) -> Option<Self> {
        (open.len() <= FirstCounts::MAX_OPEN).then(|| Self::Counted(FirstCounts::new(open)))
    }

    /// The number of rows that have no given queen.
    pub fn open(&self) -> usize {
        match self {
            Self::Packed(network, _) => network.open,
            Self::Counted(start) => start.open.len(),
        }
    }

    /// Converts a free square's number to its row and column. Those are counted among the rows and
    /// columns that have no given queen.
    pub fn place_of(&self, square: u32) -> (usize, usize) {
        match self {
            Self::Packed(network, _) => network.place_of(square),
            Self::Counted(_) => (square as usize / self.open(), square as usize % self.open()),
        }
    }

    /// Converts a row and a column to the number of their free square. This is the inverse of
    /// `place_of`.
    pub fn square_at(&self, (row, column): (usize, usize)) -> u32 {
        let Self::Packed(network, _) = self else { return (row * self.open() + column) as u32 };
        let squares = network.squares_of(row);
        squares[squares.partition_point(|&square| network.place_of(square).1 < column)]
    }
}

enum FreeSquares<'a> {
    Packed(Packed<'a>),
    Counted(LineCounts<'a>),
}

/// Runs the same code on the free squares, whether they are packed into bits or only counted.
macro_rules! either_form {
    ($squares:expr, $free:ident => $code:expr) => {
        match $squares {
            FreeSquares::Packed($free) => $code,
            FreeSquares::Counted($free) => $code,
        }
    };
}

pub struct PuzzleState<'a> {
    open: usize,
    free: FreeSquares<'a>,
    pub queens: Vec<u32>,
    /// A row or column that the last queen left with one free square or none. The search turns to
    /// it next.
    urgent: Option<usize>,
    /// For each row and column, one more than the number of dead ends that it has caused.
    failures: Vec<f32>,
    /// The reciprocal of each number in `failures`. It multiplies a row's or column's score, so
    /// those that have often caused dead ends are filled sooner.
    ease: Vec<f32>,
}

impl<'a> PuzzleState<'a> {
    pub fn new(space: &'a Space<'a>) -> Self {
        let free = match space {
            Space::Packed(network, removals) => FreeSquares::Packed(Packed::new(network, removals)),
            Space::Counted(start) => FreeSquares::Counted(LineCounts::new(start)),
        };
        let lines = 2 * space.open();
        Self {
            open: space.open(),
            free,
            queens: Vec::new(),
            urgent: None,
            failures: vec![1.0; lines],
            ease: vec![1.0; lines.next_multiple_of(MAX_LANES)],
        }
    }

    pub fn failures(&self) -> &[f32] {
        &self.failures
    }

    pub fn set_failures(&mut self, failures: &[f32]) {
        self.failures.copy_from_slice(failures);
        self.ease.iter_mut().zip(failures).for_each(|(ease, failures)| *ease = failures.recip());
    }

    /// The number of rows that still lack a queen.
    pub fn empty_rows(&self) -> usize {
        self.open - self.queens.len()
    }

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.open
    }

    /// Places a queen, whose square must be free.
    #[inline]
    pub fn place(&mut self, queen: u32) {
        self.urgent = either_form!(&mut self.free, free => free.place(queen));
        self.queens.push(queen);
    }

    /// Removes the latest queens, until only this many are left.
    #[inline]
    pub fn back_to(&mut self, queens: usize) {
        either_form!(&mut self.free, free => free.back_to(queens));
        self.queens.truncate(queens);
        self.urgent = None;
    }

    /// Picks the row or column to fill next, appends its free squares to `out`, and returns their
    /// number. That is 0 at a dead end or a solution.
    ///
    /// A forced move comes first. Otherwise it picks a line that has few squares and has often
    /// caused dead ends.
    #[inline]
    pub fn push_choices(&mut self, out: &mut Vec<u32>) -> usize {
        let Some(line) =
            self.urgent.or_else(|| either_form!(&self.free, free => free.least_slack(&self.ease)))
        else {
            return 0;
        };
        let before = out.len();
        either_form!(&self.free, free => free.push_free_squares(line, out));
        if out.len() == before {
            self.failures[line] += 1.0;
            self.ease[line] = self.failures[line].recip();
        }
        out.len() - before
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{puzzles, reference, seeded};
    use proptest::prelude::*;

    fn count(position: &mut PuzzleState) -> usize {
        let (depth, mut choices) = (position.queens.len(), Vec::new());
        position.push_choices(&mut choices);
        let solved = usize::from(position.is_solved());
        let below = |square| {
            position.back_to(depth);
            position.place(square);
            count(position)
        };
        solved + choices.into_iter().map(below).sum::<usize>()
    }

    proptest! {
        #![proptest_config(seeded(100))]

        // Small puzzles are always packed, so nothing else checks the other form against the grid.
        #[test]
        fn counted_squares_give_the_grids_count(puzzle in puzzles(1..=10)) {
            prop_assume!(puzzle.contradiction().is_none());
            let open = &Open::new(&puzzle);
            let space = Space::counted(open).unwrap();
            prop_assert_eq!(count(&mut PuzzleState::new(&space)), reference(&puzzle).len());
        }
    }
}
