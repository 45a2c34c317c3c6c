//! Splits delimited text into records, as spreadsheets save and copy it.

use crate::settings::parse::trim;
use csv::StringRecord;

/// Each record of `text` with its row number, which counts from 1 and includes empty lines, as a
/// spreadsheet does. Records may differ in length.
pub fn read_records(text: &str, delimiter: char) -> impl Iterator<Item = (usize, StringRecord)> {
    let text = text.trim_start_matches('\u{feff}');
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut row_number = 0;
    // A flexible reader of valid UTF-8 in memory has no errors.
    reader.into_records().flatten().map(move |record| {
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        row_number += 1 + count_empty_lines(text.as_bytes(), offset);
        (row_number, record)
    })
}

/// The number of empty lines at `offset`, which may be inside the previous line's CRLF.
fn count_empty_lines(bytes: &[u8], offset: usize) -> usize {
    let breaks = (offset..bytes.len()).take_while(|&index| matches!(bytes[index], b'\r' | b'\n'));
    breaks.filter(|&index| !(bytes[index] == b'\n' && bytes[..index].ends_with(b"\r"))).count()
}

/// Trims `cell`, and removes the quotes that the CSV reader keeps if a space precedes them.
pub fn clean_cell(cell: &str) -> &str {
    let cell = trim(cell);
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, trim)
}
