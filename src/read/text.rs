//! Turns bytes into lines of plain text, whatever their line ends and byte-order mark.

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use regex::bytes::Regex;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The most bytes in a line that is not a list of numbers. It is also the limit for a file that is
/// read whole, such as a puzzle.
pub const MAX_BYTES: usize = 64 << 20;
/// The longest line that is a list of numbers. It may be far longer than other lines, to leave room
/// for the largest board in any format.
pub const MAX_LIST_BYTES: usize = 2047 << 20;
/// The most bytes that are read at a time.
const PIECE: usize = 1 << 16;

/// The lines of a file. A long line is read a piece at a time, so that JSON can stream through it.
pub struct Lines {
    reader: Box<dyn BufRead>,
    /// What has been read of the current line.
    pub line: Vec<u8>,
    /// How many bytes of `line` have already been handed to the caller.
    pub used: usize,
    /// The number of the current line, from 1.
    pub number: u64,
    /// The most bytes that a line of numbers may have.
    pub longest: usize,
    /// Lines that match one of these patterns are left out.
    pub ignored: Vec<Regex>,
}

impl Lines {
    pub fn new(bytes: impl Read + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        let reader = Box::new(BufReader::with_capacity(PIECE, LineFeeds { text, last: 0 }));
        Self { reader, line: vec![], used: 0, number: 0, longest: MAX_LIST_BYTES, ignored: vec![] }
    }

    /// The part of the current line that has been read from the file, but not yet handed to the
    /// caller. This moves on to the next line if necessary. It is empty at the end of the file.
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

    /// Reads the rest of the current line. Returns the line's number, and that text with its `\n`.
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

    /// The first byte after the current line that is not white space, if the buffer holds one.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.trim_ascii_start().first().copied())
    }

    /// Makes a second reader of the whole file, unless the file is too large. It must be called before
    /// any line is read.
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

    /// Reads the next piece of the current line, or all of the line. Once the line is whole, this
    /// strips its colour codes and normalises its characters.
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
            ensure!(
                line.len() <= MAX_BYTES || is_list(),
                "line {number}: it is longer than {limit}"
            );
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

/// Turns a full-width character into its ASCII form. It also drops the emoji selector, and the
/// byte-order marks that `cat` leaves in the middle of joined files.
fn narrow(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{fe0f}' => None,
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32),
        _ => Some(c),
    }
}

/// A reader that turns the line ends CR and CRLF into LF.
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
