//! Lines of text from a file or a pipe.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MAX_BYTES: usize = 16 << 20;

/// A line that was skipped for its length.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than the limit of {} MiB", MAX_BYTES >> 20)]
pub struct TooLong;

/// Reads UTF-8, or UTF-16 with its mark, with LF, CRLF or CR. Bytes that are not text become U+FFFD,
/// so they fail where the line is parsed.
pub struct Lines {
    source: Box<dyn BufRead>,
    /// The last line ended in CR, so an LF now belongs to it.
    after_return: bool,
}

impl Lines {
    /// Waits for the first input.
    pub fn new(source: impl Read + 'static) -> io::Result<Self> {
        // The decoder would wait for three bytes, and a person's first line may be shorter.
        let mut source = BufReader::new(source);
        let may_have_mark = matches!(source.fill_buf()?.first(), Some(0xef | 0xfe | 0xff));
        let source: Box<dyn BufRead> = match may_have_mark {
            true => Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(source))),
            false => Box::new(source),
        };
        Ok(Self { source, after_return: false })
    }

    pub fn next_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        if std::mem::take(&mut self.after_return) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let bytes = self.source.fill_buf()?;
            let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
            let taken = end.map_or(bytes.len(), |end| end + 1);
            if taken == 0 && line.is_empty() {
                return Ok(None);
            }
            if line.len() <= MAX_BYTES {
                line.extend(&bytes[..end.unwrap_or(taken)]);
            }
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.source.consume(taken);
            if end.is_some() || taken == 0 {
                let text = || String::from_utf8_lossy(&line).trim().to_owned();
                return Ok(Some((line.len() <= MAX_BYTES).then(text).ok_or(TooLong)));
            }
        }
    }
}
