//! The eight symmetries of the board, which are its rotations and reflections.
//!
//! An *image* of a solution is that solution under one of the symmetries. The images of a solution
//! make up its *class*.

use super::{Puzzle, Solution, Square};

/// The largest board for which `--unique` can list one solution of each class.
pub const MAX_SIZE: usize = 32;
pub const IMAGES: usize = 8;

/// Where a symmetry moves a square. The three bits of `image` say whether to transpose the board,
/// to flip its rows, and to mirror its columns. `last` is the size minus one.
fn moved(image: usize, last: u32, row: u32, column: u32) -> (u32, u32) {
    let (row, column) = if image & 1 == 0 { (row, column) } else { (column, row) };
    (
        if image & 2 == 0 { row } else { last - row },
        if image & 4 == 0 { column } else { last - column },
    )
}

pub fn image_of(square: Square, image: usize, size: usize) -> Square {
    let (row, column) = moved(image, size as u32 - 1, square.row, square.column);
    Square { row, column }
}

fn write_image(solution: &Solution, image: usize, out: &mut Solution) {
    for (row, &column) in (0..).zip(solution) {
        let (row, column) = moved(image, solution.len() as u32 - 1, row, column);
        out[row as usize] = column;
    }
}

pub fn image(solution: &Solution, image: usize) -> Vec<u32> {
    let mut columns = vec![0; solution.len()];
    write_image(solution, image, &mut columns);
    columns
}

/// The symmetries that map a puzzle's clues onto themselves, by their numbers.
pub fn of_puzzle(puzzle: &Puzzle) -> Vec<usize> {
    let keeps = |&image: &usize| {
        let image_of = |square| image_of(square, image, puzzle.size());
        puzzle.queens().iter().all(|&queen| puzzle.is_given(image_of(queen)))
            && puzzle.blocked().all(|square| puzzle.is_blocked(image_of(square)))
    };
    (0..IMAGES).filter(keeps).collect()
}

/// The lexicographically least image of a solution. `--unique` uses it to stand for the whole
/// class.
pub fn least_image(solution: &Solution) -> Vec<u32> {
    (0..IMAGES).map(|number| image(solution, number)).min().unwrap_or_default()
}

/// Whether a solution is its own least image. This allocates nothing, so the size is limited to
/// [`MAX_SIZE`].
pub fn is_least(solution: &Solution) -> bool {
    let other = &mut [0; MAX_SIZE][..solution.len()];
    (1..IMAGES).all(|image| {
        write_image(solution, image, other);
        solution <= other
    })
}
