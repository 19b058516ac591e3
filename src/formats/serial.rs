//! Configs and their parts from any serde format that describes itself, such as JSON or RON. They
//! pass the same checks as a file does.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{Field, Source, Value};
use super::form::{ConfigForm, SavedForm};
use super::seat::plain_name;
use super::{Color, Config, Overrides, SavedGame, Seat};
use crate::players::{Control, Level, Style};
use crate::rules::PlayerId;

#[derive(Default)]
struct AnyFormat;

impl<'a> Source<'a> for AnyFormat {
    fn field<T: DeserializeOwned, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Field<T, Self>, D::Error> {
        Ok(Field(Value::deserialize(from)?, Self))
    }

    fn form<T: Deserialize<'a>, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
        T::deserialize(from)
    }

    fn text(&self) -> Option<&'a str> {
        None
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let form = ConfigForm::<AnyFormat>::deserialize(from)?;
        let saved = form.new_game(&Overrides::default());
        saved.map(|saved| saved.into_parts().0).map_err(|fault| Error::custom(fault.0))
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let form = SavedForm::<AnyFormat>::deserialize(from)?;
        form.saved_game(&Overrides::default()).map_err(|fault| Error::custom(fault.0))
    }
}

/// A seat by itself has no place in the turn order to take defaults from.
#[derive(Deserialize)]
#[serde(rename = "Seat", deny_unknown_fields, expecting = "a seat's fields")]
struct WholeSeat {
    name: String,
    color: Color,
    control: Control,
    #[serde(default)]
    style: Style,
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let WholeSeat { name, color, control, style } = WholeSeat::deserialize(from)?;
        let name = plain_name(&name).ok_or_else(|| Error::custom("name must not be blank"))?;
        Ok(Self::default_for(PlayerId::FIRST)
            .with_name(&name)
            .with_color(color)
            .with_control(control)
            .with_style(style))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        named(from, "a colour, such as \"#d93025\" or \"teal\"")
    }
}

impl<'de> Deserialize<'de> for Style {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        named(from, "a style's name")
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        named(from, "Human or a level's name")
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        named(from, "a level's name")
    }
}

fn named<'de, T, D>(from: D, expected: &str) -> Result<T, D::Error>
where
    T: FromStr<Err: Display>,
    D: Deserializer<'de>,
{
    match Value::<String>::deserialize(from)? {
        Value::Fits(Some(word)) => word.parse().map_err(Error::custom),
        _ => Err(Error::custom(format_args!("expected {expected}"))),
    }
}
