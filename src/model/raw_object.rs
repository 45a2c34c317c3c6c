//! A JSON object whose values stay as text, so that editing one entry reformats no other.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

/// Entries by key, in their written order. Deserializing keeps the last of duplicate keys, as `JSON.parse` does.
pub type RawObject = IndexMap<String, Box<RawValue>>;

pub fn to_raw_json(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("every map has string keys")
}
