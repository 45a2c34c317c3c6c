//! Records and variations of a run of the model simulation, made by replaying copies of it.

use super::record::{Recorder, RunRecord};
use crate::model::decision::Decision;
use crate::model::{DiscreteWorld, ModelAgent, ModelSettings, ParameterValues, TrialEnd};
use crate::run::{Action, Timeline};
use crate::settings::Validate;
use crate::{Job, Result, Simulation};
use std::sync::Arc;

/// What a record does with a trial that is unfinished at its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnfinishedTrial {
    Keep,
    Omit,
    /// Omits it if another trial is complete.
    OmitUnlessFirst,
}

impl Timeline<DiscreteWorld> {
    /// A run at step 0 with `settings`, in which the agent makes every move. It keeps this run's
    /// mid-run changes of options.
    pub(super) fn create_autonomous_run(&self, settings: ModelSettings) -> Result<Self> {
        let mut run = Self::new(ModelSettings { agent: ModelAgent::Active, ..settings })?;
        let is_option_change = |(_, action): &(u32, &Action<DiscreteWorld>)| {
            matches!(action, Action::Setting(_)) && action.field().name() != "agent"
        };
        let inputs = self.inputs().filter(is_option_change);
        run.restore(inputs.map(|(step, action)| (step, action.clone())).collect(), 0)?;
        Ok(run)
    }

    /// A run in the same world, with the same seed and target step, whose agent also has
    /// `parameters` and makes every move. The world's random draws at a step do not depend on the
    /// moves, so both runs meet the same trials.
    pub fn create_rival(&self, parameters: &ParameterValues) -> Result<Self> {
        let mut merged =
            ParameterValues::parse("agentParameters", &self.settings().agent_parameters)?;
        merged.merge(parameters);
        let agent_parameters = merged.to_string();
        let mut run = self
            .create_autonomous_run(ModelSettings { agent_parameters, ..self.settings().clone() })?;
        run.seek(self.destination())?;
        Ok(run)
    }

    /// Starts recording this run from step 0 to `last_step`, or to its end if that is earlier.
    pub fn record(&self, last_step: u32) -> Result<RecordJob> {
        self.start_record(last_step, UnfinishedTrial::Keep)
    }

    /// As [`record`](Self::record), with complete trials only: a log for a fit.
    pub fn record_choices(&self, last_step: u32) -> Result<RecordJob> {
        self.start_record(last_step, UnfinishedTrial::Omit)
    }

    pub(super) fn start_record(
        &self,
        last_step: u32,
        unfinished: UnfinishedTrial,
    ) -> Result<RecordJob> {
        let mut run = Self::new(self.settings().clone())?;
        run.restore(self.inputs().map(|(step, action)| (step, action.clone())).collect(), 0)?;
        RecordJob::new(run, last_step, unfinished)
    }
}

/// Replays a run one step at a time, and records it.
pub struct RecordJob {
    run: Timeline<DiscreteWorld>,
    pub(super) recorder: Recorder,
    /// The decision at the last recorded step. It is `None` before step 0.
    decision: Option<Arc<Decision>>,
    last_step: u32,
    unfinished: UnfinishedTrial,
    pub(super) is_finished: bool,
}

impl RecordJob {
    /// `run` must target step 0.
    pub(super) fn new(
        run: Timeline<DiscreteWorld>,
        last_step: u32,
        unfinished: UnfinishedTrial,
    ) -> Result<Self> {
        let model = Arc::clone(&run.state().validated_model);
        let last_step = last_step.validated(&integer!(0, DiscreteWorld::MAX_STEPS), "lastStep")?;
        let last_step =
            model.get_log().map_or(last_step, |log| last_step.min(log.outcomes.len() as u32 - 1));
        let row_count = last_step as usize + 1 + model.get_trial_position(last_step as usize).0;
        let mut recorder = Recorder::new(model, "lastStep", row_count)?;
        recorder.begin_trial(0);
        Ok(Self { run, recorder, decision: None, last_step, unfinished, is_finished: false })
    }

    /// The fraction of the steps that have been recorded.
    pub fn progress(&self) -> f64 {
        if self.is_finished {
            1.0
        } else {
            f64::from(self.run.step()) / f64::from(self.last_step.max(1))
        }
    }

    fn record_step(&mut self) {
        let (state, recorder) = (self.run.state(), &mut self.recorder);
        if let Some(decision) = self.decision.replace(Arc::clone(state.get_decision())) {
            recorder.add_move(state.actions.clone(), &decision);
        }
        if let Some(TrialEnd { states, outcomes, beliefs }) = state.ending.clone() {
            recorder.add_row(outcomes, states, beliefs, state.get_prior_agent());
            recorder.get_current_trial().is_complete = true;
            recorder.begin_trial(self.run.step() as usize);
        }
        let states = state.environment.states.clone();
        recorder.add_row(state.outcomes.clone(), states, state.get_beliefs(), state.agent());
        if let Some(comparison) = state.compare_step() {
            recorder.get_current_trial().exact_beliefs.push(comparison.exact_beliefs);
        }
    }

    fn finish(&mut self) {
        let has_trials = self.recorder.model.get_trial_position(0).1.is_some();
        let is_first = self.recorder.record.trials.len() == 1;
        let trial = self.recorder.get_current_trial();
        trial.is_complete = !has_trials;
        let is_kept = match self.unfinished {
            UnfinishedTrial::Keep => is_first || !trial.actions.is_empty(),
            UnfinishedTrial::Omit => trial.is_complete && !trial.actions.is_empty(),
            UnfinishedTrial::OmitUnlessFirst => is_first,
        };
        if !is_kept {
            self.recorder.record.trials.pop();
        }
        self.is_finished = true;
    }
}

impl Job for RecordJob {
    type Report = RunRecord;

    fn work(&mut self) -> bool {
        if self.is_finished {
            return true;
        }
        if self.decision.is_some() {
            self.run.advance(1).expect("a count of 1 is valid");
        }
        self.run.catch_up(&|| true);
        self.record_step();
        if self.run.step() == self.last_step || self.run.is_finished() {
            self.finish();
        }
        self.is_finished
    }

    fn report(&self) -> RunRecord {
        self.recorder.record.clone()
    }
}
