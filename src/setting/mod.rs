//! Help for people who set puzzles: [`heat`] counts the solutions on each square, and [`setter`]
//! makes new puzzles. Both work by putting many small questions to the runner.

pub mod heat;
pub mod setter;
