//! Lists of the ways to place queens on some rows of one side.
//!
//! Read `code.rs` first, for how one placement is stored. `list.rs` has the list itself.
//! `builder.rs` makes lists, and `cache.rs` keeps those of a small board.

mod builder;
pub mod cache;
pub mod code;
mod filter;
pub mod list;
