//! Lets a test steer the joins that run on its own thread.

use std::cell::Cell;

thread_local! {
    /// Whether to plant a fault, to test the self-check. Both kernels then overlook the queens of
    /// one listed row, and so count too many hits.
    pub static IS_FAULTY: Cell<bool> = const { Cell::new(false) };
    /// How many times the walk counts each of its leaves. A test raises this to get sums that
    /// overflow the 8-bit and 16-bit counters.
    pub static REPEATS: Cell<u32> = const { Cell::new(1) };
}
