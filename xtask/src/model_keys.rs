//! The top-level keys of a model's JSON, which the Python package accepts as keywords.

use freewheel::model::ModelDocument;
use serde::de::{Error as _, Visitor, value::Error};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

/// Records the field names that a derived `Deserialize` passes to `deserialize_struct`.
struct FieldNameCollector<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNameCollector<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("FieldNameCollector has no values"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

pub fn collect_keys() -> &'static [&'static str] {
    let mut keys: &[&str] = &[];
    let _ = ModelDocument::deserialize(FieldNameCollector(&mut keys));
    keys
}
