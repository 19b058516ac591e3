//! Lines of text from a file or a pipe.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MAX_BYTES: usize = 16 << 20;

/// A line that was skipped for its length.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than the limit of {} MiB", MAX_BYTES >> 20)]
pub struct TooLong;

/// Reads UTF-8, or UTF-16 with its mark, with LF or CRLF. Bytes that are not text become U+FFFD,
/// so they fail where the line is parsed.
pub struct Lines(Box<dyn BufRead>);

impl Lines {
    /// Waits for the first input.
    pub fn new(source: impl Read + 'static) -> io::Result<Self> {
        // The decoder would wait for three bytes, and a person's first line may be shorter.
        let mut source = BufReader::new(source);
        let may_have_mark = matches!(source.fill_buf()?.first(), Some(0xef | 0xfe | 0xff));
        Ok(Self(match may_have_mark {
            true => Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(source))),
            false => Box::new(source),
        }))
    }

    pub fn next_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = Vec::new();
        if self.0.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > MAX_BYTES && !line.ends_with(b"\n") {
            self.0.skip_until(b'\n')?;
            return Ok(Some(Err(TooLong)));
        }
        Ok(Some(Ok(String::from_utf8_lossy(&line).trim().to_owned())))
    }
}
