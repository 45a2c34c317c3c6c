//! Splits pasted text into rows of cells.

use super::PasteError;
use super::count::{has_digits, is_count};
use super::labels::is_known_header;
use crate::settings::parse::is_blank;
use crate::table::{clean_cell, read_records};

const MAX_BYTES: usize = 1_000_000;
const MAX_ROWS: usize = 20_000;
const MAX_COLUMNS: usize = 100;
/// A header is searched for in this many leading rows.
pub const HEADER_SEARCH_ROWS: usize = 50;

pub struct Cells {
    /// Trimmed cells, without blank rows and horizontal rules. Rows may differ in length.
    pub rows: Vec<Vec<String>>,
    /// Whether the delimiter also occurs inside numbers and names, as a comma or a space does.
    pub has_ambiguous_delimiter: bool,
}

pub fn split_cells(text: &str) -> Result<Cells, PasteError> {
    validate_size("bytes", text.len(), MAX_BYTES)?;
    let delimiter = detect_delimiter(text);
    let rows: Vec<_> = parse_rows(text, delimiter).collect();
    validate_size("rows", rows.len(), MAX_ROWS)?;
    validate_size("columns", get_width(&rows), MAX_COLUMNS)?;
    let spans_rows = |cell: &String| cell.contains(['\r', '\n']) && cell.contains(delimiter);
    if text.matches('"').count() % 2 == 1
        && let Some(index) = rows.iter().position(|row| row.iter().any(spans_rows))
    {
        return Err(PasteError::UnclosedQuote { number: index + 1 });
    }
    Ok(Cells { rows, has_ambiguous_delimiter: matches!(delimiter, ',' | ' ') })
}

pub fn get_width(rows: &[Vec<String>]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

fn validate_size(unit: &str, size: usize, max: usize) -> Result<(), PasteError> {
    if size > max {
        return Err(PasteError::TooLarge { unit: unit.into(), size, max });
    }
    Ok(())
}

fn detect_delimiter(text: &str) -> char {
    let has_known_header = |&delimiter: &char| {
        parse_rows(text, delimiter).take(HEADER_SEARCH_ROWS).any(|row| is_known_header(&row))
    };
    // A line that is one count, such as `20,000`, has no delimiter.
    let lines: Vec<&str> = text
        .split(['\r', '\n'])
        .filter(|line| has_digits(line) && !is_count(line.trim_matches('"')))
        .collect();
    let splits_most_lines = |&delimiter: &char| {
        let is_split = |line: &&&str| {
            // In `1,200 5,000` the commas belong to the counts.
            let mut words = line.split(' ').filter(|word| !is_count(word));
            let mut unquoted = line.split('"').step_by(2);
            unquoted.any(|part| part.contains(delimiter))
                && (delimiter != ',' || words.any(|word| word.contains(',')))
        };
        2 * lines.iter().filter(is_split).count() >= lines.len().max(1)
    };
    let delimiters = ['\t', ';', '|', ',', ' '];
    // A title such as "Views and clicks" must not select the space.
    let detect_from_header = || delimiters[..4].iter().copied().find(has_known_header);
    let detect_from_lines = || delimiters.into_iter().find(splits_most_lines);
    // Under a header such as `a,b`, the line `500,120` is two cells.
    let detect_from_first_line = || {
        let has_comma =
            text.lines().next().is_some_and(|line| line.contains(',') && !is_count(line));
        has_comma.then_some(',')
    };
    detect_from_header().or_else(detect_from_lines).or_else(detect_from_first_line).unwrap_or('\t')
}

fn parse_rows(text: &str, delimiter: char) -> impl Iterator<Item = Vec<String>> {
    let rows = read_records(text, delimiter).map(move |(_, record)| clean_row(&record, delimiter));
    rows.filter(|row| row.iter().any(|cell| cell.contains(char::is_alphanumeric)))
}

fn clean_row(record: &csv::StringRecord, delimiter: char) -> Vec<String> {
    // In a Markdown table, `*` and backticks are formatting.
    let is_padding =
        |character| is_blank(character) || (delimiter == '|' && matches!(character, '*' | '`'));
    let mut row: Vec<String> =
        record.iter().map(|cell| clean_cell(cell.trim_matches(is_padding)).to_owned()).collect();
    if delimiter == ' ' {
        row.retain(|cell| !cell.is_empty());
    }
    row
}
