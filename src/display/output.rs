//! Standard output, where results go and nothing else does.

use super::format::Format;
use super::progress::Progress;
use super::svg;
use crate::board::Puzzle;
use crate::search::Batch;
use anyhow::{Context, Result, ensure};
use std::io::{self, ErrorKind, IsTerminal, Write};

/// The reader has gone, which usually means that it has all it wants.
#[derive(Debug)]
pub struct PipeClosed;

impl std::fmt::Display for PipeClosed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the reader of standard output has gone")
    }
}

impl std::error::Error for PipeClosed {}

/// Writes at once, with no buffer, so that results stream.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    explain(stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()))
}

/// Gives the result of a write to standard output its meaning.
pub fn explain<T>(written: io::Result<T>) -> Result<T> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(PipeClosed.into()),
        other => other.context("can't write to standard output"),
    }
}

/// For output that a verdict outranks: the exit code stands, whether or not anyone reads on.
pub fn print_verdict(bytes: impl AsRef<[u8]>) -> Result<()> {
    print(bytes).or_else(|error| if error.is::<PipeClosed>() { Ok(()) } else { Err(error) })
}

pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Whether another program reads standard output, and so may be drawing on the terminal.
pub fn is_pipe() -> bool {
    #[cfg(unix)]
    return rustix::fs::fstat(io::stdout()).is_ok_and(|stat| {
        use rustix::fs::FileType;
        matches!(FileType::from_raw_mode(stat.st_mode), FileType::Fifo | FileType::Socket)
    });
    #[cfg(not(unix))]
    !is_terminal()
}

/// Tells without writing, so that a long search need not find a solution to notice.
pub fn reader_has_gone() -> bool {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        poll(&mut watched, Some(&Timespec::default())).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
            && is_pipe()
    }
    #[cfg(not(unix))]
    false
}

/// Frames encoded solutions as one document.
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

    pub fn add(&mut self, batch: &Batch) -> Result<()> {
        if self.format == Format::Svg {
            let most = svg::MAX_BOARDS;
            ensure!(
                self.boards.len() + batch.len() <= most,
                "svg takes {most} boards at most, and there are more; add --limit {most}"
            );
            self.boards
                .extend(batch.iter().map(|board| String::from_utf8_lossy(board).into_owned()));
            return Ok(());
        }
        self.progress.make_way(batch.bytes().ends_with(b"\n"), || {
            if std::mem::replace(&mut self.is_begun, true) {
                return print(batch.bytes());
            }
            print(if self.format == Format::Leetcode { "[" } else { "" })?;
            print(&batch.bytes()[self.format.separator().iter().len()..])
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
