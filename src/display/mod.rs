//! Turns results into text, pictures and animations. Nothing here searches.
//!
//! Read `board.rs` first, which prints a bordered board. `format.rs` has the other formats of a
//! solution, `svg/` has the pictures, and `animation.rs` plays a trace.

pub mod animation;
pub mod board;
pub mod comparison;
pub mod count;
pub mod document;
pub mod format;
pub mod heatmap;
mod raw_terminal;
pub mod scene;
pub mod stats;
pub mod steps;
pub mod svg;
pub mod verdict;

/// How to write a table of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    Csv,
    Json,
    Svg,
}

/// Whether the terminal, if there is one, says that it takes no escape codes.
pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}
