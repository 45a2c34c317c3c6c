//! Conversion of one argument. An error has the argument's `name` as its field.

use super::host_value::{HostValue, convert};
use crate::settings::{Field, ValueSchema};
use crate::{Error, Result};
use serde::Deserializer;
use serde::de::DeserializeOwned;

/// The maximum number of values in a nested argument.
pub const MAX_VALUES: usize = 1 << 23;
/// The maximum depth of a nested argument.
pub const MAX_NESTING_DEPTH: usize = 20;

/// Converts a value for a declared `field`, with a function such as `Change::deserialize_field`.
pub fn read_field<T, V: HostValue>(
    field: &Field,
    value: &V,
    deserialize: impl FnOnce(&Field, V::Deserializer) -> Result<T>,
) -> Result<T> {
    convert(value, &field.schema, |deserializer| deserialize(field, deserializer))
        .map_err(|violation| violation.into_error(&field.schema, &field.name()))
}

/// Converts an argument to the Rust type of `schema`.
pub fn read_argument<T: DeserializeOwned>(
    name: &str,
    schema: &ValueSchema,
    value: &impl HostValue,
) -> Result<T> {
    convert(value, schema, T::deserialize).map_err(|violation| violation.into_error(schema, name))
}

/// Converts a finite number.
pub fn read_number(name: &str, value: &impl HostValue) -> Result<f64> {
    read_argument(name, &ValueSchema::FINITE_NUMBER, value)
}

/// Converts a count or an index. The callee validates its upper bound.
pub fn read_index(name: &str, value: &impl HostValue) -> Result<usize> {
    // The cast saturates, so a huge number still exceeds that bound.
    read_argument::<f64>(name, &integer!(0, f64::INFINITY), value).map(|number| number as usize)
}

/// Converts a step or a count of steps.
pub fn read_steps(name: &str, value: &impl HostValue, max_steps: u32) -> Result<u32> {
    read_argument(name, &integer!(0, max_steps), value)
}

/// Converts a seed.
pub fn read_seed(name: &str, value: &impl HostValue) -> Result<u64> {
    read_argument(name, &ValueSchema::SEED, value)
}

/// Converts a string of at most 4 million characters.
pub fn read_text(name: &str, value: &impl HostValue) -> Result<String> {
    read_argument(name, &ValueSchema::text("text of at most 4 million characters"), value)
}

/// Deserializes a nested argument. `deserializer` is `None` if the argument is not plain data
/// within [`MAX_VALUES`] and [`MAX_NESTING_DEPTH`]. An error has the invalid value's path.
pub fn deserialize_nested<'de, T: DeserializeOwned>(
    name: &str,
    deserializer: Option<impl Deserializer<'de>>,
) -> Result<T> {
    let deserializer = deserializer.ok_or_else(|| {
        Error::new(name, format!("must be plain data, of at most {MAX_VALUES} values"))
    })?;
    serde_path_to_error::deserialize(deserializer).map_err(|error| {
        let location =
            error.path().iter().next().map_or(String::new(), |_| format!(" at {}", error.path()));
        let cause = error.inner().to_string();
        Error::new(name, format!("is malformed{location}: {}", cause.trim_start_matches("Error: ")))
    })
}
