//! Simulates a subject: the model's agent in its world, for a number of trials.

use super::record::{Recorder, RunRecord};
use crate::inference::discrete::DiscreteAgent;
use crate::model::decision::Decision;
use crate::model::environment::Environment;
use crate::model::template::create_override_error;
use crate::model::validated_model::Overrides;
use crate::model::{MAX_LOG_MOVES, MAX_STEPS, ModelText, ParameterValues};
use crate::random::{self, SeededRng};
use crate::settings::{Validate, ValueSchema};
use crate::{Error, Job, Result};
use rand::RngExt;
use std::sync::Arc;

/// The maximum number of trials in a simulation.
pub const MAX_TRIALS: usize = 100_000;

/// The options of [`simulate_trials`].
#[derive(Clone, Debug)]
pub struct TrialOptions {
    /// The number of trials.
    pub trial_count: usize,
    /// The seed. A [`DiscreteWorld`](crate::model::DiscreteWorld) with it has the same run.
    pub seed: u64,
    /// Values that override the model's, for the agent and the world.
    pub parameters: ParameterValues,
    /// The number of moves in a trial, for a model that has no `trialLength`.
    pub trial_length: Option<usize>,
}

impl TrialOptions {
    /// The options for `trial_count` trials, with seed 1 and the model's own parameters.
    pub fn new(trial_count: usize) -> Self {
        Self { trial_count, seed: 1, parameters: ParameterValues::default(), trial_length: None }
    }

    fn resolve_trial_length(&self, model_length: Option<usize>) -> Result<usize> {
        match (model_length, self.trial_length) {
            (Some(length), Some(other)) if other != length => Err(Error::new(
                "trialLength",
                format!("must be the model's own, {length}, or be omitted; received {other}"),
            )),
            (Some(length), _) | (None, Some(length)) => {
                length.validated(&integer!(1, MAX_STEPS), "trialLength")
            }
            (None, None) => Err(Error::new(
                "trialLength",
                "is missing; give the number of moves in a trial, in the model or as an option",
            )),
        }
    }
}

/// Starts simulating `model`'s agent in its world. A log in the model is ignored.
pub fn simulate_trials(model: &ModelText, options: &TrialOptions) -> Result<TrialSimulationJob> {
    let template = model.get_template()?;
    let trial_length = options.resolve_trial_length(template.trial_length)?;
    let max_trial_count = MAX_TRIALS.min(MAX_LOG_MOVES / trial_length);
    let trial_count = options.trial_count.validated(&integer!(1, max_trial_count), "trialCount")?;
    let seed = options.seed.validated(&ValueSchema::SEED, "seed")?;
    let get_instance = |values| {
        model.get_instance(Overrides { ignores_log: true, ..Overrides::from_values(values) })
    };
    let instance =
        get_instance(template.resolve_values(&options.parameters)?).or_else(|error| {
            get_instance(template.get_default_values())?;
            Err(create_override_error("parameters", &options.parameters, &error))
        })?;
    let (world_rng, agent_rng) = random::create_world_and_agent_generators(seed);
    Ok(TrialSimulationJob {
        agent: instance.agent.clone(),
        recorder: Recorder::new(instance, "trialCount", trial_count * (trial_length + 1))?,
        environment: Environment::new(world_rng),
        agent_rng,
        trial_length,
        step: 0,
        last_step: trial_count * trial_length,
        error: None,
    })
}

/// Simulates one move at a time. It fails if the world gives an outcome that the agent's model
/// rules out.
#[derive(Debug)]
pub struct TrialSimulationJob {
    agent: DiscreteAgent,
    recorder: Recorder,
    environment: Environment,
    agent_rng: SeededRng,
    trial_length: usize,
    step: usize,
    last_step: usize,
    error: Option<Error>,
}

impl TrialSimulationJob {
    /// The fraction of the moves that have been made.
    pub fn progress(&self) -> f64 {
        self.step as f64 / self.last_step as f64
    }

    /// The record so far, without the copy that `report` makes.
    pub fn into_record(self) -> RunRecord {
        self.recorder.record
    }

    fn observe(&mut self, outcomes: Vec<Option<usize>>, ends_trial: bool) -> Result {
        if let Err(error) = self.agent.observe_partial(&outcomes) {
            let row = self.recorder.get_current_trial().outcomes.len();
            let path = format!("trials[{}].outcomes[{row}]", self.step / self.trial_length);
            return Err(Error::new(error.field().replacen("outcomes", &path, 1), error.reason()));
        }
        let beliefs = self.agent.beliefs();
        if ends_trial {
            self.agent.end_trial();
            self.recorder.get_current_trial().is_complete = true;
        }
        self.recorder.add_row(outcomes, self.environment.states.clone(), beliefs, &self.agent);
        Ok(())
    }

    /// Simulates one move.
    fn advance(&mut self) -> Result {
        let model = Arc::clone(&self.recorder.model);
        let world = model.get_world(self.step / self.trial_length).expect("the log is ignored");
        if self.step.is_multiple_of(self.trial_length) {
            self.recorder.begin_trial(self.step);
            let outcomes = self.environment.begin_trial(world);
            self.observe(outcomes, false)?;
        }
        let decision = Decision::new(&self.agent, Default::default(), self.agent_rng.random());
        let actions = &model.agent.joint_actions()[decision.choice];
        self.recorder.add_move(actions.clone(), &decision);
        // While its clone of the agent exists, learning would copy the arrays.
        drop(decision);
        self.agent.act(actions)?;
        let outcomes = self.environment.act(world, actions);
        self.observe(outcomes, (self.step + 1).is_multiple_of(self.trial_length))?;
        self.step += 1;
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.step == self.last_step
    }
}

impl Job for TrialSimulationJob {
    type Report = RunRecord;

    impl_fallible_work!();

    fn report(&self) -> RunRecord {
        self.recorder.record.clone()
    }
}
