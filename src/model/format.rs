//! Formats a model's JSON for reading and editing.

use super::file::validate_size;
use super::parse::parse_document;
use crate::Result;
use indexmap::IndexMap;
use serde_json::value::RawValue;

const INDENT: &str = "  ";
/// A list of lists stays on one line if its text has at most this many bytes without spaces.
const MAX_INLINE_NESTED_LENGTH: usize = 16;
/// An object with no list or object in it stays on one line if it has at most this many bytes.
const MAX_INLINE_OBJECT_LENGTH: usize = 100;
/// A value that is nested more deeply, as in no valid model, is left as it is.
const MAX_DEPTH: usize = 80;

/// Indents a JSON object, with each innermost list on one line. It keeps the order of keys and the
/// text of numbers, and does not validate the model.
pub fn format_model(text: &str) -> Result<String> {
    validate_size("model", text)?;
    let root: Box<RawValue> = parse_document("model", text)?;
    Ok(format_value(&root, 0) + "\n")
}

fn format_value(value: &RawValue, depth: usize) -> String {
    let json = value.get();
    let (brackets, children) = match json.as_bytes()[0] {
        b'[' if depth < MAX_DEPTH => {
            let items = serde_json::from_str::<Vec<&RawValue>>(json).ok();
            let add_prefix = |item| (String::new(), item);
            (["[", "]"], items.map(|items| items.into_iter().map(add_prefix).collect::<Vec<_>>()))
        }
        b'{' if depth < MAX_DEPTH => {
            let entries = serde_json::from_str::<IndexMap<String, &RawValue>>(json).ok();
            let add_prefix = |(key, item)| (format!("{}: ", serde_json::Value::String(key)), item);
            (["{", "}"], entries.map(|entries| entries.into_iter().map(add_prefix).collect()))
        }
        _ => return json.into(),
    };
    let (Some(children), [open, close]) = (children, brackets) else { return json.into() };
    let is_flat = children.iter().all(|(_, child)| !child.get().starts_with(['[', '{']));
    let items: Vec<String> = children
        .into_iter()
        .map(|(prefix, child)| prefix + &format_value(child, depth + 1))
        .collect();
    let length = || items.iter().flat_map(|item| item.bytes()).filter(|&byte| byte != b' ').count();
    match (open, is_flat) {
        _ if items.is_empty() => format!("{open}{close}"),
        ("[", true) => format!("[{}]", items.join(", ")),
        ("[", false) if length() <= MAX_INLINE_NESTED_LENGTH && !items.concat().contains('\n') => {
            format!("[{}]", items.join(", "))
        }
        ("{", true) if depth > 0 && length() <= MAX_INLINE_OBJECT_LENGTH => {
            format!("{{ {} }}", items.join(", "))
        }
        _ => {
            let line_start = format!("\n{}", INDENT.repeat(depth));
            let body = items.join(&format!(",{line_start}{INDENT}"));
            format!("{open}{line_start}{INDENT}{body}{line_start}{close}")
        }
    }
}
