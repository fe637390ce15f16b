//! Gives each diagonal of a quadrant its bit in a mask.

use super::geometry::{Corner, Diagonal, MAX_LINES, coordinate, lines};
use super::packing::bit_of;
use super::placements::MAX_COLUMNS;
use crate::board::Allowed;
use crate::board::sets::ones;

/// The masks of one quadrant's squares.
pub struct Squares {
    pub columns: usize,
    /// By row line: the column lines where a queen may stand.
    pub allowed: [u32; MAX_LINES],
    /// By row line and column line: the bits of the square's two diagonals.
    pub masks: [[u64; MAX_COLUMNS]; MAX_LINES],
    /// The bits that other quadrants understand. A diagonal that stays in this quadrant borrows
    /// one of the others until the quadrant is built.
    pub shared: u64,
}

impl Squares {
    /// `identify` maps the diagonals that are to count as one to the same diagonal.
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
        // A quadrant's private diagonals all cut the same corner, so their offsets tell them apart.
        let spare: Vec<usize> = ones(!squares.shared).collect();
        for (i, j, offset) in private {
            squares.masks[i][j] |= 1 << spare[size - 1 - offset];
        }
        squares
    }
}
