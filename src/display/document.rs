//! Writes solutions as one document.

use super::format::{Encoder, Format};
use super::output::{print, print_verdict};
use super::progress::Progress;
use super::svg;
use crate::board::{Puzzle, Solution};
use crate::engine::sink::Accumulator;
use crate::remedy::Remedy;
use anyhow::Result;

/// Some solutions, as the bytes to print.
#[derive(Clone)]
pub struct Encoded<'a> {
    encoder: &'a Encoder<'a>,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl<'a> Encoded<'a> {
    pub fn new(encoder: &'a Encoder<'a>) -> Self {
        Self { encoder, text: Vec::new(), ends: Vec::new() }
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.text[start..end])
    }
}

impl Accumulator for Encoded<'_> {
    fn add(&mut self, solution: &Solution) {
        self.encoder.encode(solution, &mut self.text);
        self.ends.push(self.text.len());
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn truncate(&mut self, solutions: usize) {
        self.ends.truncate(solutions);
        self.text.truncate(self.ends.last().copied().unwrap_or(0));
    }

    fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }
}

/// Frames encoded solutions.
pub struct Document<'a> {
    format: Format,
    puzzle: &'a Puzzle,
    progress: &'a Progress,
    is_begun: bool,
    /// A sheet is laid out only once its boards are known.
    boards: Vec<String>,
}

impl<'a> Document<'a> {
    pub fn new(format: Format, puzzle: &'a Puzzle, progress: &'a Progress) -> Self {
        Self { format, puzzle, progress, is_begun: false, boards: Vec::new() }
    }

    pub fn add(&mut self, found: &Encoded) -> Result<()> {
        if self.format == Format::Svg {
            let most = svg::MAX_BOARDS;
            if self.boards.len() + found.len() > most {
                let cause = format!("svg takes {most} boards at most, and there are more");
                return Err(Remedy::Limit(Some(most)).cures(cause));
            }
            self.boards
                .extend(found.iter().map(|board| String::from_utf8_lossy(board).into_owned()));
            return Ok(());
        }
        self.progress.make_way(found.text.ends_with(b"\n"), || {
            if std::mem::replace(&mut self.is_begun, true) {
                return print(&found.text);
            }
            print(if self.format == Format::Leetcode { "[" } else { "" })?;
            print(&found.text[self.format.separator().iter().len()..])
        })
    }

    pub fn finish(self) -> Result<()> {
        self.progress.make_way(true, || match self.format {
            Format::Leetcode if self.is_begun => print("]\n"),
            Format::Leetcode => print_verdict("[]\n"),
            Format::Svg if !self.boards.is_empty() => print(svg::sheet(self.puzzle, &self.boards)),
            _ => Ok(()),
        })
    }
}
