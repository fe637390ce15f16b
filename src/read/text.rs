//! Turns files into lines of text, whatever their line ends and byte-order mark.

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::PathBuf;
use std::rc::Rc;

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
    /// A folder stands for the files in it, but for hidden ones.
    pub fn files(&self) -> io::Result<Vec<Self>> {
        let folder = match self {
            Self::File(folder) if folder.is_dir() => folder,
            _ => return Ok(vec![self.clone()]),
        };
        let mut paths: Vec<PathBuf> =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        paths.retain(|path| path.is_file() && !path.file_name().is_some_and(is_hidden));
        paths.sort();
        Ok(paths.into_iter().map(Self::File).collect())
    }

    pub fn lines(&self) -> io::Result<Lines> {
        Ok(match self {
            Self::StandardInput => Lines::new(io::stdin()),
            Self::File(path) if path.is_dir() => {
                return Err(io::Error::other("this is a folder, with no file to read"));
            }
            Self::File(path) => Lines::new(File::open(path)?),
        })
    }
}

/// A line without its end, or a piece of one.
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

pub struct Lines {
    reader: Box<dyn BufRead>,
    text: String,
    /// Where the part of `text` starts that was given back.
    unread: Option<usize>,
    number: u64,
    /// The byte that ended `text`.
    end: u8,
    longest: Option<usize>,
}

/// The first whole lines of a file.
pub struct Opening {
    text: Rc<[u8]>,
    pub is_all: bool,
}

impl Opening {
    pub fn lines(&self) -> Lines {
        Lines::decoded(Cursor::new(self.text.clone()))
    }
}

impl Lines {
    const PIECE: usize = 1 << 16;
    /// Room for a solution of the largest size, in the wordiest format.
    pub const LONGEST: usize = 2047 << 20;

    /// A long line of nested lists, such as a whole JSON document, comes in pieces that each end
    /// with `]`, so that it streams.
    pub fn new(bytes: impl Read + 'static) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes);
        Self::decoded(BufReader::with_capacity(Self::PIECE, text))
    }

    fn decoded(text: impl BufRead + 'static) -> Self {
        Self {
            reader: Box::new(text),
            text: String::new(),
            unread: None,
            number: 0,
            end: b'\n',
            longest: None,
        }
    }

    /// Lines then come whole.
    pub fn with_longest(self, longest: usize) -> Self {
        Self { longest: Some(longest), ..self }
    }

    /// Looks ahead by so many bytes. No line may have been read yet.
    pub fn opening(&mut self, most: usize) -> io::Result<Opening> {
        let mut text = Vec::new();
        let is_all = self.reader.by_ref().take(most as u64 + 1).read_to_end(&mut text)? <= most;
        let whole = text.iter().rposition(|byte| is_all || b"\n\r".contains(byte));
        let opening = Opening { text: text[..whole.map_or(0, |last| last + 1)].into(), is_all };
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader =
            Box::new(Cursor::new(text).chain(rest.take(if is_all { 0 } else { u64::MAX })));
        Ok(opening)
    }

    /// So many bytes at the end of the last line come again, from `next` or `next_byte`.
    pub fn give_back(&mut self, bytes: usize) {
        self.unread = Some(self.text.len() - bytes);
    }

    /// A byte, and the number of its line.
    pub fn next_byte(&mut self) -> Result<Option<(u8, u64)>> {
        if self.unread.is_none() && !self.advance()? {
            return Ok(None);
        }
        let at = self.unread.unwrap_or(0);
        let byte = self.text.as_bytes().get(at).copied();
        self.unread = byte.map(|_| at + 1);
        match byte {
            None if self.end == b']' => self.next_byte(),
            _ => Ok(Some((byte.unwrap_or(b'\n'), self.number))),
        }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let unread = self
            .unread
            .take()
            .and_then(|start| (start..self.text.len()).find(|&at| self.text.is_char_boundary(at)));
        let start = unread.filter(|&start| !self.text[start..].trim_start().is_empty());
        let is_there = start.is_some() || self.advance()?;
        Ok(is_there.then(|| Line { number: self.number, text: &self.text[start.unwrap_or(0)..] }))
    }

    fn advance(&mut self) -> Result<bool> {
        if self.end == b'\r' && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let is_new = self.end != b']';
        self.number += u64::from(is_new);
        let longest = self.longest.unwrap_or(Self::LONGEST);
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        self.end = loop {
            let buffer = self.reader.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(Self::PIECE)];
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(false);
            }
            let is_nested =
                || !is_new || bytes[..100].iter().filter(|byte| b"[{".contains(byte)).count() > 1;
            let may_cut = self.longest.is_none() && bytes.len() >= Self::PIECE && is_nested();
            let stop = buffer
                .iter()
                .position(|&byte| matches!(byte, b'\n' | b'\r') || may_cut && byte == b']');
            let end = if buffer.is_empty() { Some(b'\n') } else { stop.map(|stop| buffer[stop]) };
            let len = stop.unwrap_or(buffer.len());
            ensure!(
                bytes.len() + len <= longest,
                "line {}: it is longer than the limit of {} MiB",
                self.number,
                longest >> 20
            );
            bytes.extend(&buffer[..len]);
            self.reader.consume(len + usize::from(stop.is_some()));
            if let Some(end) = end {
                break end;
            }
        };
        bytes.extend((self.end == b']').then_some(b']'));
        self.text = String::from_utf8(bytes)?;
        Ok(true)
    }
}

/// Characters that have no width: the mark at the start of each file that `cat` has joined, and the
/// request to draw a chess piece as an emoji.
pub const INVISIBLE: [char; 2] = ['\u{feff}', '\u{fe0f}'];

/// `line` without a comment that follows a space, or fills the line. A `#` is also the border of a
/// picture, so it starts one only before text that `is_remark`.
pub fn without_comment(line: &str, is_remark: fn(&str) -> bool) -> &str {
    let after_space =
        |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with([' ', '\t', ';', ']']);
    let mut marks = line.match_indices(['/', '%', '$']).filter(after_space);
    let first = marks.find(|&(at, mark)| mark != "/" || line[at..].starts_with("//"));
    let code = &line[..first.map_or(line.len(), |(at, _)| at)];
    // The last `#` before the remark, so that a border stays with its row.
    let mut hashes = code.match_indices('#').filter(after_space).map(|(at, _)| at);
    let comment =
        hashes.find(|&at| is_remark(code[at + 1..].split('#').next().unwrap_or_default()));
    &code[..comment.unwrap_or(code.len())]
}

/// Whether some letters in a row are more than a picture's cells.
pub fn has_word(text: &str) -> bool {
    let is_cell = |c: char| matches!(c, 'Q' | 'q' | 'X' | 'x' | 'O' | 'o');
    let mut neighbours = text.chars().zip(text.chars().skip(1));
    neighbours.any(|(a, b)| a.is_alphabetic() && b.is_alphabetic() && !(is_cell(a) && is_cell(b)))
}
