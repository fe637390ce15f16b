//! All that the plans `parity-1`, `parity-2` and `parity-3` differ in: how they cut a row set into pieces.
//!
//! These tables are part of the checkpoint format.

use std::ops::RangeInclusive;

/// How the row sets of one size are cut, if their fuller parity has so many queens.
pub struct Cut {
    pub size: usize,
    pub queens: RangeInclusive<usize>,
    /// The most even and odd classes in a piece.
    pub classes: [usize; 2],
}

/// A plan's cuts. The row sets that it doesn't name stay whole.
pub type Cuts = &'static [Cut];

pub const UNCUT: usize = usize::MAX;

const fn cut(size: usize, queens: RangeInclusive<usize>, classes: [usize; 2]) -> Cut {
    Cut { size, queens, classes }
}

/// Small pieces.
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

/// Larger pieces where one parity has 17 queens or more.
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

/// A cell costs less the more words its table has. So only the balanced row sets are cut, and only on
/// the listed side, which the popcount kernel takes in portions anyway.
pub const PARITY_3: Cuts = &[cut(29, 15..=16, [80, UNCUT]), cut(30, 16..=16, [32, UNCUT])];

/// The most even and odd classes in a piece, where the even queens take so many even rows.
pub fn most_classes(cuts: Cuts, size: usize, even_rows: usize) -> [usize; 2] {
    let even_queens = 2 * even_rows - size % 2;
    let fuller = even_queens.max(size - even_queens);
    let cut = cuts.iter().find(|cut| cut.size == size && cut.queens.contains(&fuller));
    cut.map_or([UNCUT; 2], |cut| cut.classes)
}
