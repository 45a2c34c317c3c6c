//! A run's observation, or some of its fields.

use super::Run;
use crate::error::Result;
use crate::from_python::Argument;
use crate::value::Value;
use freewheel::binding::{HostValue, create_type_error, to_snake_case};
use freewheel::{FieldVisitor, Simulation};
use pyo3::Python;
use serde::Serialize;

/// The fields of every observation, besides the simulation's own.
const COMMON_FIELDS: [&str; 2] = ["step", "finished"];

struct FieldCollector<'a, F> {
    remaining_names: std::slice::Iter<'a, &'static str>,
    is_requested: F,
    fields: Vec<(&'static str, Value)>,
}

impl<F: Fn(&str) -> bool> FieldVisitor for FieldCollector<'_, F> {
    fn visit_field<T: Serialize>(&mut self, compute: impl FnOnce() -> T) {
        if let Some(name) = self.remaining_names.next().filter(|name| (self.is_requested)(name)) {
            self.fields.push((name, Value::new(&compute())));
        }
    }
}

fn read_field_names<S: Simulation>(fields: &Argument) -> freewheel::Result<Vec<&'static str>> {
    let accepted = || COMMON_FIELDS.iter().chain(S::FIELDS).copied();
    let create_error = |value: &Argument| {
        let names = Vec::from_iter(accepted()).join(", ");
        create_type_error("fields", &format!("a list of names among {names}"), value)
    };
    let find_field = |item: Argument| {
        let name = to_snake_case(&item.as_text().unwrap_or_default());
        accepted().find(|field| *field == name).ok_or_else(|| create_error(&item))
    };
    fields.as_list().ok_or_else(|| create_error(fields))?.map(find_field).collect()
}

impl<S: Simulation> Run<S> {
    pub fn observe(&self, py: Python, fields: Option<Argument>) -> Result<Value> {
        let names = fields.as_ref().map(read_field_names::<S>).transpose()?;
        let is_requested = |name: &str| names.as_ref().is_none_or(|names| names.contains(&name));
        self.timeline.call(py, |timeline, _| {
            let fields = vec![("step", Value::new(&timeline.step()))];
            let mut collector =
                FieldCollector { remaining_names: S::FIELDS.iter(), is_requested, fields };
            timeline.state().visit_fields(&mut collector);
            if is_requested("finished") {
                collector.fields.push(("finished", Value::Flag(timeline.is_finished())));
            }
            Ok(Value::Record(collector.fields))
        })
    }
}
