//! The binding of any [`freewheel::Job`].

use crate::detach::Shared;
use crate::error::Result;
use crate::from_python::Argument;
use crate::value::Value;
use freewheel::binding::read_timeout;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};
use std::time::Instant;

/// An object-safe job, since a class cannot be generic.
trait DynJob: Send {
    fn work(&mut self) -> freewheel::Result<bool>;
    fn report(&self) -> Value;
}

impl<J: freewheel::Job + Send> DynJob for J {
    fn work(&mut self) -> freewheel::Result<bool> {
        let is_complete = freewheel::Job::work(self);
        self.check().map(|()| is_complete)
    }

    fn report(&self) -> Value {
        Value::new(&freewheel::Job::report(self))
    }
}

struct JobState {
    job: Box<dyn DynJob>,
    /// The number of calls to `work`. A job is deterministic, so that is all that a pickle needs.
    slice_count: u64,
    is_complete: bool,
}

impl JobState {
    /// Works at least once, unless the job is complete, and then while `has_time` returns true.
    fn work_while(&mut self, has_time: impl Fn(&Self) -> bool) -> freewheel::Result<bool> {
        while !self.is_complete {
            self.is_complete = self.job.work()?;
            self.slice_count += 1;
            if !has_time(self) {
                break;
            }
        }
        Ok(self.is_complete)
    }
}

/// A long computation. Later changes to its run do not affect it.
#[pyclass(frozen, module = "freewheel")]
pub struct Job {
    state: Shared<JobState>,
    /// An `operator.methodcaller` that starts this job.
    starter: Py<PyAny>,
    /// A copy of the run that it started from.
    run: Py<PyAny>,
}

impl Job {
    /// `job` must be what the method `name` of `run` returns for `arguments`.
    pub fn new(
        py: Python,
        job: impl freewheel::Job + Send + 'static,
        run: Py<PyAny>,
        name: &str,
        arguments: &[&Argument],
    ) -> Result<Self> {
        let name = PyString::new(py, name).into_any();
        let call = Vec::from_iter([&name].into_iter().chain(arguments.iter().map(|item| &item.0)));
        let starter =
            py.import("operator")?.call_method1("methodcaller", PyTuple::new(py, call)?)?;
        let state = JobState { job: Box::new(job), slice_count: 0, is_complete: false };
        Ok(Self { state: Shared::new(state), starter: starter.unbind(), run })
    }
}

#[pymethods]
impl Job {
    /// Works for about `milliseconds`, or by default to the end. Returns whether it is complete.
    #[pyo3(signature = (milliseconds = None))]
    fn work(&self, py: Python, milliseconds: Option<Argument>) -> Result<bool> {
        let has_time = start_timeout(milliseconds)?;
        self.state
            .call(py, |state, signals| state.work_while(|_| has_time() && signals.may_continue()))
    }

    /// The result so far. Some jobs have none until they are complete.
    fn report(&self, py: Python) -> Result<Value> {
        self.state.call(py, |state, _| Ok(state.job.report()))
    }

    /// Works to the end, and returns the result.
    fn complete(&self, py: Python) -> Result<Value> {
        self.work(py, None)?;
        self.report(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let slice_count = self.state.call(py, |state, _| Ok(state.slice_count))?;
        Ok((&self.starter, (&self.run,), slice_count).into_pyobject(py)?)
    }

    #[pyo3(signature = (slice_count, /))]
    fn __setstate__(&self, py: Python, slice_count: u64) -> Result {
        if slice_count > 0 {
            self.state.call(py, |state, signals| {
                state.work_while(|state| state.slice_count < slice_count && signals.may_continue())
            })?;
        }
        Ok(())
    }

    #[classmethod]
    #[pyo3(signature = (report_type, /))]
    fn __class_getitem__<'py>(
        class: &Bound<'py, PyType>,
        report_type: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        class.py().import("types")?.call_method1("GenericAlias", (class, report_type))
    }
}

/// A predicate that is true for the next `milliseconds`, or always if that is `None`.
pub fn start_timeout(
    milliseconds: Option<Argument>,
) -> Result<impl Fn() -> bool + Send + Sync + use<>> {
    let timeout_ms = milliseconds.as_ref().map_or(Ok(f64::INFINITY), read_timeout)?;
    let start = Instant::now();
    Ok(move || timeout_ms == f64::INFINITY || 1e3 * start.elapsed().as_secs_f64() < timeout_ms)
}
