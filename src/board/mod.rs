//! The words that every part shares: square, solution, puzzle, symmetry.

mod allowed;
mod lines;
mod puzzle;
pub mod sets;
mod square;
pub mod step;
pub mod symmetry;

pub use allowed::Allowed;
pub use lines::{Attack, Diagonals, Direction, attack_directions, attacks, first_attack};
pub use puzzle::{Clues, Named, Puzzle};
pub use square::{Naming, Square, SquareName, push_file_name};

/// The column of each row's queen, from the top row down, counted from 0.
pub type Solution = [u32];

pub const MAX_SIZE: usize = 100_000_000;

/// Tells solutions of one size apart. Up to size 25 it is the columns themselves, and sorts as
/// they do. Above that it is a 128-bit hash, which has no realistic chance of a collision.
pub fn fingerprint(solution: &Solution) -> u128 {
    use std::hash::{DefaultHasher, Hash, Hasher};
    if solution.len() <= 25 && solution.iter().all(|&column| column < 32) {
        return solution.iter().fold(0, |key, &column| key << 5 | u128::from(column));
    }
    let mut hasher = DefaultHasher::new();
    solution.hash(&mut hasher);
    let high = hasher.finish();
    hasher.write_u8(0);
    u128::from(high) << 64 | u128::from(hasher.finish())
}
