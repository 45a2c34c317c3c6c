//! A discrete model, and the values of its parameters.

use crate::detach::call_core;
use crate::error::Result;
use crate::from_python::Argument;
use freewheel::binding::{HostValue, create_type_error, read_number};
use freewheel::model::{self, ParameterValues};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

/// A model's JSON, parsed and validated once.
#[pyclass(frozen, module = "freewheel._native")]
pub struct ModelText(pub model::ModelText);

#[pymethods]
impl ModelText {
    #[new]
    fn new(py: Python, json: String) -> Result<Self> {
        let text = model::ModelText::from(json);
        call_core(py, |_| text.validate())?;
        Ok(Self(text))
    }

    #[getter]
    fn json(&self) -> &str {
        self.0.as_str()
    }

    fn __getnewargs__(&self) -> (&str,) {
        (self.json(),)
    }
}

/// Converts a mapping of names to numbers, or text such as "win=3". The names are not converted.
pub fn read_parameters(parameters: Option<Argument>) -> Result<ParameterValues> {
    let Some(parameters) = parameters else { return Ok(ParameterValues::default()) };
    if let Some(text) = parameters.as_text() {
        return Ok(text.parse()?);
    }
    let Ok(mapping) = parameters.0.cast::<PyMapping>() else {
        return Err(create_type_error("parameters", "a dict of numbers", &parameters).into());
    };
    let read_entry = |entry: Bound<PyAny>| {
        let (name, value): (Bound<PyAny>, Argument) = entry.extract()?;
        Ok((name.to_string(), read_number(&format!("parameters.{name}"), &value)?))
    };
    mapping.items()?.into_iter().map(read_entry).collect()
}
