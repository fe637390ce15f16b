//! Lets a test steer the joins that run on its own thread.

use std::cell::Cell;

thread_local! {
    /// Plants a fault in both kernels, which then overlook the queens of one listed row.
    pub static IS_FAULTY: Cell<bool> = const { Cell::new(false) };
    /// Each leaf is joined this many times, which makes a cell large enough to fill any counter.
    pub static REPEATS: Cell<u32> = const { Cell::new(1) };
}
