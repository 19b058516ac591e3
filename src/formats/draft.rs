//! A file is written as a draft beside it, which then takes its place.
//!
//! A draft is locked for as long as its program runs, so one that isn't was left by a killed one.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

const PREFIX: &str = ".inarow-";
const RANDOM_LETTERS: usize = 12;
const SUFFIX: &str = ".draft";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = target(path)?;
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = target.parent().unwrap_or(&target);
        clear_stale(folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
        Ok(Self { file: builder.make_in(folder, create_locked)?, target })
    }

    pub fn finish(mut self, bytes: &[u8]) -> io::Result<()> {
        let file = self.file.as_file_mut();
        if let Ok(old) = fs::metadata(&self.target) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        self.file.persist(&self.target)?;
        // Only this makes the rename outlast a power cut. The file is in place by now, so a folder
        // that can't be read or synced is no failure.
        #[cfg(unix)]
        if let Some(folder) = self.target.parent() {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

/// The file that a path stands for, which need not exist. Links are followed, or a draft would
/// replace the link.
pub(super) fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if names_folder(&path) {
            return Err(io::Error::other("that is the name of a folder, and not of a file"));
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name(next),
            Err(_) => return std::path::absolute(path),
        }
    }
    Err(io::Error::other("its links lead round in a circle"))
}

/// As `x.ron/` and `x.ron/.` do, whose ends `Path` itself overlooks.
fn names_folder(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name().is_none_or(|name| !text.ends_with(name.as_encoded_bytes()))
}

fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Another program may take it for stale before it is locked. This error asks for a new name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// Once for each folder, because a tournament may save to one that holds thousands of games.
fn clear_stale(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_draft(name: &str) -> bool {
    name.strip_prefix(PREFIX).and_then(|name| name.strip_suffix(SUFFIX)).is_some_and(|random| {
        random.len() == RANDOM_LETTERS && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}
