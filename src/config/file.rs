//! Text files, as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::ConfigError;
use super::draft::Draft;

pub(super) const MAX_BYTES: usize = 16 << 20;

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

/// The old text stays until the new is whole.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), ConfigError> {
    Draft::new(path).and_then(|draft| draft.finish(text)).map_err(|error| cannot_save(path, &error))
}

pub(super) fn check_writable(path: &Path) -> Result<(), ConfigError> {
    Draft::new(path).map(drop).map_err(|error| cannot_save(path, &error))
}

fn cannot_save(path: &Path, error: &io::Error) -> ConfigError {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    ConfigError::new(format!("cannot save: {reason}")).in_file(path)
}
