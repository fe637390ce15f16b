//! All that the plans `parity-1` and `parity-2` differ in: how they cut a row set into pieces.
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

/// Other row sets stay whole. At these sizes they have more queens than fit on one parity, which takes
/// no time to see.
pub type Cuts = &'static [Cut];

pub const UNCUT: usize = usize::MAX;

const fn cut(size: usize, queens: RangeInclusive<usize>, classes: [usize; 2]) -> Cut {
    Cut { size, queens, classes }
}

/// Small pieces, which suit the lane join.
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

/// The traced join's cost for a cell falls as its lists grow, until its low bytes outgrow the cache or
/// its bags 2 GB. These pieces are about that large. The reference tries every odd word for each
/// even one, so the odd side is the long one.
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

/// The most even and odd classes in a piece, where the even queens take so many even rows.
pub fn most_classes(cuts: Cuts, size: usize, even_rows: usize) -> [usize; 2] {
    let even_queens = 2 * even_rows - size % 2;
    let fuller = even_queens.max(size - even_queens);
    let cut = cuts.iter().find(|cut| cut.size == size && cut.queens.contains(&fuller));
    cut.map_or([UNCUT; 2], |cut| cut.classes)
}
