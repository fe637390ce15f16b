//! Writes to standard output, where results go and nothing else does.

use anyhow::{Context, Result};
use std::io::{self, ErrorKind, IsTerminal, Write};

/// The error for a closed pipe. It usually means that the reader has all that it wants, as `head`
/// does.
#[derive(Debug)]
pub struct PipeClosed;

impl std::fmt::Display for PipeClosed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the reader of standard output has gone")
    }
}

impl std::error::Error for PipeClosed {}

/// An unbuffered writer for standard output. The standard library's own writer would hide one
/// error: it reports success if the descriptor is not open for writing.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(unix)]
        return Ok(rustix::io::write(io::stdout(), bytes)?);
        #[cfg(not(unix))]
        {
            // `AutoStream` switches a Windows console to escape codes, or translates them for an
            // old console.
            let mut stream = anstream::AutoStream::always(io::stdout());
            stream.write_all(bytes).and_then(|()| stream.flush()).map(|()| bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to standard output without buffering, so that the reader sees each result at once.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    explain(Stdout.write_all(bytes.as_ref()))
}

/// Turns an error from writing to standard output into [`PipeClosed`], or into a message for the
/// user.
pub fn explain<T>(written: io::Result<T>) -> Result<T> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(PipeClosed.into()),
        other => other.context("can't write to standard output"),
    }
}

/// Writes a verdict to standard output, and ignores a closed pipe. The exit code must still give
/// the verdict, even if nobody reads the text.
pub fn print_verdict(bytes: impl AsRef<[u8]>) -> Result<()> {
    print(bytes).or_else(|error| if error.is::<PipeClosed>() { Ok(()) } else { Err(error) })
}

/// Whether standard output should have colours. That follows `--color`, or else the terminal and
/// the environment.
pub fn takes_color() -> bool {
    anstream::stdout().current_choice() != anstream::ColorChoice::Never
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

/// Whether the reader has closed the pipe. This finds out without writing, so a long search can
/// stop before it has anything to print.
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
