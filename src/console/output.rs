//! Standard output, where results go and nothing else does.

use anyhow::{Context, Result};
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

/// Has no buffer. The standard library's own writer takes a descriptor that is not open for writing
/// as success.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(unix)]
        return Ok(rustix::io::write(io::stdout(), bytes)?);
        #[cfg(not(unix))]
        {
            // It switches a Windows console to escape codes, or translates them for an old one.
            let mut stream = anstream::AutoStream::always(io::stdout());
            stream.write_all(bytes).and_then(|()| stream.flush()).map(|()| bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes at once, so that results stream.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    explain(Stdout.write_all(bytes.as_ref()))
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

/// Follows the user's choice, or else the terminal and the environment.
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
