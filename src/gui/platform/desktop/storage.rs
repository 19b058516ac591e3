//! The state folder.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use std::fs::{remove_file as remove, rename};

pub fn usual_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "inarow")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Keeps other windows from writing in the folder until it is dropped. Where no lock can be had, a
/// write will most likely fail too, and that is reported.
pub fn lock(folder: &Path) -> Option<File> {
    make_folder(folder);
    File::create(folder.join("lock")).ok().filter(|file| file.lock().is_ok())
}

/// It stops a little past the limit of the library's readers, which then refuse the file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(17 << 20).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn write(path: &Path, text: &str) -> Result<(), String> {
    if let Some(folder) = path.parent() {
        make_folder(folder);
    }
    crate::write_file(path, text.as_bytes()).map_err(|error| error.to_string())
}

/// A file whose date can't be set only comes higher in the list.
pub fn write_dated(path: &Path, text: &str, time: SystemTime) -> Result<(), String> {
    write(path, text)?;
    _ = File::options().write(true).open(path).and_then(|file| file.set_modified(time));
    Ok(())
}

/// If this fails, so does the write, and that one is reported.
fn make_folder(folder: &Path) {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let _ = builder.recursive(true).create(folder);
}

/// A folder's files, and when each was last written.
pub fn list(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect()
}
