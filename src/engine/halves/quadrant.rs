//! Lists all the ways to put queens on some rows of one quadrant.

use super::filter;
use super::geometry::{Corner, Diagonal, MAX_LINES, coordinate, lines};
use super::masks::{MasksMut, words};
use super::packing::bit_of;
use super::placements::MAX_COLUMNS;
use super::placements::{PlacementRuns, QuadrantRow};
use super::weld::PaddedRun;
use crate::board::Allowed;
use crate::board::sets::ones;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::EightLanes;

/// The placements of one quadrant. Each is a mask of its queens' diagonals, and they are grouped by
/// the set of columns that they use.
pub struct Quadrant {
    placements: PlacementRuns,
    pub is_empty: bool,
    /// Every diagonal that some placement uses.
    pub diagonals: u64,
}

impl Quadrant {
    /// Lists the placements on a set of `rows`. It only completes those whose set of columns is
    /// `wanted`.
    pub fn build<V: EightLanes>(
        squares: &QuadrantSquares,
        rows: u32,
        wanted: impl Fn(u32) -> bool,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let row = |row: usize| QuadrantRow {
            allowed: squares.allowed[row],
            squares: squares.masks[row].map(|mask| words(mask).into()),
        };
        let is_wanted = |columns: u32| columns.count_ones() < rows.count_ones() || wanted(columns);
        let rows: Vec<QuadrantRow> = ones(rows).map(row).collect();
        let mut placements = PlacementRuns::build::<V>(&rows, squares.columns, is_wanted, cancel)?;
        let mut masks = MasksMut::from(placements.diagonals_mut());
        V::enter(
            #[inline(always)]
            || masks.keep_bits(squares.shared),
        );
        Ok(Self {
            is_empty: masks.is_empty(),
            diagonals: filter::union::<V>(masks.view()),
            placements,
        })
    }

    /// The placements that use exactly these columns. There must be as many columns as the quadrant
    /// has rows.
    pub fn on(&self, columns: u32) -> PaddedRun<'_> {
        self.placements.on(columns)
    }
}

/// For each square of one quadrant, whether it is allowed and which diagonals it is on.
pub struct QuadrantSquares {
    pub columns: usize,
    /// For each row of the quadrant, the bitset of the columns where a queen may stand.
    pub allowed: [u32; MAX_LINES],
    /// For each row and column of the quadrant, a mask with the bits of that square's two
    /// diagonals.
    pub masks: [[u64; MAX_COLUMNS]; MAX_LINES],
    /// The mask bits that stand for diagonals which also cross another quadrant. While the quadrant
    /// is being built, each diagonal that stays inside it borrows one of the remaining bits.
    pub shared: u64,
}

impl QuadrantSquares {
    /// Describes the quadrant at one corner. Diagonals that `identify` maps to the same value share
    /// one bit, which is how symmetric solutions are counted.
    pub fn new(allowed: &Allowed, corner: Corner, identify: impl Fn(Diagonal) -> Diagonal) -> Self {
        let size = allowed.size();
        let (rows, columns) = (lines(size, corner.south), lines(size, corner.east));
        let mut squares = Self {
            columns,
            allowed: [0; MAX_LINES],
            masks: [[0; MAX_COLUMNS]; MAX_LINES],
            shared: 0,
        };
        let mut private = Vec::new();
        for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
            let (row, column) =
                (coordinate(size, corner.south, i), coordinate(size, corner.east, j));
            squares.allowed[i] |= u32::from(allowed.contains(row, column)) << j;
            for diagonal in Diagonal::through(size, row, column).map(&identify) {
                match diagonal.shared_number(size).map(bit_of) {
                    Some(bit) => squares.masks[i][j] |= bit,
                    None => private.push((i, j, diagonal.offset().unsigned_abs() as usize)),
                }
            }
            squares.shared |= squares.masks[i][j];
        }
        // The diagonals that stay within a quadrant all cut the same corner, so their offsets tell
        // them apart.
        let spare: Vec<usize> = ones(!squares.shared).collect();
        for (i, j, offset) in private {
            squares.masks[i][j] |= 1 << spare[size - 1 - offset];
        }
        squares
    }
}
