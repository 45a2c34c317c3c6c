//! Reads pasted text as the rows of a test.

use super::count::is_count;
use super::layout::Layout;
use super::records::{classify_rows, get_row_name, summarize_exclusions};
use super::roles::Roles;
use super::table::read_table;
use super::{
    ColumnRole, MAX_ARMS, PasteError, RowKind, TableChoices, TableNote, TestField, TestRow,
};
use crate::{Error, Result};
use std::collections::HashSet;

observable! {
    /// Pasted cells, as rows for `readTest`.
    pub struct PastedTest {
        /// One for each button, and at most 10.
        pub rows: Vec<TestRow>,
        /// What was skipped, excluded or added up, in sentences for the reader.
        pub note: Option<String>,
        /// Whether there was only one column of counts. It is then in `views`, whatever it counts,
        /// and each `clicks` is empty.
        pub single: bool,
        /// What that single column counts, if its label says.
        pub field: Option<TestField>,
    }
}

/// Reads `text` as each button's name, views and clicks. Returns `None` if it is one cell.
///
/// If the role of a column or the inclusion of a row is ambiguous and `choices` does not resolve
/// it. The message names that column or row.
pub fn split_test(text: &str, choices: &TableChoices) -> Result<Option<PastedTest>> {
    let Some(layout) = parse_pasted_text(text, choices.transpose)? else { return Ok(None) };
    if *choices == TableChoices::default()
        && let Some(column) = read_single_column(text, &layout)?
    {
        return Ok(Some(column));
    }
    let table = read_table(&layout, choices)?;
    if let Some(question) = table.question {
        return Err(Error::new("text", format!("is ambiguous. {question}")));
    }
    Ok(Some(PastedTest {
        rows: table.buttons,
        note: join_notes(&table.notes),
        single: false,
        field: None,
    }))
}

/// Returns `None` if `text` is the content of one field.
pub fn parse_pasted_text(text: &str, transpose: bool) -> Result<Option<Layout>, PasteError> {
    // In a lone `1,5` or `950 clicks`, the comma or the space is no delimiter.
    let line = text.trim();
    let words = line.split(|character: char| !character.is_alphanumeric());
    let is_phrase = line.split(' ').filter(|word| is_count(word)).count() == 1;
    let is_one_cell = !line.contains(['\t', '\r', '\n', ';', '|'])
        && (is_phrase
            || words.filter(|word| is_count(word)).count() < 2
            || !line.contains(char::is_alphabetic));
    if is_one_cell {
        return Ok(None);
    }
    let layout = Layout::parse(text, transpose)?;
    if layout.rows.is_empty() {
        return Err(PasteError::NoCounts);
    }
    Ok(Some(layout))
}

fn join_notes(notes: &[TableNote]) -> Option<String> {
    (!notes.is_empty())
        .then(|| notes.iter().map(TableNote::to_string).collect::<Vec<_>>().join(" "))
}

/// Reads a layout that is one column of counts, with or without a column of distinct names.
pub fn read_single_column(text: &str, layout: &Layout) -> Result<Option<PastedTest>, PasteError> {
    let roles = Roles::assign(layout, &[]).expect("an empty list of chosen roles is valid");
    let (column, role) = match roles.0[..] {
        [role] => (0, role),
        [Some(ColumnRole::Name), role] => (1, role),
        _ => return Ok(None),
    };
    let field = match role {
        Some(ColumnRole::Views) => Some(TestField::Views),
        Some(ColumnRole::Clicks) => Some(TestField::Clicks),
        None => None,
        Some(_) => return Ok(None),
    };
    let kinds = classify_rows(layout, &roles).into_iter().enumerate();
    let (included, excluded): (Vec<_>, Vec<_>) =
        kinds.partition(|&(_, kind)| kind == RowKind::Data);
    let create_row = |&(index, _): &(usize, RowKind)| TestRow {
        name: get_row_name(&layout.rows[index], &roles),
        views: layout.rows[index][column].clone(),
        clicks: String::new(),
    };
    let rows: Vec<TestRow> = included.iter().map(create_row).collect();
    let mut names = HashSet::new();
    let has_distinct_names =
        column == 0 || rows.iter().all(|row| row.name.is_some() && names.insert(&row.name));
    if rows.len() > MAX_ARMS || !has_distinct_names {
        return Ok(None);
    }
    // Skipping an empty cell would move the counts below it to the wrong buttons.
    if column == 0
        && let Some(index) = text.trim().lines().position(|line| line.trim().is_empty())
    {
        return Err(PasteError::EmptyCell { number: index + 1 });
    }
    let notes = [layout.notes.clone(), summarize_exclusions(layout, &roles, &excluded)].concat();
    Ok(Some(PastedTest { rows, note: join_notes(&notes), single: true, field }))
}
