//! Text files, as people save them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::ConfigError;

pub(super) const MAX_BYTES: usize = 16 << 20;
/// How the name of a file that is still being written starts.
pub(crate) const DRAFT_PREFIX: &str = ".inarow";

pub(super) fn too_large() -> ConfigError {
    ConfigError::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
}

pub(crate) fn read(path: &Path) -> Result<String, ConfigError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ConfigError::new(format!("cannot read: {error}")))?;
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    let (encoding, mark) =
        encoding_rs::Encoding::for_bom(&bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let is_bad = |c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
    match text.find(is_bad) {
        Some(at) => {
            let message =
                "not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8";
            Err(ConfigError::new(message).at(&text, &text[at..]))
        }
        None => Ok(text.into_owned()),
    }
}

/// Writes beside the file and then renames, so that the old text stays until the new is whole.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), ConfigError> {
    let replace = || -> io::Result<()> {
        let (mut draft, target) = draft_for(path)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    replace().map_err(|error| cannot_save(path, &error))
}

pub(super) fn check_writable(path: &Path) -> Result<(), ConfigError> {
    draft_for(path).map(drop).map_err(|error| cannot_save(path, &error))
}

/// Copies `game.ron` to the first of `game.1.ron`, `game.2.ron` and so on that is free or the same.
pub(super) fn back_up(path: &Path) -> Result<PathBuf, ConfigError> {
    let name = |number: u32| path.with_extension(format!("{number}.ron"));
    let text = read(path).map_err(|error| error.in_file(path))?;
    let will_do = |copy: &PathBuf| !copy.exists() || read(copy).is_ok_and(|other| other == text);
    let copy = (1..u32::MAX).map(name).find(will_do).unwrap_or(name(0));
    write(&copy, &text).map(|()| copy)
}

/// An empty file in the same folder, and the path that it is to replace.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // Follow a link, or the rename would replace it.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    Ok((draft, target))
}

fn cannot_save(path: &Path, error: &io::Error) -> ConfigError {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    ConfigError::new(format!("cannot save: {reason}")).in_file(path)
}
