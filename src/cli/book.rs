//! Opening books as files.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use inarow::{Book, Stop};
use indicatif::ProgressBar;

use super::input::MAX_BYTES;
use super::resources::Resources;
use super::rules_args::RulesArgs;

#[derive(Args)]
pub struct MakeBook {
    /// The book to write, or to carry on with
    file: PathBuf,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

impl MakeBook {
    pub fn run(self) -> anyhow::Result<()> {
        let rules = self.rules.open_for_solver()?.rules();
        ensure!(
            rules.area() <= Book::MAX_AREA,
            "a book takes a board of at most {} cells",
            Book::MAX_AREA
        );
        let (stop, name) = (Stop::new(), self.file.display());
        let limits = self.resources.limits(rules)?.with_stop(stop.clone());
        let text = if self.file.exists() { read_text(&self.file)? } else { String::new() };
        let mut book = if Book::new(rules).header().starts_with(&text) {
            Book::new(rules)
        } else {
            parse(&self.file, &text)?
        };
        ensure!(book.rules() == rules, "{name} is a book for {}, not {rules}", book.rules());

        let unwritable = || format!("{name}: cannot write");
        let mut file = OpenOptions::new()
            .create(true)
            .append(true)
            .open(&self.file)
            .with_context(unwritable)?;
        let mut written = file.set_len(whole_lines(&text).len() as u64);
        if whole_lines(&text).is_empty() {
            written = file.write_all(format!("{}\n", book.header()).as_bytes());
        }
        let (spinner, mut count) = (ProgressBar::new_spinner(), text.lines().skip(1).count());
        book.solve_missing(&limits, |line| {
            if written.is_ok() {
                written =
                    file.write_all(format!("{line}\n").as_bytes()).inspect_err(|_| stop.stop());
                count += 1;
                spinner.set_message(format!("{count} positions, the latest {line}"));
            }
        })?;
        spinner.finish_and_clear();
        written.with_context(unwritable)?;
        Ok(writeln!(std::io::stdout(), "{name} is complete, with {count} positions.")?)
    }
}

pub fn read(path: &Path) -> anyhow::Result<Book> {
    parse(path, &read_text(path)?)
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_string(&mut text))
        .with_context(|| format!("{}: cannot read", path.display()))?;
    ensure!(text.len() <= MAX_BYTES, "{}: larger than the limit of 16 MiB", path.display());
    Ok(text)
}

fn parse(path: &Path, text: &str) -> anyhow::Result<Book> {
    // A first line on its own is no half of a later one.
    let lines = if text.contains('\n') { whole_lines(text) } else { text };
    lines.parse().with_context(|| path.display().to_string())
}

/// An interrupted run may have left half a line, which could read as a wrong one.
fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}
