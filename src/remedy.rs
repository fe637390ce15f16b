//! What a user could do about a problem. Only `cli` knows how to type it.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Allow at least this many bytes.
    Memory(u64),
    /// Ask for fewer solutions: so many at most, if that is known.
    Limit(Option<usize>),
    /// Don't pick among a puzzle's excluded diagonals.
    NoDiagonals,
    Checkpoint,
    /// Ask for the job that a checkpoint holds.
    Resume(JobOptions),
    /// Count some parts again, as this job.
    Recount(JobOptions),
    /// Count a part a third time, as this job.
    Arbitrate(JobOptions),
    /// Get round a processor, or a kernel, that miscounts.
    OtherPath,
    /// Count some parts first.
    Parts,
    /// Let the format of solutions be recognised.
    AnyNotation,
    /// Drop the lines of a file of solutions that match this.
    Ignore(String),
    /// Say which of the two a file is.
    PuzzleOrPicture,
    SmallerTree,
    /// Ask for the same puzzles again, or for their answers.
    Seed(u64),
    /// Take another seed, or a strategy that ends with an answer.
    OtherStrategy,
    /// Take a format that can show any board, or any size.
    DrawnFormat,
    ShortFormat,
    /// Take a format that shows blocked squares.
    BlockingFormat,
}

/// What it takes to ask for a stored count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobOptions {
    pub size: usize,
    pub unique: bool,
    pub plan: &'static str,
    pub reference: bool,
    /// `K/M`
    pub part: Option<String>,
}

/// Puts a remedy into words.
pub type Spell = fn(&Remedy) -> String;

#[derive(Debug)]
struct Problem {
    cause: String,
    remedy: Remedy,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

impl Remedy {
    /// An error that this would cure.
    pub fn cures(self, cause: impl Into<String>) -> anyhow::Error {
        Problem { cause: cause.into(), remedy: self }.into()
    }
}

/// The error's causes, and its remedy if it has one.
pub fn explain(error: &anyhow::Error, spell: Spell) -> String {
    match error.downcast_ref::<Problem>() {
        Some(problem) => format!("{error:#}; {}", spell(&problem.remedy)),
        None => format!("{error:#}"),
    }
}
