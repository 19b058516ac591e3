//! The state folder.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use std::fs::{remove_file as remove, rename};

use crate::formats::{ConfigError, write_text};

pub fn usual_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "inarow")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub fn write(path: &Path, text: &str) -> Result<(), ConfigError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    // If this fails, so does the write, and that one is reported.
    let _ = path.parent().map(|folder| builder.recursive(true).create(folder));
    write_text(path, text)
}

/// A folder's files, and when each was last written.
pub fn list(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect()
}
