use std::fmt;
use std::path::{Path, PathBuf};

use crate::rules::{RulesError, StartError};

/// A config or a saved game could not be read or written. It reads like
/// `game.ron:2:12: width must be from 1 to 1000, not 0`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ConfigError {
    path: Option<PathBuf>,
    place: Option<(usize, usize)>,
    message: String,
    cause: Option<Box<Cause>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Rules(RulesError),
    Start(StartError),
}

impl ConfigError {
    /// The file at fault, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The line and the column at fault, counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// The rule that is out of range, if that is the cause.
    pub fn rules_error(&self) -> Option<RulesError> {
        match self.cause.as_deref() {
            Some(&Cause::Rules(error)) => Some(error),
            _ => None,
        }
    }

    /// Why the start is no position under the rules, if that is the cause.
    pub fn start_error(&self) -> Option<StartError> {
        match self.cause.as_deref() {
            Some(&Cause::Start(error)) => Some(error),
            _ => None,
        }
    }

    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self { path: None, place: None, message: message.to_string(), cause: None }
    }

    /// Names the field or the format that the message is about.
    pub(super) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// Points at the start of `part`, which is a slice of `text`.
    pub(super) fn at(self, text: &str, part: &str) -> Self {
        let offset = (part.as_ptr() as usize).checked_sub(text.as_ptr() as usize);
        let place = offset.and_then(|offset| text.get(..offset)).map(|before| {
            let column = before.chars().rev().take_while(|&c| c != '\n').count();
            (before.matches('\n').count() + 1, column + 1)
        });
        Self { place, ..self }
    }

    pub(super) fn without_place(self) -> Self {
        Self { place: None, ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl From<RulesError> for ConfigError {
    fn from(rule: RulesError) -> Self {
        Self { cause: Some(Box::new(Cause::Rules(rule))), ..Self::new(rule) }
    }
}

impl From<StartError> for ConfigError {
    fn from(error: StartError) -> Self {
        Self { cause: Some(Box::new(Cause::Start(error))), ..Self::new(error) }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.place) {
            (Some(path), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", path.display())?
            }
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}
