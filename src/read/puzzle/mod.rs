//! Reads a puzzle file, recognising its format from its content.

mod drawn;
mod listed;
mod param;

use super::picture::without_comment;
use super::text::{Lines, MAX_BYTES};
use super::{Mistake, fen, mistake, offset_in};
use crate::board::Clues;
use anyhow::{Result, anyhow, bail, ensure};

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
    /// Only so many of the file's excluded diagonals apply.
    pub diagonals: Option<usize>,
    pub is_zero_based: bool,
}

/// A puzzle file, without its comments.
pub struct Text(String);

impl Text {
    pub fn read(mut lines: Lines) -> Result<Self> {
        let (mut text, mut bytes) = (String::new(), 0);
        lines.longest = MAX_BYTES;
        while let Some((_, line)) = lines.next()? {
            bytes += line.len();
            ensure!(bytes <= MAX_BYTES + 1, "it is larger than the limit of 64 MiB for a puzzle");
            text.extend([without_comment(&line[..line.len() - 1]), "\n"]);
        }
        Ok(Self(text))
    }

    pub fn format(&self) -> PuzzleFormat {
        let (text, rows) = (self.0.trim(), drawn::without_size(&self.0).1.trim());
        let param =
            pattern!(r"(?i)^(language\b|(letting\s+)?(n|init|blocks|(num)?diags)\s*(=|be\b))");
        let is_grid = rows.contains('\n') && !pattern!("[2-9]|[a-pr-wA-PR-W][0-9]").is_match(rows);
        match () {
            () if param.is_match(text) => PuzzleFormat::Param,
            () if pattern!(r"^(1$|[0-9A-Za-z]*/)").is_match(text) => PuzzleFormat::Fen,
            () if is_grid || !text.contains(|c: char| c.is_ascii_digit()) => PuzzleFormat::Drawn,
            () => PuzzleFormat::Listed,
        }
    }

    /// Whether nothing but a puzzle could look like this.
    pub fn is_parameter_file(&self) -> bool {
        self.format() == PuzzleFormat::Param
            && pattern!(r"(?i)\b(init|blocks|diags)\b").is_match(&self.0)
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

fn second_board<T>(offset: usize) -> Result<T, Mistake> {
    mistake(offset, "a puzzle is one board; remove what follows the first")
}
