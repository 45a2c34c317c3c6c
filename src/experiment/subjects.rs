//! One fit for each of several subjects.

use super::fit::{Fit, FitJob, FitOptions, FitProblem};
use super::grid::Grid;
use super::step_table::Cell;
use crate::model::log_rows::LogRows;
use crate::model::parse::parse_document;
use crate::model::{ModelText, Trial, TrialLog};
use crate::{Error, Job, Result};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::sync::Arc;

/// The maximum number of subjects in a file, a set of fits or a recovery study.
pub const MAX_SUBJECTS: usize = 10_000;

observable! {
    /// One person's choices. It is also a log.
    pub struct Subject {
        /// The subject's name. It is empty if the file has no subject column.
        pub name: String,
        /// The subject's trials, in order.
        pub trials: Vec<Trial>,
    }

    /// One subject's fit.
    pub struct SubjectFit {
        /// The subject's name.
        pub name: String,
        /// The fit.
        pub fit: Fit,
    }

    /// The fits of several subjects.
    pub struct SubjectFits {
        /// The fraction of the work that is done.
        pub progress: f64,
        /// Whether all the work is done.
        pub is_complete: bool,
        /// Each subject's fit. It is empty until the job is complete.
        pub subjects: Vec<SubjectFit>,
        /// A header, then a row of estimates for each subject. It is empty until the job is complete.
        pub table: Vec<Vec<Cell>>,
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object of names and values")]
struct SubjectName {
    name: Option<String>,
}

/// Parses a list of logs, each with an optional `name`.
pub fn parse_subjects(text: &str) -> Result<Vec<(String, TrialLog)>> {
    let items: Vec<&RawValue> = serde_json::from_str(text)
        .map_err(|_| Error::new("subjects", "must be a list of logs, each with a name"))?;
    let parse_subject = |(index, json): (usize, &RawValue)| {
        let parse = || {
            let SubjectName { name } = parse_document("log", json.get())?;
            Ok((name.unwrap_or_default(), TrialLog::from_json(json.get())?))
        };
        parse().map_err(|error| add_subject_path(error, index))
    };
    items.into_iter().enumerate().map(parse_subject).collect()
}

/// An error that names a row of a CSV file, or a key of the model, needs no path.
fn add_subject_path(error: Error, index: usize) -> Error {
    match error.field() {
        "choices" | "grid" | "action_selection" => error,
        _ => error.with_parent(&format!("subjects[{index}]")),
    }
}

impl From<Subject> for (String, TrialLog) {
    fn from(subject: Subject) -> Self {
        (subject.name, TrialLog::new(subject.trials))
    }
}

/// Starts fitting each of `subjects`, which are [`Subject`]s or names with logs. The option
/// `history` is ignored.
pub fn fit_subjects(
    model: &ModelText,
    subjects: Vec<impl Into<(String, TrialLog)>>,
    grid: &Grid,
    options: &FitOptions,
) -> Result<SubjectFitsJob> {
    if !(1..=MAX_SUBJECTS).contains(&subjects.len()) {
        let reason = format!("must have 1 to {MAX_SUBJECTS} items, not {}", subjects.len());
        return Err(Error::new("subjects", reason));
    }
    let problem = FitProblem::new(model, grid, &options.parameters)?;
    problem.validate_posterior_count("subjects", subjects.len())?;
    let prepare_subject = |(index, (name, log)): (usize, (String, TrialLog))| {
        Ok((name, problem.prepare_log(&log).map_err(|error| add_subject_path(error, index))?))
    };
    let subjects = subjects
        .into_iter()
        .map(Into::into)
        .enumerate()
        .map(prepare_subject)
        .collect::<Result<_>>()?;
    Ok(SubjectFitsJob { problem, subjects, current: None, fits: Vec::new(), error: None })
}

/// Fits one subject after another.
#[derive(Debug)]
pub struct SubjectFitsJob {
    problem: Arc<FitProblem>,
    subjects: Vec<(String, Arc<LogRows>)>,
    current: Option<FitJob>,
    fits: Vec<SubjectFit>,
    error: Option<Error>,
}

impl SubjectFitsJob {
    fn advance(&mut self) -> Result {
        let index = self.fits.len();
        let (name, rows) = &self.subjects[index];
        if let Some(finished) = self.current.take_if(FitJob::work) {
            let fit = finished.try_complete().map_err(|error| add_subject_path(error, index))?;
            self.fits.push(SubjectFit { name: name.clone(), fit });
        } else if self.current.is_none() {
            self.current = Some(FitJob::new(Arc::clone(&self.problem), Arc::clone(rows), None)?);
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.fits.len() == self.subjects.len()
    }

    fn create_table(&self) -> Vec<Vec<Cell>> {
        let mut header: Vec<Cell> = ["subject", "choices", "logLikelihood", "chanceLogLikelihood"]
            .map(|name| name.to_owned().into())
            .into();
        for axis in &self.problem.grid.axes {
            let statistics = ["mean", "sd", "5%", "95%", "best", "verdict"];
            header.extend(
                statistics.map(|statistic| format!("{} {statistic}", axis.parameter.name).into()),
            );
        }
        let create_row = |SubjectFit { name, fit }: &SubjectFit| {
            let mut row = vec![Cell::Text(name.clone())];
            row.extend(
                [fit.choice_count as f64, fit.best_log_likelihood, fit.chance_log_likelihood]
                    .map(Cell::Number),
            );
            for estimate in &fit.parameters {
                let [low, high] = estimate.interval;
                row.extend(
                    [estimate.mean, estimate.standard_deviation, low, high, estimate.best]
                        .map(Cell::Number),
                );
                row.push(serde_json::json!(estimate.verdict).as_str().map(String::from).into());
            }
            row
        };
        [header].into_iter().chain(self.fits.iter().map(create_row)).collect()
    }
}

impl Job for SubjectFitsJob {
    type Report = SubjectFits;

    impl_fallible_work!();

    fn report(&self) -> SubjectFits {
        let (is_complete, current) =
            (self.is_complete(), self.current.as_ref().map_or(0.0, FitJob::progress));
        SubjectFits {
            progress: (self.fits.len() as f64 + current) / self.subjects.len() as f64,
            is_complete,
            subjects: if is_complete { self.fits.clone() } else { Vec::new() },
            table: if is_complete { self.create_table() } else { Vec::new() },
        }
    }
}
