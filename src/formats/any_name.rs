//! Reads a RON struct whatever its name. ron insists on a struct's name, but leaves that of an
//! enum's variant to the reader, so the struct is read as a variant.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Leaves the name of the last field that it reached in `reached`.
pub(super) fn read<'a, T: Deserialize<'a>, D: Deserializer<'a>>(
    from: D,
    reached: &mut Option<&'a str>,
) -> Result<T, D::Error> {
    from.deserialize_enum("", &[], Noting(PhantomData, reached))
}

struct Noting<'a, 'r, Inner>(Inner, &'r mut Option<&'a str>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Noting<'a, '_, PhantomData<T>> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields in round brackets")
    }

    fn visit_enum<A: EnumAccess<'a>>(self, named: A) -> Result<T, A::Error> {
        named.variant::<NameIfAny>()?.1.struct_variant(&[], self)
    }

    fn visit_map<A: MapAccess<'a>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(Noting(fields, self.1)))
    }
}

impl<'a, A: MapAccess<'a>> MapAccess<'a> for Noting<'a, '_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        key: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(name) = self.0.next_key()? else { return Ok(None) };
        *self.1 = Some(name);
        key.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(value)
    }
}

struct NameIfAny;

impl<'a> Deserialize<'a> for NameIfAny {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let _ = from.deserialize_identifier(IgnoredAny);
        Ok(Self)
    }
}
