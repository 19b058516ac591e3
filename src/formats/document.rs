//! Forms from the text of a file, with fields that know their place in it.

use ron::Error;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::value::StringDeserializer;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::any_name;
use super::field::{Field, Source, Value};
use super::syntax_error::SyntaxError;

/// A field's text, as a slice of the document.
#[derive(Default)]
pub(super) struct InFile<'a>(Option<&'a str>);

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Bare {
    Word(String),
}

impl<'a> Source<'a> for InFile<'a> {
    fn field<T: DeserializeOwned, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Field<T, Self>, D::Error> {
        let text = <&RawValue>::deserialize(from)?.trim().get_ron();
        let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let value = ron.from_str(text).ok().or_else(|| {
            let Bare::Word(word) = ron.from_str::<Option<Bare>>(text).ok()??;
            T::deserialize(StringDeserializer::<Error>::new(word)).ok().map(Some)
        });
        Ok(Field(value.map_or(Value::Misfit(IgnoredAny), Value::Fits), Self(Some(text))))
    }

    fn form<T: Deserialize<'a>, D: Deserializer<'a>>(from: D) -> Result<T, D::Error> {
        any_name::read(from, &mut None)
    }

    fn text(&self) -> Option<&'a str> {
        self.0
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(document: &'a str) -> Result<T, SyntaxError<'a>> {
    let open = |rest| {
        ron::Deserializer::from_str(rest).map_err(|e| SyntaxError {
            error: e.code,
            field: None,
            rest,
        })
    };
    // Opening twice drops any `#![enable(…)]`. The outermost name may even start with digits.
    let mut reader = open(open(document)?.remainder().trim_start_matches(char::is_numeric))?;
    let mut field = None;
    let form = any_name::read(&mut reader, &mut field).and_then(|form| reader.end().map(|()| form));
    form.map_err(|error| SyntaxError { error, field, rest: reader.remainder() })
}
