//! The members that every simulation has.

#[macro_use]
mod class;
mod history;
mod observation;

use crate::detach::{Shared, call_core};
use crate::error::Result;
use crate::from_python::{Argument, merge_keywords, read_keywords};
use crate::job::start_timeout;
use crate::package;
use crate::value::Value;
use freewheel::binding::{self, FieldDeclaration, read_steps};
use freewheel::run::{Action, Setting, Timeline};
use freewheel::settings::Change;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use std::sync::atomic::{AtomicBool, Ordering};

/// A run: its settings, its seed and its timed inputs. A call with a bad argument changes nothing.
#[pyclass(frozen, subclass, module = "freewheel")]
pub struct Simulation;

#[pymethods]
impl Simulation {
    /// This run as a live figure, at its current step. `attributes` are those of the element.
    #[pyo3(signature = (**attributes))]
    fn show<'py>(
        run: &Bound<'py, Self>,
        attributes: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        package::get_run_viewer(run.py())?.call((run,), attributes)
    }
}

/// A timeline that replays after each edit, unless it is lazy.
pub struct Run<S: freewheel::Simulation> {
    pub timeline: Shared<Timeline<S>>,
    is_lazy: AtomicBool,
}

impl<S: freewheel::Simulation> From<Timeline<S>> for Run<S> {
    fn from(timeline: Timeline<S>) -> Self {
        Self { timeline: Shared::new(timeline), is_lazy: false.into() }
    }
}

impl<S: freewheel::Simulation> Run<S> {
    pub fn new<'py>(
        py: Python<'py>,
        settings: Option<Argument<'py>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> Result<Self> {
        let changes = Self::read_changes(py, S::NAME, settings, keywords)?;
        call_core(py, |_| Timeline::from_changes(changes)).map(Self::from)
    }

    pub fn declare() -> Value {
        let convert_names = |names: &[&str]| {
            Value::new(&Vec::from_iter(names.iter().map(|name| binding::to_snake_case(name))))
        };
        Value::Record(vec![
            ("name", Value::new(S::NAME)),
            ("settings", convert_declarations(&binding::declare_settings::<S::Settings>())),
            ("inputs", convert_declarations(&binding::declare_inputs::<S::Input>())),
            ("fields", convert_names(S::FIELDS)),
            ("columns", convert_names(S::COLUMNS)),
            ("max_steps", Value::new(&S::MAX_STEPS)),
        ])
    }

    pub fn is_lazy(&self) -> bool {
        self.is_lazy.load(Ordering::Relaxed)
    }

    pub fn set_lazy(&self, is_lazy: bool) {
        self.is_lazy.store(is_lazy, Ordering::Relaxed);
    }

    pub fn read_changes<'py>(
        py: Python<'py>,
        callee_name: &str,
        settings: Option<Argument<'py>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> Result<Vec<Setting<S>>> {
        let keywords = merge_keywords(py, S::NAME, settings, keywords)?;
        let properties = read_keywords(callee_name, &keywords, Setting::<S>::FIELDS.iter())?;
        Ok(binding::read_changes::<S::Settings>(&properties)?)
    }

    /// Applies `edit` and replays. An interrupted replay leaves the run at the step that it reached.
    pub fn edit(
        &self,
        py: Python,
        edit: impl FnOnce(&mut Timeline<S>) -> freewheel::Result + Send,
    ) -> Result {
        self.timeline.call(py, |timeline, signals| {
            edit(timeline)?;
            if !(self.is_lazy() || timeline.catch_up(&|| signals.may_continue())) {
                timeline.seek(timeline.step())?;
                timeline.catch_up(&|| false);
            }
            Ok(())
        })
    }

    /// The run that `create_timeline` derives from this one, with the same `lazy`.
    pub fn derive(
        &self,
        py: Python,
        create_timeline: impl FnOnce(&Timeline<S>) -> freewheel::Result<Timeline<S>> + Send,
    ) -> Result<Self> {
        let derived = Self::from(self.timeline.call(py, |timeline, _| create_timeline(timeline))?);
        derived.set_lazy(self.is_lazy());
        derived.edit(py, |_| Ok(()))?;
        Ok(derived)
    }

    pub fn step(&self, py: Python, count: Option<Argument>) -> Result {
        let count = count.map_or(Ok(1), |count| read_steps("count", &count, S::MAX_STEPS))?;
        self.edit(py, |timeline| timeline.advance(count))
    }

    pub fn seek(&self, step: Argument) -> Result {
        let target_step = read_steps("step", &step, S::MAX_STEPS)?;
        self.edit(step.py(), |timeline| timeline.seek(target_step))
    }

    pub fn reset(&self, py: Python) -> Result {
        self.edit(py, |timeline| {
            timeline.reset();
            Ok(())
        })
    }

    pub fn act<'py>(
        &self,
        py: Python<'py>,
        inputs: Option<Argument<'py>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> Result {
        let keywords = merge_keywords(py, "act", inputs, keywords)?;
        let properties = read_keywords("act", &keywords, Action::<S>::fields())?;
        let actions = binding::read_actions(&properties)?;
        self.edit(py, |timeline| timeline.act(actions))
    }

    pub fn catch_up(&self, py: Python, milliseconds: Option<Argument>) -> Result<bool> {
        let has_time = start_timeout(milliseconds)?;
        self.timeline.call(py, |timeline, signals| {
            Ok(timeline.catch_up(&|| has_time() && signals.may_continue()))
        })
    }

    pub fn save(&self, py: Python) -> Result<Value> {
        self.timeline.call(py, |timeline, _| {
            let inputs =
                timeline.inputs().map(|(step, action)| (step, action.field().identifier, action));
            let saved_run = Value::Record(vec![
                ("settings", Value::new(timeline.settings())),
                ("inputs", Value::new(&Vec::from_iter(inputs))),
                ("step", Value::new(&timeline.destination())),
            ]);
            Ok(saved_run.without_arrays())
        })
    }

    pub fn restore(&self, saved_run: Argument) -> Result {
        let py = saved_run.py();
        if !saved_run.0.is_instance_of::<PyMapping>() {
            return Err(
                binding::create_type_error("moment", "what save() returns", &saved_run).into()
            );
        }
        let get_item = |key: &str| saved_run.0.call_method1("get", (key,)).map(Argument);
        let inputs =
            binding::read_timed_inputs(&get_item("inputs")?, |name| binding::to_camel_case(&name))?;
        let step = read_steps("step", &get_item("step")?, S::MAX_STEPS)?;
        self.edit(py, |timeline| timeline.restore(inputs, step))
    }
}

/// Each declaration, under its field's name.
pub fn convert_declarations(declarations: &[FieldDeclaration]) -> Value {
    let convert =
        |declaration: &FieldDeclaration| (declaration.field.identifier, Value::new(declaration));
    Value::Record(declarations.iter().map(convert).collect())
}
