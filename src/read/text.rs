//! Turns bytes into lines of plain text, whatever their line ends and byte-order mark.

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use regex::bytes::Regex;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The longest line of any kind, and the largest file that is read whole.
pub const MAX_BYTES: usize = 64 << 20;
/// A longer line needs numbers all along. This is room for the largest board in any format.
pub const MAX_LIST_BYTES: usize = 2047 << 20;
const PIECE: usize = 1 << 16;

/// Reads a long line a piece at a time, so that JSON can stream through it as bytes.
pub struct Lines {
    reader: Box<dyn BufRead>,
    /// What has been read of the current line, and how much of that has been used.
    pub line: Vec<u8>,
    pub used: usize,
    pub number: u64,
    pub longest: usize,
    /// Lines that match are left out.
    pub ignored: Vec<Regex>,
}

impl Lines {
    pub fn new(bytes: impl Read + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        let reader = Box::new(BufReader::with_capacity(PIECE, LineFeeds { text, last: 0 }));
        Self { reader, line: vec![], used: 0, number: 0, longest: MAX_LIST_BYTES, ignored: vec![] }
    }

    /// The unused part of the current line, as far as it has been read. At the end it is empty.
    pub fn piece(&mut self) -> Result<&[u8]> {
        while self.used == self.line.len() {
            self.number += u64::from(self.line.last().is_none_or(|&last| last == b'\n'));
            (self.used, _) = (0, self.line.clear());
            self.read_on(!self.ignored.is_empty())?;
            let Some(text) = self.line.strip_suffix(b"\n") else { break };
            if self.ignored.iter().any(|pattern| pattern.is_match(text)) {
                self.used = self.line.len();
            }
        }
        Ok(&self.line[self.used..])
    }

    /// The number of the current line, and the rest of it with its `\n`.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>> {
        if self.piece()?.is_empty() {
            return Ok(None);
        } else if !self.line.ends_with(b"\n") {
            self.line.drain(..std::mem::take(&mut self.used));
            self.read_on(true)?;
        }
        let start = std::mem::replace(&mut self.used, self.line.len());
        Ok(Some((self.number, str::from_utf8(&self.line[start..])?)))
    }

    /// The first mark after the current line, if one is at hand.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.trim_ascii_start().first().copied())
    }

    /// A copy of the whole file, unless it is too large. No line may have been read yet.
    pub fn copy(&mut self) -> io::Result<Option<Self>> {
        let mut text = Vec::new();
        let most = if self.reader.fill_buf()?.contains(&0) { 0 } else { MAX_BYTES + 1 };
        let is_all = self.reader.by_ref().take(most as u64).read_to_end(&mut text)? < most;
        let ignored = self.ignored.clone();
        let copy = is_all.then(|| Self { ignored, ..Self::new(Cursor::new(text.clone())) });
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(text).chain(rest.take(u64::from(!is_all) << 63)));
        Ok(copy)
    }

    fn read_on(&mut self, to_the_end: bool) -> Result<()> {
        let Self { reader, line, number, longest, .. } = self;
        while !line.ends_with(b"\n") {
            let len = reader.take(PIECE as u64).read_until(b'\n', line)?;
            let (piece, is_last) = (&line[line.len() - len..], len < PIECE);
            ensure!(
                !piece.contains(&0),
                "line {number}: this is not text, in UTF-8 or marked UTF-16"
            );
            let digits = || piece.iter().filter(|byte| byte.is_ascii_digit()).count();
            let is_list = || line.len() <= *longest && (is_last || (1..len).contains(&digits()));
            let limit = "the limit of 64 MiB, or 2 GiB for a list";
            ensure!(line.len() <= MAX_BYTES || is_list(), "line {number}: it is past {limit}");
            if line.is_empty() || !is_last && !to_the_end && !line.ends_with(b"\n") {
                return Ok(());
            }
            line.extend((is_last && !line.ends_with(b"\n")).then_some(b'\n'));
        }
        if !line.is_ascii() || line.contains(&0x1b) {
            let text = String::from_utf8_lossy(&line[..line.len() - 1]);
            let plain = anstream::adapter::strip_str(&text).flat_map(str::chars);
            *line = plain.filter_map(narrow).chain(['\n']).collect::<String>().into();
        }
        Ok(())
    }
}

impl Read for Lines {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.piece().map_err(io::Error::other)?.read(out).inspect(|len| self.used += len)
    }
}

/// Drops the mark of a file that `cat` has joined, and the request for an emoji.
fn narrow(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{fe0f}' => None,
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        _ => Some(c),
    }
}

/// Makes CR and CRLF into LF.
struct LineFeeds<R> {
    text: R,
    last: u8,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let (len, mut kept) = (self.text.read(out)?, 0);
        if self.last != b'\r' && !out[..len].contains(&b'\r') {
            return Ok(len);
        }
        for place in 0..len {
            let pair = [std::mem::replace(&mut self.last, out[place]), out[place]];
            out[kept] = if pair[1] == b'\r' { b'\n' } else { pair[1] };
            kept += usize::from(pair != *b"\r\n");
        }
        if kept == 0 && len > 0 { self.read(out) } else { Ok(kept) }
    }
}
