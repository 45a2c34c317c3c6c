use super::{Job, Result, TMaze};
use pyo3::prelude::*;

#[pymethods]
impl TMaze {
    /// A job that reports the scores of 1,000 trials with curiosity and 1,000 without.
    fn comparison(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("comparison", &[]), |timeline| timeline.state().comparison())
    }
}
