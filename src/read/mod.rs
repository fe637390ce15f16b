//! Reads puzzles and solutions, in the forms that people and other programs write them.

pub mod either;
mod fen;
pub mod puzzle;
pub mod solutions;
#[cfg(test)]
mod tests;
pub mod text;

/// These are queens wherever they stand.
const QUEENS: &str = "Qq♛♕";
/// These divide the cells of a picture.
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A border's top or bottom.
fn is_border(line: &str) -> bool {
    line.contains('#') && line.chars().all(|c| c == '#' || c.is_whitespace())
}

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
