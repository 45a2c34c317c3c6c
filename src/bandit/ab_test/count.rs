//! Parses the text of one count.

use super::{ColumnRole, CountFault, RowError};
use crate::settings::parse::parse_grouped_integer;
use crate::settings::truncate_text;

pub fn has_digits(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

/// Parses a spreadsheet cell: an integer with optional thousands separators and an optional
/// all-zero fraction. A fraction of three digits is indistinguishable from a thousands group, so
/// `1,000.000` is `None`.
pub fn parse_cell_count(text: &str) -> Option<f64> {
    let integer = match text.rfind(['.', ',']) {
        Some(index) => {
            let (integer_part, separator, fraction) =
                (&text[..index], &text[index..=index], &text[index + 1..]);
            let is_zero_fraction = !matches!(fraction.len(), 0 | 3)
                && fraction.bytes().all(|digit| digit == b'0')
                && !integer_part.contains(separator);
            if is_zero_fraction { integer_part } else { text }
        }
        None => text,
    };
    parse_integer(integer)
}

/// As `parse_grouped_integer`, but rejects mixed separators: `1,234.567` is a decimal.
fn parse_integer(text: &str) -> Option<f64> {
    let mut separators = text.chars().filter(|character| !character.is_ascii_digit());
    let first = separators.next();
    parse_grouped_integer(text).filter(|_| separators.all(|separator| Some(separator) == first))
}

pub fn is_count(text: &str) -> bool {
    parse_cell_count(text).is_some()
}

/// As [`parse_cell_count`], but rejects `1,00`, which may be `1,000` with a digit missing.
pub fn parse_typed_count(text: &str) -> Option<f64> {
    let may_be_thousands =
        parse_integer(&format!("{text}0")).is_some() && parse_integer(text).is_none();
    parse_cell_count(text).filter(|_| !may_be_thousands)
}

/// The error for `text` that is not a valid count of `role`.
pub fn classify_invalid_count(role: ColumnRole, text: &str) -> RowError {
    let fault = if text.is_empty() {
        CountFault::Missing
    } else if has_digits(text) && text.contains('%') {
        CountFault::Percentage
    } else if has_digits(text) && text.starts_with(['-', '−', '–']) {
        CountFault::Negative
    } else if !has_digits(text) || text.contains(char::is_alphabetic) {
        CountFault::NotNumeric
    } else if parse_typed_count(text).is_some() {
        CountFault::TooLarge
    } else if text.contains(['.', ',']) {
        CountFault::Decimal
    } else {
        CountFault::Grouping
    };
    RowError::InvalidCount { role, text: truncate_text(text), fault }
}
