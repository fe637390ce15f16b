//! Constructs one solution of any empty board of size 4 or more, with no search.

use super::open::Open;
use crate::board::symmetry;

pub const LEAST_SIZE: usize = 4;

/// The classic solution that runs across the board in knight's moves, called a *staircase*.
/// Counting from 1, it takes the even columns in order, and then the odd ones. If the size leaves 2
/// or 3 on division by 6, the even and the odd columns would share diagonals, so a few columns are
/// moved.
pub fn staircase(size: u32) -> Vec<u32> {
    let from = |first: u32| (first..=size).step_by(2);
    let mut columns = Vec::with_capacity(size as usize);
    match size % 6 {
        2 => columns.extend(from(2).chain([3, 1]).chain(from(7)).chain([5])),
        3 => columns.extend(from(4).chain([2]).chain(from(5)).chain([1, 3])),
        _ => columns.extend(from(2).chain(from(1))),
    }
    columns.iter_mut().for_each(|column| *column -= 1);
    columns
}

/// Looks for a rotation or reflection of the staircase that fits the clues, and returns the columns
/// of its open rows.
///
/// If half of a staircase is given, no diagonal is left to spare. A search would then take far too
/// long to find the other half.
pub fn fitting_staircase(open: &Open) -> Option<Vec<u32>> {
    let size = open.puzzle.size();
    let stairs = (size >= LEAST_SIZE).then(|| staircase(size as u32))?;
    (0..symmetry::IMAGES).map(|image| symmetry::image(&stairs, image)).find_map(|columns| {
        let fits =
            open.puzzle.queens().iter().all(|queen| columns[queen.row as usize] == queen.column)
                && open.rows.iter().all(|&row| open.is_free(row, columns[row as usize]));
        fits.then(|| open.rows.iter().map(|&row| columns[row as usize]).collect())
    })
}
