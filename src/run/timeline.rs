use super::checkpoints::Snapshot;
use super::input_log::{validate_input_count, validate_input_order};
use super::playback::{Edit, Playback};
use super::{Action, HistoryRange, Setting};
use crate::job::work_while;
use crate::settings::{Change, Settings, Validate};
use crate::{Result, Simulation};
use std::collections::VecDeque;

/// A lazy run: edits return without replaying.
///
/// [`catch_up`](Self::catch_up) does the replay, and can be spread across frames. However rarely it
/// is called, the result equals that of a [`Run`](super::Run), which replays after every edit. A
/// call that returns an error leaves the run unchanged.
#[derive(Clone)]
pub struct Timeline<S: Simulation> {
    /// The run with every edit applied, including those in `pending`.
    playback: Playback<S>,
    pending: Option<Box<PendingEdits<S>>>,
    /// A second playhead for history queries, so that they do not move the first.
    history_cursor: Option<Box<Snapshot<S>>>,
}

/// Edits that were applied optimistically, and must be reapplied during replay.
///
/// Suppose `advance(500)` is followed by `act(input)`, and the episode terminates at step 80. An
/// eager run records the input at step 80. A lazy run does not know that step until it has
/// replayed, so it records the input at step 500 and queues the edit here, with all later ones.
/// Replay then reapplies `edits` in order to `confirmed`, catching up before each that needs it,
/// and `confirmed` finally replaces `Timeline::playback`.
#[derive(Clone)]
struct PendingEdits<S: Simulation> {
    /// The run before the first of `edits`.
    confirmed: Playback<S>,
    edits: VecDeque<Edit<S>>,
}

impl<S: Simulation> Timeline<S> {
    /// Validates `settings` and creates a run at step 0.
    pub fn new(settings: S::Settings) -> Result<Self> {
        Self::from_changes(settings.into_changes())
    }

    /// Creates a run at step 0, with `changes` applied to the default settings.
    pub fn from_changes(changes: Vec<Setting<S>>) -> Result<Self> {
        let settings = S::Settings::default().with_changes(validate_changes(changes)?);
        Ok(Self { playback: Playback::new(settings)?, pending: None, history_cursor: None })
    }

    /// The playhead's step.
    pub fn step(&self) -> u32 {
        self.playback.step()
    }

    /// The step at which replay will stop, unless the simulation turns out to terminate earlier.
    pub fn destination(&self) -> u32 {
        self.playback.destination()
    }

    /// Whether [`catch_up`](Self::catch_up) has work left.
    pub fn needs_replay(&self) -> bool {
        self.pending.is_some() || !self.playback.is_caught_up()
    }

    /// Whether the state at the playhead is terminal, or is at [`Simulation::MAX_STEPS`].
    pub fn is_finished(&self) -> bool {
        self.playback.is_finished()
    }

    /// The state at the playhead.
    pub fn state(&self) -> &S {
        self.playback.state()
    }

    /// The initial settings.
    pub fn settings(&self) -> &S::Settings {
        &self.playback.log.initial_settings
    }

    /// The settings in effect at the destination: the initial ones, updated by the inputs.
    pub fn current_settings(&self) -> &S::Settings {
        self.playback.log.settings_at(self.destination())
    }

    /// Every input with its step, in order.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = (u32, &Action<S>)> {
        self.playback.log.inputs()
    }

    /// Replays at least one batch, and continues while `has_time` returns true. Returns whether the
    /// replay is complete.
    pub fn catch_up(&mut self, has_time: &impl Fn() -> bool) -> bool {
        work_while(has_time, || self.confirm_next_edit() && self.playback.replay_batch())
    }

    /// Sets the target step to `step`. Replay stops earlier if the simulation terminates.
    pub fn seek(&mut self, step: u32) -> Result {
        self.apply_edit(Edit::Seek { step: Self::validate_step("step", step)? })
    }

    /// Adds `count` to the target step.
    pub fn advance(&mut self, count: u32) -> Result {
        self.apply_edit(Edit::Advance { count: Self::validate_step("count", count)? })
    }

    /// Returns to step 0 and clears the inputs.
    pub fn reset(&mut self) {
        self.restore(Vec::new(), 0).expect("an empty input list at step 0 is valid");
    }

    /// Merges `changes` into the initial settings. The target step is kept, even if the run
    /// terminated before it under the previous settings.
    pub fn configure(&mut self, changes: Vec<Setting<S>>) -> Result {
        self.apply_edit(Edit::Configure(validate_changes(changes)?))
    }

    /// Records `actions` at the destination, atomically, and discards all later inputs. It
    /// replays first only if [`Simulation::needs_state_to_validate`] one of them.
    pub fn act(&mut self, mut actions: Vec<Action<S>>) -> Result {
        actions.iter_mut().try_for_each(Action::validate)?;
        for action in &actions {
            if let Action::Input(input) = action
                && S::needs_state_to_validate(input)
            {
                self.catch_up(&|| true);
                self.state().validate_input_in_state(input)?;
            }
        }
        if actions.is_empty() { Ok(()) } else { self.apply_edit(Edit::Act(actions)) }
    }

    /// Applies `changes` as a UI control does: by [`configure`](Self::configure), or by
    /// [`act`](Self::act) where earlier steps should be preserved.
    ///
    /// In a [continuing](crate::RunKind::Continuing) run a live setting is recorded as an input,
    /// except at step 0 with no inputs. In other runs it is recorded as an input after a manual
    /// step, after an input has assigned that setting, or if [`Simulation::is_recorded_as_input`].
    pub fn adjust(&mut self, changes: Vec<Setting<S>>) -> Result {
        self.apply_edit(Edit::Adjust(validate_changes(changes)?))
    }

    /// Replaces all inputs with `inputs`, which must be sorted by step, and targets `step`.
    pub fn restore(&mut self, mut inputs: Vec<(u32, Action<S>)>, step: u32) -> Result {
        validate_input_count(inputs.len())?;
        for (step, action) in &mut inputs {
            Self::validate_step("step", *step)?;
            action.validate()?;
        }
        validate_input_order(&inputs)?;
        let step = Self::validate_step("step", step)?;
        // Only the initial settings survive a restore, and only a pending `Adjust` can change them
        // differently when it is reapplied. Without one, the pending edits are irrelevant.
        let is_adjust = |edit: &Edit<S>| matches!(edit, Edit::Adjust(_));
        self.pending.take_if(|pending| !pending.edits.iter().any(is_adjust));
        self.apply_edit(Edit::Restore { inputs, step })
    }

    /// Appends to `table` one row (the step, then [`Simulation::COLUMNS`]) for each step of
    /// `range`, up to the terminal step. The steps may be ahead of the playhead.
    ///
    /// Returns false if `has_time` returned false first; call again from the first missing step.
    pub fn history(
        &mut self,
        range: HistoryRange,
        table: &mut Vec<f64>,
        has_time: &impl Fn() -> bool,
    ) -> Result<bool> {
        // Rejects an invalid range before any replay. Pending edits may then move the destination.
        range.resolve_steps(self.destination(), S::MAX_STEPS).map(drop)?;
        if !work_while(has_time, || self.confirm_next_edit()) {
            return Ok(false);
        }
        let steps = range.resolve_steps(self.destination(), S::MAX_STEPS)?;
        let Playback { log, checkpoints, .. } = &mut self.playback;
        let cursor =
            self.history_cursor.get_or_insert_with(|| Box::new(checkpoints.initial().clone()));
        for (index, step) in steps.enumerate() {
            let may_start = index == 0 || has_time();
            if !(may_start
                && work_while(has_time, || checkpoints.advance_toward(log, cursor, step)))
            {
                return Ok(false);
            }
            let state_after_inputs = cursor.state_after_inputs(log);
            let state = state_after_inputs.as_deref().unwrap_or(&cursor.state);
            table.push(cursor.step.into());
            state.record_columns(table);
            if state.is_finished() {
                break;
            }
        }
        Ok(true)
    }

    /// Replays at most one batch toward the last input's step. Returns whether it is there.
    pub(super) fn replay_batch_to_last_input(&mut self) -> bool {
        if !self.confirm_next_edit() {
            return false;
        }
        let last_input_step = self.inputs().next_back().map_or(0, |(step, _)| step);
        self.playback.seek(last_input_step);
        self.playback.replay_batch()
    }

    fn validate_step(name: &str, step: u32) -> Result<u32> {
        step.validated(&integer!(0, S::MAX_STEPS), name)
    }

    /// Applies `edit` to `playback`, and queues it if it or an earlier edit needs replay.
    fn apply_edit(&mut self, edit: Edit<S>) -> Result {
        let starts_queue = self.pending.is_none() && self.playback.needs_replay_to_apply(&edit);
        let confirmed = starts_queue.then(|| self.playback.clone());
        self.playback.apply_edit(&edit)?;
        if !matches!(edit, Edit::Seek { .. } | Edit::Advance { .. }) {
            self.history_cursor = None;
        }
        if let Some(confirmed) = confirmed {
            self.pending = Some(Box::new(PendingEdits { confirmed, edits: VecDeque::new() }));
        }
        if let Some(pending) = &mut self.pending {
            pending.edits.push_back(edit);
        }
        Ok(())
    }

    /// Reapplies the next pending edit, or replays one batch toward it. Returns whether no edit
    /// remains pending.
    fn confirm_next_edit(&mut self) -> bool {
        let Some(PendingEdits { confirmed, edits }) = self.pending.as_deref_mut() else {
            return true;
        };
        let is_ready =
            |edit: &mut Edit<S>| !confirmed.needs_replay_to_apply(edit) || confirmed.replay_batch();
        if let Some(edit) = edits.pop_front_if(is_ready) {
            // An eager run would also have rejected an edit that fails here, so it is dropped.
            confirmed.apply_edit(&edit).ok();
        }
        if !edits.is_empty() {
            return false;
        }
        std::mem::swap(&mut self.playback, confirmed);
        self.pending = None;
        self.history_cursor = None;
        true
    }
}

fn validate_changes<C: Change>(mut changes: Vec<C>) -> Result<Vec<C>> {
    changes.iter_mut().try_for_each(Change::validate)?;
    Ok(changes)
}
