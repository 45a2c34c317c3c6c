//! Settings and inputs with their documentation, from which types and docstrings are generated.

use crate::settings::{Change, Description, Field, Settings, ValueSchema};
use serde::Serialize;
use serde_json::{Value, json};

/// A setting or an input. It serializes as the JavaScript engine's `Field` type.
#[derive(Serialize)]
pub struct FieldDeclaration {
    /// The field that it declares.
    #[serde(skip)]
    pub field: &'static Field,
    #[serde(flatten)]
    schema: &'static ValueSchema,
    /// Its label and its meaning.
    #[serde(flatten)]
    pub description: Description,
    /// The accepted values: "a number from 0 to 1".
    pub accepts: String,
    /// Whether `act` accepts it. True for every input.
    pub live: bool,
    /// `None` for an input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
}

fn declare_field(
    field: &'static Field,
    description: Description,
    default: Option<Value>,
) -> FieldDeclaration {
    let schema = &field.schema;
    let live = schema.is_live || default.is_none();
    FieldDeclaration { field, schema, description, accepts: schema.describe(), live, default }
}

/// Every setting of `T`, in the order of declaration.
pub fn declare_settings<T: Settings>() -> Vec<FieldDeclaration> {
    let defaults = T::default().into_changes().into_iter().zip(T::Change::DESCRIPTIONS);
    defaults
        .map(|(default, &description)| {
            declare_field(default.field(), description, Some(json!(default)))
        })
        .collect()
}

/// Every input of `C`, in the order of declaration.
pub fn declare_inputs<C: Change>() -> Vec<FieldDeclaration> {
    let inputs = C::FIELDS.iter().zip(C::DESCRIPTIONS);
    inputs.map(|(field, &description)| declare_field(field, description, None)).collect()
}
