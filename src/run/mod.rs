//! Deterministic replay, generic over the simulation.
//!
//! - [`Run`] is the eager API: it replays after every edit.
//! - [`Timeline`] is the lazy API: it validates an edit, applies it and defers the replay.
//! - `Playback` holds the playhead and defines the effect of each kind of edit.
//! - `InputLog` holds the initial settings and the timed inputs, which determine every state.
//! - `Checkpoints` caches states, so that a seek does not replay from step 0.

mod action;
mod checkpoints;
mod deferred_job;
mod history;
mod input_log;
mod playback;
mod timeline;

pub use action::{Action, Setting};
pub use checkpoints::MAX_CHECKPOINT_BYTES;
pub use deferred_job::DeferredJob;
pub use history::{HistoryRange, MAX_HISTORY_ROWS};
pub use input_log::{MAX_INPUTS, validate_input_count};
pub use timeline::Timeline;

use crate::settings::Settings;
use crate::{Result, Simulation};

/// A run of simulation `S` that replays after every edit. A call that returns an error leaves it
/// unchanged.
#[derive(Clone)]
pub struct Run<S: Simulation> {
    timeline: Timeline<S>,
}

impl<S: Simulation> Run<S> {
    /// Validates `settings` and creates a run at step 0.
    pub fn new(settings: S::Settings) -> Result<Self> {
        Ok(Self { timeline: Timeline::new(settings)? })
    }

    fn edit_and_replay(&mut self, edit: impl FnOnce(&mut Timeline<S>) -> Result) -> Result {
        edit(&mut self.timeline)?;
        self.timeline.catch_up(&|| true);
        Ok(())
    }

    /// Advances `count` steps, or fewer if the run finishes.
    pub fn step(&mut self, count: u32) -> Result {
        self.edit_and_replay(|timeline| timeline.advance(count))
    }

    /// Moves backwards or forwards to `step`, or to the final step if the run finishes earlier.
    pub fn seek(&mut self, step: u32) -> Result {
        self.edit_and_replay(|timeline| timeline.seek(step))
    }

    /// Returns to step 0 and clears the inputs. The initial settings are kept.
    pub fn reset(&mut self) {
        self.timeline.reset();
        self.timeline.catch_up(&|| true);
    }

    /// Applies `edit` to the initial settings, and replays to the last requested step.
    pub fn configure(&mut self, edit: impl FnOnce(&mut S::Settings)) -> Result {
        let changes = diff_settings(self.timeline.settings(), edit);
        self.edit_and_replay(|timeline| timeline.configure(changes))
    }

    /// Records `input` at the current step, and discards all later inputs.
    pub fn act(&mut self, input: S::Input) -> Result {
        self.edit_and_replay(|timeline| timeline.act(vec![Action::Input(input)]))
    }

    /// Applies `edit` to the live settings from the current step on, and records it as an input.
    pub fn retune(&mut self, edit: impl FnOnce(&mut S::Settings)) -> Result {
        let changes = diff_settings(self.timeline.current_settings(), edit);
        let actions = changes.into_iter().map(Action::Setting).collect();
        self.edit_and_replay(|timeline| timeline.act(actions))
    }

    /// Applies `edit` to the current settings as a UI control does: see [`Timeline::adjust`].
    pub fn adjust(&mut self, edit: impl FnOnce(&mut S::Settings)) -> Result {
        let changes = diff_settings(self.timeline.current_settings(), edit);
        self.edit_and_replay(|timeline| timeline.adjust(changes))
    }

    /// The observation at the current step.
    pub fn observe(&self) -> S::Observation {
        self.state().observe()
    }

    /// The state at the current step, for queries that are specific to `S`.
    pub fn state(&self) -> &S {
        self.timeline.state()
    }

    /// The underlying timeline, which lists the inputs and starts deferred jobs.
    pub fn timeline(&self) -> &Timeline<S> {
        &self.timeline
    }

    /// The initial settings.
    pub fn settings(&self) -> S::Settings {
        self.timeline.settings().clone()
    }

    /// The number of steps taken.
    pub fn current_step(&self) -> u32 {
        self.timeline.step()
    }

    /// Whether the simulation has terminated or has reached [`Simulation::MAX_STEPS`].
    pub fn is_finished(&self) -> bool {
        self.timeline.is_finished()
    }

    /// One row for each step in `from..=to`: the step, then [`Simulation::COLUMNS`].
    pub fn history(&mut self, from: u32, to: u32) -> Result<Vec<Vec<f64>>> {
        let mut table = Vec::new();
        let range = HistoryRange { from: Some(from), to: Some(to), every: None };
        self.timeline.history(range, &mut table, &|| true)?;
        Ok(table.chunks(S::COLUMNS.len() + 1).map(<[f64]>::to_vec).collect())
    }
}

/// Applies `edit` to a copy of `original`, and returns one change for each setting that differs.
fn diff_settings<T: Settings>(original: &T, edit: impl FnOnce(&mut T)) -> Vec<T::Change> {
    let mut edited = original.clone();
    edit(&mut edited);
    let pairs = edited.into_changes().into_iter().zip(original.clone().into_changes());
    pairs.filter(|(new, old)| new != old).map(|(new, _)| new).collect()
}
