//! The `start` of a config.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::rules::Rules;

/// A list of rows that is read no further than the limit, or a whole diagram in one string.
pub(super) struct StartRows(String);

impl StartRows {
    /// The diagram, unless there are no rows.
    pub fn text(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }
}

impl<'a> Deserialize<'a> for StartRows {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(String::new()))
    }
}

impl<'a> Visitor<'a> for StartRows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut rows = Vec::new();
        while let Some(row) = items.next_element::<String>()? {
            if rows.len() == Rules::MAX_SIDE || row.trim().is_empty() {
                return Err(A::Error::custom("too many rows, or a blank one"));
            }
            rows.push(row);
        }
        Ok(Self(rows.join("/")))
    }
}
