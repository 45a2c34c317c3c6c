use super::{Job, Perception, Result, Value};
use pyo3::prelude::*;

#[pymethods]
impl Perception {
    /// The prior, the likelihood, the exact posterior and the belief, ready to plot.
    fn densities(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().densities())
    }

    /// The minimum free energy over Gaussian beliefs, and whether the belief is within 0.1 nats of it.
    fn lowest(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().lowest())
    }

    /// A job that finds the step of convergence after the last input.
    fn descent(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("descent", &[]), |timeline| {
            Ok(timeline.after_last_input(freewheel::perception::Perception::descent))
        })
    }
}
