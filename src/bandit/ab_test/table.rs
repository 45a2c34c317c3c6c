//! Decides which rows of a pasted table are included, and adds them up by name.

use super::layout::Layout;
use super::records::{
    classify_rows, get_row_reference, mark_ambiguous_rows, parse_record, summarize_exclusions,
};
use super::roles::Roles;
use super::sums::{Record, group_by_name, sum_counts};
use super::{
    ColumnRole, MAX_ARMS, RowError, RowKind, TableNote, TableQuestion, TestRow, read_test,
};
use crate::{Error, Result};

observable! {
    /// The reader's answers about a pasted table. Rows are indexed from 0, below the header.
    #[derive(Default, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct TableChoices {
        /// The role of each column; `null` keeps the detected one.
        pub roles: Vec<Option<ColumnRole>>,
        /// The indices of rows to include.
        pub include: Vec<usize>,
        /// The indices of rows to exclude.
        pub exclude: Vec<usize>,
        /// Whether to reverse the detected orientation.
        pub transpose: bool,
    }

    /// A column of a pasted table.
    pub struct TableColumn {
        /// Its header cell, which may be empty.
        pub label: String,
        /// `null` until the reader chooses.
        pub role: Option<ColumnRole>,
    }

    /// A row of a pasted table.
    pub struct TableRow {
        /// One for each column.
        pub cells: Vec<String>,
        /// `null` until the reader chooses.
        pub included: Option<bool>,
        /// Determines `included`, unless the reader has chosen.
        pub kind: RowKind,
        /// Why it cannot be included.
        pub error: Option<RowError>,
    }

    /// A pasted table as it was read.
    pub struct ParsedTable {
        /// Its non-empty columns.
        pub columns: Vec<TableColumn>,
        /// Its rows below the header.
        pub rows: Vec<TableRow>,
        /// The first open question.
        pub question: Option<TableQuestion>,
        /// What was skipped, excluded or added up.
        pub notes: Vec<TableNote>,
        /// Each button's totals; empty while there is a question.
        pub buttons: Vec<TestRow>,
    }
}

pub fn read_table(layout: &Layout, choices: &TableChoices) -> Result<ParsedTable> {
    let roles = Roles::assign(layout, &choices.roles)?;
    let chosen = get_row_choices(choices, layout.rows.len())?;
    let mut question = roles.get_question(layout);
    let mut kinds = classify_rows(layout, &roles);
    let mut records = Vec::new();
    if question.is_none() {
        records.extend((0..layout.rows.len()).map(|index| parse_record(layout, &roles, index)));
        mark_ambiguous_rows(&mut kinds, &records, roles.find_column(ColumnRole::Name).is_some());
    }

    let mut rows = Vec::new();
    let mut excluded = Vec::new();
    for (index, (cells, kind)) in layout.rows.iter().zip(kinds).enumerate() {
        let get_reference = || get_row_reference(layout, &roles, index);
        let mut included = chosen[index].or(kind.get_default());
        let mut row_error = None;
        match (included, records.get(index)) {
            (Some(false), _) if chosen[index].is_none() => excluded.push((index, kind)),
            (Some(true), Some(Err(error))) => {
                question.get_or_insert_with(|| TableQuestion::InvalidRow {
                    row: get_reference(),
                    error: error.clone(),
                });
                (included, row_error) = (None, Some(error.clone()));
            }
            (None, _) => {
                question.get_or_insert_with(|| TableQuestion::AmbiguousRow {
                    row: get_reference(),
                    row_kind: kind,
                });
            }
            _ => {}
        }
        rows.push(TableRow { cells: cells.clone(), included, kind, error: row_error });
    }

    let mut notes = layout.notes.clone();
    notes.extend(summarize_exclusions(layout, &roles, &excluded));
    let mut buttons = Vec::new();
    if question.is_none() {
        // Grouping first keeps the order of the buttons when a name's first row is excluded.
        let mut groups = group_by_name(records.iter().flatten());
        groups.retain_mut(|group| {
            group.retain(|record| rows[record.row_index].included == Some(true));
            !group.is_empty()
        });
        if groups.iter().any(|group| group.len() > 1) {
            notes.push(TableNote::Summed);
        }
        match sum_groups(layout, &roles, &groups) {
            Ok(totals) => buttons = totals,
            Err(error) => question = Some(error),
        }
    }
    let create_column =
        |(index, &role)| TableColumn { label: layout.get_label(index).into(), role };
    let columns = roles.0.iter().enumerate().map(create_column).collect();
    Ok(ParsedTable { columns, rows, question, notes, buttons })
}

/// For each row, whether `choices` includes it, or `None` if it does not mention the row.
fn get_row_choices(choices: &TableChoices, row_count: usize) -> Result<Vec<Option<bool>>> {
    let mut chosen = vec![None; row_count];
    for (field, indices, included) in
        [("include", &choices.include, true), ("exclude", &choices.exclude, false)]
    {
        for &index in indices {
            let create_error = || {
                Error::new(field, format!("has index {index}, but the table has {row_count} rows"))
            };
            *chosen.get_mut(index).ok_or_else(create_error)? = Some(included);
        }
    }
    Ok(chosen)
}

/// The totals of each group, or a question if they are not a valid test.
fn sum_groups(
    layout: &Layout,
    roles: &Roles,
    groups: &[Vec<&Record>],
) -> Result<Vec<TestRow>, TableQuestion> {
    if groups.len() > MAX_ARMS {
        return Err(TableQuestion::TooManyArms { count: groups.len() });
    }
    let sum_group = |group: &Vec<&Record>| {
        let counts = sum_counts(group);
        let [clicks, views] = counts.map(|count| count.to_string());
        let total = TestRow { name: group[0].name.clone(), views, clicks };
        match read_test(std::slice::from_ref(&total)).rows.remove(0).error {
            // An arm with zero counts is excluded from the test, and does not invalidate the table.
            Some(error) if counts != [0.0; 2] => Err(TableQuestion::InvalidTotal {
                row: get_row_reference(layout, roles, group[0].row_index),
                has_other_rows: group.len() > 1,
                error,
            }),
            _ => Ok(total),
        }
    };
    groups.iter().map(sum_group).collect()
}
