//! Conversion of the core's errors to exceptions.

use freewheel::binding::to_snake_case;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Lets `?` propagate the core's errors and Python's.
pub enum Error {
    Validation(freewheel::Error),
    /// An error in one of several items, and a name for that item.
    ItemValidation(freewheel::Error, String),
    Python(PyErr),
}

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl From<freewheel::Error> for Error {
    fn from(error: freewheel::Error) -> Self {
        Self::Validation(error)
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

/// Converts the first segment of `path`, and a model's key. Later segments may be the user's names.
fn convert_path(path: &str) -> String {
    if let Some(key_path) = path.strip_prefix("model.") {
        return format!("model.{}", convert_path(key_path));
    }
    let (name, rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
    to_snake_case(name) + rest
}

impl From<Error> for PyErr {
    /// A validation error becomes a `ValueError` with the attribute `field`.
    fn from(error: Error) -> Self {
        let (error, suffix) = match error {
            Error::Validation(error) => (error, String::new()),
            Error::ItemValidation(error, item_name) => (error, format!(" (for {item_name})")),
            Error::Python(error) => return error,
        };
        let (field, reason) = (convert_path(error.field()), error.reason());
        let exception = PyValueError::new_err(format!("{field} {reason}{suffix}"));
        Python::attach(|py| exception.value(py).setattr("field", field)).err().unwrap_or(exception)
    }
}
