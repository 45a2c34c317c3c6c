use super::{ValueSchema, Violation};
use crate::Result;

/// A type that a setting, an input or an argument can have.
pub(crate) trait Validate: Sized {
    /// Validates the value against `schema`, and normalizes it (−0.0 becomes 0.0) so that it
    /// round-trips through a URL. The default suits a type whose every value is valid.
    fn validate(&mut self, _schema: &ValueSchema) -> Result<(), Violation> {
        Ok(())
    }

    /// Returns the normalized value, or an error for the argument `name`.
    fn validated(mut self, schema: &ValueSchema, name: &str) -> Result<Self> {
        self.validate(schema).map_err(|violation| violation.into_error(schema, name))?;
        Ok(self)
    }
}

impl Validate for bool {}

impl Validate for String {
    fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
        let length = self.encode_utf16().count();
        if length > schema.max_text_length() {
            return Err(Violation::from_text_length(length));
        }
        Ok(())
    }
}

impl Validate for f64 {
    fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
        if *self == 0.0 {
            *self = 0.0;
        }
        if schema.range().contains(*self) { Ok(()) } else { Err(Violation::from_number(*self)) }
    }
}

macro_rules! impl_validate_for_integers {
    ($($type:ty),*) => {$(
        impl Validate for $type {
            fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
                let is_valid = schema.range().contains(*self as f64);
                if is_valid { Ok(()) } else { Err(Violation::Value(self.to_string())) }
            }
        }
    )*};
}
impl_validate_for_integers!(i32, u32, u64, usize);

impl<T: Validate> Validate for Option<T> {
    fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
        self.as_mut().map_or(Ok(()), |value| value.validate(schema))
    }
}

impl<T: Validate> Validate for Vec<T> {
    fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
        validate_items(self, schema)
    }
}

impl<T: Validate, const LENGTH: usize> Validate for [T; LENGTH] {
    fn validate(&mut self, schema: &ValueSchema) -> Result<(), Violation> {
        validate_items(self, schema)
    }
}

fn validate_items(items: &mut [impl Validate], schema: &ValueSchema) -> Result<(), Violation> {
    if !schema.range().contains(items.len() as f64) {
        return Err(Violation::Length(items.len()));
    }
    items.iter_mut().enumerate().try_for_each(|(index, item)| {
        item.validate(schema.item()).map_err(|violation| violation.in_item(index))
    })
}
