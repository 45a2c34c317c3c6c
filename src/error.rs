use std::fmt::Display;

/// A validation error. The call that returned it has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<ValidationError>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {reason}")]
struct ValidationError {
    field: String,
    reason: String,
}

/// The result of a function that validates its arguments.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(field: impl Into<String>, reason: impl Into<String>) -> Self {
        Self(Box::new(ValidationError { field: field.into(), reason: reason.into() }))
    }

    /// The error for an integer `value` that is not in `min..=max`.
    pub(crate) fn out_of_range(field: &str, value: impl Display, min: usize, max: usize) -> Self {
        Self::new(field, format!("must be a whole number from {min} to {max}; received {value}"))
    }

    /// Appends `[index]` to the field's path.
    pub(crate) fn at_index(self, index: usize) -> Self {
        Self::new(format!("{}[{index}]", self.0.field), self.0.reason)
    }

    /// Prepends `parent.` to the field's path.
    pub(crate) fn with_parent(self, parent: &str) -> Self {
        Self::new(format!("{parent}.{}", self.0.field), self.0.reason)
    }

    /// The path of the invalid setting, input or argument, in camelCase (`engineLimit`).
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// The message without its leading field: "must be a number from 0 to 1; received 2".
    pub fn reason(&self) -> &str {
        &self.0.reason
    }
}
