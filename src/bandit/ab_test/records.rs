//! Classifies and parses the rows of a pasted table.

use super::count::{classify_invalid_count, parse_cell_count};
use super::labels::is_summary_label;
use super::layout::Layout;
use super::roles::Roles;
use super::sums::{Record, find_sum_rows};
use super::{ColumnRole, RowError, RowKind, TableNote, TableReference};
use crate::settings::truncate_text;

impl RowKind {
    pub(super) fn get_default(self) -> Option<bool> {
        match self {
            Self::Data => Some(true),
            Self::Summary | Self::Caption => Some(false),
            Self::Unnamed | Self::Sum => None,
        }
    }
}

/// Classifies each row by its text alone, as `Data`, `Summary` or `Caption`.
pub fn classify_rows(layout: &Layout, roles: &Roles) -> Vec<RowKind> {
    // A filter such as "All users" in every row marks no summary.
    let label_columns: Vec<usize> = (0..roles.0.len())
        .filter(|&column| {
            roles.0[column] == Some(ColumnRole::Name)
                || !layout.iter_records().all(|row| is_summary_label(&row[column]))
        })
        .collect();
    let classify_row = |row: &Vec<String>| {
        let is_label = |cell: &String| cell.contains(char::is_alphabetic);
        let is_caption = is_label(&row[0]) && row[1..].iter().all(String::is_empty);
        let has_summary_label =
            |&column: &usize| is_label(&row[column]) && is_summary_label(&row[column]);
        if is_caption || Some(row) == layout.header.as_ref() {
            RowKind::Caption
        } else if label_columns.iter().any(has_summary_label) {
            RowKind::Summary
        } else {
            RowKind::Data
        }
    };
    layout.rows.iter().map(classify_row).collect()
}

pub type RecordResult = Result<Record, RowError>;

pub fn get_row_name(row: &[String], roles: &Roles) -> Option<String> {
    let name = &row[roles.find_column(ColumnRole::Name)?];
    (!name.is_empty()).then(|| name.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub fn parse_record(layout: &Layout, roles: &Roles, row_index: usize) -> RecordResult {
    if layout.has_extra_cells[row_index] {
        return Err(RowError::ExtraCells);
    }
    let row = &layout.rows[row_index];
    let [views, clicks, non_clicks] = ColumnRole::COUNTS.map(|role| {
        let parse = |column: usize| {
            parse_cell_count(&row[column]).ok_or_else(|| classify_invalid_count(role, &row[column]))
        };
        roles.find_column(role).map(parse).transpose()
    });
    let counts = match (views?, clicks?, non_clicks?) {
        (Some(views), Some(clicks), Some(non_clicks)) if clicks + non_clicks != views => {
            return Err(RowError::WrongTotal { clicks, non_clicks, views });
        }
        (Some(views), None, Some(non_clicks)) if non_clicks > views => {
            return Err(RowError::ExceedsViews {
                role: ColumnRole::NonClicks,
                count: non_clicks,
                views,
            });
        }
        (Some(views), Some(clicks), _) => [clicks, views],
        (Some(views), None, Some(non_clicks)) => [views - non_clicks, views],
        (None, Some(clicks), Some(non_clicks)) => [clicks, clicks + non_clicks],
        _ => unreachable!("`Roles::get_question` is `None`, so two count columns are assigned"),
    };
    Ok(Record { row_index, name: get_row_name(row, roles), counts })
}

/// Changes `Data` to `Unnamed` or `Sum` for the rows that the reader must confirm.
pub fn mark_ambiguous_rows(kinds: &mut [RowKind], records: &[RecordResult], has_names: bool) {
    let is_data = |record: &&Record| kinds[record.row_index] == RowKind::Data;
    let data: Vec<Record> = records.iter().flatten().filter(is_data).cloned().collect();
    if has_names && data.iter().any(|record| record.name.is_some()) {
        for record in data.iter().filter(|record| record.name.is_none()) {
            kinds[record.row_index] = RowKind::Unnamed;
        }
    }
    for row_index in find_sum_rows(&data) {
        kinds[row_index] = RowKind::Sum;
    }
}

pub fn get_row_reference(layout: &Layout, roles: &Roles, index: usize) -> TableReference {
    let name = get_row_name(&layout.rows[index], roles);
    TableReference { number: index + 1, name: name.map(|name| truncate_text(&name)) }
}

/// One note for each kind of row in `excluded`.
pub fn summarize_exclusions(
    layout: &Layout,
    roles: &Roles,
    excluded: &[(usize, RowKind)],
) -> Vec<TableNote> {
    let create_note = |row_kind: RowKind| {
        let mut indices = excluded.iter().filter(|entry| entry.1 == row_kind).map(|entry| entry.0);
        let row = get_row_reference(layout, roles, indices.next()?);
        Some(TableNote::ExcludedRows { row, other_count: indices.count(), row_kind })
    };
    [RowKind::Summary, RowKind::Caption].into_iter().filter_map(create_note).collect()
}
