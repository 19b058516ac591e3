//! Text files, as people save them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::ConfigError;

pub(super) const MAX_BYTES: usize = 16 << 20;

pub(super) fn too_large() -> ConfigError {
    ConfigError::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
}

pub(super) fn read(path: &Path) -> Result<String, ConfigError> {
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
pub(super) fn write(path: &Path, text: &str) -> Result<(), ConfigError> {
    let replace = || -> io::Result<()> {
        // Follow a link, or the rename would replace it.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let mut draft = tempfile::Builder::new()
            .prefix(".inarow")
            .make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    replace()
        .map_err(|error| ConfigError::new(format!("cannot save: {}", error.kind())).in_file(path))
}
