//! Fits a model's parameters to a log, by computing its likelihood at every point of a grid.

use super::grid::{Grid, ResolvedGrid};
use super::likelihood::{LogLikelihoodJob, prepare_log};
use super::posterior::{FitEstimate, PairMarginal, ParameterEstimate};
use crate::inference::discrete::DiscreteAgent;
use crate::model::log_rows::{LogRow, LogRows};
use crate::model::template::ModelTemplate;
use crate::model::{ModelText, ParameterValues, TrialLog};
use crate::{Error, Job, Result, Series};
use std::sync::Arc;

/// The maximum product of a grid's points and the number of posteriors that a job reports.
pub const MAX_HISTORY_VALUES: usize = 10_000_000;

/// The options of [`fit_parameters`].
#[derive(Clone, Debug, Default)]
pub struct FitOptions {
    /// Values that override the model's, for parameters that are not in the grid.
    pub parameters: ParameterValues,
    /// Whether to report the posterior after each choice.
    pub history: bool,
}

observable! {
    /// A move of the log that had an alternative.
    #[derive(Copy)]
    pub struct FittedChoice {
        /// The index of its trial in the log.
        pub trial: usize,
        /// Its index in that trial.
        pub index: usize,
        /// Its index among the model's moves.
        #[serde(rename = "move")]
        pub joint_action: usize,
    }

    /// The posterior over a grid. The fields from `logLikelihood` on are empty until it is complete.
    pub struct Fit {
        /// The fraction of the work that is done.
        pub progress: f64,
        /// Whether all the work is done.
        pub is_complete: bool,
        /// The name of each fitted parameter.
        pub names: Vec<String>,
        /// The values of each fitted parameter.
        pub grid: Vec<Vec<f64>>,
        /// The number of moves that had an alternative.
        pub choice_count: usize,
        /// The log-likelihood of choosing uniformly among the allowed moves.
        pub chance_log_likelihood: f64,
        /// The log-likelihood at each point, with the last parameter fastest. It is −∞ where the log is impossible.
        pub log_likelihood: Series,
        /// The probability of each point, under a flat prior on the points.
        pub posterior: Series,
        /// The first point with the highest likelihood.
        pub best: Vec<f64>,
        /// The log-likelihood of that point.
        pub best_log_likelihood: f64,
        /// The posterior of each parameter.
        pub parameters: Vec<ParameterEstimate>,
        /// The joint posterior of each pair of parameters.
        pub maps: Vec<PairMarginal>,
        /// The two parameters with the strongest posterior correlation, if it exceeds 0.8 in magnitude.
        pub trade_off: Option<[usize; 2]>,
        /// The moves that had an alternative.
        pub choices: Vec<FittedChoice>,
        /// With the option `history`: the posterior after none of `choices`, after one, and so on to all.
        pub history: Vec<FitEstimate>,
    }
}

/// A model and a validated grid, which several fits can share.
#[derive(Debug)]
pub struct FitProblem {
    pub template: Arc<ModelTemplate>,
    pub grid: ResolvedGrid,
    /// The value of each of the model's parameters, where the grid does not set it.
    values: Vec<f64>,
    /// The agent at one point. Its labels, sizes and policies are those of every point.
    agent: DiscreteAgent,
}

impl FitProblem {
    pub fn new(model: &ModelText, grid: &Grid, parameters: &ParameterValues) -> Result<Arc<Self>> {
        let template = Arc::clone(model.get_template()?);
        let grid = ResolvedGrid::new(grid, &template.parameters)?;
        let values = template.resolve_values(parameters)?;
        let create_agent = |point| template.create_agent("grid", &grid.merge_point(point, &values));
        // A model that is invalid somewhere on a grid is usually invalid at a corner.
        grid.list_corners().into_iter().try_for_each(|corner| create_agent(corner).map(drop))?;
        Ok(Arc::new(Self { agent: create_agent(0)?, template, grid, values }))
    }

    /// The value of each of the model's parameters at `point`.
    pub fn get_values(&self, point: usize) -> Vec<f64> {
        self.grid.merge_point(point, &self.values)
    }

    pub fn prepare_log(&self, log: &TrialLog) -> Result<Arc<LogRows>> {
        prepare_log(log, &self.agent, self.template.trial_length)
    }

    /// Returns an error for `field` if `count` posteriors would exceed [`MAX_HISTORY_VALUES`].
    pub fn validate_posterior_count(&self, field: &str, count: usize) -> Result {
        let point_count = self.grid.point_count;
        if count.saturating_mul(point_count) <= MAX_HISTORY_VALUES {
            return Ok(());
        }
        let reason = format!(
            "needs {count} posteriors of {point_count} points, and the limit is {MAX_HISTORY_VALUES} values; use a smaller grid"
        );
        Err(Error::new(field, reason))
    }
}

/// Starts fitting the parameters of `grid` to `log`. The job fails if the model is invalid at a
/// point, or if the log is impossible at every point.
pub fn fit_parameters(
    model: &ModelText,
    log: &TrialLog,
    grid: &Grid,
    options: &FitOptions,
) -> Result<FitJob> {
    let problem = FitProblem::new(model, grid, &options.parameters)?;
    let rows = problem.prepare_log(log)?;
    FitJob::new(problem, rows, options.history.then_some(|row| row.get_free_choice().is_some()))
}

/// Replays one row of the log at one point at a time, and then summarises one posterior at a time.
#[derive(Debug)]
pub struct FitJob {
    problem: Arc<FitProblem>,
    rows: Arc<LogRows>,
    /// For each posterior to report: the number of rows that it is based on. The last has all rows.
    stage_row_counts: Vec<usize>,
    /// Stage × point: the log-likelihoods so far.
    log_likelihoods: Vec<Vec<f64>>,
    has_history: bool,
    /// The likelihood at the current point, and the next stage that it will reach.
    current: Option<(LogLikelihoodJob, usize)>,
    finished_point_count: usize,
    /// The error of the point that replayed the most rows before one, and that number.
    latest_failure: Option<(usize, Error)>,
    pub(super) estimates: Vec<FitEstimate>,
    error: Option<Error>,
}

impl FitJob {
    /// With `ends_stage`, the history has the prior and the posterior after each row that it selects.
    /// The last of those also takes in the rows that follow it.
    pub(super) fn new(
        problem: Arc<FitProblem>,
        rows: Arc<LogRows>,
        ends_stage: Option<fn(&LogRow) -> bool>,
    ) -> Result<Self> {
        let mut stage_row_counts = Vec::new();
        if let Some(ends_stage) = ends_stage {
            let row_counts =
                (1..=rows.rows.len()).filter(|&count| ends_stage(&rows.rows[count - 1]));
            stage_row_counts.extend([0].into_iter().chain(row_counts));
            stage_row_counts.pop();
        }
        stage_row_counts.push(rows.rows.len());
        problem.validate_posterior_count("history", stage_row_counts.len())?;
        Ok(Self {
            log_likelihoods: vec![
                vec![f64::NEG_INFINITY; problem.grid.point_count];
                stage_row_counts.len()
            ],
            problem,
            rows,
            stage_row_counts,
            has_history: ends_stage.is_some(),
            current: None,
            finished_point_count: 0,
            latest_failure: None,
            estimates: Vec::new(),
            error: None,
        })
    }

    /// The fraction of the work that is done.
    pub fn progress(&self) -> f64 {
        let row_count = self.rows.rows.len().max(1) as f64;
        let current =
            self.current.as_ref().map_or(0.0, |(job, _)| job.row_count as f64 / row_count);
        let summarized = self.estimates.len() as f64 / self.stage_row_counts.len() as f64;
        (self.finished_point_count as f64 + current + summarized)
            / (self.problem.grid.point_count + 1) as f64
    }

    fn is_complete(&self) -> bool {
        self.estimates.len() == self.stage_row_counts.len()
    }

    fn advance(&mut self) -> Result {
        let has_points_left = self.finished_point_count < self.problem.grid.point_count;
        if has_points_left { self.replay_row() } else { self.summarize_stage() }
    }

    fn replay_row(&mut self) -> Result {
        let point = self.finished_point_count;
        let Some((job, stage)) = &mut self.current else {
            let agent =
                self.problem.template.create_agent("grid", &self.problem.get_values(point))?;
            self.current = Some((LogLikelihoodJob::new(agent, Arc::clone(&self.rows)), 0));
            return Ok(());
        };
        if self.stage_row_counts[*stage] == job.row_count {
            self.log_likelihoods[*stage][point] = job.report();
            *stage += 1;
        } else {
            job.work();
        }
        if let Some(error) = job.get_error() {
            if self.latest_failure.as_ref().is_none_or(|&(row_count, _)| job.row_count > row_count)
            {
                self.latest_failure = Some((job.row_count, error.clone()));
            }
        } else if *stage < self.stage_row_counts.len() {
            return Ok(());
        }
        self.current = None;
        self.finished_point_count += 1;
        Ok(())
    }

    fn get_final_log_likelihoods(&self) -> &[f64] {
        self.log_likelihoods.last().expect("there is a last stage")
    }

    fn summarize_stage(&mut self) -> Result {
        if let Some((_, error)) = &self.latest_failure
            && !self.get_final_log_likelihoods().iter().any(|value| value.is_finite())
        {
            return Err(error.clone());
        }
        let log_likelihoods = &self.log_likelihoods[self.estimates.len()];
        self.estimates.push(FitEstimate::new(&self.problem.grid, log_likelihoods));
        Ok(())
    }
}

impl Job for FitJob {
    type Report = Fit;

    impl_fallible_work!();

    fn report(&self) -> Fit {
        let (axes, is_complete) = (&self.problem.grid.axes, self.is_complete());
        let convert_choice = |row: &LogRow| {
            Some(FittedChoice {
                trial: row.trial,
                index: row.index,
                joint_action: row.get_free_choice()?,
            })
        };
        let choices = self.rows.rows.iter().filter_map(convert_choice);
        let logged_moves = self.rows.rows.iter().filter_map(|row| row.logged_move);
        let estimate = self.estimates.last().filter(|_| is_complete).cloned().unwrap_or_default();
        Fit {
            progress: self.progress(),
            is_complete,
            names: axes.iter().map(|axis| axis.parameter.name.clone()).collect(),
            grid: axes.iter().map(|axis| axis.values.clone()).collect(),
            choice_count: choices.clone().count(),
            chance_log_likelihood: logged_moves
                .fold(0.0, |sum, logged| sum - libm::log(logged.allowed_count as f64)),
            log_likelihood: Series(if is_complete {
                self.get_final_log_likelihoods().to_vec()
            } else {
                Vec::new()
            }),
            posterior: estimate.posterior,
            best: estimate.best,
            best_log_likelihood: estimate.best_log_likelihood,
            parameters: estimate.parameters,
            maps: estimate.maps,
            trade_off: estimate.trade_off,
            choices: if is_complete { choices.collect() } else { Vec::new() },
            history: if is_complete && self.has_history {
                self.estimates.clone()
            } else {
                Vec::new()
            },
        }
    }
}
