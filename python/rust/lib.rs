//! The Python bindings, which only convert values and delegate to the core.
//!
//! An argument arrives as an [`Argument`](from_python::Argument), which `freewheel::binding`
//! converts or rejects. The core runs in [`call_core`](detach::call_core), without the GIL, and its
//! result goes through [`Value`](value::Value). `freewheel/_native.pyi` has the types.

#[macro_use]
mod run;

mod car_agent;
mod detach;
mod discrete_agent;
mod error;
mod experiment;
mod from_python;
mod job;
mod model;
mod package;
mod parallel;
mod simulations;
mod value;

use error::Result;
use freewheel::binding::read_text;
use freewheel::settings::ValueSchema;
use freewheel::settings::parse::parse_value;
use from_python::Argument;
use pyo3::prelude::*;
use value::Value;

/// Parses typed or pasted `text` as a value of `shape`, which may be a field of a declaration.
#[pyfunction]
fn read_value(name: Argument, shape: Argument, text: Argument) -> Result<Value> {
    let py = name.py();
    let name = read_text("name", &name)?;
    let (schema, text): (ValueSchema, _) = (shape.read_nested("shape")?, read_text(&name, &text)?);
    detach::query_core(py, || parse_value(&name, &schema, &text))
}

/// Only the names in `__all__` are public. The package wraps the others.
#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<model::ModelText>()?;
    module.add_class::<experiment::TrialLog>()?;
    module.add_class::<experiment::RunRecord>()?;
    module.add_function(wrap_pyfunction!(experiment::simulate_trials, module)?)?;
    module.add_function(wrap_pyfunction!(experiment::compute_log_likelihood, module)?)?;
    module.add_function(wrap_pyfunction!(experiment::fit_parameters, module)?)?;
    module.add_function(wrap_pyfunction!(experiment::read_choices, module)?)?;
    module.index()?.call_method0("clear")?;

    module.add_class::<run::Simulation>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<car_agent::CarAgent>()?;
    module.add_class::<discrete_agent::DiscreteAgent>()?;
    module.add_function(wrap_pyfunction!(read_value, module)?)?;
    simulations::add_classes(module)
}
