//! Parses a model's JSON, and converts serde's errors to errors that name the field.

use super::raw_object::{RawObject, to_raw_json};
use super::values::NESTED_ARRAY;
use crate::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

/// The maximum number of characters that an error quotes from the input.
const MAX_QUOTED_LENGTH: usize = 60;
/// The maximum nesting of an object below a top-level key: `labels`, `factors`, one factor.
const MAX_OBJECT_DEPTH: usize = 3;

/// pymdp's parameter names, each with the key that replaces it.
const RENAMED_KEYS: [(&str, &str); 6] = [
    ("gamma", "precision"),
    ("policy_len", "depth"),
    ("use_states_info_gain", "curiosity"),
    ("use_param_info_gain", "novelty"),
    ("A_factor_list", "A_dependencies"),
    ("B_factor_list", "B_dependencies"),
];

/// serde's type descriptions, each with its name in JSON terms.
const TYPE_NAMES: [(&str, &str); 7] = [
    ("a map", "an object"),
    ("f64", "a number"),
    ("a boolean", "true or false"),
    ("a string", "text"),
    ("a sequence", "a list"),
    ("sequence", "a list"),
    ("map", "an object"),
];

/// Parses the JSON object `text`. An error that concerns all of it has the field `root`.
pub fn parse_document<T: DeserializeOwned>(root: &str, text: &str) -> Result<T> {
    let json = crate::settings::parse::trim(text);
    // A derived struct would also accept a list, as its fields in order.
    if json.starts_with('[') {
        return Err(Error::new(root, "must be an object of names and values, not a list"));
    }
    // Few files have ignored entries, so only a failure pays for the pass that removes them.
    deserialize_document(root, json).or_else(|error| {
        deserialize_document(root, remove_ignored_entries(json).ok_or(error)?.get())
    })
}

/// Removes the entries whose values the format ignores, and which may therefore have any type: all
/// but the last of duplicate keys, and the rate of disabled learning. `None` if `json` is no object.
fn remove_ignored_entries(json: &str) -> Option<Box<RawValue>> {
    let mut root: RawObject = serde_json::from_str(json).ok()?;
    for (flag_key, rate_key) in [("learn_A", "lr_pA"), ("learn_B", "lr_pB"), ("learn_D", "lr_pD")] {
        if root.get(flag_key).is_some_and(|flag| flag.get() == "false") {
            root.shift_remove(rate_key);
        }
    }
    root.values_mut().for_each(|value| remove_duplicate_keys(value, MAX_OBJECT_DEPTH));
    Some(to_raw_json(&root))
}

/// Keeps the last of duplicate keys in each object within `max_depth` levels of `value`.
fn remove_duplicate_keys(value: &mut Box<RawValue>, max_depth: usize) {
    if max_depth == 0 || !value.get().contains('{') {
        return;
    }
    let recurse = |child: &mut _| remove_duplicate_keys(child, max_depth - 1);
    if let Ok(mut object) = serde_json::from_str::<RawObject>(value.get()) {
        object.values_mut().for_each(recurse);
        *value = to_raw_json(&object);
    } else if let Ok(mut items) = serde_json::from_str::<Vec<Box<RawValue>>>(value.get()) {
        items.iter_mut().for_each(recurse);
        *value = to_raw_json(&items);
    }
}

fn deserialize_document<T: DeserializeOwned>(root: &str, json: &str) -> Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let document = serde_path_to_error::deserialize(&mut deserializer).map_err(|error| {
        let is_root = error.path().iter().next().is_none();
        let path = if is_root { root.into() } else { error.path().to_string() };
        convert_error(root, &truncate(&path), error.inner(), json)
    })?;
    deserializer.end().map_err(|error| convert_error(root, root, &error, json))?;
    Ok(document)
}

fn truncate(text: &str) -> String {
    text.chars().take(MAX_QUOTED_LENGTH).collect()
}

fn convert_error(root: &str, path: &str, error: &serde_json::Error, json: &str) -> Error {
    let message = error.to_string();
    if error.is_data() {
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        return convert_data_error(root, path, &reason.replace('`', ""));
    }
    if message.starts_with("number out of range") {
        return Error::new(path, "must be finite, but overflows a 64-bit float");
    }
    // Python's `json.dumps` writes non-finite numbers as these bare tokens.
    let line = json.lines().nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..)).unwrap_or("");
    if let Some(token) = ["NaN", "Infinity"].into_iter().find(|token| rest.starts_with(token)) {
        let sign = if message.starts_with("invalid number") { "-" } else { "" };
        return Error::new(path, format!("must be finite, not {sign}{token}"));
    }
    let is_python =
        ["'", "True", "False", "None", "array("].iter().any(|token| json.contains(token));
    let hint = if is_python {
        ". JSON has double quotes, true, false and null; from Python, use freewheel.show(…).save(\"model.json\")"
    } else {
        ""
    };
    Error::new(root, format!("is not JSON: {message}{hint}"))
}

/// Rewords `reason`, which is in one of the formats of `serde::de::Error`, to follow `path`.
fn convert_data_error(root: &str, path: &str, reason: &str) -> Error {
    let Some((actual, expected)) = reason.rsplit_once(", expected ") else {
        return Error::new(path, reason.chars().take(2 * MAX_QUOTED_LENGTH).collect::<String>());
    };
    if actual.starts_with("unknown field") {
        let parent = path
            .rsplit_once('.')
            .map_or(if root == "model" { "a model" } else { root }, |(parent, _)| parent);
        let hint = match RENAMED_KEYS.iter().find(|(name, _)| *name == path) {
            Some((_, key)) => format!("here it is {key}"),
            None => format!("use {expected}"),
        };
        return Error::new(path, format!("is not part of {parent}; {hint}"));
    }
    let prefixes = ["invalid type: ", "unknown variant "];
    let actual = prefixes.iter().find_map(|prefix| actual.strip_prefix(prefix)).unwrap_or(actual);
    let [actual, expected] = [actual, expected].map(|description| {
        let name = TYPE_NAMES.iter().find(|(serde_name, _)| *serde_name == description);
        truncate(name.map_or(description, |(_, name)| name))
    });
    match path.split_once("][") {
        Some((array, item)) if expected == NESTED_ARRAY => Error::new(
            format!("{array}]"),
            format!("must be {expected}, but its item [{item} is {actual}"),
        ),
        _ => Error::new(path, format!("must be {expected}, not {actual}")),
    }
}
