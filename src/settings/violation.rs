//! The received value in a validation error.

use super::ValueSchema;
use super::range::format_number;
use crate::Error;
use std::fmt;

/// The maximum number of characters of a received text that an error quotes.
const MAX_QUOTED_CHARACTERS: usize = 24;

/// The part of a value that does not match its schema.
pub(crate) enum Violation {
    /// The value itself, formatted for a message.
    Value(String),
    /// The length of a list.
    Length(usize),
    /// The item of a list at a zero-based index.
    Item(usize, Box<Violation>),
}

impl Violation {
    pub fn from_number(number: f64) -> Self {
        Self::Value(format_number(number, 1e16).replace("inf", "Infinity"))
    }

    pub fn from_text(text: &str) -> Self {
        Self::Value(format!("\"{}\"", truncate_text(text)))
    }

    pub fn from_text_length(length: usize) -> Self {
        Self::Value(format!("text of {length} characters"))
    }

    pub fn in_item(self, index: usize) -> Self {
        Self::Item(index, Box::new(self))
    }

    /// The error for the field or argument `name`, which has `schema`.
    pub fn into_error(self, schema: &ValueSchema, name: &str) -> Error {
        Error::new(name, format!("must be {}; {self}", schema.describe()))
    }
}

/// Items are numbered from 1, because figures show these messages to readers.
impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(value) => write!(formatter, "received {value}"),
            Self::Length(length) => write!(formatter, "received a list of length {length}"),
            Self::Item(index, cause) => match &**cause {
                Self::Value(value) => write!(formatter, "item {} is {value}", index + 1),
                Self::Length(length) => write!(formatter, "item {} has length {length}", index + 1),
                Self::Item(..) => write!(formatter, "in item {}, {cause}", index + 1),
            },
        }
    }
}

/// Shortens `text` for a message, and marks any omission with an ellipsis.
pub(crate) fn truncate_text(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
