//! Settings and inputs, each declared once.
//!
//! A declaration drives validation here. Through `xtask`, it also generates the npm package's
//! attributes, sliders, URL keys, TypeScript types and reference tables.

#[macro_use]
mod macros;
#[macro_use]
mod schema;
mod field;
pub mod parse;
mod range;
mod validate;
mod violation;

pub use field::{Control, Description, Field};
pub use range::Range;
#[cfg(feature = "binding")]
pub(crate) use schema::MAX_TEXT_LENGTH;
pub(crate) use schema::find_option;
pub use schema::{MAX_SEED, ValueKind, ValueSchema};
pub(crate) use validate::Validate;
pub(crate) use violation::{Violation, truncate_text};

use crate::{Error, Result};
use serde::{Deserializer, Serialize};
use std::fmt::{Debug, Display};

/// A value for one of a set of declared fields: an input, or a change to one setting.
/// It serializes as its value, without the field's name.
pub trait Change: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static {
    /// The fields, in the order of declaration.
    const FIELDS: &'static [Field];
    /// The metadata of each of [`FIELDS`](Self::FIELDS).
    const DESCRIPTIONS: &'static [Description];

    /// The field that it assigns.
    fn field(&self) -> &'static Field;

    /// Validates the value against `self.field().schema`, and normalizes it (−0.0 becomes 0.0) so
    /// that it round-trips through a URL.
    fn validate(&mut self) -> Result;

    /// Deserializes `value` as the type of `field`, which is one of [`FIELDS`](Self::FIELDS). The
    /// result has not yet been [validated](Self::validate).
    fn deserialize_field<'de>(field: &Field, value: impl Deserializer<'de>) -> Result<Self>;
}

/// The settings of one simulation. The last is always `seed`.
pub trait Settings:
    Clone + Debug + Default + PartialEq + Serialize + Send + Sync + 'static
{
    /// A new value for one setting.
    type Change: Change;

    /// Assigns one setting.
    fn apply(&mut self, change: Self::Change);

    /// Every setting's value, in the order of declaration.
    fn into_changes(self) -> Vec<Self::Change>;

    /// Looks up a setting by its camelCase `name`.
    fn find_field(name: &str) -> Result<&'static Field> {
        find_field(name, "a setting", Self::Change::FIELDS, &[])
    }

    /// Returns a copy with `changes` applied.
    fn with_changes(&self, changes: impl IntoIterator<Item = Self::Change>) -> Self {
        let mut settings = self.clone();
        changes.into_iter().for_each(|change| settings.apply(change));
        settings
    }
}

/// The `Input` type of a simulation that has no inputs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum NoInput {}

impl Change for NoInput {
    const FIELDS: &'static [Field] = &[];
    const DESCRIPTIONS: &'static [Description] = &[];

    fn field(&self) -> &'static Field {
        match *self {}
    }

    fn validate(&mut self) -> Result {
        match *self {}
    }

    fn deserialize_field<'de>(field: &Field, _: impl Deserializer<'de>) -> Result<Self> {
        Err(Error::new(field.name(), "is not an input; there are none"))
    }
}

/// Looks up `name` among `fields` and the live ones of `settings`. An error says that `name` is not
/// `category`, such as "an input", and lists the valid names.
pub(crate) fn find_field(
    name: &str,
    category: &str,
    fields: &'static [Field],
    settings: &'static [Field],
) -> Result<&'static Field> {
    let candidates = fields.iter().chain(settings.iter().filter(|field| field.schema.is_live));
    candidates.clone().find(|field| field.has_name(name)).ok_or_else(|| {
        let names: Vec<String> = candidates.map(Field::name).collect();
        let hint = if names.is_empty() {
            "there are none".into()
        } else {
            format!("use {}", names.join(", "))
        };
        Error::new(name, format!("is not {category}; {hint}"))
    })
}

/// The error for a value that does not deserialize as the type of `field`. `cause` names the value.
pub(crate) fn create_type_error(field: &Field, cause: impl Display) -> Error {
    Error::new(field.name(), format!("must be {}; {cause}", field.schema.describe()))
}
