//! Runs any discrete model against an environment or a recorded log. The environment has the
//! model's `world` arrays, or else the agent's own. One step selects an action, samples the
//! transition and observes.
//!
//! ```
//! use freewheel::Run;
//! use freewheel::model::{DiscreteWorld, ModelSettings};
//!
//! // A fully observed lamp that the agent can switch. C prefers it on.
//! let lamp = r#"{"A": [[[1, 0], [0, 1]]], "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 1]]]], "C": [[0, 3]]}"#;
//! let mut run = Run::<DiscreteWorld>::new(ModelSettings { model: lamp.into(), ..Default::default() })?;
//! run.step(1)?;
//! assert_eq!(run.observe().states, [1]);
//! # Ok::<(), freewheel::Error>(())
//! ```

mod agent_state;
mod array_key;
mod bindings;
mod comparison;
mod converter;
pub(crate) mod decision;
mod decision_report;
pub(crate) mod display_names;
mod document;
mod edits;
pub(crate) mod environment;
mod export;
mod expression;
mod file;
mod format;
mod learned;
mod locate;
mod log;
pub(crate) mod log_rows;
mod metadata;
mod model_text;
mod next_move;
mod observation;
pub(crate) mod parameters;
pub(crate) mod parse;
mod plans;
mod raw_object;
mod recorded;
mod settings;
mod slice;
pub(crate) mod template;
mod trial_log;
pub(crate) mod validated_model;
pub(crate) mod values;

pub use bindings::MAX_EXPRESSIONS;
pub use comparison::{
    COMPARISON_TOLERANCE, DifferenceKind, LogComparison, LogComparisonJob, LogDifference,
    LogOverride, StepComparison,
};
pub use decision_report::{
    ExactProbabilities, ModelDecisionReason, ModelDecisionReport, PolicySummary, PolicyTerms,
};
#[cfg(feature = "typescript")]
pub use document::ModelDocument;
pub use edits::{CellAddress, MAX_EDITS};
pub use expression::{MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH};
pub use file::{MAX_BYTES, MAX_SCHEDULE_LENGTH, MAX_STEPS, ModelFile};
pub use format::format_model;
pub use learned::{LearnedEntry, MAX_LEARNED_ENTRIES};
pub use locate::{ErrorLocation, locate_model_error};
pub use log::Log;
pub use metadata::{
    FactorMetadata, ModalityMetadata, ModelDefaults, ModelMetadata, RecordedAgentMetadata,
};
pub use model_text::ModelText;
pub use observation::{ActionSource, ModelObservation, ModelOptions, TrialEnd};
pub use parameters::{MAX_PARAMETERS, Parameter, ParameterScale, ParameterValues};
pub use settings::{FlagOverride, ModelAgent, ModelInput, ModelSettings};
pub use slice::{ArrayName, Slice, SliceRequest};
pub use trial_log::{MAX_LOG_MOVES, Trial, TrialLog};

use crate::inference::discrete::{DiscreteAgent, ravel_index};
use crate::{Error, Result, RunKind, Simulation, random};
use agent_state::AgentState;
use decision::Decision;
use environment::Environment;
use std::sync::Arc;
use validated_model::{OutcomeSource, ValidatedModel};

/// A model's agent, with its environment or log.
#[derive(Clone, Debug)]
pub struct DiscreteWorld {
    model: ModelText,
    pub(crate) validated_model: Arc<ValidatedModel>,
    control_mode: ModelAgent,
    pub(crate) environment: Environment,
    agent_state: AgentState,
    /// `None` only during construction.
    decision: Option<Arc<Decision>>,
    step: usize,
    /// This step's outcomes from the environment or the log.
    source_outcomes: Vec<Option<usize>>,
    /// The outcomes that the agent observed: `source_outcomes`, unless an input replaced them.
    pub(crate) outcomes: Vec<Option<usize>>,
    pub(crate) actions: Vec<usize>,
    /// The actions of a `move` input, for the next step.
    requested_actions: Option<Vec<usize>>,
    /// The end of the previous trial, at the step that begins a new one.
    pub(crate) ending: Option<TrialEnd>,
    /// The number of trials that have ended.
    trial: usize,
    /// Whether an input replaced an outcome at an earlier step.
    has_earlier_forced_outcome: bool,
}

impl DiscreteWorld {
    /// The exact agent, after this step's outcomes.
    pub fn agent(&self) -> &DiscreteAgent {
        &self.agent_state.agent
    }

    /// The agent before this step's outcomes.
    pub(crate) fn get_prior_agent(&self) -> &DiscreteAgent {
        &self.agent_state.prior_agent
    }

    /// Returns an error if `outcomes` have probability 0 at this step. −1 is no observation.
    pub fn validate_possible(&self, outcomes: &[i32]) -> Result {
        let outcomes = settings::decode_outcomes(outcomes);
        if self.get_fallback_beliefs(&outcomes).is_some() {
            return Ok(());
        }
        self.agent_state.prior_agent.clone().observe_partial(&outcomes).map(drop)
    }

    pub(crate) fn get_decision(&self) -> &Arc<Decision> {
        self.decision.as_ref().expect("`new` makes a decision")
    }

    fn decide(&mut self) {
        let AgentState { agent, sample_seed, .. } = &self.agent_state;
        self.decision =
            Some(Arc::new(Decision::new(agent, self.get_recorded_step(), *sample_seed)));
    }

    fn set_outcomes(&mut self, outcomes: Vec<Option<usize>>) {
        let fallback = self.get_fallback_beliefs(&outcomes);
        self.agent_state.observe(&outcomes, fallback.as_deref());
        self.outcomes = outcomes;
    }

    fn observe_outcomes(&mut self, outcomes: Vec<Option<usize>>) {
        self.source_outcomes = outcomes;
        self.set_outcomes(self.source_outcomes.clone());
    }

    /// Observes the first outcomes of a trial.
    fn observe_trial_start(&mut self) {
        let outcomes =
            match (self.validated_model.get_log(), self.validated_model.get_world(self.trial)) {
                (Some(log), _) => log.outcomes[self.step].clone(),
                (_, world) => {
                    self.environment.begin_trial(world.expect("a model has a log or a world"))
                }
            };
        self.observe_outcomes(outcomes);
    }

    /// Observes the outcomes of `actions`.
    fn observe_transition(&mut self) {
        let validated_model = &self.validated_model;
        let outcomes = match (validated_model.get_log(), validated_model.get_world(self.trial)) {
            (Some(log), _) if validated_model.is_trial_boundary(self.step) => {
                log.get_final_outcomes(self.trial)
            }
            (Some(log), _) => log.outcomes[self.step].clone(),
            (_, world) => {
                self.environment.act(world.expect("a model has a log or a world"), &self.actions)
            }
        };
        self.observe_outcomes(outcomes);
    }

    /// Begins the next trial if this step ends one. Impossible outcomes defer that until an input
    /// replaces them.
    fn end_trial_if_due(&mut self) {
        let is_due = self.validated_model.is_trial_boundary(self.step) && self.ending.is_none();
        if is_due && self.agent_state.surprise.is_ok() {
            self.ending = Some(TrialEnd {
                states: self.environment.states.clone(),
                outcomes: self.outcomes.clone(),
                beliefs: self.agent_state.agent.beliefs(),
            });
            self.trial += 1;
            self.agent_state.begin_trial();
            self.observe_trial_start();
        }
    }
}

impl Simulation for DiscreteWorld {
    type Settings = ModelSettings;
    type Input = ModelInput;
    type Observation = ModelObservation;

    const NAME: &str = "DiscreteWorld";
    /// `state` and `action` are row-major joint indices. `surprise` is that of the outcomes and
    /// `uncertainty` is the entropy of the belief, in nats. −1 is a missing value.
    const COLUMNS: &[&str] = &["state", "action", "surprise", "uncertainty"];
    const KIND: RunKind = RunKind::Continuing { can_terminate: true };

    fn new(settings: ModelSettings) -> Result<Self> {
        let (world_rng, agent_rng) = random::create_world_and_agent_generators(settings.seed);
        let (validated_model, mut agent) =
            (settings.get_validated_model()?, settings.create_agent()?);
        validated_model.apply_initial_belief(&mut agent);
        let mut run = Self {
            model: settings.model,
            validated_model,
            control_mode: settings.agent,
            environment: Environment::new(world_rng),
            agent_state: AgentState::new(agent, agent_rng),
            decision: None,
            step: 0,
            source_outcomes: Vec::new(),
            outcomes: Vec::new(),
            actions: Vec::new(),
            requested_actions: None,
            ending: None,
            trial: 0,
            has_earlier_forced_outcome: false,
        };
        run.observe_trial_start();
        run.decide();
        Ok(run)
    }

    fn step(&mut self) {
        self.actions = self.get_next_actions().0;
        self.requested_actions = None;
        self.ending = None;
        self.has_earlier_forced_outcome |= self.outcomes != self.source_outcomes;
        self.step += 1;
        self.agent_state.act(&self.actions);
        self.observe_transition();
        self.end_trial_if_due();
        self.decide();
    }

    fn act(&mut self, input: ModelInput) {
        match input {
            ModelInput::Move(actions) => self.requested_actions = Some(actions),
            ModelInput::Outcomes(outcomes) => {
                self.set_outcomes(settings::decode_outcomes(&outcomes));
                self.end_trial_if_due();
                self.decide();
            }
        }
    }

    fn update_settings(&mut self, settings: ModelSettings) {
        self.control_mode = settings.agent;
        self.agent_state
            .copy_options_from(&settings.create_agent().expect("the settings have been validated"));
        self.decide();
    }

    fn validate_input(settings: &ModelSettings, input: &ModelInput) -> Result {
        let validated_model = settings.get_validated_model()?;
        match (input, &validated_model.source) {
            (ModelInput::Move(_), OutcomeSource::Log(_)) => Err(Error::new(
                "move",
                "cannot be given to a model with a log, whose actions are recorded",
            )),
            (ModelInput::Move(actions), _) => {
                validated_model.agent.validate_actions("move", actions)
            }
            (ModelInput::Outcomes(outcomes), _) => {
                validated_model.agent.validate_outcomes(&settings::decode_outcomes(outcomes))
            }
        }
    }

    fn needs_state_to_validate(_input: &ModelInput) -> bool {
        true
    }

    fn validate_input_in_state(&self, input: &ModelInput) -> Result {
        match input {
            ModelInput::Outcomes(outcomes) => self.validate_possible(outcomes),
            ModelInput::Move(actions) => self.validate_move(actions),
        }
    }

    fn validate_settings_update(_current: &ModelSettings, updated: &ModelSettings) -> Result {
        updated.create_agent().map(drop)
    }

    observe!(self, {
        let options = self.agent_state.agent.options();
        let (trial, moves_left) = self.validated_model.get_trial_position(self.step);
        let is_flat_log = self.validated_model.get_log().is_some_and(|log| log.trials.is_empty());
        Self::Observation {
            states: self.environment.states.clone(),
            outcomes: self.outcomes.clone(),
            actions: self.actions.clone(),
            beliefs: self.get_beliefs(),
            expected: self.get_expected_outcomes(),
            forced: (0..self.source_outcomes.len())
                .filter(|&modality| self.source_outcomes[modality] != self.outcomes[modality])
                .collect(),
            impasse: self
                .agent_state
                .surprise
                .as_ref()
                .err()
                .filter(|_| self.agent_state.is_blocked)
                .map(Error::to_string),
            entangled: self.agent_state.is_entangled(),
            next: self.get_next_actions().0,
            mover: self.get_next_actions().1,
            verdict: decision_report::create_report(self.get_decision()),
            options: ModelOptions {
                depth: options.depth,
                precision: options.precision,
                curiosity: options.curiosity,
                novelty: options.uses_novelty(),
            },
            trial: trial + 1,
            moves_left: moves_left,
            ending: self.ending.clone().filter(|_| !is_flat_log),
            comparison: self.compare_step(),
            allowed_moves: self.get_decision().agent.list_allowed_actions(),
            move_probabilities: self.get_decision().action_probabilities.clone(),
            priors: self.agent().compiled_model().d.clone(),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let sizes = self.agent_state.agent.sizes();
        let get_joint_index = |indices: &[usize], counts| {
            if indices.is_empty() { -1.0 } else { ravel_index(indices, counts) as f64 }
        };
        row.extend([
            get_joint_index(&self.environment.states, &sizes.states),
            get_joint_index(&self.actions, &sizes.actions),
        ]);
        row.extend([
            *self.agent_state.surprise.as_ref().unwrap_or(&-1.0),
            self.get_decision().agent.uncertainty(),
        ]);
    }

    fn is_finished(&self) -> bool {
        let is_log_exhausted = matches!(&self.validated_model.source, OutcomeSource::Log(log) if self.step + 1 == log.outcomes.len());
        is_log_exhausted || self.agent_state.is_blocked
    }

    fn estimated_size(&self) -> usize {
        let policies = 4 * size_of_val(&self.get_decision().policies.probability[..]);
        size_of::<Self>()
            + policies
            + 2 * self.agent_state.agent.estimated_size()
            + self.agent_state.prior_agent.estimated_size()
    }
}
