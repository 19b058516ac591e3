//! ron's errors, put plainly.

use ron::Error;

use super::ConfigError;
use super::form::SAVED_FIELDS;
use super::hint::nearest;
use crate::rules::excerpt;

/// Why and where the parser stopped.
pub(super) struct SyntaxError<'a> {
    pub error: Error,
    /// The last of the outermost fields that was reached.
    pub field: Option<&'a str>,
    pub rest: &'a str,
}

impl SyntaxError<'_> {
    /// Of two attempts at one text, the one that got further.
    pub fn or(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |error| (error.rest.len(), error.is_at_unknown_field()))
    }

    pub fn is_about_fields(&self) -> bool {
        self.is_at_unknown_field() || matches!(self.error, Error::MissingStructField { .. })
    }

    fn is_at_unknown_field(&self) -> bool {
        matches!(self.error, Error::NoSuchStructField { .. })
    }

    pub fn within(self, document: &str) -> ConfigError {
        let read = &document[..document.len() - self.rest.len()];
        let before_word = read.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let (message, place) = match self.about_last_word() {
            Some(message) => (message, &document[before_word.len()..]),
            None => (self.after() + &self.about_syntax(), self.rest),
        };
        ConfigError::new(message).at(document, place)
    }

    fn after(&self) -> String {
        self.field.map(|name| format!("after `{}`: ", excerpt(name))).unwrap_or_default()
    }

    fn about_last_word(&self) -> Option<String> {
        Some(match &self.error {
            Error::NoSuchStructField { expected, found, .. } => {
                let is_outermost = self.field == Some(found);
                let saved: &[_] = if is_outermost { &SAVED_FIELDS } else { &[] };
                if saved.contains(&found.as_str()) {
                    let all = saved.join(", ");
                    return Some(format!("only a saved game has `{found}`; its fields are {all}"));
                }
                let (name, hint) = (excerpt(found), nearest(found, &[*expected, saved].concat()));
                format!("unknown field `{name}`{hint}; the fields are {}", expected.join(", "))
            }
            Error::DuplicateStructField { field, .. } => {
                format!("the field `{field}` is repeated; give it once")
            }
            Error::MissingStructField { field, .. } => {
                format!("a saved game needs a `{field}` field too")
            }
            Error::InvalidValueForType { expected, .. } => format!("expected {expected}"),
            Error::Message(message) => message.clone(),
            Error::ExpectedStructLike if self.field.is_none() => {
                "expected fields in round brackets, such as (width: 7), or () for the defaults"
                    .into()
            }
            Error::ExpectedStructLike if !self.rest.is_empty() => {
                self.after() + "expected fields in round brackets, or () for the defaults"
            }
            _ => return None,
        })
    }

    fn about_syntax(&self) -> String {
        // The parser's own message may quote any amount of input.
        const LONGEST: usize = 120;
        let error = if self.rest.trim().is_empty() { &Error::Eof } else { &self.error };
        match error {
            Error::UnexpectedChar('#' | '“' | '”' | '‘' | '„') | Error::ExpectedChar => {
                "text goes in straight double quotes, such as \"#d93025\"".to_owned()
            }
            Error::Eof => "the text ends before its brackets or quotes are closed".to_owned(),
            Error::ExpectedIdentifier => "expected a field's name".to_owned(),
            Error::ExpectedMapColon => "expected a colon after the field's name".to_owned(),
            Error::ExceededRecursionLimit => "brackets are nested too deeply".to_owned(),
            _ => error.to_string().chars().filter(|c| !c.is_control()).take(LONGEST).collect(),
        }
    }
}
