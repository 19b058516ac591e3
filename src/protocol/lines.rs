//! Lines of text from a file or a pipe.

#[cfg(not(unix))]
use std::any::Any as Handle;
use std::io::{self, BufRead, BufReader, Read};
#[cfg(unix)]
use std::os::fd::AsFd as Handle;

use encoding_rs::{Decoder, UTF_8};

pub const MAX_BYTES: usize = 16 << 20;

/// A line that is skipped for its length.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than the limit of {} MiB", MAX_BYTES >> 20)]
pub struct TooLong;

/// Reads UTF-8, or UTF-16 with its mark, with LF, CRLF or CR. Bytes that are not text become U+FFFD,
/// so they fail where the line is parsed.
pub struct Lines {
    source: Box<dyn BufRead>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    /// The latest piece of the source, and how much of it is in earlier lines.
    text: String,
    used: usize,
    /// The last line ended in CR, so an LF now belongs to it.
    after_return: bool,
    /// The line in hand has been reported as too long.
    is_skipping: bool,
}

impl Lines {
    /// Waits for the first input.
    pub fn new(source: impl Read + Handle + 'static) -> io::Result<Self> {
        // A device may have no end, so it is read only until it is past the limit.
        let most = if is_device(&source) { MAX_BYTES as u64 + 1 } else { u64::MAX };
        let mut lines = Self {
            source: Box::new(BufReader::new(source.take(most))),
            decoder: Some(UTF_8.new_decoder()),
            text: String::new(),
            used: 0,
            after_return: false,
            is_skipping: false,
        };
        lines.has_text().map(|_| lines)
    }

    /// A line that is too long is reported as it passes the limit, since it may never end.
    pub fn next_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = String::new();
        while self.has_text()? {
            let text = &self.text[self.used..];
            if std::mem::take(&mut self.after_return) && text.starts_with('\n') {
                self.used += 1;
                continue;
            }
            let end = text.bytes().position(|byte| matches!(byte, b'\r' | b'\n'));
            self.used += end.map_or(text.len(), |end| end + 1);
            self.after_return = end.is_some_and(|end| text[end..].starts_with('\r'));
            if self.is_skipping {
                self.is_skipping = end.is_none();
                continue;
            }
            line += &text[..end.unwrap_or(text.len())];
            if line.len() > MAX_BYTES {
                self.is_skipping = end.is_none();
                return Ok(Some(Err(TooLong)));
            }
            if end.is_some() {
                return Ok(Some(Ok(line.trim().to_owned())));
            }
        }
        Ok((!line.is_empty()).then(|| Ok(line.trim().to_owned())))
    }

    /// Waits until there is text to take, or the source ends.
    fn has_text(&mut self) -> io::Result<bool> {
        while self.used == self.text.len() {
            let Some(decoder) = &mut self.decoder else { return Ok(false) };
            let bytes = self.source.fill_buf()?;
            self.text.clear();
            self.used = 0;
            self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            self.decoder.take_if(|_| bytes.is_empty());
            self.source.consume(read);
        }
        Ok(true)
    }
}

/// Whether this is a device other than a terminal, such as `/dev/zero`.
#[cfg(unix)]
fn is_device(source: &impl Handle) -> bool {
    use std::io::IsTerminal;
    use std::os::unix::fs::FileTypeExt;

    let file = source.as_fd().try_clone_to_owned().map(std::fs::File::from);
    let kind = file.and_then(|file| file.metadata()).map(|metadata| metadata.file_type());
    !source.as_fd().is_terminal()
        && kind.is_ok_and(|kind| kind.is_char_device() || kind.is_block_device())
}

#[cfg(not(unix))]
fn is_device(_: &impl Handle) -> bool {
    false
}
