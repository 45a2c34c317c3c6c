//! Divides one subject's rows into trials, and validates their order and lengths.

use super::header::{Column, Header};
use crate::Result;
use crate::model::Trial;
use crate::settings::truncate_text;
use std::collections::HashSet;

/// A row of a file of choices, with its labels converted to indices.
pub struct StepRow {
    /// Its row number in the file.
    pub number: usize,
    /// The normalized cells of the columns `trial` and `step`, if the file has them.
    pub trial: Option<String>,
    pub step: Option<String>,
    pub actions: Option<Vec<usize>>,
    pub outcomes: Vec<Option<usize>>,
}

/// Groups `rows` by the column `trial`. Without that column, a row with no move ends a trial if
/// the model has a `trial_length`, and otherwise all rows are one trial.
pub fn split_trials(
    rows: Vec<StepRow>,
    header: &Header,
    trial_length: Option<usize>,
) -> Result<Vec<Trial>> {
    let shares_trial = |previous: &StepRow, next: &StepRow| match header.trial {
        Some(_) => previous.trial == next.trial,
        None => previous.actions.is_some() || trial_length.is_none(),
    };
    if let Some(column) = &header.trial {
        validate_trial_order(rows.chunk_by(shares_trial).map(|rows| &rows[0]), column)?;
    }
    rows.chunk_by(shares_trial).map(|rows| create_trial(rows, header, trial_length)).collect()
}

fn parse_number(cell: &Option<String>) -> Option<f64> {
    cell.as_ref()?.parse().ok()
}

fn validate_trial_order<'a>(
    first_rows: impl Iterator<Item = &'a StepRow>,
    column: &Column,
) -> Result {
    let (mut earlier_names, mut previous_number) = (HashSet::new(), None);
    for row in first_rows {
        let (name, number) = (row.trial.as_deref().unwrap_or_default(), parse_number(&row.trial));
        if name.is_empty() {
            return Err(column.create_error(row.number, "is empty; give every row its trial"));
        }
        if !earlier_names.insert(name) || (number.is_some() && number < previous_number) {
            let reason = format!(
                "is “{}”, which is out of order; sort each subject's rows by trial and step, and title a column of subjects “subject”",
                truncate_text(name)
            );
            return Err(column.create_error(row.number, &reason));
        }
        previous_number = number;
    }
    Ok(())
}

fn validate_step_order(rows: &[StepRow], column: &Column) -> Result {
    for [previous, row] in rows.array_windows() {
        if let (Some(previous_step), Some(step)) =
            (parse_number(&previous.step), parse_number(&row.step))
            && step != previous_step + 1.0
        {
            let reason = format!(
                "is {step}, but follows step {previous_step} of the same trial; a row is missing, repeated or out of order"
            );
            return Err(column.create_error(row.number, &reason));
        }
    }
    Ok(())
}

/// Validates that every row but the last has a move, and that a trial of `trial_length` moves has
/// one more row than that.
fn validate_moves(rows: &[StepRow], column: &Column, trial_length: Option<usize>) -> Result {
    let move_count = trial_length.unwrap_or(rows.len() - 1);
    let layout = || {
        format!(
            "a trial has {move_count} rows with a move, then one with its last outcomes and no move"
        )
    };
    if let Some(row) = rows.iter().take(move_count).find(|row| row.actions.is_none()) {
        let reason = match trial_length {
            Some(_) => format!("is empty, so the trial is cut short; {}", layout()),
            None => {
                "is empty; every row but a trial's last needs the move that followed its outcomes"
                    .into()
            }
        };
        return Err(column.create_error(row.number, &reason));
    }
    let (row, problem) = match rows.get(move_count..).unwrap_or_default() {
        _ if trial_length.is_none() => return Ok(()),
        [] => (&rows[rows.len() - 1], "is in the trial's last row, so the trial is cut short"),
        [last, ..] if last.actions.is_some() => (last, "has a move too many"),
        [_, extra, ..] => (extra, "is in a row too many"),
        [_] => return Ok(()),
    };
    Err(column.create_error(row.number, &format!("{problem}; {}", layout())))
}

fn create_trial(rows: &[StepRow], header: &Header, trial_length: Option<usize>) -> Result<Trial> {
    if let Some(column) = &header.step {
        validate_step_order(rows, column)?;
    }
    validate_moves(rows, &header.moves, trial_length)?;
    let mut trial = Trial {
        outcomes: rows.iter().map(|row| row.outcomes.clone()).collect(),
        actions: rows.iter().filter_map(|row| row.actions.clone()).collect(),
        rows: rows.iter().map(|row| row.number).collect(),
    };
    // In a model without trials, the outcomes of the last move may be unrecorded.
    if trial.actions.len() == rows.len() {
        trial.outcomes.push(vec![None; header.outcomes.len()]);
        trial.rows.push(rows[rows.len() - 1].number);
    }
    Ok(trial)
}
