//! The state of the figure's A/B test form, which the setting `form` stores as JSON.

use super::layout::Layout;
use super::rows::assign_names;
use super::split::{parse_pasted_text, read_single_column};
use super::sums::find_sums;
use super::table::read_table;
use super::{
    MAX_ARMS, ParsedCounts, ParsedTable, PasteError, TableChoices, TestField, TestRow, read_test,
};
use crate::{Error, Result};

const MIN_ARMS: usize = 2;

observable! {
    /// What the reader entered.
    #[derive(serde::Deserialize)]
    #[serde(tag = "kind")]
    pub enum TestForm {
        /// The text of each button's fields.
        Typed {
            /// From 2 to 10 rows.
            rows: Vec<TestRow>,
            /// Whether the rows are the example's, which the reader's first entry replaces.
            #[serde(default)]
            example: bool,
        },
        /// A pasted table.
        Pasted {
            /// The text as it was pasted.
            text: String,
            /// The reader's answers about it.
            #[serde(default)]
            choices: TableChoices,
        },
    }

    /// The result of pasting text into a field.
    #[serde(tag = "kind")]
    pub enum PasteOutcome {
        /// The text is one cell, which the field should take as it is.
        SingleCell,
        /// The text changes the form.
        Accepted {
            /// The new form.
            form: TestForm,
        },
        /// The text cannot be read.
        Rejected {
            /// Why.
            error: PasteError,
        },
    }

    /// A form and its result.
    pub struct ParsedForm {
        /// The form, with its defaults filled in.
        pub form: TestForm,
        /// Each button's text; at least two rows, which are blank while `table` has a question.
        pub rows: Vec<TestRow>,
        /// The counts and names of `rows`.
        pub test: ParsedCounts,
        /// The pasted table, if the form is one.
        pub table: Option<ParsedTable>,
    }
}

/// Parses the JSON of a [`TestForm`].
///
/// # Errors
/// If `json` is malformed or past a limit. Invalid counts are reported in the result instead.
pub fn read_form(json: &str) -> Result<ParsedForm> {
    let form: TestForm = serde_json::from_str(json).map_err(|error| {
        Error::new("form", format!("is not the JSON of an A/B test form: {error}"))
    })?;
    let (mut rows, table) = match &form {
        TestForm::Typed { rows, .. } => (rows.clone(), None),
        TestForm::Pasted { text, choices } => {
            let table = Layout::parse(text, choices.transpose)
                .map_err(Error::from)
                .and_then(|layout| read_table(&layout, choices))
                .map_err(|error| error.with_parent("form"))?;
            (table.buttons.clone(), Some(table))
        }
    };
    validate_row_count("form", rows.len())?;
    rows.resize(rows.len().max(MIN_ARMS), TestRow::default());
    Ok(ParsedForm { test: read_test(&rows), form, rows, table })
}

fn validate_row_count(field: &str, row_count: usize) -> Result {
    if row_count > MAX_ARMS {
        return Err(Error::new(field, PasteError::TooManyArms { count: row_count }.to_string()));
    }
    Ok(())
}

/// Pastes `text` into `field` of `rows[row_index]`. One column or one row is merged into `rows`; a
/// table replaces them.
///
/// # Errors
/// If there are more than 10 `rows`. Invalid `text` is reported in the result instead.
pub fn paste_into_form(
    rows: &[TestRow],
    row_index: usize,
    field: TestField,
    text: &str,
) -> Result<PasteOutcome> {
    validate_row_count("rows", rows.len())?;
    Ok(match merge_pasted_text(rows, row_index, field, text) {
        Ok(None) => PasteOutcome::SingleCell,
        Ok(Some(form)) => PasteOutcome::Accepted { form },
        Err(error) => PasteOutcome::Rejected { error },
    })
}

fn merge_pasted_text(
    rows: &[TestRow],
    row_index: usize,
    field: TestField,
    text: &str,
) -> Result<Option<TestForm>, PasteError> {
    let Some(layout) = parse_pasted_text(text, false)? else { return Ok(None) };
    let (pasted_rows, single_field) = match read_single_column(text, &layout)? {
        Some(column) => (column.rows, Some(column.field.unwrap_or(field))),
        None => match read_table(&layout, &TableChoices::default())
            .expect("the default choices are valid")
        {
            table if table.rows.len() == 1 && table.buttons.len() == 1 => (table.buttons, None),
            _ => return Ok(Some(create_pasted_form(text.into()))),
        },
    };
    let mut rows = rows.to_vec();
    for (offset, pasted) in pasted_rows.into_iter().enumerate() {
        let index = match &pasted.name {
            Some(name) => find_row_for_name(&rows, row_index, name),
            None => row_index.saturating_add(offset),
        };
        if index >= MAX_ARMS {
            return Err(PasteError::TooManyArms { count: index.saturating_add(1) });
        }
        rows.resize(rows.len().max(index + 1), TestRow::default());
        let row = &mut rows[index];
        row.name = pasted.name.or(row.name.take());
        match single_field {
            Some(TestField::Views) => row.views = pasted.views,
            Some(TestField::Clicks) => row.clicks = pasted.views,
            None => (row.views, row.clicks) = (pasted.views, pasted.clicks),
        }
    }
    // Columns that were pasted one at a time may include their total, which only a table asks about.
    let test = read_test(&rows);
    if find_sums(&test.counts).next().is_some() {
        return Ok(Some(create_pasted_form(format_rows(&rows, &test.names))));
    }
    Ok(Some(TestForm::Typed { rows, example: false }))
}

fn create_pasted_form(text: String) -> TestForm {
    TestForm::Pasted { text, choices: TableChoices::default() }
}

/// The index of the row that shows `name`, else of the first unnamed row from `start`, else of a
/// new row.
fn find_row_for_name(rows: &[TestRow], start: usize, name: &str) -> usize {
    let same_name = assign_names(rows).iter().position(|other| other.eq_ignore_ascii_case(name));
    let find_unnamed = || (start..rows.len()).find(|&index| rows[index].name.is_none());
    same_name.or_else(find_unnamed).unwrap_or(rows.len())
}

/// Formats `rows` as tab-separated values with a header.
fn format_rows(rows: &[TestRow], names: &[String]) -> String {
    let format_row = |(row, name): (&TestRow, &String)| {
        let cells = [name, &row.views, &row.clicks];
        cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join("\t")
    };
    let lines: Vec<String> = rows.iter().zip(names).map(format_row).collect();
    format!("Name\tViews\tClicks\n{}", lines.join("\n"))
}
