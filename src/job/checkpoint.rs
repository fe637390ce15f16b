//! Stores records in a checkpoint file. The file is replaced in one step, so it is whole even if
//! the program dies during a save.

use super::record::Record;
use super::records::{MAX_BYTES, Reader};
use crate::read::text::Lines;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const LOCK_SUFFIX: &str = ".lock";
const TEMPORARY_SUFFIX: &str = ".nqueens-tmp";
const RANDOM_CHARACTERS: usize = 8;

/// Whether a path is a checkpoint's lock file, or one of its temporary files.
pub fn is_side_file(path: &Path) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    name.ends_with(TEMPORARY_SUFFIX.as_bytes())
        || name.ends_with(LOCK_SUFFIX.as_bytes())
            && fs::metadata(path).is_ok_and(|file| file.len() == 0)
}

/// Takes a POSIX lock. Network file systems share that kind of lock between machines, whereas some
/// of them keep `flock` to one machine.
#[cfg(unix)]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    use rustix::{fs::FlockOperation, io::Errno};
    match rustix::fs::fcntl_lock(file, FlockOperation::NonBlockingLockExclusive) {
        Err(Errno::AGAIN | Errno::ACCESS) => Err(TryLockError::WouldBlock),
        locked => locked.map_err(|error| TryLockError::Error(error.into())),
    }
}

#[cfg(not(unix))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

pub struct Checkpoint {
    /// The file's path, with links followed. A save must replace the file itself, and not a link to
    /// it.
    path: PathBuf,
    lock: Option<File>,
}

impl Checkpoint {
    pub fn at(path: &Path) -> Result<Self> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        // Linux also gives up after 40 links.
        let path = std::iter::successors(Some(path.to_owned()), follow)
            .take(40)
            .last()
            .unwrap_or_default();
        let names_file = path.file_name().is_some_and(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        });
        ensure!(
            names_file && path != Path::new("-"),
            "this names no file; use a name such as count.json"
        );
        Ok(Self { path, lock: None })
    }

    /// Reads the records in the file. There are none if it doesn't exist. It is an error if the
    /// file has anything except valid records.
    pub fn read(&self) -> Result<Vec<Record>> {
        let file = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            file => file?,
        };
        ensure!(file.is_file(), "this is not a regular file; use a name such as count.json");
        ensure!(
            file.len() <= MAX_BYTES as u64,
            "a checkpoint has 64 MiB at most, so this is not one; use another name"
        );
        let (mut found, lines) = (Vec::new(), Lines::new(File::open(&self.path)?));
        Reader::default().read(lines, |record, _| record.map(|record| found.push(record)))?;
        ensure!(
            !found.is_empty(),
            "the file is empty, so it is no checkpoint; remove it, or use another name"
        );
        // Only a recheck's checkpoint may have several records, one for each slice.
        ensure!(
            found.len() == 1 || found[0].job.rechecked.is_some(),
            "a checkpoint holds one record; add up several with `nqueens merge`"
        );
        Ok(found)
    }

    /// The file's own path, with links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Locks the checkpoint until this process ends. The lock is on a separate file, since each
    /// save replaces the checkpoint itself. The inner error means that the file system has no
    /// locks.
    pub fn lock(&mut self) -> Result<io::Result<()>> {
        let path = self.folder().join(self.name_with("", LOCK_SUFFIX));
        // Windows can't lock a file that is open only for appending.
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)
            .context("can't write there")?;
        match try_lock(&file) {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => {
                bail!("another nqueens is using it; wait for that one, or use another name")
            }
            Err(TryLockError::Error(unsupported)) => return Ok(Err(unsupported)),
        }
        self.remove_temporaries();
        Ok(Ok(()))
    }

    /// Removes the temporary files of a process that was killed during a save. They do no harm, so
    /// errors are ignored.
    fn remove_temporaries(&self) {
        let prefix = self.name_with(".", ".");
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let rest = name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes());
            if rest.and_then(|rest| rest.get(RANDOM_CHARACTERS..))
                == Some(TEMPORARY_SUFFIX.as_bytes())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    pub fn save(&self, records: &[Record]) -> io::Result<()> {
        let prefix = self.name_with(".", ".");
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).rand_bytes(RANDOM_CHARACTERS).suffix(TEMPORARY_SUFFIX);
        // A temporary file is usually private. This one gets ordinary permissions, so that
        // colleagues can merge it.
        let mut file = builder.make_in(self.folder(), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.path) {
            // A rename would replace even a read-only file, so first check that the file may be
            // written.
            File::options().append(true).open(&self.path)?;
            let _ = file.as_file().set_permissions(old.permissions());
        }
        file.write_all(records.iter().map(Record::to_json).collect::<String>().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        match File::open(self.folder()).and_then(|folder| folder.sync_all()) {
            // Some systems can't sync a folder. The file's own contents are on disk by now.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::InvalidInput | ErrorKind::Unsupported | ErrorKind::PermissionDenied
                ) =>
            {
                Ok(())
            }
            synced => synced,
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn name_with(&self, before: &str, after: &str) -> OsString {
        [OsStr::new(before), self.path.file_name().unwrap_or_default(), OsStr::new(after)]
            .into_iter()
            .collect()
    }
}
