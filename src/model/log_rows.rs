//! A log that has been validated against a model's structure, as rows for an agent to replay.

use super::TrialLog;
use super::display_names::{DisplayNames, MOVE_COLUMN, quote_names};
use crate::inference::discrete::DiscreteAgent;
use crate::{Error, Result};

/// The move that follows a row's outcomes.
#[derive(Clone, Copy, Debug)]
pub struct LoggedMove {
    /// Its index among the joint actions, if a policy takes it at that point.
    pub joint_action: Option<usize>,
    /// The number of joint actions that policies take at that point.
    pub allowed_count: usize,
}

/// One row of outcomes.
#[derive(Clone, Copy, Debug)]
pub struct LogRow {
    /// The index of its trial in the log.
    pub trial: usize,
    /// Its index in that trial.
    pub index: usize,
    pub logged_move: Option<LoggedMove>,
    /// Whether the trial ends after it, and after its move if it has one.
    pub ends_trial: bool,
}

impl LogRow {
    /// The index of its move among the joint actions, if that move had an alternative.
    pub fn get_free_choice(&self) -> Option<usize> {
        self.logged_move.filter(|logged| logged.allowed_count > 1)?.joint_action
    }
}

#[derive(Debug)]
pub struct LogRows {
    pub rows: Vec<LogRow>,
    log: TrialLog,
}

impl LogRows {
    /// Validates the indices of `log`, the lengths of its trials, and that `agent` can take its
    /// moves. No check depends on a parameter.
    pub fn new(log: TrialLog, agent: &DiscreteAgent, trial_length: Option<usize>) -> Result<Self> {
        log.validate_row_counts()?;
        let mut rows = Self { rows: Vec::new(), log };
        // Only under a fixed horizon do the allowed moves depend on the earlier ones.
        let (tracks_moves, mut agent) = (agent.options().fixed_horizon.is_some(), agent.clone());
        let mut allowed = agent.get_allowed_actions();
        for trial in 0..rows.log.trials.len() {
            rows.validate_trial_length(trial, trial_length)?;
            let row_count = rows.log.trials[trial].outcomes.len();
            for index in 0..row_count {
                let ends_trial = if rows.log.is_flat {
                    trial_length.is_some_and(|length| (index + 1).is_multiple_of(length))
                } else {
                    index + 1 == row_count
                };
                let mut row = LogRow { trial, index, logged_move: None, ends_trial };
                let checked = agent.validate_outcomes(rows.get_outcomes(&row));
                checked.map_err(|error| rows.locate_error(&row, &error, &agent))?;
                if let Some(actions) = rows.get_actions(&row) {
                    let checked = agent.validate_actions("actions", actions);
                    checked.map_err(|error| rows.locate_error(&row, &error, &agent))?;
                    if tracks_moves {
                        allowed = agent.get_allowed_actions();
                        if agent.act(actions).is_err() {
                            return Err(rows.create_forbidden_move_error(&row, &agent));
                        }
                    }
                    row.logged_move = Some(LoggedMove {
                        joint_action: agent
                            .find_joint_action(actions)
                            .filter(|&joint| allowed[joint]),
                        allowed_count: allowed.iter().filter(|&&is_allowed| is_allowed).count(),
                    });
                }
                if ends_trial && tracks_moves {
                    agent.reset();
                }
                rows.rows.push(row);
            }
        }
        Ok(rows)
    }

    fn validate_trial_length(&self, trial: usize, trial_length: Option<usize>) -> Result {
        let actual = self.log.trials[trial].actions.len();
        match trial_length.filter(|&length| length != actual && !self.log.is_flat) {
            None => Ok(()),
            Some(length) => Err(Error::new(
                self.log.format_path(trial, "actions"),
                format!("must have trialLength rows: {length}, not {actual}"),
            )),
        }
    }

    /// Returns an error for the first move that no policy takes.
    pub fn validate_moves_are_allowed(&self, agent: &DiscreteAgent) -> Result {
        let is_forbidden =
            |row: &&LogRow| row.logged_move.is_some_and(|logged| logged.joint_action.is_none());
        match self.rows.iter().find(is_forbidden) {
            Some(row) => Err(self.create_forbidden_move_error(row, agent)),
            None => Ok(()),
        }
    }

    fn get_outcomes(&self, row: &LogRow) -> &[Option<usize>] {
        &self.log.trials[row.trial].outcomes[row.index]
    }

    fn get_actions(&self, row: &LogRow) -> Option<&[usize]> {
        Some(self.log.trials[row.trial].actions.get(row.index)?)
    }

    /// Has `agent` observe the outcomes of `row`.
    pub fn observe(&self, row: &LogRow, agent: &mut DiscreteAgent) -> Result {
        match agent.observe_partial(self.get_outcomes(row)) {
            Ok(_) => Ok(()),
            Err(error) => Err(self.locate_error(row, &error, agent)),
        }
    }

    /// Has `agent` take the move of `row`, and end the trial if that is due.
    pub fn advance(&self, row: &LogRow, agent: &mut DiscreteAgent) {
        if let Some(actions) = self.get_actions(row) {
            agent.act(actions).expect("`new` has validated the actions");
        }
        if row.ends_trial {
            agent.end_trial();
        }
    }

    /// The error for the move of `row`, which no policy of `agent` takes now.
    fn create_forbidden_move_error(&self, row: &LogRow, agent: &DiscreteAgent) -> Error {
        let (names, allowed) = (DisplayNames::new(agent), agent.list_allowed_actions());
        let moves = allowed.iter().map(|&joint| names.format_move(&agent.joint_actions()[joint]));
        self.create_move_error(
            row,
            agent,
            &format!("there the model allows only {}", quote_names(moves)),
        )
    }

    /// The error for the move of `row`, which has probability 0 because of `cause`.
    pub fn create_move_error(&self, row: &LogRow, agent: &DiscreteAgent, cause: &str) -> Error {
        let name = DisplayNames::new(agent).format_move(self.get_actions(row).unwrap_or_default());
        let error = Error::new("actions", format!("is “{name}”, which has probability 0: {cause}"));
        self.locate_error(row, &error, agent)
    }

    /// Adds the location of `row` to an error in `outcomes[modality]` or `actions[factor]`, whose
    /// index is optional. A row from a CSV file is named by its row and column.
    fn locate_error(&self, row: &LogRow, error: &Error, agent: &DiscreteAgent) -> Error {
        let field = error.field();
        let (key, subscript) = field.split_at(field.find('[').unwrap_or(field.len()));
        let Some(csv_row) = self.log.trials[row.trial].rows.get(row.index) else {
            let path = self.log.format_path(row.trial, key);
            return Error::new(format!("{path}[{}]{subscript}", row.index), error.reason());
        };
        let column = match (key, subscript.trim_matches(['[', ']']).parse()) {
            ("outcomes", Ok(modality)) => DisplayNames::new(agent).format_outcome_column(modality),
            _ => MOVE_COLUMN.into(),
        };
        create_cell_error(*csv_row, &column, error.reason())
    }
}

/// An error in one cell of a choices CSV. `row_number` counts from 1, as a spreadsheet does.
pub fn create_cell_error(row_number: usize, column: &str, reason: &str) -> Error {
    Error::new("choices", format!("row {row_number}, column “{column}” {reason}"))
}
