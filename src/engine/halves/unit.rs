//! Counts one unit of the plan: it builds the quadrants of a tile, and joins the halves of each
//! task.

use super::geometry::{Corner, Diagonal, lines, meets_centre};
use super::half::{Half, HalfBatch, PAIRS_PER_WELD};
use super::join::HalfJoin;
use super::packing::bit_of;
use super::plan::{BoardSide, BondTile, HalvesPlan, HalvesUnit, Rule};
use super::quadrant::Quadrant;
use super::quadrant::QuadrantSquares;
use super::symmetric;
use crate::board::Allowed;
use crate::board::sets::first;
use crate::engine::plan::Sums;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;

/// Counts units on one thread, and keeps its buffers between them.
pub struct Joiner<'a, V> {
    plan: &'a HalvesPlan,
    /// The most western half boards, and the most eastern ones, that are kept in memory to be
    /// paired up.
    batch_limit: usize,
    cancel: &'a Cancel,
    join: HalfJoin<'a, V>,
    west: HalfBatch,
    east: HalfBatch,
}

impl<'a, V: Vector> Joiner<'a, V> {
    pub fn new(plan: &'a HalvesPlan, batch_limit: usize, cancel: &'a Cancel) -> Self {
        Self {
            plan,
            batch_limit,
            cancel,
            join: HalfJoin::new(batch_limit + PAIRS_PER_WELD, cancel),
            west: HalfBatch::default(),
            east: HalfBatch::default(),
        }
    }

    pub fn run(&mut self, unit: &HalvesUnit) -> Result<Sums, Cancelled> {
        match unit {
            HalvesUnit::Join(tile) => Ok(Sums::of(self.join_tile(tile)?)),
            &HalvesUnit::Symmetric { north } => {
                symmetric::count(self.plan.size(), north, &mut self.join, self.cancel)
            }
        }
    }

    fn join_tile(&mut self, tile: &BondTile) -> Result<u128, Cancelled> {
        let (west, east) =
            (self.side_of(tile, BoardSide::West)?, self.side_of(tile, BoardSide::East)?);
        let ranks = &self.plan.ranks;
        let mut sum = 0;
        for (n, &north) in tile.norths.iter().enumerate() {
            for (s, &south) in tile.souths.iter().enumerate() {
                let (north, south) = (ranks.of(north), ranks.of(south));
                // Each solution adds 24 to the sum, divided by the number of its bonds that have
                // the lowest rank.
                let (least_west, least_east, ties) = match tile.rule {
                    Rule::NorthLeast if south < north => continue,
                    Rule::NorthLeast => (Some(north), Some(north), 1 + usize::from(south == north)),
                    Rule::NorthBelowWest => (Some(north), None, 1),
                    // With no symmetry, a solution must add 3, which is 24 divided by 8.
                    Rule::Every => (None, None, 8),
                };
                let halves = (
                    west.half(self.plan, n, s, least_west),
                    east.half(self.plan, n, s, least_east),
                );
                if let (Some(west), Some(east)) = halves {
                    sum += self.join_task(&west, &east, ties)?;
                }
            }
        }
        Ok(sum)
    }

    fn join_task(&mut self, west: &Half, east: &Half, ties: usize) -> Result<u128, Cancelled> {
        let live = west.diagonals() & east.diagonals();
        let (limit, cancel) = (self.batch_limit, self.cancel);
        let mut sum = 0;
        west.for_each_batch::<V::Eight>(&mut self.west, limit, cancel, |wests| {
            east.for_each_batch::<V::Eight>(&mut self.east, limit, cancel, |easts| {
                for (more_ties, pairs) in
                    self.join.count_by_ties(wests, easts, live)?.into_iter().enumerate()
                {
                    sum += (24 / (ties + more_ties)) as u128 * u128::from(pairs);
                }
                Ok(())
            })
        })?;
        Ok(sum)
    }

    /// Lists the placements of all the western quadrants that a unit needs, or of all the eastern
    /// ones.
    fn side_of(&self, tile: &BondTile, side: BoardSide) -> Result<TileSide, Cancelled> {
        let size = self.plan.size();
        let ranks = &self.plan.ranks;
        let east = side == BoardSide::East;
        let mut required = 0;
        let mut allowed = apply_middle_rule(self.plan.allowed, tile.rule);
        for &(cut, taker) in &tile.piece.cuts {
            if taker == Some(side) {
                required |= bit_of(cut.shared_number(size).expect("cuts are long diagonals"));
            } else {
                allowed = allowed
                    .filter(|row, column| !Diagonal::through(size, row, column).contains(&cut));
            }
        }
        // A tile's bonds are sorted by rank, so the first has the lowest rank that any of its tasks
        // needs.
        let least = match (tile.rule, side) {
            (Rule::NorthLeast, _) | (Rule::NorthBelowWest, BoardSide::West) => {
                ranks.of(tile.norths[0])
            }
            _ => 0,
        };
        let rows =
            |bond: u32, south: bool| if east { first(lines(size, south)) ^ bond } else { bond };
        let build = |bonds: &[u32], south: bool| -> Result<Vec<_>, _> {
            let squares =
                QuadrantSquares::new(&allowed, Corner { south, east }, |diagonal| diagonal);
            let wanted = |columns| ranks.of(columns) >= least;
            bonds
                .iter()
                .map(|&bond| {
                    Quadrant::build::<V::Eight>(&squares, rows(bond, south), wanted, self.cancel)
                })
                .collect()
        };
        Ok(TileSide {
            norths: build(tile.norths, false)?,
            souths: build(tile.souths, true)?,
            columns: lines(size, east),
            northern_queens: rows(tile.norths[0], false).count_ones() as usize,
            required,
        })
    }
}

/// The placements of a unit's western quadrants, or of its eastern ones. There is a quadrant for
/// each of the [`BondTile`]'s `norths` and `souths`, in the same order.
struct TileSide {
    norths: Vec<Quadrant>,
    souths: Vec<Quadrant>,
    columns: usize,
    northern_queens: usize,
    required: u64,
}

impl TileSide {
    /// Describes the half boards that are made from the northern and the southern quadrant with
    /// these indexes. Returns `None` if either quadrant has no placement.
    fn half<'a>(
        &'a self,
        plan: &'a HalvesPlan,
        north: usize,
        south: usize,
        least: Option<u16>,
    ) -> Option<Half<'a>> {
        let (north, south) = (&self.norths[north], &self.souths[south]);
        let Self { columns, northern_queens, required, .. } = *self;
        (!north.is_empty && !south.is_empty).then_some(Half {
            north,
            south,
            columns,
            northern_queens,
            required,
            ranks: &plan.ranks,
            least,
        })
    }
}

/// Restricts an odd board's middle row and middle column to the squares that `rule` allows.
fn apply_middle_rule(allowed: Allowed, rule: Rule) -> Allowed {
    let size = allowed.size();
    let middle = size / 2;
    match rule {
        Rule::NorthLeast if size % 2 == 1 => allowed.filter(|row, column| {
            (row, column) == (middle, middle) || !meets_centre(size, row, column)
        }),
        Rule::NorthBelowWest => allowed.filter(|row, column| column != middle || row < middle),
        _ => allowed,
    }
}
