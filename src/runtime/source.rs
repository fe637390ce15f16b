//! The files that a command is given.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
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
    /// A folder stands for all that is in it, at any depth, but for what is hidden. One that
    /// holds nothing else, or can't be listed, stands for itself.
    pub fn files(&self) -> Vec<Self> {
        let Self::File(path) = self else { return vec![self.clone()] };
        let is_shown = |entry: &DirEntry| {
            let is_plain = entry.file_type().is_file() || entry.file_type().is_dir();
            entry.depth() == 0 || is_plain && !entry.file_name().to_string_lossy().starts_with('.')
        };
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        let mut paths: Vec<PathBuf> = Vec::new();
        for entry in walk.into_iter().filter_entry(is_shown) {
            let path =
                entry.map_or_else(|error| error.path().unwrap_or(path).into(), DirEntry::into_path);
            paths.pop_if(|folder| path.starts_with(folder));
            paths.push(path);
        }
        paths.into_iter().map(Self::File).collect()
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::StandardInput => Box::new(io::stdin()),
            Self::File(path) if path.is_dir() => {
                path.read_dir()?;
                return Err(io::Error::other("this is a folder, with no file to read"));
            }
            Self::File(path) => Box::new(File::open(path)?),
        })
    }
}
