//! Turns files into lines of text, whatever their line ends and byte-order mark.

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    StandardInput,
    File(PathBuf),
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::StandardInput } else { Self::File(path) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StandardInput => f.write_str("-"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Source {
    pub fn lines(&self) -> io::Result<Lines> {
        Ok(match self {
            Self::StandardInput => Lines::new(io::stdin()),
            Self::File(path) => Lines::new(File::open(path)?),
        })
    }
}

/// A line without its end. A long line of brackets, such as a whole JSON document, comes in
/// pieces that each end with `]`, so that it streams.
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    pub is_first_piece: bool,
    pub is_last_piece: bool,
}

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    text: String,
    number: u64,
    /// The byte that ended the last piece.
    end: u8,
    longest: usize,
}

impl Lines {
    const PIECE: usize = 1 << 16;

    pub fn new(bytes: impl Read + 'static) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = BufReader::with_capacity(Self::PIECE, Box::new(decoded) as Box<dyn Read>);
        // Room for a solution of the largest size, in the wordiest format.
        Self { reader, text: String::new(), number: 0, end: b'\n', longest: 2047 << 20 }
    }

    pub fn with_longest(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if self.end == b'\r' && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let is_first_piece = self.end != b']';
        self.number += u64::from(is_first_piece);
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        self.end = loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() && bytes.is_empty() && is_first_piece {
                return Ok(None);
            }
            let may_cut =
                bytes.len() >= Self::PIECE && (!is_first_piece || bytes.starts_with(b"[["));
            let stop = buffer
                .iter()
                .position(|&byte| matches!(byte, b'\n' | b'\r' | 0) || may_cut && byte == b']');
            let end = if buffer.is_empty() { Some(b'\n') } else { stop.map(|stop| buffer[stop]) };
            bytes.extend(&buffer[..stop.unwrap_or(buffer.len())]);
            let used = stop.map_or(buffer.len(), |stop| stop + 1);
            self.reader.consume(used);
            ensure!(end != Some(0), "line {}: this is not text; save it as UTF-8", self.number);
            ensure!(
                bytes.len() <= self.longest,
                "line {}: it is longer than the limit of {} MiB",
                self.number,
                self.longest >> 20
            );
            if let Some(end) = end {
                break end;
            }
        };
        bytes.extend((self.end == b']').then_some(b']'));
        self.text = String::from_utf8(bytes)
            .unwrap_or_else(|other| String::from_utf8_lossy(other.as_bytes()).into());
        // Files that were joined with `cat` keep their marks.
        let text = self.text.trim_start_matches('\u{feff}');
        Ok(Some(Line {
            number: self.number,
            text,
            is_first_piece,
            is_last_piece: self.end != b']',
        }))
    }
}

/// `line` without a comment that follows a space, or fills the line. A `#` starts one only
/// before a word, since it is also the border of a picture.
pub fn without_comment(line: &str) -> &str {
    let has_word = |rest: &str| {
        let mut words = rest.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() > 1 && word.contains(|c| !"QqXxOo".contains(c)))
    };
    let after_space =
        |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t', ';', ']']);
    let first = |mark: &'static str| line.match_indices(mark).find(after_space).map(|(at, _)| at);
    let code = &line[..["//", "%", "$"].into_iter().filter_map(first).min().unwrap_or(line.len())];
    // The last `#` before the first word, so that a border stays with its row.
    let mut hashes = code.match_indices('#').filter(after_space).map(|(at, _)| at);
    let comment = hashes.find(|&at| has_word(code[at + 1..].split('#').next().unwrap_or_default()));
    &code[..comment.unwrap_or(code.len())]
}
