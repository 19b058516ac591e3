//! One value of a form. It is judged only once the form is read, so that an error can name the
//! field and say what is allowed.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::ConfigError;
use crate::rules::excerpt;

/// Where a form comes from: a config file, or any serde format.
pub(super) trait Source<'a>: Default {
    fn field<T: DeserializeOwned, D: Deserializer<'a>>(from: D)
    -> Result<Field<T, Self>, D::Error>;

    /// Reads a form inside another.
    fn form<T: Deserialize<'a>, D: Deserializer<'a>>(from: D) -> Result<T, D::Error>;

    /// The part of a file that a field was read from.
    fn text(&self) -> Option<&'a str>;
}

pub(super) struct Field<T, S>(pub Value<T>, pub S);

/// Being untagged, it takes `7` as well as `Some(7)`, and RON's bare words as strings.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Value<T> {
    Fits(Option<T>),
    Misfit(IgnoredAny),
}

/// An error, and the part of a file that it is about.
pub(super) struct Fault<'a>(pub ConfigError, pub Option<&'a str>);

impl<'a, T, S: Source<'a>> Field<T, S> {
    /// The value, if one is given. `allowed` finishes the sentence "`name` must be …".
    pub fn get(&self, name: &str, allowed: &str) -> Result<Option<&T>, Fault<'a>> {
        match &self.0 {
            Value::Fits(value) => Ok(value.as_ref()),
            Value::Misfit(_) => Err(self.must_be(name, allowed)),
        }
    }

    pub fn or(&self, default: T, name: &str, allowed: &str) -> Result<T, Fault<'a>>
    where
        T: Copy,
    {
        Ok(self.get(name, allowed)?.map_or(default, |&value| value))
    }

    pub fn must_be(&self, name: &str, allowed: &str) -> Fault<'a> {
        let found = self.text().map(|text| format!(", not {}", excerpt(text)));
        self.fault(format_args!("{name} must be {allowed}{}", found.unwrap_or_default()))
    }

    pub fn fault(&self, message: impl Display) -> Fault<'a> {
        Fault(ConfigError::new(message), self.text())
    }

    pub fn text(&self) -> Option<&'a str> {
        self.1.text()
    }
}

impl<'a, S: Source<'a>> Field<String, S> {
    /// A value that is read from its name.
    pub fn named<T>(&self, name: &str, allowed: &str) -> Result<Option<T>, Fault<'a>>
    where
        T: FromStr<Err: Display>,
    {
        let value = self.get(name, allowed)?.map(|word| word.parse()).transpose();
        value.map_err(|error| self.fault(format_args!("{name}: {error}")))
    }
}

impl<'a, T: DeserializeOwned, S: Source<'a>> Deserialize<'a> for Field<T, S> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        S::field(from)
    }
}

impl<T, S: Default> Default for Field<T, S> {
    fn default() -> Self {
        Self(Value::Fits(None), S::default())
    }
}

impl Fault<'_> {
    pub fn within(self, document: &str) -> ConfigError {
        match self.1 {
            Some(part) => self.0.at(document, part),
            None => self.0,
        }
    }
}
