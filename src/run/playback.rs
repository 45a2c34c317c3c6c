//! The playhead of a run, and the effect of each kind of edit on it and on the input log.

use super::checkpoints::{Checkpoints, Snapshot};
use super::input_log::InputLog;
use super::{Action, Setting};
use crate::settings::{Change, Settings};
use crate::{Result, RunKind, Simulation};
use std::sync::Arc;

/// One call to the [`Timeline`](super::Timeline) method of that name, with validated arguments.
#[derive(Clone)]
pub(super) enum Edit<S: Simulation> {
    Seek { step: u32 },
    Advance { count: u32 },
    Configure(Vec<Setting<S>>),
    Adjust(Vec<Setting<S>>),
    Act(Vec<Action<S>>),
    Restore { inputs: Vec<(u32, Action<S>)>, step: u32 },
}

#[derive(Clone)]
pub(super) struct Playback<S: Simulation> {
    pub log: InputLog<S>,
    pub checkpoints: Checkpoints<S>,
    playhead: Snapshot<S>,
    /// `playhead.state` with the inputs at `playhead.step` applied, if there are any. It is a
    /// separate copy so that a later action can replace those inputs without replay.
    state_after_inputs: Option<Box<S>>,
    /// The last requested step. It is kept when the simulation terminates earlier, because other
    /// settings may reach it.
    target_step: u32,
    /// Whether `target_step` was requested under the current initial settings.
    is_target_current: bool,
    /// Whether the playhead is at `target_step`, or at a terminal step before it.
    is_caught_up: bool,
}

impl<S: Simulation> Playback<S> {
    pub fn new(settings: S::Settings) -> Result<Self> {
        let initial_state = S::new(settings.clone())?;
        Ok(Self::from_parts(initial_state, InputLog::new(Arc::new(settings), []), 0))
    }

    fn from_parts(initial_state: S, log: InputLog<S>, target_step: u32) -> Self {
        Self {
            is_caught_up: target_step == 0 && log.is_empty(),
            log,
            checkpoints: Checkpoints::new(initial_state.clone()),
            playhead: Snapshot { step: 0, state: initial_state },
            state_after_inputs: None,
            target_step,
            is_target_current: true,
        }
    }

    pub fn step(&self) -> u32 {
        self.playhead.step
    }

    pub fn state(&self) -> &S {
        self.state_after_inputs.as_deref().unwrap_or(&self.playhead.state)
    }

    pub fn is_caught_up(&self) -> bool {
        self.is_caught_up
    }

    pub fn is_finished(&self) -> bool {
        self.state().is_finished() || self.step() == S::MAX_STEPS
    }

    /// The step at which replay will stop, if that is known without replay.
    fn known_final_step(&self) -> Option<u32> {
        if self.is_caught_up {
            Some(self.step())
        } else if S::KIND == (RunKind::Continuing { can_terminate: false }) {
            Some(if self.checkpoints.initial().state.is_finished() { 0 } else { self.target_step })
        } else {
            (self.target_step == 0).then_some(0)
        }
    }

    /// The step at which replay will stop, assuming no early termination where that is unknown.
    pub fn destination(&self) -> u32 {
        self.known_final_step().unwrap_or(self.target_step)
    }

    /// Replays at most one batch. Returns whether the playhead has caught up.
    pub fn replay_batch(&mut self) -> bool {
        if !self.is_caught_up {
            self.is_caught_up =
                self.checkpoints.advance_toward(&self.log, &mut self.playhead, self.target_step);
            self.state_after_inputs = self.playhead.state_after_inputs(&self.log);
        }
        self.is_caught_up
    }

    /// Whether the effect of `edit` depends on whether the simulation terminates before
    /// `target_step`. If so, [`apply_edit`](Self::apply_edit) assumes that it does not.
    pub fn needs_replay_to_apply(&self, edit: &Edit<S>) -> bool {
        self.known_final_step().is_none()
            && match edit {
                Edit::Act(_) => true,
                Edit::Adjust(changes) => {
                    self.may_target_solution() || !self.select_timed_changes(changes).is_empty()
                }
                Edit::Configure(_) => self.may_target_solution(),
                Edit::Seek { .. } | Edit::Advance { .. } | Edit::Restore { .. } => false,
            }
    }

    /// Whether terminating by `target_step` would mean that the caller requested a solver's
    /// solution, in which case new settings are also run to convergence.
    fn may_target_solution(&self) -> bool {
        S::KIND == RunKind::Solver && self.is_target_current && self.target_step < S::MAX_STEPS
    }

    /// Applies `edit` atomically: an error leaves `self` unchanged.
    pub fn apply_edit(&mut self, edit: &Edit<S>) -> Result {
        match edit {
            Edit::Seek { step } => self.seek(*step),
            Edit::Advance { count } => self.seek((self.target_step + count).min(S::MAX_STEPS)),
            Edit::Configure(changes) => self.configure(changes)?,
            Edit::Adjust(changes) => self.adjust(changes)?,
            Edit::Act(actions) => self.act(actions)?,
            Edit::Restore { inputs, step } => {
                let inputs = inputs.iter().map(|(step, action)| (*step, action));
                let log = InputLog::new(Arc::clone(&self.log.initial_settings), inputs);
                *self = Self::from_parts(self.checkpoints.initial().state.clone(), log, *step);
            }
        }
        Ok(())
    }

    pub fn seek(&mut self, step: u32) {
        self.is_caught_up &= step == self.target_step;
        self.target_step = step;
        self.is_target_current = true;
    }

    fn configure(&mut self, changes: &[Setting<S>]) -> Result {
        let settings = self.log.initial_settings.with_changes(changes.iter().cloned());
        if settings == *self.log.initial_settings {
            return Ok(());
        }
        let initial_state = S::new(settings.clone())?;
        let log = InputLog::new(Arc::new(settings), self.log.inputs());
        let is_solved = self.may_target_solution() && self.is_caught_up && self.is_finished();
        let target_step = if is_solved { S::MAX_STEPS } else { self.target_step };
        *self = Self::from_parts(initial_state, log, target_step);
        self.is_target_current = false;
        Ok(())
    }

    fn act(&mut self, actions: &[Action<S>]) -> Result {
        let step = self.destination();
        self.log.record_actions(step, actions)?;
        self.checkpoints.discard_after(step);
        self.target_step = step;
        if self.step() > step {
            self.playhead = self.checkpoints.latest_at(step).clone();
        }
        self.state_after_inputs = self.playhead.state_after_inputs(&self.log);
        self.is_caught_up = self.step() == step;
        Ok(())
    }

    /// The `changes` that `adjust` records as inputs: either all the live ones, or none.
    fn select_timed_changes(&self, changes: &[Setting<S>]) -> Vec<Action<S>> {
        let live_changes = changes.iter().filter(|change| change.field().schema.is_live);
        let preserves_history = if matches!(S::KIND, RunKind::Continuing { .. }) {
            self.destination() > 0 || !self.log.is_empty()
        } else {
            let (log, step) = (&self.log, self.target_step);
            log.has_manual_step_before(step)
                || live_changes.clone().map(Change::field).any(|field| {
                    log.has_assigned(field, step)
                        || (step > 0 && S::is_recorded_as_input(&log.initial_settings, field))
                })
        };
        live_changes.filter(|_| preserves_history).cloned().map(Action::Setting).collect()
    }

    fn adjust(&mut self, changes: &[Setting<S>]) -> Result {
        let actions = self.select_timed_changes(changes);
        // A change that is invalid mid-run, such as the bandit's arm count, replays the whole run.
        if actions.is_empty() || self.log.merge_entries(self.destination(), &actions).is_err() {
            return self.configure(changes);
        }
        let initial_changes: Vec<_> =
            changes.iter().filter(|change| !change.field().schema.is_live).cloned().collect();
        if initial_changes.is_empty() {
            return self.act(&actions);
        }
        // Edits a copy, so that an error in `configure` also rolls back `act`.
        let mut edited = self.clone();
        edited.act(&actions)?;
        edited.configure(&initial_changes)?;
        *self = edited;
        Ok(())
    }
}
