//! Conversion of Python arguments to Rust values.

use crate::error::Result;
use crate::package;
use freewheel::binding::{self, HostValue, MAX_NESTING_DEPTH, MAX_VALUES};
use freewheel::inference::discrete::MAX_ARRAYS;
use freewheel::settings::Field;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString,
    PyTuple,
};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use std::convert::Infallible;

/// Any Python value. NumPy's, JAX's and pandas's scalars and arrays count as built-in ones.
#[derive(Clone)]
pub struct Argument<'py>(pub Bound<'py, PyAny>);

/// Named values, with the core's camelCase names.
pub type Properties<'py> = Vec<(String, Argument<'py>)>;

impl<'py> FromPyObject<'_, 'py> for Argument<'py> {
    type Error = Infallible;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(value.to_owned()))
    }
}

impl<'py> Argument<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// The built-in equivalent of an array library's scalar, or of an array with no axes.
    fn get_scalar(&self) -> Option<Bound<'py, PyAny>> {
        let rank = self.0.getattr_opt(intern!(self.py(), "ndim")).ok()??;
        (rank.extract::<usize>().ok()? == 0).then(|| self.0.call_method0("item").ok())?
    }

    /// Removes the axes that pymdp adds to one agent's indices: a list of arrays of one item
    /// becomes a list of scalars, and an array of shape (1, n) a list of n.
    pub fn flatten_batch(self) -> Self {
        let get_only_item = |item: &Self| {
            let is_array = !item.0.is_instance_of::<PyInt>() && item.0.hasattr("shape").ok()?;
            is_array.then(|| item.0.call_method0("item").ok())?
        };
        if let Ok(items) = self.0.cast::<PyList>() {
            let items = items.iter().map(|item| get_only_item(&Self(item.clone())).unwrap_or(item));
            return PyList::new(self.py(), items)
                .map_or(self.clone(), |list| Self(list.into_any()));
        }
        let shape = self.0.getattr_opt(intern!(self.py(), "shape")).ok().flatten();
        match shape.and_then(|shape| shape.extract().ok()) {
            Some((1usize, ..=MAX_ARRAYS)) => self.0.get_item(0).map_or(self.clone(), Self),
            _ => self,
        }
    }

    /// `None` if it is not plain data, or has more than `remaining_count` values.
    fn to_json(&self, depth: usize, remaining_count: &mut usize) -> Option<Json> {
        *remaining_count = remaining_count.checked_sub(1).filter(|_| depth <= MAX_NESTING_DEPTH)?;
        let mut convert_child = |child: Self| child.to_json(depth + 1, remaining_count);
        if let Some(number) = self.as_number() {
            // An integer type cannot be deserialized from a float, and JSON has no NaN.
            Some(match number as i64 {
                integer if integer as f64 == number => integer.into(),
                _ if number.is_finite() => number.into(),
                _ => number.to_string().into(),
            })
        } else if let Some(items) = self.as_list() {
            items.map(convert_child).collect()
        } else if let Ok(mapping) = self.0.cast::<PyMapping>() {
            let convert_entry = |entry: Bound<'py, PyAny>| {
                let (key, value): (String, Self) = entry.extract().ok()?;
                Some((binding::to_camel_case(&key), convert_child(value)?))
            };
            mapping.items().ok()?.into_iter().map(convert_entry).collect()
        } else {
            let leaf = self.as_flag().map(Json::Bool).or_else(|| self.as_text().map(Json::String));
            leaf.or(self.is_null().then_some(Json::Null))
        }
    }

    /// Converts a nested argument of any deserializable type, whose keys may be in snake case.
    pub fn read_nested<T: DeserializeOwned>(&self, name: &str) -> freewheel::Result<T> {
        binding::deserialize_nested(name, self.to_json(0, &mut { MAX_VALUES }))
    }
}

impl<'py> HostValue for Argument<'py> {
    type Deserializer = Json;

    fn is_null(&self) -> bool {
        self.0.is_none()
    }

    fn as_flag(&self) -> Option<bool> {
        let get_flag = |value: &Bound<PyAny>| Some(value.cast::<PyBool>().ok()?.is_true());
        get_flag(&self.0).or_else(|| get_flag(&self.get_scalar()?))
    }

    fn as_number(&self) -> Option<f64> {
        let get_number = |value: &Bound<PyAny>| {
            let is_integer = value.is_instance_of::<PyInt>() && !value.is_instance_of::<PyBool>();
            (is_integer || value.is_instance_of::<PyFloat>()).then(|| value.extract().ok())?
        };
        get_number(&self.0).or_else(|| get_number(&self.get_scalar()?))
    }

    fn as_text(&self) -> Option<String> {
        Some(self.0.cast::<PyString>().ok()?.to_string_lossy().into())
    }

    fn get_text_length(&self) -> Option<usize> {
        self.0.cast::<PyString>().ok()?.len().ok()
    }

    fn as_list(&self) -> Option<impl ExactSizeIterator<Item = Self>> {
        let value = &self.0;
        let is_built_in = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
        let is_set = value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>();
        if !is_built_in && (is_text || is_set || value.is_instance_of::<PyMapping>()) {
            return None;
        }
        let (length, mut items) = (value.len().ok()?, value.try_iter().ok()?);
        // An item that cannot be read is `None`, which the callee then rejects.
        let get_none = || value.py().None().into_bound(value.py());
        Some(
            (0..length)
                .map(move |_| Self(items.next().and_then(Result::ok).unwrap_or_else(get_none))),
        )
    }

    fn describe_other(&self) -> String {
        match self.0.get_type().name() {
            Ok(type_name) if !self.is_null() => format!("a value of type {type_name}"),
            _ => "None".into(),
        }
    }

    fn to_deserializer(&self) -> Json {
        self.to_json(0, &mut { MAX_VALUES }).unwrap_or_default()
    }
}

/// The entries of `keywords`. A name that is not one of `fields`, in either spelling, raises a
/// `TypeError` that suggests the closest one.
pub fn read_keywords<'py>(
    callee_name: &str,
    keywords: &Bound<'py, PyDict>,
    fields: impl Iterator<Item = &'static Field> + Clone,
) -> Result<Properties<'py>> {
    let mut properties = Properties::new();
    for (keyword, value) in keywords {
        let identifier = binding::to_snake_case(&keyword.to_string());
        match fields.clone().find(|field| field.identifier == identifier) {
            Some(field) => properties.push((field.name(), Argument(value))),
            None => {
                let accepted: Vec<_> = fields.clone().map(|field| field.identifier).collect();
                let arguments = (format!("{callee_name}()"), [keyword], accepted);
                package::get_keyword_validator(value.py())?.call1(arguments)?;
            }
        }
    }
    Ok(properties)
}

/// Merges a method's positional mapping and its keywords, and converts maps and models to text.
pub fn merge_keywords<'py>(
    py: Python<'py>,
    class_name: &str,
    mapping: Option<Argument<'py>>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let arguments = (class_name, mapping.map(|mapping| mapping.0), keywords);
    Ok(package::get_settings_converter(py)?.call1(arguments)?.cast_into()?)
}
