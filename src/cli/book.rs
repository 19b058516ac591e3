//! Opening books as files.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use inarow::{Book, SolveError, Stop};
use indicatif::ProgressBar;

use super::resources::Resources;
use super::rules_args::RulesArgs;
use super::warn;
use crate::protocol::lines::MAX_BYTES;

#[derive(Args)]
pub struct MakeBook {
    /// The book to write, or to carry on with
    file: PathBuf,
    /// Also solve every position of up to this many moves
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

impl MakeBook {
    pub fn run(self) -> anyhow::Result<()> {
        let fresh = Book::for_start(&self.rules.open()?.config().game());
        let rules = fresh.rules();
        ensure!(rules.players() == 2, SolveError::Players(rules.players()));
        ensure!(
            rules.area() <= Book::MAX_AREA,
            "a book takes a board of at most {} cells",
            Book::MAX_AREA
        );
        let (stop, name) = (Stop::new(), self.file.display());
        let limits = self.resources.limits(rules)?.with_stop(stop.clone());
        let (text, encoding) =
            if self.file.exists() { read_text(&self.file)? } else { (String::new(), UTF_8) };
        // An interrupted run may have left half a line, which could read as a wrong one.
        let (whole, cut) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
        // The cut may also fall inside a character, such as the header's ×.
        let intact = cut.strip_suffix('\u{fffd}').filter(|rest| !rest.is_empty()).unwrap_or(cut);
        let mut book = match whole {
            "" if fresh.header().starts_with(intact) => fresh.clone(),
            "" => parse(&self.file, cut)?,
            _ => parse(&self.file, whole)?,
        };
        ensure!(book.rules() == rules, "{name} is a book for {}, not {rules}", book.rules());
        ensure!(book.start() == fresh.start(), "{name} is a book for another start");

        let unwritable = || format!("{name}: cannot write");
        // Windows won't shorten a file that is opened to append.
        let file = OpenOptions::new().create(true).write(true).truncate(false).open(&self.file);
        let mut file = file.with_context(unwritable)?;
        file.set_len(encode(whole, encoding).len() as u64).with_context(unwritable)?;
        file.seek(SeekFrom::End(0)).with_context(unwritable)?;
        let encoding = if whole.is_empty() { UTF_8 } else { encoding };
        let mut append = |line: &str| {
            let bytes = encode(&format!("{line}\n"), encoding);
            let length = file.stream_position()? + bytes.len() as u64;
            ensure!(length <= MAX_BYTES as u64, "it would be larger than the limit of 16 MiB");
            Ok(file.write_all(&bytes)?)
        };
        if whole.is_empty() {
            append(&book.header()).with_context(unwritable)?;
        } else if !cut.trim().is_empty() {
            warn(format_args!("{name}: the last line may have been cut off, so it is made again."));
        }
        let (spinner, mut count) = (ProgressBar::new_spinner(), whole.lines().skip(1).count());
        let mut written = Ok(());
        let mut record = |line: &str| {
            if written.is_ok() {
                written = append(line).inspect_err(|_| stop.stop());
                count += 1;
                spinner.set_message(format!("{count} lines, the latest {line:.40}"));
            }
        };
        if let Some(depth) = self.depth {
            book.solve_to_depth(depth, &limits, &mut record)?;
        }
        book.solve_missing(&limits, record)?;
        spinner.finish_and_clear();
        written.with_context(unwritable)?;
        Ok(writeln!(std::io::stdout(), "{name} is complete, with {count} lines.")?)
    }
}

pub fn read(path: &Path) -> anyhow::Result<Book> {
    parse(path, &read_text(path)?.0)
}

/// The text, with any byte order mark left in.
fn read_text(path: &Path) -> anyhow::Result<(String, &'static Encoding)> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot read", path.display()))?;
    ensure!(bytes.len() <= MAX_BYTES, "{}: larger than the limit of 16 MiB", path.display());
    let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
    Ok((encoding.decode_without_bom_handling(&bytes).0.into_owned(), encoding))
}

/// `encoding_rs` reads UTF-16, but doesn't write it.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn parse(path: &Path, text: &str) -> anyhow::Result<Book> {
    text.parse().with_context(|| path.display().to_string())
}
