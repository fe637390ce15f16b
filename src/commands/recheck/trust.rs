//! Keeps a recheck's checkpoint away from the records.
//!
//! A recheck believes its checkpoint. Whoever published the records could have put a forged
//! checkpoint anywhere in their folder, so no checkpoint is accepted there.

use crate::job::checkpoint::Checkpoint;
use crate::runtime::source::Source;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// Fails if the checkpoint, which need not exist yet, lies in or below a folder of the records.
pub fn ensure_apart(checkpoint: &Path, sources: &[Source]) -> Result<()> {
    // If the checkpoint is a link, both the link and its target matter. An unusable name is
    // reported when the checkpoint is opened.
    let target = Checkpoint::at(checkpoint).map_or(checkpoint.into(), |it| it.path().to_owned());
    let mut enclosing = enclosing_folders(checkpoint);
    enclosing.extend(enclosing_folders(&target));
    if let Some(folder) = sources.iter().flat_map(folders_of).find(|it| enclosing.contains(it)) {
        bail!(
            "the checkpoint is among the records in {}, so their publisher could have written it; keep it outside that folder",
            folder.display()
        );
    }
    Ok(())
}

/// The real paths of every folder that a file lies in or below. That includes the folders that its
/// path leads through, since one of them may hold a link to somewhere else.
fn enclosing_folders(file: &Path) -> Vec<PathBuf> {
    let file = std::path::absolute(file).unwrap_or_default();
    // A path such as `q/../mine` doesn't lie in `q`, so the folders before a `..` don't count.
    let mut named = Vec::new();
    for folder in file.ancestors().skip(1) {
        named.extend(folder.canonicalize());
        if folder.ends_with("..") {
            break;
        }
    }
    named.iter().flat_map(|folder| folder.ancestors()).map(Path::to_owned).collect()
}

/// The real path of the folder that a source is, or that it lies in. A source that is a link has
/// two such folders, and a pipe has none.
fn folders_of(source: &Source) -> Vec<PathBuf> {
    let path = match source {
        Source::File(path) => std::path::absolute(path).unwrap_or_default(),
        // If the shell has redirected a file, this is a link to that file.
        Source::StandardInput => PathBuf::from("/dev/stdin"),
    };
    let Ok(real) = path.canonicalize() else { return Vec::new() };
    if real.is_dir() {
        return vec![real];
    }
    let named = (*source != Source::StandardInput).then_some(path);
    let files = named.into_iter().chain([real]).filter(|file| file.is_file());
    files.filter_map(|file| file.parent()?.canonicalize().ok()).collect()
}
