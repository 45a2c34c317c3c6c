use super::{HintTask, Job, Result};
use pyo3::prelude::*;

#[pymethods]
impl HintTask {
    /// A job that reports the posterior over the subject's `win` and `forgetting` after each trial.
    fn fit(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("fit", &[]), |timeline| {
            Ok(timeline.after_last_input(freewheel::slots::HintTask::start_fit))
        })
    }

    /// A job that estimates `forgetting` for 20 simulated subjects whose true values are known.
    fn recovery(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("recovery", &[]), |timeline| timeline.state().start_recovery())
    }
}
