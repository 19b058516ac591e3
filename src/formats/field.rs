//! One value of a config or a saved game. It is judged only once the whole form is read, so that
//! an error can name the field and say what is allowed.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ConfigError;
use crate::players::{Control, Level, Style};
use crate::rules::excerpt;
use crate::table::{Color, TimeControl};

/// Where a form comes from: a RON file, whose fields know their place in it, or any serde format.
pub(super) trait Source<'a>: Default {
    fn field<T: DeserializeOwned, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Field<T, Self>, D::Error> {
        Ok(Field(Value::deserialize(from)?, Self::default()))
    }

    /// Reads a form inside another.
    fn form<T: Deserialize<'a>, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
        T::deserialize(from)
    }

    /// The part of a file that a field was read from.
    fn text(&self) -> Option<&'a str> {
        None
    }
}

#[derive(Default)]
pub(super) struct AnyFormat;

impl Source<'_> for AnyFormat {}

pub(super) struct Field<T, S>(pub Value<T>, pub S);

/// Being untagged, it takes `7` as well as `Some(7)`, and RON's bare words as strings.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Value<T> {
    Fits(Option<T>),
    Misfit(IgnoredAny),
}

/// A value that is read from its name, in any case, or why the name is none.
pub(super) struct Named<T>(Result<T, String>);

/// An error, and the part of a file that it is about.
pub(super) struct Fault<'a>(pub ConfigError, pub Option<&'a str>);

impl<T, S> Field<T, S> {
    pub fn is_absent(&self) -> bool {
        matches!(self.0, Value::Fits(None))
    }
}

impl<T> Field<T, AnyFormat> {
    pub fn of(value: impl Into<Option<T>>) -> Self {
        Self(Value::Fits(value.into()), AnyFormat)
    }

    /// A field that is left out at its default.
    pub fn unless(value: T, default: T) -> Self
    where
        T: PartialEq,
    {
        Self::of(Some(value).filter(|value| *value != default))
    }

    pub fn nonempty(list: T) -> Self
    where
        T: Default + PartialEq,
    {
        Self::unless(list, T::default())
    }
}

impl<T> Field<Named<T>, AnyFormat> {
    pub fn naming(value: impl Into<Option<T>>) -> Self {
        Self::of(value.into().map(|value| Named(Ok(value))))
    }
}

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

impl<'a, T: Copy, S: Source<'a>> Field<Named<T>, S> {
    pub fn named(&self, name: &str, allowed: &str) -> Result<Option<T>, Fault<'a>> {
        let value = self.get(name, allowed)?.map(|named| named.0.clone()).transpose();
        value.map_err(|error| self.fault(format_args!("{name}: {error}")))
    }
}

impl<T: Serialize, S> Serialize for Field<T, S> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        match &self.0 {
            Value::Fits(Some(value)) => value.serialize(to),
            _ => to.serialize_none(),
        }
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        self.0.as_ref().map_err(serde::ser::Error::custom)?.serialize(to)
    }
}

impl<'a, T: FromStr<Err: Display>> Deserialize<'a> for Named<T> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(String::deserialize(from)?.parse().map_err(|error: T::Err| error.to_string())))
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

pub(super) fn whole_number(least: usize, most: usize) -> String {
    format!("a whole number from {least} to {most}")
}

/// Outside a form too, these are read from their names.
macro_rules! deserialize_by_name {
    ($($kind:ty: $expected:literal),*) => {$(
        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                match Value::deserialize(from)? {
                    Value::Fits(Some(Named(value))) => value.map_err(Error::custom),
                    _ => Err(Error::custom(concat!("expected ", $expected))),
                }
            }
        }
    )*};
}

deserialize_by_name!(
    Color: "a colour, such as \"#d93025\" or \"teal\"",
    Control: "Human or a level's name",
    Level: "a level's name",
    Style: "a style's name",
    TimeControl: "minutes and seconds a turn, such as \"5+3\""
);
