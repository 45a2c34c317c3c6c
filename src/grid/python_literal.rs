//! Extracts the map literal from pasted Python source or printed output.

use super::map::Cell;
use crate::{Error, Result};

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
}

/// `text` without surrounding code, such as `desc = np.asarray(…, dtype="c")`, or bytes prefixes.
pub fn extract_map_text(text: &str) -> Result<String> {
    let literal = strip_bytes_prefixes(find_literal(text)).replace("\\n", "\n");
    let is_nested = literal
        .trim_start()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with('['));
    if !is_nested || !literal.contains(is_quote) {
        return Ok(literal);
    }
    // When cells are quoted, unquoted dots are NumPy's ellipsis.
    if literal.split(is_quote).step_by(2).any(|unquoted| unquoted.contains("...")) {
        let reason =
            "was shortened to ... by NumPy; print it with tolist() to get all of its cells";
        return Err(Error::new("map", reason));
    }
    // NumPy wraps long rows, so only brackets end a row.
    Ok(literal.replace(['\n', '\r'], " "))
}

/// Whether `prefix`, the text before a literal, begins an assignment, a call or a dict entry. It
/// must contain an alphanumeric character that is not a cell symbol.
fn is_code_prefix(prefix: &str) -> bool {
    let is_identifier_character = |character: char| {
        character.is_ascii_alphanumeric() && Cell::from_symbol(character).is_none()
    };
    let prefix = prefix.trim_end();
    let is_dict_entry = prefix.ends_with(':') && prefix.contains(is_quote);
    (prefix.ends_with(['=', '(']) || is_dict_entry) && prefix.contains(is_identifier_character)
}

/// The list, tuple or string in `text`, or all of `text` if it has no surrounding code.
fn find_literal(text: &str) -> &str {
    let is_trailing_syntax =
        |character: char| character.is_whitespace() || matches!(character, ')' | '}' | ',' | ';');
    if let (Some(open), Some(close)) = (text.find('['), text.rfind(']'))
        && open < close
        && is_code_prefix(&text[..open])
    {
        let suffix = &text[close + 1..];
        let is_call_argument = text[..open].contains('(')
            && suffix.trim_end_matches([' ', '\r', '\n', ';']).ends_with(')');
        if is_call_argument || suffix.chars().all(is_trailing_syntax) {
            return &text[open..=close];
        }
    }
    let (name, value) = text.split_at(text.find('=').map_or(0, |index| index + 1));
    let value = if is_code_prefix(name) { value } else { text };
    value.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(value)
}

fn strip_bytes_prefixes(text: &str) -> String {
    let mut stripped = String::with_capacity(text.len());
    let mut in_string = false;
    for character in text.chars() {
        if is_quote(character) {
            if !in_string && stripped.ends_with('b') {
                stripped.pop();
            }
            in_string = !in_string;
        }
        stripped.push(character);
    }
    stripped
}
