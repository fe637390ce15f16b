//! Makes half boards, by welding the placements of a northern quadrant to those of a southern one.

use super::geometry::Ranks;
use super::masks::{MaskList, Masks};
use super::quadrant::Quadrant;
use super::weld::{PADDING, PaddedRun, Welder};
use crate::board::sets::{first, subsets};
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::EightLanes;

/// The most masks of each quadrant that are welded in one step. To *weld* two quadrants is to
/// combine their placements into half boards.
const WELD_SIDE: usize = 256;
/// The most half boards that one step of combining two quadrants can produce. A batch is only
/// checked between steps, so it may exceed its limit by this many.
pub const PAIRS_PER_WELD: usize = WELD_SIDE * WELD_SIDE;

/// Describes the placements of one half of the board, western or eastern, without listing them.
/// Each is made of a placement in the `north` quadrant and one in the `south` quadrant.
pub struct Half<'a> {
    pub north: &'a Quadrant,
    pub south: &'a Quadrant,
    pub columns: usize,
    pub northern_queens: usize,
    /// The diagonals on which every one of these half boards must have a queen, as a bitset.
    pub required: u64,
    pub ranks: &'a Ranks,
    /// The lowest rank that is allowed for the set of columns that the northern queens use. See
    /// [`Ranks`]. It is `None` if symmetry rules out none of these half boards.
    pub least: Option<u16>,
}

/// Some half boards, as masks of their diagonals.
#[derive(Default)]
pub struct HalfBatch {
    /// The half boards whose rank is above [`Half::least`].
    pub above: MaskList,
    /// The half boards whose rank equals [`Half::least`]. They are kept apart because their
    /// solutions stand for fewer symmetric images, and so get a smaller weight.
    pub tied: MaskList,
}

impl HalfBatch {
    fn len(&self) -> usize {
        self.above.len() + self.tied.len()
    }

    fn clear(&mut self) {
        self.above.resize(0);
        self.tied.resize(0);
    }
}

impl Half<'_> {
    /// Hands every half board to `consume`, in batches of up to about `limit`.
    pub fn for_each_batch<V: EightLanes>(
        &self,
        batch: &mut HalfBatch,
        limit: usize,
        cancel: &Cancel,
        mut consume: impl FnMut(&mut HalfBatch) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        batch.clear();
        for bond in subsets(self.columns, self.northern_queens) {
            let rank = Some(self.ranks.of(bond));
            if rank < self.least {
                continue;
            }
            let is_tied = rank == self.least;
            self.for_each_match(bond, |a, b| {
                let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
                let mut weld = |few: PaddedRun, many| {
                    let out = if is_tied { &mut batch.tied } else { &mut batch.above };
                    V::enter(
                        #[inline(always)]
                        move || {
                            Welder::new([&mut out.low, &mut out.high]).weld::<V>(few.words(), many)
                        },
                    );
                    if batch.len() >= limit {
                        consume(batch)?;
                        batch.clear();
                    }
                    cancel.check()
                };
                if many.len() <= WELD_SIDE {
                    return weld(few, many);
                }
                few.chunks(WELD_SIDE)
                    .try_for_each(|few| many.chunks(WELD_SIDE).try_for_each(|many| weld(few, many)))
            })?;
        }
        if batch.len() == 0 { Ok(()) } else { consume(batch) }
    }

    /// Calls `weld` with each group of northern placements, and the southern placements that could
    /// complete them. The northern ones use the columns in `bond`, and the southern ones use the
    /// other columns. Between them they must use all the required diagonals.
    fn for_each_match(
        &self,
        bond: u32,
        mut weld: impl FnMut(PaddedRun, PaddedRun) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let (north, south) = (self.north.on(bond), self.south.on(first(self.columns) ^ bond));
        if self.required == 0 {
            return weld(north, south);
        }
        let (north, north_keys) = self.sort_by_required(north);
        let (south, south_keys) = self.sort_by_required(south);
        let mut start = 0;
        for group in north_keys.chunk_by(u64::eq) {
            let missing = self.required ^ group[0];
            let partners = south_keys.partition_point(|&key| key < missing)
                ..south_keys.partition_point(|&key| key <= missing);
            weld(
                PaddedRun::new(north.view().into(), start..start + group.len()),
                PaddedRun::new(south.view().into(), partners),
            )?;
            start += group.len();
        }
        Ok(())
    }

    /// Sorts placements by which of the required diagonals they use. Returns the sorted masks with
    /// padding, and for each mask, the required diagonals that it uses.
    fn sort_by_required(&self, placements: PaddedRun) -> (MaskList, Vec<u64>) {
        let mut masks: Vec<u64> = Masks::from(placements.words()).iter().collect();
        masks.sort_unstable_by_key(|mask| mask & self.required);
        let padded = masks.iter().copied().chain([0; PADDING]).collect();
        masks.iter_mut().for_each(|mask| *mask &= self.required);
        (padded, masks)
    }

    /// Every diagonal that any of these halves might use.
    pub fn diagonals(&self) -> u64 {
        self.north.diagonals | self.south.diagonals
    }
}
