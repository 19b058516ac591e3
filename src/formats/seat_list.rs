//! The `seats` of a config.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::field::{Fault, Field, Source};
use super::seating::Wishes;
use crate::rules::Rules;

/// A list that is read no further than the limit.
#[derive(Default)]
pub(super) struct SeatList<S>(Vec<SeatForm<S>>);

#[derive(Default, Deserialize)]
#[serde(rename = "Seat", default, deny_unknown_fields, bound = "S: Source<'de>")]
#[serde(expecting = "a seat's fields")]
struct SeatForm<S> {
    name: Field<String, S>,
    color: Field<String, S>,
    control: Field<String, S>,
    style: Field<String, S>,
}

#[derive(Deserialize)]
#[serde(transparent, bound = "S: Source<'de>")]
struct Item<S>(#[serde(deserialize_with = "S::form")] SeatForm<S>);

impl<'a, S: Source<'a>> SeatList<S> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn wishes(&self) -> Result<Vec<Wishes>, Fault<'a>> {
        let wishes = |SeatForm { name, color, control, style }: &SeatForm<S>| {
            Ok(Wishes {
                name: name.get("name", "text in double quotes")?.cloned(),
                color: color.named("color", "\"#RRGGBB\" or a colour's name, such as \"teal\"")?,
                control: control.named("control", "Human or a level's name, such as Easy")?,
                style: style.named("style", "a style's name, such as Builder")?.unwrap_or_default(),
            })
        };
        self.0.iter().map(wishes).collect()
    }
}

impl<'a, S: Source<'a>> Deserialize<'a> for SeatList<S> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'a, S: Source<'a>> Visitor<'a> for SeatList<S> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of seats, such as [(control: Human), ()]")
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_some<D: Deserializer<'a>>(self, from: D) -> Result<Self, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Item(seat)) = items.next_element()? {
            if self.len() == Rules::MAX_PLAYERS {
                let message = format!("more seats than the limit of {} players", self.len());
                return Err(A::Error::custom(message));
            }
            self.0.push(seat);
        }
        Ok(self)
    }
}
