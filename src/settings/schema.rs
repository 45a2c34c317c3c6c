use super::Range;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The maximum seed, which is JavaScript's `Number.MAX_SAFE_INTEGER`.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The default limit on a text's length. The largest map, with every cell quoted, is within it.
pub(crate) const MAX_TEXT_LENGTH: usize = 4_000_000;

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ValueKind {
    /// A boolean.
    Flag,
    /// A finite number from `min` to `max`.
    Number,
    /// One of `options`, in any letter case.
    Choice,
    /// A string, which its consumer parses.
    Text,
    /// From `min` to `max` values that each match `item`.
    List,
}

/// The type and range of the values that a setting, an input or an argument accepts.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ValueSchema {
    /// The value's type.
    pub kind: ValueKind,
    /// The minimum of a number, or of a list's length. Default: no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// The maximum of a number, or of a list's length. Default: no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// Whether a number must be an integer. Default: false.
    #[serde(rename = "whole", skip_serializing_if = "Option::is_none")]
    pub is_integer: Option<bool>,
    /// The options of a choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>"))]
    options: Option<Cow<'static, [Cow<'static, str>]>>,
    /// The schema of each item of a list. Default: text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Box<ValueSchema>>"))]
    item: Option<ItemSchema>,
    /// For text, the phrase that `describe` returns.
    #[serde(skip)]
    text_description: Option<&'static str>,
    /// For text, a limit that replaces `MAX_TEXT_LENGTH`.
    #[serde(skip)]
    max_text_length: Option<usize>,
    /// Whether a setting with this schema can also change mid-run, as an input.
    #[serde(skip)]
    pub is_live: bool,
}

/// Static in a Rust declaration, which is a constant, and owned when it is deserialized.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(from = "Box<ValueSchema>", untagged)]
enum ItemSchema {
    Static(&'static ValueSchema),
    Owned(Box<ValueSchema>),
}

impl From<Box<ValueSchema>> for ItemSchema {
    fn from(schema: Box<ValueSchema>) -> Self {
        Self::Owned(schema)
    }
}

/// The schema of a number in `$min..=$max`.
macro_rules! number {
    ($min:expr, $max:expr) => {
        $crate::settings::ValueSchema::number($min as f64, $max as f64, false)
    };
}

/// The schema of an integer in `$min..=$max`.
macro_rules! integer {
    ($min:expr, $max:expr) => {
        $crate::settings::ValueSchema::number($min as f64, $max as f64, true)
    };
}

/// The schema of a list of `$item`s, with a fixed `$length` or a length in `$min..=$max`.
macro_rules! list {
    ($item:expr, $length:expr) => {
        list!($item, $length, $length)
    };
    ($item:expr, $min:expr, $max:expr) => {
        $crate::settings::ValueSchema::list(const { &$item }, $min, $max)
    };
}

impl ValueSchema {
    const TEXT: Self = Self {
        kind: ValueKind::Text,
        min: None,
        max: None,
        is_integer: None,
        options: None,
        item: None,
        text_description: None,
        max_text_length: None,
        is_live: false,
    };
    pub(crate) const FLAG: Self = Self { kind: ValueKind::Flag, ..Self::TEXT };
    pub(crate) const FINITE_NUMBER: Self = number!(f64::NEG_INFINITY, f64::INFINITY);
    pub(crate) const SEED: Self = integer!(0, MAX_SEED);

    /// An infinite `min` or `max` means no limit.
    pub(crate) const fn number(min: f64, max: f64, is_integer: bool) -> Self {
        Self {
            kind: ValueKind::Number,
            min: if min.is_finite() { Some(min) } else { None },
            max: if max.is_finite() { Some(max) } else { None },
            is_integer: Some(is_integer),
            ..Self::TEXT
        }
    }

    pub(crate) const fn choice(options: &'static [Cow<'static, str>]) -> Self {
        Self { kind: ValueKind::Choice, options: Some(Cow::Borrowed(options)), ..Self::TEXT }
    }

    pub(crate) const fn text(description: &'static str) -> Self {
        Self { text_description: Some(description), ..Self::TEXT }
    }

    pub(crate) const fn long_text(description: &'static str, max_length: usize) -> Self {
        Self {
            text_description: Some(description),
            max_text_length: Some(max_length),
            ..Self::TEXT
        }
    }

    pub(crate) const fn list(item: &'static Self, min_length: usize, max_length: usize) -> Self {
        Self {
            kind: ValueKind::List,
            min: Some(min_length as f64),
            max: Some(max_length as f64),
            item: Some(ItemSchema::Static(item)),
            ..Self::TEXT
        }
    }

    /// Sets `is_live`.
    pub(crate) const fn live(mut self) -> Self {
        self.is_live = true;
        self
    }

    /// The range of a number, or of a list's length.
    pub fn range(&self) -> Range {
        Range {
            min: self.min.unwrap_or(f64::NEG_INFINITY),
            max: self.max.unwrap_or(f64::INFINITY),
            is_integer: self.is_integer.unwrap_or(false),
        }
    }

    /// The options of a choice.
    pub fn options(&self) -> &[Cow<'static, str>] {
        self.options.as_deref().unwrap_or_default()
    }

    /// The schema of each item of a list.
    pub fn item(&self) -> &Self {
        match &self.item {
            Some(ItemSchema::Static(item)) => item,
            Some(ItemSchema::Owned(item)) => item,
            None => const { &Self::TEXT },
        }
    }

    /// The maximum length of a text, in UTF-16 code units as in JavaScript.
    pub fn max_text_length(&self) -> usize {
        self.max_text_length.unwrap_or(MAX_TEXT_LENGTH)
    }

    /// Describes the accepted values: "a number from 0 to 1".
    pub fn describe(&self) -> String {
        match self.kind {
            ValueKind::Flag => "true or false".into(),
            ValueKind::Number => self.range().to_string(),
            ValueKind::Choice => format!("one of {}", self.options().join(", ")),
            ValueKind::Text => self.text_description.unwrap_or("text").into(),
            ValueKind::List => {
                let length = match (self.min.unwrap_or(0.0), self.max) {
                    (min, Some(max)) if min == max => min.to_string(),
                    (0.0, Some(max)) => format!("at most {max}"),
                    (min, Some(max)) => format!("{min} to {max}"),
                    (min, None) => format!("{min} or more"),
                };
                format!("a list of {length} items, each {}", self.item().describe())
            }
        }
    }
}

/// The index in `options` of `text`, ignoring letter case and surrounding whitespace.
pub(crate) fn find_option(options: &[impl AsRef<str>], text: &str) -> Option<usize> {
    options.iter().position(|option| option.as_ref().eq_ignore_ascii_case(text.trim()))
}
