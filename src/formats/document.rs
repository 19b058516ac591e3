//! RON text as people write it: with any names on its structs, and errors that point into it.

use std::fmt;
use std::marker::PhantomData;

use ron::Error;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeOwned, EnumAccess, IgnoredAny, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::ConfigError;
use super::field::{Field, Source, Value};
use crate::rules::excerpt;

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
        from.deserialize_enum("", &[], AnyName(PhantomData))
    }

    fn text(&self) -> Option<&'a str> {
        self.0
    }
}

/// ron insists on a struct's name, but leaves that of an enum's variant to the reader. So a struct
/// is read as a variant.
struct AnyName<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for AnyName<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields in round brackets")
    }

    fn visit_enum<A: EnumAccess<'a>>(self, named: A) -> Result<T, A::Error> {
        named.variant::<NameIfAny>()?.1.struct_variant(&[], self)
    }

    fn visit_map<A: MapAccess<'a>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}

struct NameIfAny;

impl<'a> Deserialize<'a> for NameIfAny {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let _ = from.deserialize_identifier(IgnoredAny);
        Ok(Self)
    }
}

/// Why the parser stopped, and the text that it had left.
pub(super) struct SyntaxError<'a> {
    pub error: Error,
    pub rest: &'a str,
}

pub(super) fn parse<'a, T: Deserialize<'a>>(document: &'a str) -> Result<T, SyntaxError<'a>> {
    let open =
        |rest| ron::Deserializer::from_str(rest).map_err(|e| SyntaxError { error: e.code, rest });
    // Opening twice drops any `#![enable(…)]`. The outermost name may even start with digits.
    let mut reader = open(open(document)?.remainder().trim_start_matches(char::is_numeric))?;
    let form = InFile::form(&mut reader).and_then(|form| reader.end().map(|()| form));
    form.map_err(|error| SyntaxError { error, rest: reader.remainder() })
}

/// Structs deeper than `depth` stay on one line.
pub(super) fn write(form: &impl Serialize, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    ron::ser::to_string_pretty(form, style).expect("numbers, strings and words always serialize")
        + "\n"
}

impl SyntaxError<'_> {
    /// ron's own message, unless a plainer one says what to write.
    pub fn within(self, document: &str) -> ConfigError {
        // ron's message may quote any amount of input.
        const LONGEST: usize = 120;
        let read = &document[..document.len() - self.rest.len()];
        let word =
            &document[read.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
        let (message, place) = match &self.error {
            Error::NoSuchStructField { expected, found, .. } => {
                let (name, hint, all) =
                    (excerpt(found), did_you_mean(found, expected), expected.join(", "));
                (format!("unknown field `{name}`{hint}; the fields are {all}"), word)
            }
            Error::DuplicateStructField { field, .. } => {
                (format!("the field `{field}` is repeated; give it once"), word)
            }
            Error::MissingStructField { field, .. } => {
                (format!("a saved game needs a `{field}` field too"), word)
            }
            Error::InvalidValueForType { expected, .. } => (format!("expected {expected}"), word),
            _ if self.rest.trim_start().strip_prefix('#').is_some_and(is_remark) => {
                ("a comment begins with //, not with #".to_owned(), self.rest.trim_start())
            }
            Error::ExpectedStructLike => {
                ("expected fields in round brackets, or () for the defaults".to_owned(), word)
            }
            _ if self.rest.trim().is_empty() => {
                ("the text ends before its brackets or quotes are closed".to_owned(), self.rest)
            }
            Error::UnexpectedChar('#' | '“' | '”' | '‘' | '„') | Error::ExpectedChar => {
                ("text goes in straight double quotes, such as \"#d93025\"".to_owned(), self.rest)
            }
            Error::ExceededRecursionLimit => {
                ("brackets are nested too deeply".to_owned(), self.rest)
            }
            other => (
                other.to_string().chars().filter(|c| !c.is_control()).take(LONGEST).collect(),
                self.rest,
            ),
        };
        ConfigError::new(message).at(document, place)
    }
}

/// Whether what follows a `#` is something else than a colour.
fn is_remark(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(text);
    !(matches!(word.len(), 3 | 6) && word.chars().all(|c| c.is_ascii_hexdigit()))
}

/// A hint that names the choice closest to a misspelt word, or nothing if none is close.
pub(super) fn did_you_mean(word: &str, choices: &[&str]) -> String {
    const CLOSE_ENOUGH: f64 = 0.72;
    let word = excerpt(word).to_lowercase();
    choices
        .iter()
        .map(|choice| (choice, strsim::jaro_winkler(&word, choice)))
        .filter(|&(_, likeness)| likeness > CLOSE_ENOUGH)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(choice, _)| format!(" (did you mean `{choice}`?)"))
        .unwrap_or_default()
}
