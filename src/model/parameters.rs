//! A model's named parameters, and values that override them.

use super::document::ParameterDocument;
use super::expression::{describe_names, is_valid_name};
use crate::settings::parse::is_blank;
use crate::settings::truncate_text;
use crate::{Error, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The maximum number of parameters in a model.
pub const MAX_PARAMETERS: usize = 64;
const MAX_NAME_LENGTH: usize = 64;

observable! {
    /// How a parameter's slider and default grid are spaced.
    #[derive(Copy, Default, Deserialize, Eq)]
    pub enum ParameterScale {
        /// By equal differences.
        #[default]
        Linear,
        /// By equal ratios.
        Log,
    }

    /// A named number that a model's expressions can use.
    pub struct Parameter {
        /// Its name in expressions.
        pub name: String,
        /// Its label, or else its name.
        pub label: String,
        /// The value that the agent has, after any overrides.
        pub value: f64,
        /// The value in the model's JSON.
        pub default_value: f64,
        /// The lower end of its slider and default grid.
        pub min: f64,
        /// The upper end of its slider and default grid.
        pub max: f64,
        /// Whether the model states `min` and `max`. If not, they are derived from the value.
        pub has_range: bool,
        /// How its slider and default grid are spaced.
        pub scale: ParameterScale,
        /// Whether the agent's model or options use it, and not only the world.
        pub affects_agent: bool,
    }
}

impl Parameter {
    /// An error's field is relative to `parameters`.
    fn new(name: String, document: ParameterDocument) -> Result<Self> {
        if !is_valid_name(&name) || name.len() > MAX_NAME_LENGTH {
            let reason = format!(
                "must be a name of at most {MAX_NAME_LENGTH} letters, digits and underscores that starts with a letter, and is not that of a function"
            );
            return Err(Error::new(truncate_text(&name), reason));
        }
        let create_error = |key: &str, reason: String| Error::new(key, reason).with_parent(&name);
        let value = document
            .value
            .ok_or_else(|| create_error("value", "is missing; give a number".into()))?;
        let scale = document.scale.unwrap_or_default();
        let span = if value == 0.0 { 1.0 } else { value.abs() };
        let default_min = match scale {
            ParameterScale::Log => value / 2.0,
            ParameterScale::Linear if value < 0.0 => value - span,
            ParameterScale::Linear => 0.0,
        };
        let (min, max) =
            (document.min.unwrap_or(default_min), document.max.unwrap_or(value + span));
        if min > max || !(max - min).is_finite() {
            let reason = format!("must be at least min, {min}, by a finite amount; received {max}");
            return Err(create_error("max", reason));
        }
        if !(min..=max).contains(&value) {
            let reason = format!("must be from min, {min}, to max, {max}; received {value}");
            return Err(create_error("value", reason));
        }
        if scale == ParameterScale::Log && min <= 0.0 {
            return Err(create_error("min", format!("must be above 0 on a log scale, not {min}")));
        }
        let label = document.label.map(|label| label.0).filter(|label| !label.is_empty());
        Ok(Self {
            label: label.unwrap_or_else(|| name.clone()),
            has_range: document.min.is_some() && document.max.is_some(),
            default_value: value,
            affects_agent: false,
            name,
            value,
            min,
            max,
            scale,
        })
    }
}

pub(super) fn convert_parameters(
    documents: IndexMap<String, ParameterDocument>,
) -> Result<Vec<Parameter>> {
    if documents.len() > MAX_PARAMETERS {
        let reason = format!("must have at most {MAX_PARAMETERS} names, not {}", documents.len());
        return Err(Error::new("parameters", reason));
    }
    let parameters = documents.into_iter().map(|(name, document)| Parameter::new(name, document));
    parameters.collect::<Result<_>>().map_err(|error| error.with_parent("parameters"))
}

pub(crate) fn get_names(parameters: &[Parameter]) -> Vec<&str> {
    parameters.iter().map(|parameter| parameter.name.as_str()).collect()
}

/// The index of the parameter `name`, which the argument `field` has given.
pub(crate) fn find_parameter(parameters: &[Parameter], field: &str, name: &str) -> Result<usize> {
    parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| {
        let (name, names) = (truncate_text(name), describe_names(&get_names(parameters)));
        Error::new(field, format!("names \"{name}\", which is not a parameter; {names}"))
    })
}

/// Values for some of a model's parameters, by name. Its text form is `win=3 rate=0.5`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct ParameterValues(IndexMap<String, f64>);

impl ParameterValues {
    /// Overwrites the named ones of `values`, which has an item for each of `parameters`. Errors
    /// have `field`.
    pub(crate) fn apply(
        &self,
        field: &str,
        parameters: &[Parameter],
        values: &mut [f64],
    ) -> Result {
        for (name, &value) in &self.0 {
            values[find_parameter(parameters, field, name)?] = value;
            if !value.is_finite() {
                let reason = format!("must give {name} a finite number, not {value}");
                return Err(Error::new(field, reason));
            }
        }
        Ok(())
    }

    /// Adds the entries of `other`, which take precedence.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Parses the text form. A colon may replace `=`, and commas or semicolons may separate entries.
    pub(crate) fn parse(field: &str, text: &str) -> Result<Self> {
        let spaced = text.replace(['=', ':'], " = ").replace('−', "-");
        let is_separator = |character| is_blank(character) || ",;&{}\"".contains(character);
        let tokens: Vec<&str> =
            spaced.split(is_separator).filter(|token| !token.is_empty()).collect();
        let mut values = IndexMap::new();
        for entry in tokens.chunks(3) {
            let parsed = match *entry {
                [name, "=", number] => number.parse().ok().map(|value: f64| (name, value)),
                _ => None,
            };
            let Some((name, value)) = parsed else {
                let reason = format!(
                    "must be names with numbers, as in \"win=3 rate=0.5\"; received \"{}\"",
                    truncate_text(&entry.join(" "))
                );
                return Err(Error::new(field, reason));
            };
            if values.insert(name.to_owned(), value).is_some() {
                let reason = format!("must name \"{}\" only once", truncate_text(name));
                return Err(Error::new(field, reason));
            }
        }
        Ok(Self(values))
    }
}

impl<Name: Into<String>> FromIterator<(Name, f64)> for ParameterValues {
    fn from_iter<Entries: IntoIterator<Item = (Name, f64)>>(entries: Entries) -> Self {
        Self(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl FromStr for ParameterValues {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse("parameters", text)
    }
}

impl fmt::Display for ParameterValues {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let entries: Vec<_> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        formatter.write_str(&entries.join(" "))
    }
}
