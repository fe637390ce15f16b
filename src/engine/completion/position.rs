//! Queens on a network, and the choice of the line to fill next.

use super::flagged::Flagged;
use super::network::Network;
use super::open::Open;
use super::packed::{Packed, Removals};
use crate::simd::{MAX_LANES, VectorPath};

/// What every position of one puzzle shares.
pub struct Space {
    pub network: Network,
    /// For a puzzle that is small enough to pack.
    removals: Option<Removals>,
}

impl Space {
    /// `None` if the puzzle has too many free squares.
    pub fn new(open: &Open, path: VectorPath) -> Option<Self> {
        let network = Network::new(open)?;
        Some(Self { removals: Removals::new(&network, path), network })
    }
}

enum FreeSquares<'a> {
    Packed(Packed<'a>),
    Flagged(Flagged<'a>),
}

/// Runs the same code on either form.
macro_rules! either {
    ($squares:expr, $free:ident => $code:expr) => {
        match $squares {
            FreeSquares::Packed($free) => $code,
            FreeSquares::Flagged($free) => $code,
        }
    };
}

pub struct Position<'a> {
    open: usize,
    free: FreeSquares<'a>,
    pub queens: Vec<u32>,
    /// A line that the last queen left with one square or none.
    urgent: Option<usize>,
    /// For each row and column: how often it ran out of squares, from 1, and one over that.
    failures: Vec<f32>,
    ease: Vec<f32>,
}

impl<'a> Position<'a> {
    pub fn new(Space { network, removals }: &'a Space) -> Self {
        let free = match removals {
            Some(removals) => FreeSquares::Packed(Packed::new(network, removals)),
            None => FreeSquares::Flagged(Flagged::new(network)),
        };
        let lines = 2 * network.open;
        Self {
            open: network.open,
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

    pub fn is_solved(&self) -> bool {
        self.queens.len() == self.open
    }

    /// `queen` must be a free square.
    #[inline]
    pub fn place(&mut self, queen: u32) {
        self.urgent = either!(&mut self.free, free => free.place(queen));
        self.queens.push(queen);
    }

    /// Takes queens off until `queens` are left.
    #[inline]
    pub fn back_to(&mut self, queens: usize) {
        either!(&mut self.free, free => free.back_to(queens));
        self.queens.truncate(queens);
        self.urgent = None;
    }

    /// Appends the squares of the line to fill next, and returns how many: none at a dead end or
    /// a solution. Forced moves come first, then the fewest choices for each past failure.
    #[inline]
    pub fn push_choices(&mut self, out: &mut Vec<u32>) -> usize {
        let Some(line) =
            self.urgent.or_else(|| either!(&self.free, free => free.least_slack(&self.ease)))
        else {
            return 0;
        };
        let before = out.len();
        either!(&self.free, free => free.push_free_squares(line, out));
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

    fn count(position: &mut Position) -> usize {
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
        fn flagged_squares_give_the_grids_count(puzzle in puzzles(1..=10)) {
            prop_assume!(puzzle.contradiction().is_none());
            let space = Space { network: Network::new(&Open::new(&puzzle)).unwrap(), removals: None };
            prop_assert_eq!(count(&mut Position::new(&space)), reference(&puzzle).len());
        }
    }
}
