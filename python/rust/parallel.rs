//! Runs many jobs on all cores, while the calling thread handles signals and reports progress.

use crate::detach::{SIGNAL_INTERVAL, Signals, call_core, catch_panic};
use crate::error::{Error, Result};
use freewheel::Job;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

/// The units of progress in one job. They are coarse, so that threads rarely write the shared count.
const UNITS_PER_JOB: u64 = 100;

/// The jobs of one call, one for each index.
pub struct Batch<'a, J, T> {
    pub start: &'a (dyn Fn(usize) -> freewheel::Result<J> + Sync),
    /// The completed fraction of a job.
    pub get_progress: fn(&J) -> f64,
    /// Converts a completed job.
    pub finish: fn(J) -> T,
    /// Names the item at an index, for an error.
    pub describe_item: &'a (dyn Fn(usize) -> String + Sync),
    /// Called with the completed fraction of the batch. An exception from it cancels the batch.
    pub on_progress: Option<&'a Py<PyAny>>,
}

/// What the threads of one batch share.
#[derive(Default)]
struct Status {
    job_count: usize,
    completed_units: AtomicU64,
    is_cancelled: AtomicBool,
}

impl<J: Job + Send, T: Send> Batch<'_, J, T> {
    /// The results of `job_count` jobs, in order.
    pub fn complete(&self, py: Python, job_count: usize) -> Result<Vec<T>> {
        let status = Status { job_count, ..Status::default() };
        call_core(py, |signals| -> Result<Vec<T>> {
            // A forked process would inherit rayon's global pool without its threads, and hang.
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(if job_count > 1 { 0 } else { 1 })
                .build()
                .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
            let (sender, receiver) = mpsc::channel();
            pool.in_place_scope(|scope| {
                scope.spawn(|_| drop(sender.send(catch_panic(|| self.run_jobs(&status)))));
                let result = self.wait_for_results(&receiver, &status, signals);
                status.is_cancelled.store(true, Relaxed);
                result
            })
        })
    }

    /// Starts every job first, so that a bad argument is reported before any long work.
    fn run_jobs(&self, status: &Status) -> Result<Vec<T>> {
        let locate_error = |error, index| match status.job_count {
            1 => Error::Validation(error),
            _ => Error::ItemValidation(error, (self.describe_item)(index)),
        };
        let start_job = |index| (self.start)(index).map_err(|error| locate_error(error, index));
        let jobs: Vec<J> = (0..status.job_count).map(start_job).collect::<Result<_>>()?;
        let run_job = |(index, job)| {
            self.run_job(job, status).map_err(|error| locate_error(error, index)).transpose()
        };
        jobs.into_par_iter().enumerate().filter_map(run_job).collect()
    }

    /// Returns `None` if the batch is cancelled.
    fn run_job(&self, mut job: J, status: &Status) -> freewheel::Result<Option<T>> {
        let mut reported_units = 0;
        while !job.work() {
            if status.is_cancelled.load(Relaxed) {
                return Ok(None);
            }
            let units = (UNITS_PER_JOB as f64 * (self.get_progress)(&job)) as u64;
            if self.on_progress.is_some() && units > reported_units {
                status.completed_units.fetch_add(units - reported_units, Relaxed);
                reported_units = units;
            }
        }
        status.completed_units.fetch_add(UNITS_PER_JOB.saturating_sub(reported_units), Relaxed);
        job.check().inspect_err(|_| status.is_cancelled.store(true, Relaxed))?;
        Ok(Some((self.finish)(job)))
    }

    fn wait_for_results(
        &self,
        receiver: &Receiver<Result<Vec<T>>>,
        status: &Status,
        signals: &Signals,
    ) -> Result<Vec<T>> {
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(results) => return results,
                Err(RecvTimeoutError::Timeout) if signals.may_continue() => {}
                // `call_core` raises the signal handler's exception.
                Err(_) => return Ok(Vec::new()),
            }
            let total_units = UNITS_PER_JOB as f64 * status.job_count as f64;
            let fraction = status.completed_units.load(Relaxed) as f64 / total_units;
            let report = |callback: &Py<PyAny>| {
                Python::try_attach(|py| callback.call1(py, (fraction,)).map(drop))
            };
            self.on_progress.and_then(report).transpose()?;
        }
    }
}
