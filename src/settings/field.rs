use super::ValueSchema;
use serde::Serialize;

/// A declared setting or input.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name in snake_case.
    pub identifier: &'static str,
    /// The values that it accepts.
    pub schema: ValueSchema,
}

impl Field {
    fn camel_case_chars(&self) -> impl Iterator<Item = char> {
        self.identifier.split('_').enumerate().flat_map(|(word_index, word)| {
            word.char_indices().map(move |(offset, character)| {
                if word_index > 0 && offset == 0 {
                    character.to_ascii_uppercase()
                } else {
                    character
                }
            })
        })
    }

    /// Its name in camelCase, as in JavaScript and in errors.
    pub fn name(&self) -> String {
        self.camel_case_chars().collect()
    }

    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.camel_case_chars().eq(name.chars())
    }
}

/// Identifiers are unique within a simulation, so they identify its fields.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.identifier == other.identifier
    }
}

/// A field's metadata for the UI and the reference.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Description {
    /// Its label and slider.
    #[serde(flatten)]
    pub control: Control,
    /// Its one-sentence documentation.
    pub meaning: &'static str,
}

/// A field's label and slider.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Control {
    /// A label of one or two words.
    pub label: &'static str,
    /// The slider's `[min, max, step]`, which may be narrower than the schema's range. A step of 0
    /// makes it logarithmic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slider: Option<[f64; 3]>,
    /// The labels of the slider's minimum and maximum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends: Option<[&'static str; 2]>,
}

impl Control {
    pub(crate) const fn new(label: &'static str) -> Self {
        Self { label, slider: None, ends: None }
    }

    pub(crate) const fn slider(self, min: f64, max: f64, step: f64) -> Self {
        Self { slider: Some([min, max, step]), ..self }
    }

    pub(crate) const fn ends(self, min_label: &'static str, max_label: &'static str) -> Self {
        Self { ends: Some([min_label, max_label]), ..self }
    }
}
