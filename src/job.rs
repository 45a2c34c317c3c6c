use crate::{Error, Result};
use serde::Serialize;

/// An incremental computation, which a caller can spread across frames or cancel by dropping it.
pub trait Job {
    /// The type of its result.
    type Report: Serialize;

    /// Does at most about a millisecond of work. Returns whether the job is complete.
    fn work(&mut self) -> bool;

    /// The result so far.
    fn report(&self) -> Self::Report;

    /// The error that ended the job early, if any. Most jobs cannot fail once they have started.
    fn get_error(&self) -> Option<&Error> {
        None
    }

    /// Returns [`get_error`](Self::get_error) as a result.
    fn check(&self) -> Result {
        self.get_error().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Runs a job that can fail to completion, and returns its result or its error.
    fn try_complete(mut self) -> Result<Self::Report>
    where
        Self: Sized,
    {
        while !self.work() {}
        self.check().map(|()| self.report())
    }

    /// Runs the job to completion and returns its result.
    fn complete(mut self) -> Self::Report
    where
        Self: Sized,
    {
        while !self.work() {}
        self.report()
    }
}

/// Calls `work` at least once, and repeats until it returns true or `has_time` returns false.
/// Returns the last result of `work`.
pub(crate) fn work_while(has_time: &impl Fn() -> bool, mut work: impl FnMut() -> bool) -> bool {
    while !work() {
        if !has_time() {
            return false;
        }
    }
    true
}

/// Wraps a job whose partial reports would mislead. Its report is `None` until it is complete.
pub struct FinalReportJob<J> {
    job: J,
    is_complete: bool,
}

impl<J: Job> FinalReportJob<J> {
    /// Wraps `job`.
    pub fn new(job: J) -> Self {
        Self { job, is_complete: false }
    }
}

impl<J: Job> Job for FinalReportJob<J> {
    type Report = Option<J::Report>;

    fn work(&mut self) -> bool {
        self.is_complete = self.job.work();
        self.is_complete
    }

    fn report(&self) -> Self::Report {
        self.is_complete.then(|| self.job.report())
    }
}

/// A job whose report is already computed, like `std::future::Ready`.
pub struct ReadyJob<T>(pub T);

impl<T: Clone + Serialize> Job for ReadyJob<T> {
    type Report = T;

    fn work(&mut self) -> bool {
        true
    }

    fn report(&self) -> T {
        self.0.clone()
    }
}
