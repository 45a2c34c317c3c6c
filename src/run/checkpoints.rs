//! Forward replay of an input log, with periodic checkpoints that bound the cost of a seek.

use super::Action;
use super::input_log::InputLog;
use crate::Simulation;
use std::sync::Arc;

/// The memory limit for a run's checkpoints. On reaching it, every second one is dropped.
pub const MAX_CHECKPOINT_BYTES: usize = 8 << 20;
const MAX_CHECKPOINTS: usize = 256;
const INITIAL_INTERVAL_BATCHES: u32 = 16;

/// The state at `step`, before that step's inputs are applied.
#[derive(Clone)]
pub(super) struct Snapshot<S> {
    pub step: u32,
    pub state: S,
}

impl<S: Simulation> Snapshot<S> {
    /// A copy of `state` with this step's inputs applied, or `None` if it has no valid input.
    pub fn state_after_inputs(&self, log: &InputLog<S>) -> Option<Box<S>> {
        let mut result = None;
        for entry in log.entries_at(self.step).iter().filter(|entry| entry.is_valid) {
            let state = result.get_or_insert_with(|| Box::new(self.state.clone()));
            match &entry.action {
                Action::Input(input) => state.act(input.clone()),
                Action::Setting(_) => state.update_settings(S::Settings::clone(&entry.settings)),
            }
        }
        result
    }
}

#[derive(Clone)]
pub(super) struct Checkpoints<S> {
    /// `snapshots[i]` is at step `i * interval_steps`. Clones of a run share the snapshots.
    snapshots: Vec<Arc<Snapshot<S>>>,
    interval_steps: u32,
}

impl<S: Simulation> Checkpoints<S> {
    pub fn new(initial_state: S) -> Self {
        Self {
            interval_steps: initial_state.steps_per_batch() * INITIAL_INTERVAL_BATCHES,
            snapshots: vec![Arc::new(Snapshot { step: 0, state: initial_state })],
        }
    }

    /// The snapshot at step 0.
    pub fn initial(&self) -> &Snapshot<S> {
        &self.snapshots[0]
    }

    /// The last snapshot at or before `step`.
    pub fn latest_at(&self, step: u32) -> &Snapshot<S> {
        &self.snapshots[((step / self.interval_steps) as usize).min(self.snapshots.len() - 1)]
    }

    pub fn discard_after(&mut self, step: u32) {
        self.snapshots.truncate((step / self.interval_steps) as usize + 1);
    }

    /// Moves `cursor` toward `target_step`: it jumps to a checkpoint if that is closer, then
    /// replays at most one batch. Returns whether it has reached `target_step` or terminated.
    pub fn advance_toward(
        &mut self,
        log: &InputLog<S>,
        cursor: &mut Snapshot<S>,
        target_step: u32,
    ) -> bool {
        let checkpoint = self.latest_at(target_step);
        if cursor.step > target_step || cursor.step < checkpoint.step {
            *cursor = checkpoint.clone();
        }
        if cursor.step == target_step {
            return true;
        }
        match cursor.state_after_inputs(log) {
            Some(state) if state.is_finished() => return true,
            Some(state) => cursor.state = *state,
            None => {}
        }
        let stop_step = log.next_input_step(cursor.step).unwrap_or(u32::MAX).min(target_step);
        let steps_to_checkpoint = self.interval_steps - cursor.step % self.interval_steps;
        let step_count =
            cursor.state.steps_per_batch().min(stop_step - cursor.step).min(steps_to_checkpoint);
        let steps_taken = cursor.state.advance(step_count);
        cursor.step += steps_taken;
        self.save_if_due(cursor);
        steps_taken < step_count || cursor.step == target_step
    }

    /// Saves `cursor` if it is at the next checkpoint's step. At capacity, the interval doubles.
    fn save_if_due(&mut self, cursor: &Snapshot<S>) {
        let count = self.snapshots.len();
        if cursor.step != count as u32 * self.interval_steps {
            return;
        }
        let capacity =
            (MAX_CHECKPOINT_BYTES / cursor.state.estimated_size()).clamp(2, MAX_CHECKPOINTS);
        if count >= capacity {
            self.interval_steps *= 2;
            self.snapshots.retain(|snapshot| snapshot.step.is_multiple_of(self.interval_steps));
        }
        if cursor.step.is_multiple_of(self.interval_steps) {
            self.snapshots.push(Arc::new(cursor.clone()));
        }
    }
}
