//! What the engines need from the machine: threads, cancellation, memory, signals.

pub mod memory;
pub mod meter;
pub mod ordered;
pub mod seed;
pub mod signals;
pub mod source;
pub mod stop;
pub mod system;
pub mod threads;
