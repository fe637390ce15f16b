//! The plan `halves-1`, which says what work each numbered unit stands for.
//!
//! For an empty board, stored files depend on this numbering, and `docs/record-format.md` defines
//! it. Any change to what a unit counts needs a new plan name, and this plan must stay.

use super::geometry::Ranks;
use super::geometry::{Diagonal, lines};
use crate::board::Allowed;
use crate::board::sets::{first, subsets};
use crate::engine::plan::Shuffle;
use std::ops::Range;

/// The diagonals by which the work of a large board is divided, in the order in which they are
/// used. Each makes three cases: it has a western queen, an eastern queen, or none.
const CUTS: [Diagonal; 5] = {
    use Diagonal::{Down, Up};
    [Down(0), Up(0), Down(1), Up(1), Down(-1)]
};

/// How many of the diagonals in [`CUTS`] are used at a size. There are enough to keep its longest
/// unit to a few minutes.
fn cut_count(size: usize) -> u32 {
    size.saturating_sub(25) as u32
}

/// The number of ways to divide the northern rows between west and east that one unit takes. It
/// takes as many for the southern rows, and counts every combination, so each quadrant that it
/// builds is used several times. Larger boards take fewer, since little of their time goes into
/// building quadrants.
pub fn tile_side(size: usize) -> usize {
    match size {
        ..=18 => 8,
        19..=20 => 12,
        21..=22 => 4,
        23 => 2,
        _ => 1,
    }
}

/// How a unit uses symmetry: which solutions it counts, and with what weight. The rules compare a
/// solution's four *bonds*, as [`Ranks`] explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// For an even board, or an odd one with a queen in the centre. The north bond must have the
    /// lowest rank of the four, and must lack the outermost line.
    NorthLeast,
    /// For an odd board with an empty centre. The middle row's queen must be in the west, and the
    /// middle column's in the north. The north bond must rank no higher than the west bond.
    NorthBelowWest,
    /// No symmetry is used, and every solution counts once.
    Every,
}

/// One of the cases into which the work of a large board is divided. It takes the solutions in
/// which some long diagonals are used in a given way.
#[derive(Clone, Debug, Default)]
pub struct DiagonalShare {
    /// Each of the long diagonals, with the half of the board that has a queen on it, or `None` if
    /// it stays empty.
    pub cuts: Vec<(Diagonal, Option<BoardSide>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSide {
    West,
    East,
}

/// The work of one unit. It counts the solutions whose western queens use one of the `norths` as
/// their northern rows, and one of the `souths` as their southern rows. Each such pair of row sets
/// is called a *task*.
#[derive(Clone, Debug)]
pub struct BondTile<'a> {
    pub rule: Rule,
    pub norths: &'a [u32],
    pub souths: &'a [u32],
    pub piece: DiagonalShare,
}

#[derive(Clone, Debug)]
pub enum HalvesUnit<'a> {
    Join(BondTile<'a>),
    /// Counts the solutions that a half turn or a quarter turn leaves unchanged. It takes those in
    /// which `north` is the bitset of the northern rows whose queens are in the west.
    Symmetric {
        north: u32,
    },
}

/// A range of consecutive [`BondTile`]s, which all have the same `norths` and share out the
/// `souths`. The two ranges index `HalvesPlan::bonds`.
struct BondStrip {
    first_tile: u64,
    rule: Rule,
    norths: Range<usize>,
    souths: Range<usize>,
}

pub struct HalvesPlan {
    pub allowed: Allowed,
    pub ranks: Ranks,
    bonds: Vec<u32>,
    strips: Vec<BondStrip>,
    tiles: u64,
    symmetric_units: u64,
    shuffle: Shuffle,
}

impl HalvesPlan {
    /// The plan for an empty board. With `unique`, it has units for the symmetric solutions too.
    pub fn empty_board(size: usize, unique: bool) -> Self {
        let rules: &[Rule] = match size {
            // At size 1 the only bond is empty, and is its own complement, so the symmetry rules
            // don't apply.
            1 => &[Rule::Every],
            _ if size % 2 == 1 => &[Rule::NorthLeast, Rule::NorthBelowWest],
            _ => &[Rule::NorthLeast],
        };
        Self::new(Allowed::all(size), rules, if unique { 1 << (size / 2) } else { 0 })
    }

    /// The plan for a puzzle, which uses no symmetry.
    pub fn puzzle(allowed: Allowed) -> Self {
        Self::new(allowed, &[Rule::Every], 0)
    }

    fn new(allowed: Allowed, rules: &[Rule], symmetric_units: u64) -> Self {
        let ranks = Ranks::new(allowed.size() / 2);
        let mut plan = Self {
            allowed,
            ranks,
            bonds: Vec::new(),
            strips: Vec::new(),
            tiles: 0,
            symmetric_units,
            shuffle: Shuffle::new(1),
        };
        for &rule in rules {
            for southern in (0..=allowed.size() / 2).rev() {
                plan.add_strips(rule, southern);
            }
        }
        plan.shuffle = Shuffle::new(plan.units());
        plan
    }

    /// Adds the units in which this many of the southern rows have their queens in the west.
    fn add_strips(&mut self, rule: Rule, southern: usize) {
        let size = self.size();
        let (half, near) = (lines(size, true), lines(size, false));
        let middle = first(near) ^ first(half);
        let norths = self.add_bonds(subsets(near, near - southern).filter(|&north| match rule {
            Rule::NorthLeast => north & middle == middle && north >> (half - 1) & 1 == 0,
            Rule::NorthBelowWest => north & middle == middle,
            Rule::Every => true,
        }));
        let mut souths = self.add_bonds(subsets(half, southern));
        for start in norths.clone().step_by(tile_side(size)) {
            if rule == Rule::NorthLeast {
                let least = self.ranks.of(self.bonds[start]);
                souths.start += self.bonds[souths.clone()]
                    .partition_point(|&south| self.ranks.of(south) < least);
            }
            let norths = start..norths.end.min(start + tile_side(size));
            self.strips.push(BondStrip {
                first_tile: self.tiles,
                rule,
                norths,
                souths: souths.clone(),
            });
            self.tiles += souths.len().div_ceil(tile_side(size)) as u64;
        }
    }

    fn add_bonds(&mut self, bonds: impl Iterator<Item = u32>) -> Range<usize> {
        let start = self.bonds.len();
        self.bonds.extend(bonds);
        self.bonds[start..].sort_by_key(|&bond| (self.ranks.of(bond), bond));
        start..self.bonds.len()
    }

    pub fn size(&self) -> usize {
        self.allowed.size()
    }

    fn pieces(&self) -> u64 {
        3u64.pow(cut_count(self.size()))
    }

    pub fn units(&self) -> u64 {
        self.tiles * self.pieces() + self.symmetric_units
    }

    pub fn unit(&self, number: u64) -> HalvesUnit<'_> {
        let place = self.shuffle.place(number);
        if let Some(north) = place.checked_sub(self.tiles * self.pieces()) {
            return HalvesUnit::Symmetric { north: north as u32 };
        }
        let (tile, piece) = (place / self.pieces(), place % self.pieces());
        let strip = &self.strips[self.strips.partition_point(|strip| strip.first_tile <= tile) - 1];
        let mut souths = self.bonds[strip.souths.clone()].chunks(tile_side(self.size()));
        let taker = |cut: u32| {
            [None, Some(BoardSide::West), Some(BoardSide::East)]
                [(piece / 3u64.pow(cut) % 3) as usize]
        };
        let cuts = (0..cut_count(self.size())).map(|cut| (CUTS[cut as usize], taker(cut)));
        HalvesUnit::Join(BondTile {
            rule: strip.rule,
            norths: &self.bonds[strip.norths.clone()],
            souths: souths
                .nth((tile - strip.first_tile) as usize)
                .expect("the strip holds the tile"),
            piece: DiagonalShare { cuts: cuts.collect() },
        })
    }
}
