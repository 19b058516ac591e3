//! Text files, as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::ConfigError;
use super::draft::{self, Draft};
use super::record::Format;

pub(super) const MAX_BYTES: usize = 16 << 20;

pub(super) fn too_large() -> ConfigError {
    ConfigError::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
}

pub(super) fn read(path: &Path) -> Result<String, ConfigError> {
    decode(File::open(path))
}

/// Reads up to 16 MiB of text as people save it: in UTF-8, or in UTF-16 with its byte-order mark.
pub fn read_text(file: impl Read) -> Result<String, ConfigError> {
    decode(Ok(file))
}

pub(super) fn decode(file: io::Result<impl Read>) -> Result<String, ConfigError> {
    decode_as(file, |_| UTF_8)
}

/// `unmarked` gives the encoding of a file that has no byte-order mark.
pub(super) fn decode_as(
    file: io::Result<impl Read>,
    unmarked: fn(&[u8]) -> &'static Encoding,
) -> Result<String, ConfigError> {
    let mut bytes = Vec::new();
    file.and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ConfigError::new(format!("cannot read: {error}")))?;
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked(&bytes), 0));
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

/// Writes a file as saved games are written: a failure or a crash leaves it as it was. A name that
/// ends in `.psq` or `.sgf` is refused, as those are for records.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), ConfigError> {
    let path = path.as_ref();
    let written = draft_of(path).and_then(|draft| draft.finish(bytes));
    written.map_err(|error| cannot_save(path, &error))
}

pub(super) fn check_writable(path: &Path) -> Result<(), ConfigError> {
    draft_of(path).map(drop).map_err(|error| cannot_save(path, &error))
}

/// Refuses a name that is for another program's record.
fn draft_of(path: &Path) -> io::Result<Draft> {
    match Format::of_path(path).or(Format::of_path(&draft::target(path)?)) {
        Some(named) => Err(io::Error::other(format!(
            "that name is for a record in {named}; save under one that ends in .ron"
        ))),
        None => Draft::new(path),
    }
}

fn cannot_save(path: &Path, error: &io::Error) -> ConfigError {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    ConfigError::new(format!("cannot save: {reason}")).in_file(path)
}
