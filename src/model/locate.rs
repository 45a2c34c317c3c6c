//! Finds the position of a model's error in its JSON text, for an editor.

use super::ModelText;
use crate::Error;
use crate::settings::parse::trim;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use std::collections::HashMap;

observable! {
    /// An error in a model, and where it is in the JSON text.
    pub struct ErrorLocation {
        /// The error's message.
        pub message: String,
        /// The path of the invalid value.
        pub field: String,
        /// The line, counted from 1.
        pub line: usize,
        /// The column in UTF-16 code units, counted from 1.
        pub column: usize,
        /// The offset in UTF-16 code units at which the invalid text starts.
        pub from: usize,
        /// The offset at which it or its first line ends.
        pub to: usize,
    }
}

/// Validates a model's JSON. Returns `None` if it is valid.
pub fn locate_model_error(text: &str) -> Option<ErrorLocation> {
    let error = ModelText::from(text).validate().err()?;
    let json = trim(text);
    let invalid_text = match serde_json::from_str::<IgnoredAny>(json) {
        Ok(_) => find_value(json, &error),
        Err(syntax_error) => find_character(json, &syntax_error),
    };
    // Every slice here borrows from `text`.
    let preceding = &text[..invalid_text.as_ptr().addr() - text.as_ptr().addr()];
    let count_units = |text: &str| text.encode_utf16().count();
    let from = count_units(preceding);
    Some(ErrorLocation {
        message: error.to_string(),
        field: error.field().into(),
        line: preceding.matches('\n').count() + 1,
        column: count_units(preceding.rsplit('\n').next().unwrap_or_default()) + 1,
        from,
        to: from + count_units(invalid_text.lines().next().unwrap_or_default()),
    })
}

fn find_character<'a>(json: &'a str, error: &serde_json::Error) -> &'a str {
    let preceding_lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = preceding_lines.map(str::len).sum::<usize>() + error.column();
    let start = json.floor_char_boundary(offset.saturating_sub(1));
    &json[start..json.ceil_char_boundary(start + 1)]
}

/// The innermost value on the path of `error`, continued by the indices in its reason, if it has
/// any: "but [1, 0] is 2", "but column [:, 1] sums to 2" or "but its item [1][0] is text".
fn find_value<'a>(json: &'a str, error: &Error) -> &'a str {
    let subscripts = ["but [", "but column [", "but its item ["]
        .into_iter()
        .find_map(|prefix| error.reason().split_once(prefix))
        .map_or("", |(_, rest)| rest.split("] ").next().unwrap_or_default());
    let path = format!("{}[{}", error.field(), subscripts.replace(':', "0"));
    let mut value = json;
    for segment in path.split(['.', '[', ']', ',', ' ']).filter(|segment| !segment.is_empty()) {
        let Some(child) = find_child(value, segment) else { break };
        value = child.get();
    }
    value
}

fn find_child<'a>(json: &'a str, segment: &str) -> Option<&'a RawValue> {
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        items.get(segment.parse::<usize>().ok()?).copied()
    } else {
        serde_json::from_str::<HashMap<String, &RawValue>>(json).ok()?.remove(segment)
    }
}
