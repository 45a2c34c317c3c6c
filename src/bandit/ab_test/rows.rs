//! Validates the text of each button's views and clicks.

use super::count::{classify_invalid_count, parse_typed_count};
use super::{ColumnRole, RowError};
use crate::settings::parse::trim;

/// The maximum of each value in the setting `counts`.
const MAX_COUNT: f64 = 1e9;

observable! {
    /// One button's name and counts, as text.
    #[derive(Default, serde::Deserialize)]
    pub struct TestRow {
        /// The reader's name for the button.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub name: Option<String>,
        /// How many people saw the button.
        pub views: String,
        /// How many of them clicked.
        pub clicks: String,
    }

    /// One of a row's two counts.
    #[derive(Copy, Eq, serde::Deserialize)]
    pub enum TestField {
        /// How many people saw the button.
        Views,
        /// How many of them clicked.
        Clicks,
    }

    /// Whether a row takes part in the test.
    #[derive(Copy, Eq)]
    pub enum RowState {
        /// It has views and clicks, and takes part.
        Complete,
        /// Both fields are blank.
        Empty,
        /// One field is blank, and the other is valid.
        Incomplete,
        /// A field is invalid or ambiguous.
        Refused,
    }

    /// The result of validating one row.
    pub struct RowStatus {
        /// Whether it takes part.
        pub state: RowState,
        /// Why the row is incomplete or refused.
        pub error: Option<RowError>,
        /// `error` as a sentence in English.
        pub problem: Option<String>,
        /// The field that the message is about.
        pub field: Option<TestField>,
    }

    /// The result of validating all rows.
    pub struct ParsedCounts {
        /// Each row's [clicks, views], for the setting `counts`; [0, 0] unless it is complete.
        pub counts: Vec<[f64; 2]>,
        /// Each row's name, or for a row without one a letter that no other row has.
        pub names: Vec<String>,
        /// The status of each row.
        pub rows: Vec<RowStatus>,
    }
}

impl TestField {
    fn get_role(self) -> ColumnRole {
        match self {
            Self::Views => ColumnRole::Views,
            Self::Clicks => ColumnRole::Clicks,
        }
    }
}

impl RowStatus {
    fn new(state: RowState) -> Self {
        Self { state, error: None, problem: None, field: None }
    }

    fn from_error(field: TestField, error: RowError) -> Self {
        let is_incomplete = matches!(error, RowError::Incomplete { .. });
        Self {
            state: if is_incomplete { RowState::Incomplete } else { RowState::Refused },
            problem: Some(error.to_string()),
            error: Some(error),
            field: Some(field),
        }
    }
}

/// Parses each row's counts. An invalid row is reported in its `RowStatus`, not as an error.
pub fn read_test(rows: &[TestRow]) -> ParsedCounts {
    let parse = |row| match parse_row(row) {
        Ok(counts) => (counts, RowStatus::new(RowState::Complete)),
        Err(status) => ([0.0; 2], status),
    };
    let (counts, statuses) = rows.iter().map(parse).unzip();
    ParsedCounts { counts, names: assign_names(rows), rows: statuses }
}

/// An unnamed row gets the letter of its index or, if a row has that name, the next unused letter.
pub fn assign_names(rows: &[TestRow]) -> Vec<String> {
    let mut letters: Vec<String> = ('A'..='Z').map(String::from).collect();
    let is_used = |letter: &String| {
        rows.iter().flat_map(|row| &row.name).any(|name| name.eq_ignore_ascii_case(letter))
    };
    letters.retain(|letter| !is_used(letter));
    let assign_name = |(index, row): (usize, &TestRow)| {
        row.name.clone().unwrap_or_else(|| {
            let is_available = |letter: &String| usize::from(letter.as_bytes()[0] - b'A') >= index;
            let position = letters.iter().position(is_available);
            position.map_or_else(|| (index + 1).to_string(), |position| letters.remove(position))
        })
    };
    rows.iter().enumerate().map(assign_name).collect()
}

fn parse_row(row: &TestRow) -> Result<[f64; 2], RowStatus> {
    use TestField::{Clicks, Views};
    let report_missing = |field: TestField| {
        RowStatus::from_error(field, RowError::Incomplete { role: field.get_role() })
    };
    match (parse_field(Views, &row.views)?, parse_field(Clicks, &row.clicks)?) {
        (None, None) => Err(RowStatus::new(RowState::Empty)),
        (Some(0.0), _) => Err(RowStatus::from_error(Views, RowError::ZeroViews)),
        (None, Some(_)) => Err(report_missing(Views)),
        (Some(_), None) => Err(report_missing(Clicks)),
        (Some(views), Some(count)) if count > views => {
            let error = RowError::ExceedsViews { role: ColumnRole::Clicks, count, views };
            Err(RowStatus::from_error(Clicks, error))
        }
        (Some(views), Some(clicks)) => Ok([clicks, views]),
    }
}

fn parse_field(field: TestField, text: &str) -> Result<Option<f64>, RowStatus> {
    let text = trim(text);
    match parse_typed_count(text) {
        _ if text.is_empty() => Ok(None),
        Some(count) if count <= MAX_COUNT => Ok(Some(count)),
        _ => Err(RowStatus::from_error(field, classify_invalid_count(field.get_role(), text))),
    }
}
