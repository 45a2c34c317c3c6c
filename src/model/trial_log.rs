//! The outcomes and actions of an experiment, by trial.

use super::file::{convert_index_lists, validate_size};
use super::parse::parse_document;
use super::values::ArrayIndex;
use crate::{Error, Result};
use serde::Deserialize;

/// The maximum number of moves in the log of a simulation, a likelihood or a fit.
pub const MAX_LOG_MOVES: usize = 1_000_000;

/// One trial of a log. Other keys, such as those that a simulation adds, are ignored.
#[derive(Deserialize)]
#[serde(expecting = "an object of names and values")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct TrialDocument {
    /// Step × modality, with one more row than `actions`. `null` is no observation.
    outcomes: Option<Vec<Vec<Option<ArrayIndex>>>>,
    /// Step × factor: the actions that followed each row of outcomes but the last.
    actions: Option<Vec<Vec<ArrayIndex>>>,
    /// For each row of outcomes: its row in a CSV file, which errors then name.
    rows: Option<Vec<ArrayIndex>>,
}

/// A log as an argument. Other keys, such as a subject's name, are ignored.
#[derive(Deserialize)]
#[serde(expecting = "an object of names and values")]
struct LogArgument {
    trials: Option<Vec<TrialDocument>>,
    outcomes: Option<Vec<Vec<Option<ArrayIndex>>>>,
    actions: Option<Vec<Vec<ArrayIndex>>>,
}

observable! {
    /// What was observed and done in one trial.
    #[derive(Default)]
    pub struct Trial {
        /// Step × modality, with one more row than `actions`. `null` is no observation.
        pub outcomes: Vec<Vec<Option<usize>>>,
        /// Step × factor: the actions that followed each row of outcomes but the last.
        pub actions: Vec<Vec<usize>>,
        /// For each row of outcomes: its row in a CSV file, counted from 1. It is empty for a log
        /// from another source.
        pub rows: Vec<usize>,
    }
}

/// The trials of one subject, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrialLog {
    /// The trials.
    pub trials: Vec<Trial>,
    /// Whether its one item of `trials` is a list of steps, which the model's `trialLength` divides.
    pub(super) is_flat: bool,
}

impl TrialLog {
    /// A log of whole trials.
    pub fn new(trials: Vec<Trial>) -> Self {
        Self { trials, is_flat: false }
    }

    /// A log with one row of `outcomes` for each step, as in a model's `log`. The last step needs
    /// no `actions`.
    pub fn from_steps(outcomes: Vec<Vec<Option<usize>>>, actions: Vec<Vec<usize>>) -> Self {
        Self { trials: vec![Trial { outcomes, actions, rows: Vec::new() }], is_flat: true }
    }

    /// Parses `{ trials: [{ outcomes, actions }] }`, or the flat `{ outcomes, actions }`.
    pub fn from_json(text: &str) -> Result<Self> {
        validate_size("log", text)?;
        match parse_document("log", text)? {
            LogArgument { trials: Some(trials), outcomes: None, actions: None } => {
                Ok(Self::new(convert_trials(trials)))
            }
            LogArgument { trials: None, outcomes: outcomes @ Some(_), actions } => {
                Ok(Self::from_steps(convert_outcome_rows(outcomes), convert_index_lists(actions)))
            }
            _ => Err(Error::new("log", "must have either trials, or outcomes and actions")),
        }
    }

    /// The path of `key` in one of `trials`.
    pub(super) fn format_path(&self, trial: usize, key: &str) -> String {
        if self.is_flat { key.into() } else { format!("trials[{trial}].{key}") }
    }

    /// Validates the numbers of trials and rows, which do not depend on a model.
    pub(super) fn validate_row_counts(&self) -> Result {
        if self.trials.is_empty() {
            return Err(Error::new("trials", "must have at least one trial"));
        }
        let move_count: usize = self.trials.iter().map(|trial| trial.actions.len()).sum();
        if move_count > MAX_LOG_MOVES {
            let reason = format!("must have at most {MAX_LOG_MOVES} moves, not {move_count}");
            return Err(Error::new(if self.is_flat { "actions" } else { "trials" }, reason));
        }
        for (index, Trial { outcomes, actions, .. }) in self.trials.iter().enumerate() {
            let (actual, expected) = (outcomes.len(), actions.len() + 1);
            if actual != expected && !(self.is_flat && actual == actions.len()) {
                let reason =
                    format!("must have one more row than actions: {expected}, not {actual}");
                return Err(Error::new(self.format_path(index, "outcomes"), reason));
            }
        }
        Ok(())
    }
}

pub(super) fn convert_outcome_rows(
    rows: Option<Vec<Vec<Option<ArrayIndex>>>>,
) -> Vec<Vec<Option<usize>>> {
    let convert_row =
        |row: Vec<Option<ArrayIndex>>| row.into_iter().map(|outcome| Some(outcome?.0)).collect();
    rows.unwrap_or_default().into_iter().map(convert_row).collect()
}

pub(super) fn convert_trials(trials: Vec<TrialDocument>) -> Vec<Trial> {
    let convert_trial = |trial: TrialDocument| Trial {
        outcomes: convert_outcome_rows(trial.outcomes),
        actions: convert_index_lists(trial.actions),
        rows: trial.rows.unwrap_or_default().into_iter().map(|row| row.0).collect(),
    };
    trials.into_iter().map(convert_trial).collect()
}
