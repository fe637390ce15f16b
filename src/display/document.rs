//! Prints encoded boards as one document, with whatever the format needs around and between them.

use super::format::{Encoder, Format};
use super::svg::Sheet;
use crate::board::{Puzzle, Solution};
use crate::console::output::{print, print_verdict};
use crate::console::progress::Progress;
use crate::engine::sink::Accumulator;
use anyhow::{Result, anyhow};

/// Some solutions that have been encoded as the bytes to print. Each worker thread fills one of
/// these.
#[derive(Clone)]
pub struct Encoded<'a> {
    encoder: Encoder<'a>,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl<'a> Encoded<'a> {
    pub fn new(encoder: Encoder<'a>) -> Self {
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

/// The output of one command. It adds the text that a format needs before, between and after its
/// boards.
pub struct Document<'a> {
    format: Format,
    progress: &'a Progress,
    is_begun: bool,
    /// The boards from `add_one` that have not been printed yet.
    waiting: Vec<u8>,
    /// The boards of an SVG picture. They wait here, since the picture can only be laid out once
    /// all are known.
    sheet: Sheet,
}

impl<'a> Document<'a> {
    const BUFFER: usize = 64 << 10;

    pub fn new(format: Format, progress: &'a Progress) -> Self {
        Self { format, progress, is_begun: false, waiting: Vec::new(), sheet: Sheet::default() }
    }

    pub fn add(&mut self, found: &Encoded) -> Result<()> {
        if self.format != Format::Svg {
            return self.print(&found.text);
        }
        found.iter().try_for_each(|queens| {
            let added = self.sheet.add(found.encoder.puzzle, queens);
            added.map_err(|full| anyhow!("{full}; add --limit {}, or less", Sheet::MAX_BOARDS))
        })
    }

    pub fn add_one(&mut self, puzzle: &Puzzle, board: &[u8]) -> Result<()> {
        if self.format == Format::Svg {
            return self
                .sheet
                .add(puzzle, board)
                .map_err(|full| anyhow!("{full}; show fewer at a time"));
        }
        self.waiting.extend(board);
        if self.waiting.len() >= Self::BUFFER { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        if waiting.is_empty() { Ok(()) } else { self.print(&waiting) }
    }

    fn print(&mut self, text: &[u8]) -> Result<()> {
        self.progress.make_way(text.ends_with(b"\n"), || {
            if std::mem::replace(&mut self.is_begun, true) {
                return print(text);
            }
            print(if self.format == Format::Leetcode { "[" } else { "" })?;
            print(&text[self.format.separator().iter().len()..])
        })
    }

    pub fn finish(self) -> Result<()> {
        self.progress.make_way(true, || match self.format {
            Format::Leetcode if self.is_begun => print("]\n"),
            Format::Leetcode => print_verdict("[]\n"),
            Format::Svg => self.sheet.draw().map_or(Ok(()), print),
            _ => Ok(()),
        })
    }
}
