//! A run's initial settings and timed inputs, and the queries on them that need no replay.

use super::Action;
use crate::settings::{Field, Settings};
use crate::{Error, Result, Simulation};
use std::sync::Arc;

/// The maximum number of inputs in one run.
pub const MAX_INPUTS: usize = 10_000;

#[derive(Clone)]
pub(super) struct Entry<S: Simulation> {
    pub step: u32,
    pub action: Action<S>,
    /// False if a later edit of the settings has invalidated `action`, for example by removing the
    /// arm that it pulls. Replay skips the entry, but it is kept in case that edit is reverted.
    pub is_valid: bool,
    /// The settings in effect after `action`. Entries that leave them unchanged share one copy.
    pub settings: Arc<S::Settings>,
}

impl<S: Simulation> Entry<S> {
    /// Creates an entry, or returns the error if `action` is invalid under `previous`.
    fn try_new(step: u32, action: &Action<S>, previous: &Arc<S::Settings>) -> Result<Self> {
        let mut settings = Arc::clone(previous);
        match action {
            Action::Input(input) => S::validate_input(previous, input)?,
            Action::Setting(change) => {
                let updated = previous.with_changes([change.clone()]);
                if updated != **previous {
                    S::validate_settings_update(previous, &updated)?;
                    settings = Arc::new(updated);
                }
            }
        }
        Ok(Self { step, action: action.clone(), is_valid: true, settings })
    }

    /// Creates an entry, and marks it invalid if `action` is invalid under `previous`.
    fn new(step: u32, action: &Action<S>, previous: &Arc<S::Settings>) -> Self {
        Self::try_new(step, action, previous).unwrap_or_else(|_| Self {
            step,
            action: action.clone(),
            is_valid: false,
            settings: Arc::clone(previous),
        })
    }
}

#[derive(Clone)]
pub(super) struct InputLog<S: Simulation> {
    pub initial_settings: Arc<S::Settings>,
    /// Sorted by step.
    entries: Vec<Entry<S>>,
}

impl<S: Simulation> InputLog<S> {
    /// `inputs` must have passed [`validate_input_order`], and each action its field's schema.
    pub fn new<'a>(
        initial_settings: Arc<S::Settings>,
        inputs: impl IntoIterator<Item = (u32, &'a Action<S>)>,
    ) -> Self {
        let mut log = Self { initial_settings, entries: Vec::new() };
        for (step, action) in inputs {
            let entry = Entry::new(step, action, log.settings_after(log.entries.len()));
            log.entries.push(entry);
        }
        log
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every action with its step, in order, including invalid ones.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = (u32, &Action<S>)> {
        self.entries.iter().map(|entry| (entry.step, &entry.action))
    }

    fn count_entries_before(&self, step: u32) -> usize {
        self.entries.partition_point(|entry| entry.step < step)
    }

    fn settings_after(&self, entry_count: usize) -> &Arc<S::Settings> {
        self.entries[..entry_count].last().map_or(&self.initial_settings, |entry| &entry.settings)
    }

    pub fn entries_at(&self, step: u32) -> &[Entry<S>] {
        &self.entries[self.count_entries_before(step)..self.count_entries_before(step + 1)]
    }

    /// The first step after `step` that has an entry.
    pub fn next_input_step(&self, step: u32) -> Option<u32> {
        self.entries.get(self.count_entries_before(step + 1)).map(|entry| entry.step)
    }

    /// The settings in effect at `step`, after its inputs.
    pub fn settings_at(&self, step: u32) -> &S::Settings {
        self.settings_after(self.count_entries_before(step + 1))
    }

    /// Whether a valid entry at or before `step` assigns `field`.
    pub fn has_assigned(&self, field: &Field, step: u32) -> bool {
        let entries = &self.entries[..self.count_entries_before(step + 1)];
        entries.iter().any(|entry| entry.is_valid && entry.action.field() == field)
    }

    /// Whether any step before `step` was taken under manual control.
    pub fn has_manual_step_before(&self, step: u32) -> bool {
        // The settings are constant between entries, so one step of each segment is enough.
        let segment_starts = std::iter::once(0).chain(self.entries.iter().map(|entry| entry.step));
        segment_starts
            .take_while(|&start| start < step)
            .any(|start| S::is_manual(self.settings_at(start)))
    }

    /// Returns the entries that `step` would have after appending `actions`, keeping the last
    /// action for each field. An invalid one of `actions` is an error; an existing entry that has
    /// become invalid is only marked.
    pub fn merge_entries(&self, step: u32, actions: &[Action<S>]) -> Result<Vec<Entry<S>>> {
        let is_superseded = |action: &Action<S>, later_actions: &[Action<S>]| {
            later_actions.iter().any(|later| later.field() == action.field())
        };
        let mut merged = Vec::new();
        let mut settings = Arc::clone(self.settings_after(self.count_entries_before(step)));
        for existing in self.entries_at(step) {
            if !is_superseded(&existing.action, actions) {
                let entry = Entry::new(step, &existing.action, &settings);
                settings = Arc::clone(&entry.settings);
                merged.push(entry);
            }
        }
        for (index, action) in actions.iter().enumerate() {
            if !is_superseded(action, &actions[index + 1..]) {
                let entry = Entry::try_new(step, action, &settings)?;
                settings = Arc::clone(&entry.settings);
                merged.push(entry);
            }
        }
        Ok(merged)
    }

    /// Merges `actions` into the entries at `step`, and discards all later entries.
    pub fn record_actions(&mut self, step: u32, actions: &[Action<S>]) -> Result {
        let merged = self.merge_entries(step, actions)?;
        let retained_count = self.count_entries_before(step);
        validate_input_count(retained_count + merged.len())?;
        self.entries.truncate(retained_count);
        self.entries.extend(merged);
        Ok(())
    }
}

/// Returns an error if `count` exceeds [`MAX_INPUTS`].
pub fn validate_input_count(count: usize) -> Result {
    if count <= MAX_INPUTS {
        return Ok(());
    }
    let reason = format!("must number at most {MAX_INPUTS}, not {count}; reset the run");
    Err(Error::new("inputs", reason))
}

/// Returns an error unless `inputs` is sorted by step and assigns a field at most once per step.
pub(super) fn validate_input_order<S: Simulation>(inputs: &[(u32, Action<S>)]) -> Result {
    for (index, (step, action)) in inputs.iter().enumerate() {
        let earlier = &inputs[..index];
        if let Some((previous_step, _)) = earlier.last().filter(|previous| previous.0 > *step) {
            let reason = format!(
                "must be in order of step; inputs[{index}].step ({step}) is less than inputs[{}].step ({previous_step})",
                index - 1
            );
            return Err(Error::new("inputs", reason));
        }
        let mut same_step = earlier.iter().rev().take_while(|other| other.0 == *step);
        if same_step.any(|other| other.1.field() == action.field()) {
            let reason = format!(
                "must assign a field at most once per step; inputs[{index}] duplicates \"{}\" at step {step}",
                action.field().name()
            );
            return Err(Error::new("inputs", reason));
        }
    }
    Ok(())
}
