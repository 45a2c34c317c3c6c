//! Finds the delimiter and the header of a file of choices, and the columns that the reader needs.

use super::vocabulary::normalize_text;
use crate::model::display_names::{DisplayNames, MOVE_COLUMN};
use crate::model::log_rows::create_cell_error;
use crate::table::{clean_cell, read_records};
use crate::{Error, Result};
use csv::StringRecord;

/// The header is searched for in this many leading rows.
const MAX_HEADER_ROW: usize = 50;
/// A row with more columns is not taken for the header.
const MAX_COLUMNS: usize = 100_000;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// The accepted titles of each column. An earlier one takes precedence.
const MOVE_TITLES: [&str; 2] = [MOVE_COLUMN, "action"];
const SUBJECT_TITLES: [&str; 4] = ["subject", "subject id", "participant", "participant id"];
const TRIAL_TITLES: [&str; 2] = ["trial", "trial number"];
const STEP_TITLES: [&str; 1] = ["step"];

pub struct Column {
    pub index: usize,
    /// Its title as the file has it.
    pub title: String,
}

impl Column {
    pub fn create_error(&self, row_number: usize, reason: &str) -> Error {
        create_cell_error(row_number, &self.title, reason)
    }
}

pub struct Header {
    pub delimiter: char,
    pub row_number: usize,
    /// The number of columns.
    pub width: usize,
    pub moves: Column,
    /// The column of each modality.
    pub outcomes: Vec<Column>,
    pub subject: Option<Column>,
    pub trial: Option<Column>,
    pub step: Option<Column>,
}

/// Normalizes a title, in which an underscore, a hyphen or a point may stand for a space.
fn normalize_title(title: &str) -> String {
    normalize_text(&title.replace(['_', '-', '.'], " "))
}

/// A row that may be the header.
struct Candidate {
    delimiter: char,
    row_number: usize,
    record: StringRecord,
    normalized_titles: Vec<String>,
}

impl Candidate {
    /// The column with the first of `titles` that the row has. It is an error if several have it,
    /// unless exactly one of them matches it in letter case too.
    fn find_column(&self, titles: &[impl AsRef<str>]) -> Result<Option<Column>> {
        for title in titles.iter().map(AsRef::as_ref) {
            let normalized = normalize_title(title);
            let mut columns: Vec<Column> = (0..self.record.len())
                .filter(|&index| self.normalized_titles[index] == normalized)
                .map(|index| Column { index, title: clean_cell(&self.record[index]).into() })
                .collect();
            if columns.len() > 1 && columns.iter().any(|column| column.title == title) {
                columns.retain(|column| column.title == title);
            }
            match &columns[..] {
                [] => {}
                [_] => return Ok(columns.pop()),
                [_, second, ..] => {
                    return Err(second.create_error(self.row_number, "appears twice; keep one"));
                }
            }
        }
        Ok(None)
    }

    fn require_column(&self, titles: &[impl AsRef<str>], contents: &str) -> Result<Column> {
        self.find_column(titles)?.ok_or_else(|| {
            let reason = format!("is missing from the header; add it, with {contents}");
            create_cell_error(self.row_number, titles[0].as_ref(), &reason)
        })
    }
}

/// The accepted titles of a modality's column.
fn list_outcome_titles(names: &DisplayNames, modality: usize) -> Vec<String> {
    let name = &names.modalities[modality].name;
    let reserved = [&MOVE_TITLES[..], &SUBJECT_TITLES, &TRIAL_TITLES, &STEP_TITLES].concat();
    let bare_name = (!reserved.contains(&&normalize_title(name)[..])).then(|| name.clone());
    let indexed = [format!("sensed sense {modality}"), format!("outcome {modality}")];
    [names.format_outcome_column(modality)].into_iter().chain(bare_name).chain(indexed).collect()
}

impl Header {
    /// Takes the delimiter and the leading row that give the most titles of required columns.
    pub fn find(text: &str, names: &DisplayNames) -> Result<Self> {
        let outcome_titles: Vec<_> = (0..names.modalities.len())
            .map(|modality| list_outcome_titles(names, modality))
            .collect();
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            let records = read_records(text, delimiter).take(MAX_HEADER_ROW);
            records.filter(|(_, record)| record.len() <= MAX_COLUMNS).map(
                move |(row_number, record)| {
                    let normalized_titles =
                        record.iter().map(|cell| normalize_title(clean_cell(cell))).collect();
                    Candidate { delimiter, row_number, record, normalized_titles }
                },
            )
        });
        let count_matches = |candidate: &Candidate| {
            let columns = outcome_titles.iter().map(|titles| candidate.find_column(titles));
            let columns = columns
                .chain([&MOVE_TITLES, &TRIAL_TITLES].map(|titles| candidate.find_column(titles)));
            columns.filter(|column| !matches!(column, Ok(None))).count()
        };
        let scored = candidates.map(|candidate| (count_matches(&candidate), candidate));
        let best = scored
            .filter(|&(count, _)| count > 0)
            .min_by_key(|&(count, _)| std::cmp::Reverse(count));
        let Some((_, candidate)) = best else {
            let required: Vec<&str> = outcome_titles.iter().map(|titles| &titles[0][..]).collect();
            let reason = format!(
                "must be CSV in UTF-8, with a header that has the columns “{MOVE_COLUMN}” and “{}”",
                required.join("”, “")
            );
            return Err(Error::new("choices", reason));
        };
        let require_outcomes = |titles: &Vec<String>| {
            candidate
                .require_column(titles, "each row's outcome, or an empty cell for no observation")
        };
        Ok(Self {
            delimiter: candidate.delimiter,
            row_number: candidate.row_number,
            width: candidate.record.len(),
            moves: candidate
                .require_column(&MOVE_TITLES, "the move that followed each row's outcomes")?,
            outcomes: outcome_titles.iter().map(require_outcomes).collect::<Result<_>>()?,
            subject: candidate.find_column(&SUBJECT_TITLES)?,
            trial: candidate.find_column(&TRIAL_TITLES)?,
            step: candidate.find_column(&STEP_TITLES)?,
        })
    }
}
