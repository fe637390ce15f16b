//! Tools for people who set puzzles. Read [`setter`] first, which makes new puzzles. [`heat`]
//! counts the solutions on each square. Both work by putting many small queries to the runner.

pub mod heat;
pub mod setter;
