//! A model that has been evaluated at its parameters' values, edited and validated.

use super::edits::{CellEdit, apply_edits};
use super::learned::{LearnedEntry, list_learned_entries};
use super::log::{Log, RecordedStep};
use super::log_rows::LogRows;
use super::template::ModelTemplate;
use crate::Result;
use crate::inference::discrete::{CompiledModel, DiscreteAgent, Model, Options};
use std::sync::{Arc, OnceLock};

/// The maximum work spent on searching a log for an impossible outcome. A later one ends the run
/// when it is reached.
const MAX_LOG_VALIDATION_WORK: f64 = 1e8;

/// What distinguishes the instances of one model's JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Overrides {
    /// The value of each parameter in the world's arrays.
    pub world_values: Vec<f64>,
    /// The value of each parameter in the agent's model and options.
    pub agent_values: Vec<f64>,
    pub edits: Vec<CellEdit>,
    /// Whether outcomes come from the world even if the model has a log.
    pub ignores_log: bool,
}

impl Overrides {
    /// The agent and the world share `values`, and nothing is edited.
    pub fn from_values(values: Vec<f64>) -> Self {
        Self {
            world_values: values.clone(),
            agent_values: values,
            edits: Vec::new(),
            ignores_log: false,
        }
    }

    /// The edited model of an agent whose parameters have `values`.
    pub fn evaluate(&self, template: &ModelTemplate, values: &[f64]) -> Result<(Model, Options)> {
        let (mut model, options) = template.evaluate(values)?;
        apply_edits(&self.edits, &mut model)?;
        Ok((model, options))
    }
}

/// Where outcomes come from.
#[derive(Debug)]
pub enum OutcomeSource {
    /// One model for each of the template's worlds.
    Environment(Vec<CompiledModel>),
    Log(Arc<Log>),
}

#[derive(Debug)]
pub struct ValidatedModel {
    pub template: Arc<ModelTemplate>,
    pub overrides: Overrides,
    /// The agent before any observation.
    pub agent: DiscreteAgent,
    pub source: OutcomeSource,
    learned_entries: OnceLock<Vec<LearnedEntry>>,
}

impl ValidatedModel {
    pub fn new(template: Arc<ModelTemplate>, overrides: Overrides) -> Result<Self> {
        let (model, options) = overrides.evaluate(&template, &overrides.agent_values)?;
        let agent = DiscreteAgent::new(model, options)?;
        let source = match template.log.clone().filter(|_| !overrides.ignores_log) {
            Some(log) => OutcomeSource::Log(log),
            None => {
                let (defaults, _) = overrides.evaluate(&template, &overrides.world_values)?;
                let compile = |model| CompiledModel::new(model, Some(agent.sizes()));
                OutcomeSource::Environment(template.map_worlds(
                    &overrides.world_values,
                    &defaults,
                    compile,
                )?)
            }
        };
        let validated_model =
            Self { template, overrides, agent, source, learned_entries: OnceLock::new() };
        if let Some(log) = validated_model.get_log() {
            validated_model.validate_log(log).map_err(|error| error.with_parent("log"))?;
        }
        Ok(validated_model)
    }

    /// The trial that the action after `step` belongs to, counted from 0, and the number of actions
    /// left in it, if that is known.
    pub fn get_trial_position(&self, step: usize) -> (usize, Option<usize>) {
        if let Some(length) = self.template.trial_length {
            return (step / length, Some(length - step % length));
        }
        let end_steps = self.get_log().map_or(&[][..], |log| &log.end_steps);
        let trial = end_steps.partition_point(|&end_step| end_step <= step);
        (trial, end_steps.get(trial).map(|end_step| end_step - step))
    }

    /// Whether the action that leads to this step is the last of a trial.
    pub fn is_trial_boundary(&self, step: usize) -> bool {
        step > 0 && self.get_trial_position(step - 1).1 == Some(1)
    }

    /// The world's model in each period of its schedule. The list is empty if there is a log.
    pub fn get_worlds(&self) -> &[CompiledModel] {
        match &self.source {
            OutcomeSource::Environment(worlds) => worlds,
            OutcomeSource::Log(_) => &[],
        }
    }

    /// The world's model in `trial`, unless there is a log.
    pub fn get_world(&self, trial: usize) -> Option<&CompiledModel> {
        let started_count =
            self.template.worlds.partition_point(|world| world.first_trial <= trial);
        self.get_worlds().get(started_count - 1)
    }

    /// Rejects an impossible outcome only if there is no recorded belief to continue from.
    fn validate_log(&self, log: &Log) -> Result {
        if log.trials.is_empty() {
            log.validate(&self.agent)?;
        }
        let rows = LogRows::new(log.to_trial_log(), &self.agent, self.template.trial_length)?;
        if log.beliefs.is_some() {
            return Ok(());
        }
        let mut agent = self.agent.clone();
        self.apply_initial_belief(&mut agent);
        let max_row_count = (MAX_LOG_VALIDATION_WORK / agent.estimate_step_work()) as usize;
        for row in rows.rows.iter().take(max_row_count) {
            rows.observe(row, &mut agent)?;
            rows.advance(row, &mut agent);
        }
        Ok(())
    }

    /// Starts `agent` from the log's first recorded prior, if there is one.
    pub fn apply_initial_belief(&self, agent: &mut DiscreteAgent) {
        if let Some(marginals) = self.get_recorded_step(0).prior_beliefs {
            agent.set_beliefs(marginals);
        }
    }

    /// What the log records at `step`. It is empty if there is no log.
    pub fn get_recorded_step(&self, step: usize) -> RecordedStep<'_> {
        self.get_log().map(|log| log.get_step(step)).unwrap_or_default()
    }

    pub fn get_log(&self) -> Option<&Log> {
        match &self.source {
            OutcomeSource::Log(log) => Some(log),
            OutcomeSource::Environment(_) => None,
        }
    }

    /// The entries of A, B and D that learning can change.
    pub fn get_learned_entries(&self) -> &[LearnedEntry] {
        self.learned_entries.get_or_init(|| {
            list_learned_entries(&self.agent, &self.template.bindings.get_bound_keys())
        })
    }
}
