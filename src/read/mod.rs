//! Reads puzzles and solutions, in the forms that people and other programs write them.
//!
//! Start with `solutions/mod.rs`, which finds the boards in a program's output, or with
//! `puzzle/mod.rs`, which reads one puzzle. Both get their lines from `text.rs`, and take a line
//! apart with `numbers.rs` and `picture.rs`. Nothing here knows whether a board is a solution.

/// Declares named regular expressions. Each is compiled when it is first used.
macro_rules! patterns {
    ($($(#[$comment:meta])* $name:ident = $text:expr;)+) => {$(
        $(#[$comment])*
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
    )+};
}

pub mod either;
mod fen;
pub mod numbers;
mod picture;
pub mod puzzle;
pub mod solutions;
#[cfg(test)]
mod tests;
pub mod text;

/// A mistake in some text, with the byte offset at which it stands.
struct Mistake {
    offset: usize,
    message: String,
}

fn mistake<T>(offset: usize, message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { offset, message: message.into() })
}

/// The byte offset at which `part` begins. `part` must be a slice of `whole`.
fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
