//! Counts the solutions that a half turn or a quarter turn of the board leaves unchanged.
//! `--unique` needs them.
//!
//! Only the western half is built. Each queen there occupies the diagonals of its images as well as
//! its own. On an odd board such a solution always has a queen in the centre, so that queen is left
//! out.

use super::geometry::{Corner, Diagonal, meets_centre};
use super::join::HalfJoin;
use super::masks::{MaskList, Masks};
use super::quadrant::Quadrant;
use super::quadrant::QuadrantSquares;
use crate::board::Allowed;
use crate::board::sets::{first, subsets};
use crate::engine::plan::Sums;
use crate::runtime::stop::{Cancel, Cancelled};
use crate::simd::Vector;

pub fn count<V: Vector>(
    size: usize,
    north: u32,
    join: &mut HalfJoin<V>,
    cancel: &Cancel,
) -> Result<Sums, Cancelled> {
    // A queen in line with the centre would attack its own image.
    let allowed = Allowed::all(size).filter(|row, column| !meets_centre(size, row, column));
    let quadrant = |south: bool, rows: u32, identify: fn(Diagonal) -> Diagonal| {
        let squares = QuadrantSquares::new(&allowed, Corner { south, east: false }, identify);
        Quadrant::build::<V::Eight>(&squares, rows, |_| true, cancel)
    };
    let lines = size / 2;
    let mut sums = Sums::default();
    let other_lines = first(lines) ^ north;

    // A half turn maps the north-east quadrant to the south-west. So the south-west has the rows
    // that the north-west lacks.
    let northern = quadrant(false, north, under_half_turn)?;
    let southern = quadrant(true, other_lines, under_half_turn)?;
    let live = northern.diagonals & southern.diagonals;
    for bond in subsets(lines, north.count_ones() as usize) {
        let mut northern: MaskList = Masks::from(northern.on(bond).words()).iter().collect();
        let mut southern: MaskList =
            Masks::from(southern.on(first(lines) ^ bond).words()).iter().collect();
        sums.half_turn += u128::from(join.count(northern.view_mut(), southern.view_mut(), live)?);
    }

    // A quarter turn maps the columns of the north-west quadrant to the rows of the north-east one.
    if other_lines.count_ones() == north.count_ones() {
        let placements = quadrant(false, north, under_quarter_turn)?;
        sums.quarter_turn = placements.on(other_lines).len() as u128;
    }
    Ok(sums)
}

fn under_half_turn(diagonal: Diagonal) -> Diagonal {
    match diagonal {
        Diagonal::Down(offset) => Diagonal::Down(offset.abs()),
        Diagonal::Up(offset) => Diagonal::Up(offset.abs()),
    }
}

fn under_quarter_turn(diagonal: Diagonal) -> Diagonal {
    Diagonal::Down(diagonal.offset().abs())
}
