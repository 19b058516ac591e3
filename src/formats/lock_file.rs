//! A lock file, by which programs take turns to look at a folder's files and replace them.
//!
//! Its holder removes it, and two programs must not then lock two different files. On Unix, one
//! that has waited checks that its file still has the name. On Windows, the file is opened so that
//! it can't be removed while anybody has it open.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft;

const NAME: &str = ".inarow.lock";
const PAUSE: Duration = Duration::from_millis(5);
const TRIES: usize = 1000;
/// Windows refuses to open a file for the moment that it takes to remove it.
const TRIES_TO_OPEN: usize = if cfg!(windows) { 20 } else { 0 };

/// Holds the lock until it is dropped.
pub(super) struct LockFile {
    file: Option<File>,
    path: PathBuf,
}

impl LockFile {
    /// Locks the folder of a file. `None` where files can't be locked, or after five seconds, since
    /// a suspended program may be the holder. It is better to save without the lock than not at all.
    pub fn beside(saved: &Path) -> Option<Self> {
        let path = draft::target(saved).ok()?.with_file_name(NAME);
        let mut refusals = 0;
        for _ in 0..TRIES {
            match open(&path).map(|file| (file.try_lock(), file)) {
                Ok((Ok(()), file)) if is_at(&file, &path) => {
                    return Some(Self { file: Some(file), path });
                }
                Ok((Ok(()) | Err(TryLockError::WouldBlock), _)) => {}
                Ok((Err(TryLockError::Error(_)), file)) => {
                    drop(Self { file: Some(file), path });
                    return None;
                }
                Err(_) if refusals == TRIES_TO_OPEN => return None,
                Err(_) => refusals += 1,
            }
            std::thread::sleep(PAUSE);
        }
        None
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // Unix has to remove the file while it is locked, and Windows once it is closed.
        self.file.take_if(|_| cfg!(windows));
        let _ = fs::remove_file(&self.path);
    }
}

fn open(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    // `FILE_SHARE_READ | FILE_SHARE_WRITE`, without the usual `FILE_SHARE_DELETE`.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0x1 | 0x2);
    let writable = options.clone().write(true).create(true).truncate(false).open(path);
    // It may be another user's.
    writable.or_else(|_| options.read(true).open(path))
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    matches!((file.metadata(), fs::metadata(path)), (Ok(held), Ok(named)) if held.ino() == named.ino())
}

#[cfg(not(unix))]
fn is_at(_: &File, _: &Path) -> bool {
    true
}
