//! The two ways to end work early.
//!
//! Whoever receives the results stops the work by returning [`Flow`]'s `Break`, for example when a
//! limit is reached. Another thread stops it by raising a [`Cancel`] flag. Only the owner of a flag
//! raises it, so a stop in one piece of work never spreads to the next.

use anyhow::{Error, Result};
use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether work should go on. As with `Result`, `?` passes a `Break` up to the caller.
pub type Flow<T = ()> = ControlFlow<Stop, T>;

/// Why work ends early.
pub enum Stop {
    /// The receiver has all the results that it wants. This is a success.
    Enough,
    Failed(Error),
}

/// Lets a function that returns a [`Flow`] pass on an error, by writing `.or_stop()?`.
pub trait OrStop<T> {
    fn or_stop(self) -> Flow<T>;
}

impl<T, E: Into<Error>> OrStop<T> for Result<T, E> {
    #[inline]
    fn or_stop(self) -> Flow<T> {
        match self {
            Ok(value) => Continue(value),
            Err(error) => Break(Stop::Failed(error.into())),
        }
    }
}

/// Turns the end of some work into a `Result`. Stopping with enough results is no error.
pub fn into_result(flow: Flow) -> Result<()> {
    match flow {
        Continue(()) | Break(Stop::Enough) => Ok(()),
        Break(Stop::Failed(error)) => Err(error),
    }
}

/// A flag that asks work on other threads to give up. Workers only read it, so checking it often
/// is cheap.
#[derive(Default)]
#[repr(align(128))] // The flag has a cache line to itself, so no other write slows those reads.
pub struct Cancel(AtomicBool);

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}

/// The error of work that gave up because its [`Cancel`] flag was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the work was abandoned")
    }
}

impl std::error::Error for Cancelled {}
