//! The state folder, in `localStorage`. A file's path is its key, and its first line is the time
//! of writing in milliseconds.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::host;

pub fn usual_folder() -> Option<PathBuf> {
    Some("inarow".into())
}

pub fn exists(path: &Path) -> bool {
    get(path).is_ok()
}

/// The browser's storage has no lock. A tab reads and writes within one short call.
pub fn lock(_folder: &Path) -> Option<()> {
    None
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let value = get(path)?;
    Ok(value.split_once('\n').map_or("", |lines| lines.1).into())
}

pub fn write(path: &Path, text: &str) -> Result<(), String> {
    write_dated(
        path,
        text,
        SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default(),
    )
}

pub fn write_dated(path: &Path, text: &str, time: SystemTime) -> Result<(), String> {
    let millis = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    set(path, Some(&format!("{millis}\n{text}")))
        .map_err(|error| format!("{}: cannot save: {error}", path.display()))
}

pub fn remove(path: &Path) -> io::Result<()> {
    set(path, None)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    set(to, Some(&get(from)?))?;
    remove(from)
}

/// A folder's files, and when each was last written.
pub fn list(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let written = |path: &Path| {
        let millis = get(path).ok()?.lines().next()?.parse().ok()?;
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(millis))
    };
    let paths = host::stored_keys().into_iter().map(PathBuf::from);
    let inside = paths.filter(|path| path.parent() == Some(folder));
    inside.map(|path| (written(&path).unwrap_or(SystemTime::UNIX_EPOCH), path)).collect()
}

fn get(path: &Path) -> io::Result<String> {
    host::stored(&path.to_string_lossy()).ok_or(io::ErrorKind::NotFound.into())
}

fn set(path: &Path, value: Option<&str>) -> io::Result<()> {
    Err(io::Error::other(match host::store(&path.to_string_lossy(), value).as_deref() {
        None => return Ok(()),
        Some("QuotaExceededError") => "the browser's storage is full; delete some past games",
        Some(_) => "the browser doesn't let this page store anything",
    }))
}
