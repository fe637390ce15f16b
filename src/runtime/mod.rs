//! What the program needs from the operating system: threads, signals, memory limits, clocks and
//! input files.
//!
//! Each file stands alone. Read `stop.rs` first, since nearly all other code uses it to end work
//! early.

pub mod memory;
pub mod meter;
pub mod ordered;
pub mod seed;
pub mod signals;
pub mod source;
pub mod stop;
pub mod system;
pub mod threads;
