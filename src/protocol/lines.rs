//! Lines of text from a file or a pipe.

#[cfg(not(unix))]
use std::any::Any as Handle;
use std::io::{self, BufRead, BufReader, Read};
#[cfg(unix)]
use std::os::fd::AsFd as Handle;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MAX_BYTES: usize = 16 << 20;

/// A line that is skipped for its length.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than the limit of {} MiB", MAX_BYTES >> 20)]
pub struct TooLong;

/// Reads UTF-8, or UTF-16 with its mark, with LF, CRLF or CR. Bytes that are not text become U+FFFD,
/// so they fail where the line is parsed.
pub struct Lines {
    /// In UTF-8.
    source: Box<dyn BufRead>,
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
        let mut bytes = BufReader::new(source.take(most));
        // The decoder waits for three bytes, which a typed line may not have. So it gets only
        // input that begins as a byte order mark does.
        let source: Box<dyn BufRead> = match bytes.fill_buf()?.first() {
            Some(0xef | 0xfe | 0xff) => {
                // Without `strip_bom`, the mark of an empty UTF-16 file would come out as a line.
                let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
                Box::new(BufReader::new(decoder))
            }
            Some(_) => Box::new(bytes),
            None => Box::new(io::empty()),
        };
        Ok(Self { source, after_return: false, is_skipping: false })
    }

    /// A line that is too long is reported as it passes the limit, since it may never end.
    pub fn next_line(&mut self) -> io::Result<Option<Result<String, TooLong>>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                // A terminal could be read on after its end of input.
                self.source = Box::new(io::empty());
                return Ok((!line.is_empty()).then(|| Ok(text(&line))));
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let is_skipped = self.is_skipping || (self.after_return && bytes[0] == b'\n');
            if !is_skipped {
                line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            }
            let (used, is_too_long) =
                (end.map_or(bytes.len(), |end| end + 1), line.len() > MAX_BYTES);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.is_skipping = end.is_none() && (self.is_skipping || is_too_long);
            self.source.consume(used);
            if is_too_long {
                return Ok(Some(Err(TooLong)));
            } else if end.is_some() && !is_skipped {
                return Ok(Some(Ok(text(&line))));
            }
        }
    }
}

fn text(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim().to_owned()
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
