//! The files that a command is given.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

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
    /// The files that this source stands for. A folder stands for every file in it, at any depth,
    /// except hidden ones. A folder that has no such file, or can't be listed, stands for itself,
    /// so that opening it reports the problem.
    pub fn files(&self) -> Vec<Self> {
        let Self::File(root) = self else { return vec![self.clone()] };
        let is_hidden = |path: &Path| {
            let name = path.file_name().unwrap_or_default();
            path != root && name.as_encoded_bytes().starts_with(b".")
        };
        let is_wanted = |entry: &DirEntry| {
            let is_plain = entry.file_type().is_file() || entry.file_type().is_dir();
            entry.depth() == 0 || is_plain && !is_hidden(entry.path())
        };
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        let mut paths: Vec<PathBuf> = Vec::new();
        for entry in walk.into_iter().filter_entry(is_wanted) {
            // A broken link comes as an error, which `filter_entry` never sees.
            let path =
                entry.map_or_else(|error| error.path().unwrap_or(root).into(), DirEntry::into_path);
            if !is_hidden(&path) {
                paths.pop_if(|folder| path.starts_with(folder));
                paths.push(path);
            }
        }
        paths.into_iter().map(Self::File).collect()
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::StandardInput => Box::new(Fused::new(io::stdin())),
            Self::File(path) if path.is_dir() => {
                path.read_dir()?;
                return Err(io::Error::other("this is a folder, with no file to read"));
            }
            Self::File(path) => Box::new(Fused::new(File::open(path)?)),
        })
    }
}

/// A reader that stays at its end once it has reached it. A terminal reports the end only once for
/// each Ctrl-D, and would wait for more typing if it were read again.
struct Fused<R> {
    reader: R,
    has_ended: bool,
}

impl<R> Fused<R> {
    fn new(reader: R) -> Self {
        Self { reader, has_ended: false }
    }
}

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended || buffer.is_empty() {
            return Ok(0);
        }
        let len = self.reader.read(buffer)?;
        self.has_ended = len == 0;
        Ok(len)
    }
}
