//! A recorded run, and its validation against a model.

use super::MAX_STEPS;
use super::trial_log::{Trial, TrialLog};
use crate::inference::discrete::DiscreteAgent;
use crate::{Error, Result};

/// How far a recorded distribution's sum may be from 1. It allows for rounded values.
const SUM_TOLERANCE: f64 = 1e-3;

/// A recorded run, and optionally what the recorded agent inferred.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    /// Step × modality. `None` is no observation.
    pub outcomes: Vec<Vec<Option<usize>>>,
    /// Step × factor: the actions that followed each step's outcomes. The last step needs none.
    pub actions: Vec<Vec<usize>>,
    /// Step × factor × state: the recorded posterior.
    pub beliefs: Option<Vec<Vec<Vec<f64>>>>,
    /// Step × factor × state: the recorded prior. Exact inference starts from its first row.
    pub prior_beliefs: Option<Vec<Vec<Vec<f64>>>>,
    /// Step × policy, or step × joint action if there is a `planner`. The last step needs none.
    pub policy_probabilities: Option<Vec<Vec<f64>>>,
    /// The name of the recorded agent's planner, if this crate does not implement it.
    pub planner: Option<String>,
    /// The trials, if the log was given as trials. `outcomes` and `actions` then concatenate them,
    /// and the step between two trials has the outcomes of the later one.
    pub trials: Vec<Trial>,
    /// For each of `trials`: the step at which it ends.
    pub end_steps: Vec<usize>,
}

/// What a log records of its agent at one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct RecordedStep<'a> {
    pub beliefs: Option<&'a [Vec<f64>]>,
    pub prior_beliefs: Option<&'a [Vec<f64>]>,
    pub policy_probabilities: Option<&'a [f64]>,
    /// The logged actions, if they are those of a recorded agent.
    pub actions: Option<&'a [usize]>,
    pub has_external_planner: bool,
}

impl Log {
    /// Concatenates `trials`. The final step begins a trial in which nothing is observed.
    pub(super) fn from_trials(trials: Vec<Trial>) -> Result<Self> {
        let trial_log = TrialLog { trials, is_flat: false };
        trial_log.validate_row_counts()?;
        let mut log = Self::default();
        for (index, Trial { outcomes, actions, .. }) in trial_log.trials.iter().enumerate() {
            if actions.is_empty() {
                return Err(Error::new(format!("trials[{index}].actions"), "must not be empty"));
            }
            log.outcomes.extend_from_slice(&outcomes[..actions.len()]);
            log.actions.extend_from_slice(actions);
            log.end_steps.push(log.actions.len());
        }
        if log.actions.len() > MAX_STEPS {
            let reason = format!("must have at most {MAX_STEPS} moves, not {}", log.actions.len());
            return Err(Error::new("trials", reason));
        }
        log.outcomes.push(vec![None; log.outcomes[0].len()]);
        Ok(Self { trials: trial_log.trials, ..log })
    }

    /// The outcomes after the last action of `trial`. A log without `trials` does not record them.
    pub(super) fn get_final_outcomes(&self, trial: usize) -> Vec<Option<usize>> {
        let outcomes = self.trials.get(trial).and_then(|trial| trial.outcomes.last());
        outcomes.cloned().unwrap_or_else(|| vec![None; self.outcomes[0].len()])
    }

    /// The outcomes and actions, in the form in which they were given.
    pub(super) fn to_trial_log(&self) -> TrialLog {
        if self.trials.is_empty() {
            TrialLog::from_steps(self.outcomes.clone(), self.actions.clone())
        } else {
            TrialLog { trials: self.trials.clone(), is_flat: false }
        }
    }

    /// Whether it has beliefs or policy probabilities to show as the agent's own.
    pub(super) fn has_recorded_agent(&self) -> bool {
        self.beliefs.is_some() || self.policy_probabilities.is_some()
    }

    pub(super) fn get_step(&self, step: usize) -> RecordedStep<'_> {
        fn get_row<T>(rows: &Option<Vec<Vec<T>>>, step: usize) -> Option<&[T]> {
            Some(rows.as_ref()?.get(step)?)
        }
        RecordedStep {
            beliefs: get_row(&self.beliefs, step),
            prior_beliefs: get_row(&self.prior_beliefs, step),
            policy_probabilities: get_row(&self.policy_probabilities, step),
            actions: self
                .actions
                .get(step)
                .filter(|_| self.has_recorded_agent())
                .map(Vec::as_slice),
            has_external_planner: self.planner.is_some(),
        }
    }

    /// Validates the shapes and distributions of a log that has no `trials`. Field paths are relative to the log.
    pub(super) fn validate(&self, agent: &DiscreteAgent) -> Result {
        let (sizes, step_count) = (agent.sizes(), self.outcomes.len());
        if !(1..=MAX_STEPS).contains(&step_count) {
            let reason = format!("must have 1 to {MAX_STEPS} steps, not {step_count}");
            return Err(Error::new("outcomes", reason));
        }
        reject_transposed("outcomes", &self.outcomes, "modalities", sizes.outcomes.len())?;
        reject_transposed("actions", &self.actions, "factors", sizes.states.len())?;
        self.validate_step_count("actions", self.actions.len(), true)?;
        for (field, rows) in [("beliefs", &self.beliefs), ("priorBeliefs", &self.prior_beliefs)] {
            let Some(rows) = rows else { continue };
            reject_transposed(field, rows, "factors", sizes.states.len())?;
            self.validate_step_count(field, rows.len(), false)?;
            for (step, marginals) in rows.iter().enumerate() {
                validate_marginals(&format!("{field}[{step}]"), marginals, agent)?;
            }
        }
        self.validate_policy_probabilities(agent)
    }

    fn validate_policy_probabilities(&self, agent: &DiscreteAgent) -> Result {
        const FIELD: &str = "policyProbabilities";
        let Some(rows) = &self.policy_probabilities else { return Ok(()) };
        if agent.options().fixed_horizon.is_some() {
            return Err(Error::new(FIELD, "cannot be given with fixedHorizon; remove one of them"));
        }
        let joint_action_count = agent.joint_actions().len();
        let is_per_action = self.planner.is_some()
            && !agent.has_fixed_depth()
            && rows.first().is_some_and(|row| row.len() == joint_action_count);
        let (count, item) = if is_per_action {
            (joint_action_count, "move")
        } else {
            (agent.get_policy_count(), "policy")
        };
        reject_transposed(FIELD, rows, "policies", count)?;
        self.validate_step_count(FIELD, rows.len(), true)?;
        for (step, row) in rows.iter().enumerate() {
            validate_distribution(row, count, || (format!("{FIELD}[{step}]"), item.into()))?;
        }
        Ok(())
    }

    fn validate_step_count(&self, field: &str, actual: usize, may_omit_last: bool) -> Result {
        let expected = self.outcomes.len();
        if actual == expected || (may_omit_last && actual == expected - 1) {
            return Ok(());
        }
        let accepted = if may_omit_last {
            format!(", or for all but the last: {expected} or {}", expected - 1)
        } else {
            format!(": {expected}")
        };
        let reason =
            format!("must have one list for each step of log.outcomes{accepted}, not {actual}");
        Err(Error::new(field, reason))
    }
}

/// Rejects `rows` if they have shape `width` × steps instead of steps × `width`.
fn reject_transposed<T>(field: &str, rows: &[Vec<T>], columns: &str, width: usize) -> Result {
    let length = rows.first().map_or(width, Vec::len);
    if length == width || rows.len() != width || rows.iter().any(|row| row.len() != length) {
        return Ok(());
    }
    let reason = format!(
        "must have shape {length}×{width}, not {width}×{length}: its axes are steps × {columns}. Axes 0 and 1 look swapped"
    );
    Err(Error::new(field, reason))
}

fn validate_marginals(field: &str, marginals: &[Vec<f64>], agent: &DiscreteAgent) -> Result {
    let state_counts = &agent.sizes().states;
    if marginals.len() != state_counts.len() {
        let (expected, actual) = (state_counts.len(), marginals.len());
        let reason = format!("must have one list for each factor: {expected}, not {actual}");
        return Err(Error::new(field, reason));
    }
    let labels = &agent.compiled_model().structure.labels;
    for (factor, (marginal, &count)) in marginals.iter().zip(state_counts).enumerate() {
        validate_distribution(marginal, count, || {
            (format!("{field}[{factor}]"), format!("state of {}", labels.describe_factor(factor)))
        })?;
    }
    Ok(())
}

/// `describe` returns the field's path, and what each of its `count` entries stands for.
fn validate_distribution(
    values: &[f64],
    count: usize,
    describe: impl Fn() -> (String, String),
) -> Result {
    let sum: f64 = values.iter().sum();
    let violation = if values.len() != count {
        format!("has {} numbers, not {count}", values.len())
    } else if let Some(index) = values.iter().position(|&value| value < 0.0) {
        format!("[{index}] is {}", values[index])
    } else if (sum - 1.0).abs() > SUM_TOLERANCE {
        format!("sums to {}, not 1", sum as f32)
    } else {
        return Ok(());
    };
    let (field, item) = describe();
    Err(Error::new(field, format!("must have a probability for each {item}, but {violation}")))
}
