//! Reads a puzzle file, recognising its format from its content.

mod line;
mod param;
mod picture;

use super::text::{INVISIBLE, Lines, has_word, without_comment};
use super::{Mistake, fen, mistake, offset_in};
use crate::board::Clues;
use crate::remedy::Remedy;
use anyhow::{Result, anyhow, bail, ensure};

pub const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Param,
    Line,
    Fen,
    /// With the divider of a spreadsheet, if it is one.
    Picture(Option<char>),
}

/// A puzzle file, without its comments.
pub struct Text(String);

impl Text {
    pub fn read(lines: Lines) -> Result<Self> {
        // Such as `# 8x8` and `# N=4`.
        let is_remark = |text: &str| has_word(text) || text.contains(|c: char| c.is_ascii_digit());
        let (mut lines, mut text, mut bytes) = (lines.with_longest(MAX_BYTES), String::new(), 0);
        while let Some(line) = lines.next()? {
            bytes += line.text.len() + 1;
            ensure!(bytes <= MAX_BYTES + 1, "it is larger than the limit of 64 MiB for a puzzle");
            text.extend(
                without_comment(line.text.trim_start_matches(INVISIBLE), is_remark)
                    .split(INVISIBLE)
                    .chain(["\n"]),
            );
        }
        Ok(Self(text))
    }

    fn first_line(&self) -> &str {
        self.0.lines().find(|line| !line.trim().is_empty()).unwrap_or_default()
    }

    pub fn format(&self) -> Format {
        match self.first_line().trim() {
            line if param::recognises(line) => Format::Param,
            line if line.contains('/') || line == "1" => Format::Fen,
            line if line.contains(|c: char| c.is_ascii_digit() || c == '[') => Format::Line,
            _ => Format::Picture(picture::sheet_divider(&self.0)),
        }
    }

    /// Whether nothing but a puzzle could look like this.
    pub fn is_parameter_file(&self) -> bool {
        let has = |name: &str| {
            self.0.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(name))
        };
        self.format() == Format::Param
            && ["letting", "init", "blocks", "diags"].into_iter().any(has)
    }

    /// With `diagonals`, only so many of the file's excluded diagonals apply.
    pub fn clues(&self, size: Option<usize>, diagonals: Option<usize>) -> Result<Clues> {
        let (text, format) = (&self.0, self.format());
        if format != Format::Param && diagonals.is_some() {
            return Err(Remedy::NoDiagonals.cures("it lists no excluded diagonals"));
        }
        let fen =
            |line: &str| fen::parse(line).map(|(size, queens)| Clues::with_queens(size, queens));
        let clues = match format {
            Format::Param => param::parse(text, diagonals),
            Format::Fen => alone(text, self.first_line(), fen),
            Format::Line => {
                // JSON may spread its list over lines.
                let list = text
                    .trim_start()
                    .split_inclusive(']')
                    .next()
                    .filter(|list| list.starts_with('['));
                alone(text, list.unwrap_or(self.first_line()), |line| line::parse(line, size))
            }
            Format::Picture(None) if text.trim().is_empty() => {
                bail!(
                    "there is no puzzle in it; expected a picture, FEN, a list or a CSPLib parameter file"
                )
            }
            Format::Picture(divider) => picture::parse(text, divider),
        };
        clues.map_err(|Mistake { offset, message }| {
            let before = &text[..offset];
            let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
            anyhow!("line {}, column {column}: {message}", before.matches('\n').count() + 1)
        })
    }
}

/// Parses the one line that `text` may have.
fn alone(
    text: &str,
    line: &str,
    parse: impl FnOnce(&str) -> Result<Clues, Mistake>,
) -> Result<Clues, Mistake> {
    let start = offset_in(text, line);
    let clues = parse(line).map_err(|wrong| Mistake { offset: start + wrong.offset, ..wrong })?;
    match text[start + line.len()..].trim() {
        "" => Ok(clues),
        more => {
            mistake(offset_in(text, more), "a puzzle is one board; remove what follows the first")
        }
    }
}

pub fn read(lines: Lines, size: Option<usize>, diagonals: Option<usize>) -> Result<Clues> {
    Text::read(lines)?.clues(size, diagonals)
}
