//! Parsing of typed and pasted text into values.

use super::{Range, ValueKind, ValueSchema, Violation, find_option};
use crate::{Error, Result};
use serde::Serialize;

/// The limit on the text of a number or a list. It is far above the longest declared list.
const MAX_INPUT_BYTES: usize = 100_000;

/// The result of [`parse_value`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ParsedValue {
    /// A boolean.
    Flag(bool),
    /// A number, which may be an integer.
    Number(f64),
    /// A choice's option in its declared character case, or unmodified text.
    Text(String),
    /// A list.
    List(Vec<ParsedValue>),
}

enum ParseError {
    /// The text is malformed, or its value does not match the schema.
    Invalid(Violation),
    /// The text has two interpretations, which the message lists.
    Ambiguous(String),
}

impl ParseError {
    fn invalid_text(text: &str) -> Self {
        Self::Invalid(Violation::from_text(trim(text)))
    }
}

/// Parses `text` and validates it against `schema`. An error has `name` as its field.
pub fn parse_value(name: &str, schema: &ValueSchema, text: &str) -> Result<ParsedValue> {
    if schema.kind != ValueKind::Text && text.len() > MAX_INPUT_BYTES {
        return Err(Violation::from_text_length(text.chars().count()).into_error(schema, name));
    }
    parse_by_kind(schema, text, false).map_err(|error| match error {
        ParseError::Invalid(violation) => violation.into_error(schema, name),
        ParseError::Ambiguous(message) => Error::new(name, format!("is ambiguous: {message}")),
    })
}

fn parse_by_kind(
    schema: &ValueSchema,
    text: &str,
    is_list_item: bool,
) -> Result<ParsedValue, ParseError> {
    match schema.kind {
        ValueKind::Text => Ok(ParsedValue::Text(text.into())),
        ValueKind::Flag => match trim(text).to_ascii_lowercase().as_str() {
            // An HTML boolean attribute is true when it is empty.
            "true" | "on" | "yes" | "1" | "" => Ok(ParsedValue::Flag(true)),
            "false" | "off" | "no" | "0" => Ok(ParsedValue::Flag(false)),
            _ => Err(ParseError::invalid_text(text)),
        },
        ValueKind::Choice => match find_option(schema.options(), trim(text)) {
            Some(index) => Ok(ParsedValue::Text(schema.options()[index].to_string())),
            None => Err(ParseError::invalid_text(text)),
        },
        ValueKind::Number => {
            parse_number(schema.range(), text, is_list_item).map(ParsedValue::Number)
        }
        ValueKind::List => parse_list(schema, text).map(ParsedValue::List),
    }
}

/// Whether `character` is whitespace, or a zero-width character that copied text often contains.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{200e}' | '\u{feff}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_thousands_separator(character: char) -> bool {
    matches!(character, ',' | '.' | '\'' | '’' | '_') || is_blank(character)
}

/// Removes the thousands separators from an unsigned integer. `None` if the grouping is invalid.
fn remove_grouping(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.split(is_thousands_separator).collect();
    let is_valid_grouping = match groups[..] {
        // The Indian numbering system has groups of two before the last: 1,00,000.
        [first, ref middle @ .., last] => {
            let is_uniform =
                [2, 3].iter().any(|&size| middle.iter().all(|group| group.len() == size));
            first.len() <= 3 && !first.starts_with('0') && is_uniform && last.len() == 3
        }
        _ => true,
    };
    (is_valid_grouping && groups.iter().all(|group| is_digits(group))).then(|| groups.concat())
}

/// Parses an unsigned integer whose thousands may be separated by commas, points, spaces or
/// apostrophes: `20000`, `20,000`, `20.000` or `20 000`. Anything else, such as `2,5`, is `None`.
pub(crate) fn parse_grouped_integer(text: &str) -> Option<f64> {
    remove_grouping(trim(text))?.parse().ok()
}

/// Parses an unsigned number whose last point or comma, if any, is the decimal separator.
fn parse_decimal(text: &str) -> Option<f64> {
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.to_ascii_lowercase().strip_prefix(prefix) {
            return u64::from_str_radix(digits, radix).ok().map(|number| number as f64);
        }
    }
    if let Some(percent) = text.strip_suffix('%') {
        // Parsing with an exponent rounds once, so 0.7% equals 0.007. Dividing by 100 would not.
        return format!("{}e-2", parse_decimal(trim(percent)).filter(|_| !percent.contains('%'))?)
            .parse()
            .ok();
    }
    let normalized = match text.rfind(['.', ',']) {
        Some(offset) => {
            let (integer_part, separator, fraction) =
                (&text[..offset], &text[offset..=offset], &text[offset + 1..]);
            if integer_part.contains(separator) {
                return None;
            }
            let integer_part = if integer_part.is_empty() {
                String::new()
            } else {
                remove_grouping(integer_part)?
            };
            format!("{integer_part}.{fraction}")
        }
        None => text.into(),
    };
    normalized
        .starts_with(|first: char| first.is_ascii_digit() || first == '.')
        .then(|| normalized.parse().ok())?
}

/// Splits `text` into its sign, as 1 or −1, and the remainder.
fn split_sign(text: &str) -> (f64, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn parse_number(range: Range, text: &str, is_list_item: bool) -> Result<f64, ParseError> {
    let text = trim(text);
    let (sign, digits) = split_sign(text);
    let apply_sign = |magnitude: f64| if magnitude == 0.0 { 0.0 } else { sign * magnitude };
    let number = match (
        parse_grouped_integer(digits).map(apply_sign),
        parse_decimal(digits).map(apply_sign),
    ) {
        (Some(integer), _) if range.is_integer => Some(integer),
        (Some(integer), Some(decimal)) if digits.contains(',') && !digits.contains('.') => {
            // The range disambiguates a negative number or a list item, such as the height −1,125.
            // A lone 1,000 is more likely an out-of-range thousand, and must not parse as 1.
            if range.contains(integer) || !(is_list_item || sign < 0.0) {
                let message =
                    format!("\"{text}\" could be {integer} or {decimal}; write one of those");
                return Err(ParseError::Ambiguous(message));
            }
            Some(decimal)
        }
        (integer, decimal) => decimal.or(integer),
    };
    number.filter(|&number| range.contains(number)).ok_or_else(|| ParseError::invalid_text(text))
}

fn parse_list(schema: &ValueSchema, text: &str) -> Result<Vec<ParsedValue>, ParseError> {
    let item_schema = schema.item();
    let text = normalize_list(text);
    let tokens = match item_schema.kind {
        ValueKind::List => split_rows(&text),
        _ => split_items(&text, item_schema),
    };
    let parse_item = |(index, token): (usize, &&str)| {
        parse_by_kind(item_schema, token, true).map_err(|error| match error {
            ParseError::Invalid(_) => {
                ParseError::Invalid(Violation::from_text(token).in_item(index))
            }
            ParseError::Ambiguous(message) => {
                ParseError::Ambiguous(format!("in item {}, {message}", index + 1))
            }
        })
    };
    let items = tokens.iter().enumerate().map(parse_item).collect::<Result<Vec<_>, _>>()?;
    if schema.range().contains(items.len() as f64) {
        Ok(items)
    } else {
        Err(ParseError::Invalid(Violation::Length(items.len())))
    }
}

/// Converts all brackets to square ones, and removes quotes, a leading call such as `np.array(`,
/// and whitespace before a percent sign.
fn normalize_list(text: &str) -> String {
    let is_name = |name: &str| {
        trim(name).chars().all(|character| character.is_alphabetic() || character == '.')
    };
    let text =
        text.split_once('(').filter(|(name, _)| is_name(name)).map_or(text, |(_, rest)| rest);
    let parts: Vec<&str> = text.split('%').map(|part| part.trim_end_matches(is_blank)).collect();
    parts.join("%").replace(['(', '{'], "[").replace([')', '}'], "]").replace(['"', '“', '”'], " ")
}

/// Splits `text` at separators, trims blanks, commas and brackets, and drops empty tokens.
fn tokenize(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let is_padding = |character| is_blank(character) || matches!(character, ',' | '[' | ']');
    text.split(is_separator)
        .map(|token| token.trim_matches(is_padding))
        .filter(|token| !token.is_empty())
        .collect()
}

fn split_rows(text: &str) -> Vec<&str> {
    tokenize(text, |character| matches!(character, ';' | '\n' | '\r' | ']'))
}

fn split_items<'a>(text: &'a str, item_schema: &ValueSchema) -> Vec<&'a str> {
    let is_integer = item_schema.range().is_integer;
    // In tab-separated spreadsheet cells, a space is a thousands separator.
    let cells = tokenize(text, |character| character == '\t');
    if is_integer
        && cells.len() > 1
        && cells.iter().all(|cell| parse_grouped_integer(cell).is_some())
    {
        return cells;
    }
    let is_separator =
        |character| is_blank(character) || matches!(character, ';' | '/' | '|' | '[' | ']');
    // In "0,25 0,55" the commas separate decimals, and in "1,200 / 5,000" thousands, not items.
    let is_one_number = |token: &&str| {
        let digits = split_sign(token).1;
        !digits.contains('.')
            && if is_integer {
                parse_grouped_integer(digits).is_some()
            } else {
                parse_decimal(digits).is_some()
            }
    };
    let tokens = tokenize(text, is_separator);
    let has_comma = |token: &&&str| token.contains(',');
    let commas_are_numeric = tokens.len() > 1
        && tokens.iter().filter(has_comma).all(is_one_number)
        && !tokens.iter().any(|token| token.contains('.'));
    if commas_are_numeric {
        tokens
    } else {
        tokenize(text, |character| is_separator(character) || character == ',')
    }
}
