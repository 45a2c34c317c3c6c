//! Finds the orientation and the header of pasted cells.

use super::cells::{HEADER_SEARCH_ROWS, get_width, split_cells};
use super::count::is_count;
use super::labels::is_known_header;
use super::{PasteError, TableNote};

/// A rectangular table with a record in each row and no empty column.
pub struct Layout {
    pub header: Option<Vec<String>>,
    pub rows: Vec<Vec<String>>,
    /// For each row, whether a comma or a space split it into more cells than there are columns.
    pub has_extra_cells: Vec<bool>,
    /// Whether a row has a cell beyond the end of the header, whose labels may then be misaligned.
    pub has_short_header: bool,
    pub notes: Vec<TableNote>,
}

impl Layout {
    /// `transpose` reverses the detected orientation.
    pub fn parse(text: &str, transpose: bool) -> Result<Self, PasteError> {
        let cells = split_cells(text)?;
        let mut rows = cells.rows;
        let mut notes = Vec::new();
        let has_header_column = find_known_header(&rows).is_none()
            && find_known_header(&transpose_rows(&rows)).is_some();
        if has_header_column != transpose {
            rows = transpose_rows(&drop_captions(rows));
            notes.push(TableNote::Transposed);
        }
        let header_index = find_known_header(&rows).or_else(|| find_unknown_header(&rows));
        let title_count =
            header_index.unwrap_or_else(|| rows.iter().position(|row| has_count(row)).unwrap_or(0));
        if title_count > 0 {
            notes.push(TableNote::SkippedLines { count: title_count });
        }
        let mut rows = rows.split_off(title_count);
        let mut header = header_index.map(|_| rows.remove(0));

        let iter_records = || rows.iter().filter(|row| has_count(row));
        // pandas and R print no label above the row names.
        if let Some(header) = &mut header
            && !text.contains([',', ';', '\t', '|'])
            && iter_records().all(|row| row.len() == header.len() + 1)
            && text.lines().any(|line| line.starts_with(' ') && line.contains(&header[0]))
        {
            header.insert(0, String::new());
        }
        let width = header.as_ref().map(Vec::len).or_else(|| iter_records().map(Vec::len).min());
        let is_too_long =
            |row: &Vec<String>| row.iter().skip(width.unwrap_or(0)).any(|cell| !cell.is_empty());
        let has_extra_cells =
            rows.iter().map(|row| cells.has_ambiguous_delimiter && is_too_long(row)).collect();
        let has_short_header =
            header.is_some() && !cells.has_ambiguous_delimiter && iter_records().all(is_too_long);

        let is_used = |&index: &usize| {
            header
                .iter()
                .chain(&rows)
                .any(|row| row.get(index).is_some_and(|cell| !cell.is_empty()))
        };
        let columns: Vec<usize> =
            (0..get_width(&rows).max(width.unwrap_or(0))).filter(is_used).collect();
        let select_columns = |row: &Vec<String>| -> Vec<String> {
            columns.iter().map(|&index| row.get(index).cloned().unwrap_or_default()).collect()
        };
        Ok(Self {
            header: header.as_ref().map(select_columns),
            rows: rows.iter().map(select_columns).collect(),
            has_extra_cells,
            has_short_header,
            notes,
        })
    }

    pub fn column_count(&self) -> usize {
        self.header.as_ref().map_or_else(|| get_width(&self.rows), Vec::len)
    }

    pub fn get_label(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| &header[column])
    }

    /// The rows that have a count, which a footnote does not.
    pub fn iter_records(&self) -> impl Iterator<Item = &Vec<String>> {
        self.rows.iter().filter(|row| has_count(row))
    }

    /// The non-empty cells of `column` in the records that are aligned with the columns.
    pub fn iter_column(&self, column: usize) -> impl Iterator<Item = &str> {
        let rows = std::iter::zip(&self.rows, &self.has_extra_cells);
        rows.filter(|&(row, &has_extra_cells)| !has_extra_cells && has_count(row))
            .map(move |(row, _)| row[column].as_str())
            .filter(|cell| !cell.is_empty())
    }
}

fn count_numbers(row: &[String]) -> usize {
    row.iter().filter(|cell| is_count(cell)).count()
}

fn has_count(row: &[String]) -> bool {
    row.iter().rev().any(|cell| is_count(cell))
}

fn count_filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn transpose_rows(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let get_column =
        |index| rows.iter().map(|row| row.get(index).cloned().unwrap_or_default()).collect();
    (0..get_width(rows)).map(get_column).collect()
}

/// Drops titles and footnotes, which would become columns when transposed.
fn drop_captions(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    if get_width(&rows) > 2 {
        rows.retain(|row| count_filled(row) > 1 || has_count(row));
    }
    rows
}

fn find_known_header(rows: &[Vec<String>]) -> Option<usize> {
    rows.iter().take(HEADER_SEARCH_ROWS).position(|row| is_known_header(row))
}

/// The last row of labels above the first record, or a crosstab's labels `0` and `1`.
fn find_unknown_header(rows: &[Vec<String>]) -> Option<usize> {
    let find_record = |min_count| rows.iter().position(|row| count_numbers(row) >= min_count);
    let Some(first_record) = find_record(2).or_else(|| find_record(1)) else {
        return (rows.len() > 1).then_some(0);
    };
    let min_label_count = count_numbers(&rows[first_record]).min(2);
    let is_binary = rows[first_record].iter().filter(|cell| is_count(cell)).eq(["0", "1"]);
    let labels = rows[..first_record].iter().rposition(|row| count_filled(row) >= min_label_count);
    labels.or(is_binary.then_some(first_record))
}
