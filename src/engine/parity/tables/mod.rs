//! The tables of the two parities, and their product.
//!
//! A *table* counts one parity's placements on some rows, with a *cell* for each set of columns.
//! Read `multiplier.rs` first: it counts a unit by filling tables and multiplying them. `tile.rs`
//! and `layout.rs` say which cells are needed, and `filler.rs` has them filled.

mod batches;
mod check;
pub mod filler;
pub mod layout;
pub mod multiplier;
pub mod partial;
pub mod tile;
pub mod variance;
