//! The log-likelihood of a log's moves under a model.

use crate::inference::discrete::DiscreteAgent;
use crate::model::log_rows::LogRows;
use crate::model::{ModelText, ParameterValues, TrialLog};
use crate::{Error, Job, Result};
use std::sync::Arc;

/// Validates that `agent` has a likelihood, and that its policies allow the moves of `log`.
pub(super) fn prepare_log(
    log: &TrialLog,
    agent: &DiscreteAgent,
    trial_length: Option<usize>,
) -> Result<Arc<LogRows>> {
    if agent.options().selection.deterministic {
        let reason =
            "is deterministic, which has no likelihood; set action_selection to stochastic";
        return Err(Error::new("action_selection", reason));
    }
    let rows = LogRows::new(log.clone(), agent, trial_length)?;
    rows.validate_moves_are_allowed(agent)?;
    Ok(Arc::new(rows))
}

/// Σ ln P(move) over `log`, with the agent observing, acting and learning along it. `parameters`
/// override the model's values. A move or an outcome of probability 0 is an error.
pub fn compute_log_likelihood(
    model: &ModelText,
    log: &TrialLog,
    parameters: &ParameterValues,
) -> Result<f64> {
    start_log_likelihood(model, log, parameters)?.try_complete()
}

/// As [`compute_log_likelihood`], as a job.
pub fn start_log_likelihood(
    model: &ModelText,
    log: &TrialLog,
    parameters: &ParameterValues,
) -> Result<LogLikelihoodJob> {
    let agent = model.create_agent(parameters)?;
    let rows = prepare_log(log, &agent, model.get_template()?.trial_length)?;
    Ok(LogLikelihoodJob::new(agent, rows))
}

/// Replays a log one row at a time. Its report is the log-likelihood of the rows so far.
#[derive(Debug)]
pub struct LogLikelihoodJob {
    agent: DiscreteAgent,
    rows: Arc<LogRows>,
    /// The number of rows that have been replayed without an error.
    pub(super) row_count: usize,
    log_likelihood: f64,
    error: Option<Error>,
}

impl LogLikelihoodJob {
    pub(super) fn new(agent: DiscreteAgent, rows: Arc<LogRows>) -> Self {
        Self { agent, rows, row_count: 0, log_likelihood: 0.0, error: None }
    }

    /// Replays one row.
    fn advance(&mut self) -> Result {
        let row = &self.rows.rows[self.row_count];
        self.rows.observe(row, &mut self.agent)?;
        // The only allowed move has probability 1, and needs no plan.
        if let Some(joint_action) = row.get_free_choice() {
            let log_probability = self.agent.compute_action_log_probability(joint_action);
            if log_probability == f64::NEG_INFINITY {
                let cause = "E gives no weight to the policies that take it";
                return Err(self.rows.create_move_error(row, &self.agent, cause));
            }
            self.log_likelihood += log_probability;
        }
        self.rows.advance(row, &mut self.agent);
        self.row_count += 1;
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.row_count == self.rows.rows.len()
    }
}

impl Job for LogLikelihoodJob {
    type Report = f64;

    impl_fallible_work!();

    fn report(&self) -> f64 {
        if self.error.is_some() { f64::NEG_INFINITY } else { self.log_likelihood }
    }
}
