//! Reads a puzzle file. [`Text::format`] recognises its format from its content, and each format has
//! a file of its own here, except FEN, which solutions use too.

mod drawn;
mod listed;
mod param;

use super::picture::{has_word, without_comment};
use super::text::{Lines, MAX_BYTES};
use super::{Mistake, fen, mistake, offset_in};
use crate::board::Clues;
use anyhow::{Result, anyhow, bail, ensure};

patterns! {
    /// The start of a CSPLib parameter file.
    FIRST_PARAMETER = r"(?i)^(language\b|(letting\s+)?(n|init|blocks|(num)?diags)\s*(=|be\b))";
    /// Matches the name of a CSPLib parameter that holds clues. A program's list of solutions would
    /// not have such a name.
    CLUE_PARAMETER = r"(?i)\b(init|blocks|diags)\b";
    /// Matches the start of a position in FEN: its first row and a slash, or the whole board at
    /// size 1.
    FEN_START = r"^(1$|[0-9A-Za-z]*/)";
    /// Matches a digit above 1, or the name of a square such as `b4`. Text with either is not a
    /// picture.
    NUMBER_OR_SQUARE = "[2-9]|[a-pr-wA-PR-W][0-9]";
    /// Matches a digit, or a JSON array of nothing but `null`. Text with neither is not a list.
    LIST_ITEM = r"[0-9]|^\[null(, ?null)*\]$";
    /// A first line that a spreadsheet may add: the divider that it uses, or the names of two columns.
    SHEET_HEADER = r#"(?i)^\s*"?(sep=.|row"?\s*[,;\t]\s*"?col(umn)?)"?[,;\s]*$"#;
    /// A word in a title which says that the picture below is an answer, and so no puzzle.
    WORD_FOR_ANSWER = "(?i)solution|answer";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuzzleFormat {
    Param,
    Listed,
    Fen,
    Drawn,
}

/// What the user has said about a puzzle.
#[derive(Clone, Copy, Default)]
pub struct Told {
    pub size: Option<usize>,
    /// How many of the file's excluded diagonals apply, if not all of them do.
    pub diagonals: Option<usize>,
    pub is_zero_based: bool,
}

/// The text of a puzzle file. Comments and titles are gone, but every line keeps its number.
pub struct Text(String);

impl Text {
    pub fn read(mut lines: Lines) -> Result<Self> {
        let (mut text, mut bytes) = (String::new(), 0);
        lines.longest = MAX_BYTES;
        while let Some((number, line)) = lines.next()? {
            bytes += line.len();
            ensure!(bytes <= MAX_BYTES + 1, "it is larger than the limit of 64 MiB for a puzzle");
            let line = without_comment(&line[..line.len() - 1]);
            let is_header = number <= 2 && SHEET_HEADER.is_match(line);
            text.extend([if is_header { "" } else { line }, "\n"]);
        }
        let mut text = Self(text);
        text.drop_title();
        Ok(text)
    }

    /// Empties the first line if it has words, and a picture without words follows it.
    fn drop_title(&mut self) {
        let Some((title, rest)) = self.0.trim_start().split_once('\n') else { return };
        let is_title =
            has_word(title) && !WORD_FOR_ANSWER.is_match(title) && !FIRST_PARAMETER.is_match(title);
        if is_title && is_grid(rest) && !has_word(rest) {
            let start = offset_in(&self.0, title);
            self.0.drain(start..start + title.len());
        }
    }

    pub fn format(&self) -> PuzzleFormat {
        let text = self.0.trim();
        if FIRST_PARAMETER.is_match(text) {
            PuzzleFormat::Param
        } else if FEN_START.is_match(text) {
            PuzzleFormat::Fen
        } else if is_grid(&self.0) || !LIST_ITEM.is_match(text) {
            PuzzleFormat::Drawn
        } else {
            PuzzleFormat::Listed
        }
    }

    /// Whether the text is surely a parameter file, so that an error in it should be reported.
    pub fn is_parameter_file(&self) -> bool {
        self.format() == PuzzleFormat::Param && CLUE_PARAMETER.is_match(&self.0)
    }

    pub fn clues(&self, told: Told) -> Result<Clues> {
        let (text, format) = (&self.0, self.format());
        if format != PuzzleFormat::Param && told.diagonals.is_some() {
            bail!("it lists no excluded diagonals; leave out --diagonals");
        }
        ensure!(
            !["", "[]"].contains(&text.trim()),
            "there is no puzzle in it; expected a picture or a list"
        );
        let clues = match (format, text.trim().split_once('\n')) {
            (PuzzleFormat::Param, _) => param::parse(text, told.diagonals),
            (PuzzleFormat::Fen, Some((_, more))) => {
                second_board(offset_in(text, more.trim_start()))
            }
            (PuzzleFormat::Fen, None) => fen::parse(text),
            (PuzzleFormat::Listed, _) => listed::parse(text, told),
            (PuzzleFormat::Drawn, _) => drawn::parse(text),
        };
        clues.map_err(|Mistake { offset, message }| {
            let before = &text[..offset];
            let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
            anyhow!("line {}, column {column}: {message}", before.matches('\n').count() + 1)
        })
    }
}

/// Whether some text has several lines that could be the rows of a picture.
fn is_grid(text: &str) -> bool {
    let rows = drawn::without_size(text).1.trim();
    rows.contains('\n') && !NUMBER_OR_SQUARE.is_match(rows)
}

/// The error for a file that has more text after its puzzle.
fn second_board<T>(offset: usize) -> Result<T, Mistake> {
    mistake(offset, "a puzzle is one board; remove what follows the first")
}
