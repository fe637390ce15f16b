//! Maps a number to a unit of work.
//!
//! For an empty board this is part of the checkpoint format, described in `docs/checkpoints.md`.
//! Any change to what a numbered unit counts needs a new plan name, and the old plan must stay.

use super::geometry::Ranks;
use super::geometry::{Diagonal, lines};
use crate::board::Allowed;
use crate::board::sets::{first, subsets};
use crate::engine::plan::Shuffle;
use std::ops::Range;

/// The diagonals that cut a large task into pieces, in the order in which they are used.
const CUTS: [Diagonal; 5] = {
    use Diagonal::{Down, Up};
    [Down(0), Up(0), Down(1), Up(1), Down(-1)]
};

/// How many of [`CUTS`] keep the longest unit to a few minutes.
fn cut_count(size: usize) -> u32 {
    size.saturating_sub(25) as u32
}

/// A unit's tasks are this many north bonds by this many south bonds, and share their quadrants.
/// That matters less as the joins grow.
pub fn tile_side(size: usize) -> usize {
    match size {
        ..=18 => 8,
        19..=20 => 12,
        21..=22 => 4,
        23 => 2,
        _ => 1,
    }
}

/// Which solutions a task counts, and how it weighs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// An even board, or an odd one with a queen in the centre: north ranks lowest of the four
    /// bonds and has its outermost bit clear.
    NorthLeast,
    /// An odd board with an empty centre: the middle row's queen is in the west, the middle
    /// column's is in the north, and north ranks no higher than west.
    NorthBelowWest,
    /// No symmetry: every solution counts once.
    Every,
}

/// A share of a task's solutions, by the half that takes each of some diagonals.
#[derive(Clone, Debug, Default)]
pub struct DiagonalShare {
    /// Each diagonal, with the half that takes it, if one does.
    pub cuts: Vec<(Diagonal, Option<BoardSide>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSide {
    West,
    East,
}

/// The tasks made of each of `norths` with each of `souths`: the rows that go west.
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
    /// The solutions with this north bond that a half or a quarter turn leaves unchanged.
    Symmetric {
        north: u32,
    },
}

/// A row of tiles with the same north bonds. The ranges are into `HalvesPlan::bonds`.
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
    /// Counts an empty board, and with `unique`, its symmetric solutions too.
    pub fn empty_board(size: usize, unique: bool) -> Self {
        let rules: &[Rule] = match size {
            // The only bond is empty, and so its own complement.
            1 => &[Rule::Every],
            _ if size % 2 == 1 => &[Rule::NorthLeast, Rule::NorthBelowWest],
            _ => &[Rule::NorthLeast],
        };
        Self::new(Allowed::all(size), rules, if unique { 1 << (size / 2) } else { 0 })
    }

    /// Counts a board that need not be symmetric.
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

    /// Adds the tasks that send `southern` southern rows west.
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
