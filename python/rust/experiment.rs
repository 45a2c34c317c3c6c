//! Simulated subjects, likelihoods and fits. `freewheel/_experiments.py` has the public functions.

use crate::detach::{call_core, query_core};
use crate::error::{Error, Result};
use crate::from_python::Argument;
use crate::model::{ModelText, read_parameters};
use crate::parallel::Batch;
use crate::value::Value;
use freewheel::Job;
use freewheel::binding::{HostValue, create_type_error, read_index, read_seed};
use freewheel::experiment::{self, FitJob, FitOptions, Grid, TrialOptions, TrialSimulationJob};
use freewheel::model;
use pyo3::prelude::*;

/// The outcomes and actions of one subject.
#[pyclass(frozen, module = "freewheel._native")]
pub struct TrialLog(model::TrialLog);

#[pymethods]
impl TrialLog {
    #[new]
    fn new(py: Python, json: &str) -> Result<Self> {
        call_core(py, |_| model::TrialLog::from_json(json)).map(Self)
    }
}

/// A simulated subject. It stays in Rust until it is read, since converting it takes far longer
/// than simulating it.
#[pyclass(frozen, module = "freewheel._native")]
pub struct RunRecord(experiment::RunRecord);

#[pymethods]
impl RunRecord {
    fn get_trials(&self, py: Python) -> Result<Value> {
        query_core(py, || Ok(&self.0.trials))
    }

    fn to_log(&self) -> TrialLog {
        TrialLog((&self.0).into())
    }

    fn to_table(&self, py: Python, model: &ModelText) -> Result<Value> {
        query_core(py, || experiment::create_step_table(&model.0, &self.0))
    }
}

/// Simulates one subject for each of `seeds`.
#[pyfunction]
pub fn simulate_trials(
    model: &ModelText,
    trial_count: Argument,
    seeds: Argument,
    parameters: Option<Argument>,
) -> Result<Vec<RunRecord>> {
    let mut options = TrialOptions::new(read_index("trial_count", &trial_count)?);
    options.parameters = read_parameters(parameters)?;
    let items = seeds.as_list().filter(|items| items.len() <= experiment::MAX_TRIALS);
    let items = items.ok_or_else(|| {
        let expected = format!("a whole number, or a list of at most {}", experiment::MAX_TRIALS);
        create_type_error("seed", &expected, &seeds)
    })?;
    let seed_values = items.map(|seed| read_seed("seed", &seed)).collect::<Result<Vec<_>, _>>()?;
    let batch = Batch {
        start: &|index| {
            let options = TrialOptions { seed: seed_values[index], ..options.clone() };
            experiment::simulate_trials(&model.0, &options)
        },
        get_progress: TrialSimulationJob::progress,
        finish: |job| RunRecord(job.into_record()),
        describe_item: &|index| format!("seed {}", seed_values[index]),
        on_progress: None,
    };
    batch.complete(seeds.py(), seed_values.len())
}

#[pyfunction]
pub fn compute_log_likelihood(
    py: Python,
    model: &ModelText,
    log: &TrialLog,
    parameters: Option<Argument>,
) -> Result<f64> {
    let parameters = read_parameters(parameters)?;
    call_core(py, |signals| -> Result<f64, Error> {
        let mut job = experiment::start_log_likelihood(&model.0, &log.0, &parameters)?;
        while !job.work() && signals.may_continue() {}
        job.check()?;
        Ok(job.report())
    })
}

/// Fits each of `logs` over `grid`, which is JSON.
#[pyfunction]
pub fn fit_parameters(
    py: Python,
    model: &ModelText,
    logs: Vec<Py<TrialLog>>,
    grid: &str,
    parameters: Option<Argument>,
    history: bool,
    on_progress: Option<Py<PyAny>>,
) -> Result<Vec<Value>> {
    let options = FitOptions { parameters: read_parameters(parameters)?, history };
    let grid = call_core(py, |_| Grid::from_json(grid))?;
    let batch = Batch {
        start: &|index| experiment::fit_parameters(&model.0, &logs[index].get().0, &grid, &options),
        get_progress: FitJob::progress,
        finish: |job| Value::new(&job.report()),
        describe_item: &|index| format!("log[{index}]"),
        on_progress: on_progress.as_ref(),
    };
    batch.complete(py, logs.len())
}

/// The subjects of a CSV file's `text`.
#[pyfunction]
pub fn read_choices(py: Python, model: &ModelText, text: &str) -> Result<Value> {
    query_core(py, || experiment::read_choices(&model.0, text))
}
