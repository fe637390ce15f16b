//! The types that all other parts share: squares, solutions, puzzles and symmetries.
//!
//! Read `square.rs` first, and then `puzzle.rs`.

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

/// A number that tells a solution from the others of its size.
///
/// Up to size 25 it is the columns packed together, so fingerprints sort as their solutions do.
/// Above that it is a 128-bit hash, which has no realistic chance of a collision.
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
