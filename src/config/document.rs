//! RON structs as named fields that know their place in the text.
//!
//! A derived reader would lose that place, and names no field when a value has the wrong type.

use std::fmt;
use std::str::FromStr;

use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::ConfigError;
use crate::rules::excerpt;

const MOST_FIELDS: usize = 64;

/// One struct's fields, still as text.
pub(super) struct Fields<'a>(Vec<Field<'a>>);

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    document: &'a str,
    name: &'a str,
    value: &'a str,
}

impl<'a> Fields<'a> {
    /// Reads the struct that `part` of the document holds, whatever name it is given.
    pub fn read(document: &'a str, part: &'a str) -> Result<Self, ConfigError> {
        let syntax = |error: ron::Error, rest, name: Option<&str>| {
            let field = name.map(|name| format!("after `{}`: ", excerpt(name))).unwrap_or_default();
            ConfigError::new(format!("{field}{}", describe(&error))).at(document, rest)
        };
        let open = |text| ron::Deserializer::from_str(text).map_err(|e| syntax(e.code, text, None));
        let body =
            open(part)?.remainder().trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let mut reader = open(body)?;
        if !reader.remainder().starts_with('(') {
            let message =
                "expected fields in round brackets, such as (width: 7), or () for the defaults";
            return Err(ConfigError::new(message).at(document, open(part)?.remainder()));
        }
        let mut found = Collector { document, fields: Vec::new(), reading: None };
        match (&mut reader).deserialize_struct("", &[], &mut found).and_then(|()| reader.end()) {
            Ok(()) => Ok(Self(found.fields)),
            // So many can't all be right, and `only` will say which isn't.
            Err(_) if found.fields.len() == MOST_FIELDS => Ok(Self(found.fields)),
            Err(_) if reader.remainder().trim().is_empty() => {
                Err(syntax(ron::Error::Eof, reader.remainder(), found.reading))
            }
            Err(error) => Err(syntax(error, reader.remainder(), found.reading)),
        }
    }

    /// Refuses unknown and repeated fields.
    pub fn only(self, allowed: &[&str]) -> Result<Self, ConfigError> {
        for (index, field) in self.0.iter().enumerate() {
            let message = if !allowed.contains(&field.name) {
                let (name, hint) = (excerpt(field.name), nearest(field.name, allowed));
                format!("unknown field `{name}`{hint}; the fields are {}", allowed.join(", "))
            } else if self.0[..index].iter().any(|earlier| earlier.name == field.name) {
                format!("the field `{}` is repeated; give it once", field.name)
            } else {
                continue;
            };
            return Err(ConfigError::new(message).at(field.document, field.name));
        }
        Ok(self)
    }

    pub fn get(&self, name: &str) -> Option<Field<'a>> {
        self.0.iter().copied().find(|field| field.name == name)
    }
}

impl<'a> Field<'a> {
    /// Reads the value. `allowed` finishes the sentence "the field must be …".
    pub fn parse<T: Deserialize<'a>>(self, allowed: &str) -> Result<T, ConfigError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options
            .from_str::<Option<T>>(self.value)
            .ok()
            .flatten()
            .ok_or_else(|| self.must_be(allowed))
    }

    /// A bare word or a string.
    pub fn word(self) -> String {
        self.parse("").unwrap_or_else(|_| self.value.to_owned())
    }

    /// A value that is read from its name.
    pub fn named<T: FromStr<Err: fmt::Display>>(self) -> Result<T, ConfigError> {
        self.word().parse().map_err(|error| self.error(error))
    }

    pub fn fields(self) -> Result<Fields<'a>, ConfigError> {
        match self.value.ends_with(')') {
            true => Fields::read(self.document, self.value),
            false => Err(self.must_be("fields in round brackets")),
        }
    }

    /// The items of a list, each under the list's name.
    pub fn items(self, allowed: &str) -> Result<Vec<Self>, ConfigError> {
        let items: Vec<&RawValue> = self.parse(allowed)?;
        Ok(items.into_iter().map(|item| Self { value: item.trim().get_ron(), ..self }).collect())
    }

    pub fn must_be(self, allowed: &str) -> ConfigError {
        let message = format!("{} must be {allowed}, not {}", self.name, excerpt(self.value));
        self.locate(ConfigError::new(message))
    }

    pub fn error(self, reason: impl fmt::Display) -> ConfigError {
        self.locate(ConfigError::new(format!("{}: {reason}", self.name)))
    }

    pub fn locate(self, error: ConfigError) -> ConfigError {
        error.at(self.document, self.value)
    }
}

/// A hint that names the choice closest to a misspelt word, or nothing if none is close.
pub(super) fn nearest(word: &str, choices: &[&str]) -> String {
    const CLOSE_ENOUGH: f64 = 0.7;
    let word = excerpt(word).to_lowercase();
    choices
        .iter()
        .map(|choice| (choice, strsim::jaro_winkler(&word, choice)))
        .filter(|&(_, likeness)| likeness > CLOSE_ENOUGH)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(choice, _)| format!(" (did you mean `{choice}`?)"))
        .unwrap_or_default()
}

/// The parser's message, which may quote any amount of input, cut to one short line.
fn describe(error: &ron::Error) -> String {
    const LONGEST: usize = 120;
    match error {
        ron::Error::UnexpectedChar('#' | '“' | '”' | '‘' | '„') | ron::Error::ExpectedChar => {
            "text goes in straight double quotes, such as \"#d93025\"".to_owned()
        }
        ron::Error::Eof => "the text ends before its brackets or quotes are closed".to_owned(),
        ron::Error::ExpectedMapColon => "expected a colon after the field's name".to_owned(),
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".to_owned(),
        _ => error.to_string().chars().filter(|c| !c.is_control()).take(LONGEST).collect(),
    }
}

struct Collector<'a> {
    document: &'a str,
    fields: Vec<Field<'a>>,
    /// The last name read, to say where a syntax error is.
    reading: Option<&'a str>,
}

impl<'a> Visitor<'a> for &mut Collector<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields in round brackets")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while self.fields.len() < MOST_FIELDS
            && let Some(name) = map.next_key::<&str>()?
        {
            self.reading = Some(name);
            let value = map.next_value::<&RawValue>()?.trim().get_ron();
            self.fields.push(Field { document: self.document, name, value });
        }
        Ok(())
    }
}
