//! Reads people's choices from a CSV file with a row for each step.

mod header;
mod trials;
mod vocabulary;

use super::subjects::{MAX_SUBJECTS, Subject};
use crate::inference::discrete::DiscreteAgent;
use crate::model::display_names::DisplayNames;
use crate::model::log_rows::{LogRows, create_cell_error};
use crate::model::{ModelText, ParameterValues, TrialLog};
use crate::table::{clean_cell, read_records};
use crate::{Error, Result};
use csv::StringRecord;
use header::{Column, Header};
use indexmap::IndexMap;
use trials::{StepRow, split_trials};
use vocabulary::{Vocabulary, normalize_text};

/// The maximum size of a file of choices, in bytes.
pub const MAX_CHOICES_BYTES: usize = 100_000_000;
/// The maximum number of rows in a file of choices.
pub const MAX_CHOICES_ROWS: usize = 200_000;

/// A row below the header.
struct DataRow {
    number: usize,
    record: StringRecord,
}

impl DataRow {
    /// The cell in `column`. A spreadsheet may omit empty cells at the end of a row.
    fn get_cell(&self, column: &Column) -> &str {
        clean_cell(self.record.get(column.index).unwrap_or_default())
    }
}

/// Reads the trials of each subject in `text`, in order of first appearance. An error has the field
/// `choices`, and names the row and the column.
pub fn read_choices(model: &ModelText, text: &str) -> Result<Vec<Subject>> {
    let agent = model.create_agent(&ParameterValues::default())?;
    let trial_length = model.get_template()?.trial_length;
    let names = DisplayNames::new(&agent);
    validate_size(text)?;
    let header = Header::find(text, &names)?;
    let rows = collect_data_rows(text, &header)?;
    let steps = decode_rows(&rows, &header, &agent, &names)?;

    let mut steps_by_subject: IndexMap<&str, Vec<StepRow>> = IndexMap::new();
    for (row, step) in rows.iter().zip(steps) {
        let name = header.subject.as_ref().map_or("", |column| row.get_cell(column));
        if let Some(column) = &header.subject {
            if name.is_empty() {
                return Err(column.create_error(row.number, "is empty; give every row its subject"));
            }
            if steps_by_subject.len() == MAX_SUBJECTS && !steps_by_subject.contains_key(name) {
                let reason = format!("exceeds the limit of {MAX_SUBJECTS} subjects");
                return Err(column.create_error(row.number, &reason));
            }
        }
        steps_by_subject.entry(name).or_default().push(step);
    }
    let create_subject = |(name, steps): (&str, Vec<StepRow>)| {
        let trials = split_trials(steps, &header, trial_length)?;
        LogRows::new(TrialLog::new(trials.clone()), &agent, trial_length)?
            .validate_moves_are_allowed(&agent)?;
        Ok(Subject { name: name.into(), trials })
    };
    steps_by_subject.into_iter().map(create_subject).collect()
}

fn validate_size(text: &str) -> Result {
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
    let reason = if text.len() > MAX_CHOICES_BYTES {
        format!("must be at most {MAX_CHOICES_BYTES} bytes, not {}", text.len())
    } else if let row_count = lines.count().saturating_sub(1)
        && row_count > MAX_CHOICES_ROWS
    {
        format!("must have at most {MAX_CHOICES_ROWS} rows, not {row_count}")
    } else {
        return Ok(());
    };
    Err(Error::new("choices", format!("{reason}; split the file by subject")))
}

/// The rows below the header, without blank rows and repetitions of the header.
fn collect_data_rows(text: &str, header: &Header) -> Result<Vec<DataRow>> {
    let mut rows = Vec::new();
    for (number, record) in
        read_records(text, header.delimiter).skip_while(|(number, _)| *number <= header.row_number)
    {
        let row = DataRow { number, record };
        let is_filled = |cell: &str| !clean_cell(cell).is_empty();
        let is_header = header
            .outcomes
            .iter()
            .chain([&header.moves])
            .all(|column| row.get_cell(column) == column.title);
        if is_header || !row.record.iter().any(is_filled) {
            continue;
        }
        if let Some(offset) = row.record.iter().skip(header.width).position(is_filled) {
            let reason = format!(
                "is beyond the header's {} columns; put quotes around a cell that has a {:?}",
                header.width, header.delimiter
            );
            return Err(create_cell_error(
                number,
                &(header.width + offset + 1).to_string(),
                &reason,
            ));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return Err(Error::new(
            "choices",
            format!("must have rows below the header in row {}", header.row_number),
        ));
    }
    Ok(rows)
}

/// Converts the cells of each of `rows` to indices.
fn decode_rows(
    rows: &[DataRow],
    header: &Header,
    agent: &DiscreteAgent,
    names: &DisplayNames,
) -> Result<Vec<StepRow>> {
    let fit_to_column = |vocabulary: Vocabulary, column| {
        (vocabulary.select_notation(rows.iter().map(|row| row.get_cell(column))), column)
    };
    let moves = fit_to_column(Vocabulary::from_moves(agent, names), &header.moves);
    let modalities: Vec<_> = (names.modalities.iter().zip(&header.outcomes))
        .map(|(modality, column)| {
            fit_to_column(Vocabulary::from_outcomes(&modality.values), column)
        })
        .collect();
    let decode_row = |row: &DataRow| {
        let decode = |(vocabulary, column): &(Vocabulary, &Column)| {
            vocabulary
                .decode(row.get_cell(column))
                .map_err(|reason| column.create_error(row.number, &reason))
        };
        let get_text = |column: &Option<Column>| {
            column.as_ref().map(|column| normalize_text(row.get_cell(column)))
        };
        Ok(StepRow {
            number: row.number,
            trial: get_text(&header.trial),
            step: get_text(&header.step),
            actions: decode(&moves)?
                .map(|joint_action| agent.joint_actions()[joint_action].clone()),
            outcomes: modalities.iter().map(decode).collect::<Result<_>>()?,
        })
    };
    rows.iter().map(decode_row).collect()
}
