//! Lets a test steer the joins that run on its own thread.

use super::method::Choice;
use std::cell::Cell;

thread_local! {
    /// Overrules the estimates. The join takes the possible choice that is nearest to this one.
    pub static FORCED: Cell<Option<Choice>> = const { Cell::new(None) };
    /// Plants a fault in both kernels, which then overlook the queens of one listed row.
    pub static IS_FAULTY: Cell<bool> = const { Cell::new(false) };
    /// Each leaf is joined this many times, which makes a cell large enough to fill any counter.
    pub static REPEATS: Cell<u32> = const { Cell::new(1) };
}
