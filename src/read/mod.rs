//! Reads puzzles and solutions, in the forms that people and other programs write them.
//!
//! Nothing here knows whether a board is a solution. `numbers` and `picture` parse a line, for
//! `puzzle` and `solutions` alike.

/// A regular expression that is compiled when it is first needed.
macro_rules! pattern {
    ($text:expr $(, $bytes:ident)?) => {{
        use {regex::$($bytes::)?Regex, std::sync::LazyLock};
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).expect("it is valid"));
        &*PATTERN
    }};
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

/// A mistake at a byte offset in the text that was parsed.
struct Mistake {
    offset: usize,
    message: String,
}

fn mistake<T>(offset: usize, message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { offset, message: message.into() })
}

/// Where `part`, a slice of `whole`, begins.
fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
