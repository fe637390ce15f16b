//! How the plans `parity-1`, `parity-2` and `parity-3` cut a row set into pieces. That is all that
//! they differ in.
//!
//! These tables are part of the checkpoint format.

use std::ops::RangeInclusive;

/// One rule for cutting long units into pieces. It applies at one board size, when the parity with
/// more queens has a number of them in the range `queens`.
pub struct Cut {
    pub size: usize,
    pub queens: RangeInclusive<usize>,
    /// The most classes of even columns, and of odd columns, that one piece may have.
    pub classes: [usize; 2],
}

/// All of a plan's rules for cutting units. A unit that no rule applies to stays whole.
pub type Cuts = &'static [Cut];

pub const UNCUT: usize = usize::MAX;

const fn cut(size: usize, queens: RangeInclusive<usize>, classes: [usize; 2]) -> Cut {
    Cut { size, queens, classes }
}

/// The rules of the plan `parity-1`, which cuts the long units of sizes 29 and 30 into small
/// pieces.
pub const PARITY_1: Cuts = &[
    cut(29, 15..=16, [80, 80]),
    cut(29, 17..=18, [62, 62]),
    cut(29, 19..=20, [19, 19]),
    cut(29, 21..=22, [5, 5]),
    cut(30, 16..=16, [32, UNCUT]),
    cut(30, 18..=18, [15, 80]),
    cut(30, 20..=20, [8, 28]),
    cut(30, 22..=22, [5, 5]),
];

/// The rules of the plan `parity-2`. Its pieces are larger than those of `parity-1` where one
/// parity has 17 queens or more.
pub const PARITY_2: Cuts = &[
    cut(29, 15..=16, [80, 80]),
    cut(29, 17..=18, [62, UNCUT]),
    cut(29, 19..=20, [30, 56]),
    cut(29, 21..=22, [10, 14]),
    cut(30, 16..=16, [32, UNCUT]),
    cut(30, 18..=18, [56, UNCUT]),
    cut(30, 20..=20, [20, 56]),
    cut(30, 22..=22, [10, 14]),
];

/// The rules of the plan `parity-3`. Large tables are cheaper to fill per cell, so this plan cuts a
/// unit only if both parities have about equally many queens.
///
/// Even then it divides only the even columns. That costs little, because the join takes those a
/// few hundred at a time anyway.
pub const PARITY_3: Cuts = &[cut(29, 15..=16, [80, UNCUT]), cut(30, 16..=16, [32, UNCUT])];

/// The most classes of even columns, and of odd columns, that one piece may have. `even_rows` is
/// the number of even rows that have even queens.
pub fn most_classes(cuts: Cuts, size: usize, even_rows: usize) -> [usize; 2] {
    let even_queens = 2 * even_rows - size % 2;
    let fuller = even_queens.max(size - even_queens);
    let cut = cuts.iter().find(|cut| cut.size == size && cut.queens.contains(&fuller));
    cut.map_or([UNCUT; 2], |cut| cut.classes)
}
