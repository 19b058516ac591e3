//! The options that say how the engine plays, and the kinds of option that there are.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Context, bail};
use inarow::{Level, Limits, Style};

use super::{quoted, send};

pub(super) const MAX_SEED: u64 = i32::MAX as u64;
const THREADS: RangeInclusive<usize> = 1..=Limits::MAX_THREADS;
const HASH: RangeInclusive<usize> = 1..=1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub level: Level,
    pub style: Style,
    pub seed: u64,
    pub threads: usize,
    /// In MiB.
    pub hash: usize,
}

impl Options {
    pub fn new(level: Level, style: Style, seed: Option<u64>, limits: &Limits) -> Self {
        Self {
            level,
            style,
            seed: seed.unwrap_or_else(|| rand::random_range(0..=MAX_SEED)),
            threads: limits.threads(),
            hash: limits.memory() >> 20,
        }
    }

    pub fn announce(self) {
        announce_spin("threads", self.threads, THREADS);
        announce_spin("hash", self.hash, HASH);
        let named =
            Level::ALL.iter().map(Level::to_string).filter(|name| !name.starts_with("Level"));
        let numbered = (1..=Level::LADDER.len()).map(|number| format!("level{number}"));
        announce_combo("level", self.level.to_string(), &Vec::from_iter(named.chain(numbered)));
        announce_combo("style", self.style, Style::ALL);
        announce_spin("seed", self.seed, 0..=self.seed.max(MAX_SEED));
    }

    pub fn set(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        match name {
            "threads" => self.threads = number(name, value, THREADS)?,
            "hash" => self.hash = number(name, value, HASH)?,
            "level" => self.level = value.parse()?,
            "style" => self.style = value.parse()?,
            "seed" => self.seed = checked(name, value, value.parse().ok(), "a whole number")?,
            _ => bail!("there is no option {}", quoted(name)),
        }
        Ok(())
    }
}

pub fn announce_spin<T: Display>(name: &str, value: T, range: RangeInclusive<T>) {
    let (least, most) = range.into_inner();
    send(format_args!("option name {name} type spin default {value} min {least} max {most}"));
}

pub fn announce_combo<T: Display>(name: &str, value: T, choices: &[T]) {
    let choices: String = choices.iter().map(|choice| format!(" var {choice}")).collect();
    send(format!("option name {name} type combo default {value}{choices}").to_lowercase());
}

pub fn number(name: &str, value: &str, range: RangeInclusive<usize>) -> anyhow::Result<usize> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    checked(name, value, number, &format!("from {} to {}", range.start(), range.end()))
}

/// What was read from a value, or else an error that says what is allowed.
pub fn checked<T>(name: &str, value: &str, read: Option<T>, allowed: &str) -> anyhow::Result<T> {
    read.with_context(|| format!("{name} must be {allowed}, not {}", quoted(value)))
}
