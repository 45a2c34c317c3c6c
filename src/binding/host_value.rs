//! A value of the calling language.
//!
//! serde copies its whole input, and prints all of it in a type error. So a value's type and size
//! are first compared with a schema, and a huge or cyclic value is rejected uncopied.

use crate::Error;
use crate::settings::{MAX_TEXT_LENGTH, ValueKind, ValueSchema, Violation};
use serde::Deserializer;

/// A JavaScript or Python value. Each `as_…` method returns `None` for a value of another type.
pub trait HostValue: Sized {
    /// What [`to_deserializer`](Self::to_deserializer) returns.
    type Deserializer: Deserializer<'static>;

    /// Whether it is `null` or `None`.
    fn is_null(&self) -> bool;

    /// The value of a boolean.
    fn as_flag(&self) -> Option<bool>;

    /// The value of a number.
    fn as_number(&self) -> Option<f64>;

    /// A copy of a string.
    fn as_text(&self) -> Option<String>;

    /// The length of a string, without copying it.
    fn get_text_length(&self) -> Option<usize>;

    /// The items of a list or an array, each read on demand.
    fn as_list(&self) -> Option<impl ExactSizeIterator<Item = Self>>;

    /// Describes a value that is none of a boolean, a number, a string and a list.
    fn describe_other(&self) -> String;

    /// A deserializer of the whole value, which the caller has found to be of bounded size.
    fn to_deserializer(&self) -> Self::Deserializer;
}

/// Describes a received value for an error, without traversing it.
pub(crate) fn describe_value(value: &impl HostValue) -> Violation {
    if let Some(number) = value.as_number() {
        Violation::from_number(number)
    } else if let Some(flag) = value.as_flag() {
        Violation::Value(flag.to_string())
    } else if let Some(length) = value.get_text_length() {
        match length {
            ..=MAX_TEXT_LENGTH => Violation::from_text(&value.as_text().unwrap_or_default()),
            _ => Violation::from_text_length(length),
        }
    } else if let Some(items) = value.as_list() {
        Violation::Length(items.len())
    } else {
        Violation::Value(value.describe_other())
    }
}

/// The error for an argument `name` that must be `expected`, and is `value`.
pub fn create_type_error(name: &str, expected: &str, value: &impl HostValue) -> Error {
    Error::new(name, format!("must be {expected}; {}", describe_value(value)))
}

/// Checks that `value` can be converted to the Rust type of `schema`. That includes a number's
/// range, because an integer type cannot hold every number.
fn check_convertible<V: HostValue>(value: &V, schema: &ValueSchema) -> Result<(), Violation> {
    let is_convertible = match schema.kind {
        ValueKind::Flag => value.as_flag().is_some(),
        ValueKind::Number => {
            value.as_number().is_some_and(|number| schema.range().contains(number))
        }
        ValueKind::Choice | ValueKind::Text => {
            value.get_text_length().is_some_and(|length| length <= schema.max_text_length())
        }
        ValueKind::List => match value.as_list() {
            Some(items) if schema.range().contains(items.len() as f64) => {
                return items.enumerate().try_for_each(|(index, item)| {
                    check_convertible(&item, schema.item()).map_err(|cause| cause.in_item(index))
                });
            }
            _ => false,
        },
    };
    if is_convertible { Ok(()) } else { Err(describe_value(value)) }
}

/// Calls `deserialize` if `value` matches `schema`.
pub(super) fn convert<V: HostValue, T, E>(
    value: &V,
    schema: &ValueSchema,
    deserialize: impl FnOnce(V::Deserializer) -> Result<T, E>,
) -> Result<T, Violation> {
    check_convertible(value, schema)?;
    deserialize(value.to_deserializer()).map_err(|_| describe_value(value))
}
