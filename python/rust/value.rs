//! A result on its way to Python. It is built without the GIL, from any serializable value.
//!
//! A struct becomes a `Record` with keys in snake case, a `Vec` of numbers or of booleans a NumPy
//! array, and a fixed-size array a tuple. `xtask/src/python_records.rs` declares the same types.

mod serializer;

use crate::package;
use freewheel::binding::to_snake_case;
use freewheel::ndarray::ArrayD;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde::Serialize;
use serializer::ValueSerializer;

pub enum Value {
    None,
    Flag(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    FlagArray(Vec<bool>),
    IntegerArray(Vec<i64>),
    FloatArray(Vec<f64>),
    Tensor(ArrayD<f64>),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    /// Its keys may be in camelCase.
    Record(Vec<(&'static str, Value)>),
    /// Its keys are data, such as the names of parameters.
    Dict(Vec<(Value, Value)>),
}

impl Value {
    pub fn new(value: &(impl Serialize + ?Sized)) -> Self {
        value.serialize(ValueSerializer).expect("a result should hold only plain data")
    }

    /// The same data with lists in place of arrays, so that `json.dumps` accepts it.
    pub fn without_arrays(self) -> Self {
        let convert_items =
            |items: Vec<Self>| items.into_iter().map(Self::without_arrays).collect();
        match self {
            Self::FlagArray(items) => Self::List(items.into_iter().map(Self::Flag).collect()),
            Self::IntegerArray(items) => Self::List(items.into_iter().map(Self::Integer).collect()),
            Self::FloatArray(items) => Self::List(items.into_iter().map(Self::Float).collect()),
            Self::List(items) | Self::Tuple(items) => Self::List(convert_items(items)),
            Self::Record(fields) => Self::Record(
                fields.into_iter().map(|(name, value)| (name, value.without_arrays())).collect(),
            ),
            other => other,
        }
    }
}

/// An empty `Record`, which is a dict whose items are also attributes.
pub fn create_record(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    Ok(package::get_record_class(py)?.call0()?.cast_into()?)
}

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::None => Ok(py.None().into_bound(py)),
            Self::Flag(flag) => flag.into_bound_py_any(py),
            Self::Integer(integer) => integer.into_bound_py_any(py),
            Self::Float(float) => float.into_bound_py_any(py),
            Self::Text(text) => text.into_bound_py_any(py),
            Self::FlagArray(items) => Ok(items.into_pyarray(py).into_any()),
            Self::IntegerArray(items) => Ok(items.into_pyarray(py).into_any()),
            Self::FloatArray(items) => Ok(items.into_pyarray(py).into_any()),
            Self::Tensor(array) => Ok(array.into_pyarray(py).into_any()),
            Self::List(items) => items.into_bound_py_any(py),
            Self::Tuple(items) => Ok(PyTuple::new(py, items)?.into_any()),
            Self::Record(fields) => {
                let record = create_record(py)?;
                for (name, value) in fields {
                    record.set_item(to_snake_case(name), value)?;
                }
                Ok(record.into_any())
            }
            Self::Dict(entries) => {
                let dict = PyDict::new(py);
                entries.into_iter().try_for_each(|(key, value)| dict.set_item(key, value))?;
                Ok(dict.into_any())
            }
        }
    }
}
