//! The entries and options of a model that are expressions, and their evaluation.

use super::array_key::ArrayKey;
use super::expression::Expression;
use super::values::{NestedArray, Scalar};
use crate::inference::discrete::{Model, Options, unravel_index};
use crate::{Error, Result};
use indexmap::IndexMap;
use indexmap::map::Entry;
use ndarray::ArrayD;

/// The maximum number of distinct expressions in the agent's model, or in one of its worlds.
pub const MAX_EXPRESSIONS: usize = 10_000;

/// Selects a real-valued option.
pub type OptionAccessor = fn(&mut Options) -> &mut f64;

/// The number that an expression supplies.
#[derive(Debug)]
enum Target {
    Option { key: &'static str, access: OptionAccessor },
    PolicyWeight(usize),
    Cell { key: ArrayKey, index: usize, indices: Vec<usize> },
}

impl Target {
    fn get_key(&self) -> &'static str {
        match self {
            Self::Option { key, .. } => key,
            Self::PolicyWeight(_) => "E",
            Self::Cell { key, .. } => key.get_name(),
        }
    }

    fn format_path(&self) -> String {
        match self {
            Self::Option { key, .. } => (*key).into(),
            Self::PolicyWeight(policy) => format!("E[{policy}]"),
            Self::Cell { key, index, indices } => key.format_path(*index, indices),
        }
    }
}

/// Each distinct expression of one model, by its text, with the numbers that it supplies. The
/// `bind_…` methods convert a part of the JSON, and leave 0 where it has an expression.
#[derive(Debug, Default)]
pub struct Bindings(IndexMap<String, (Expression, Vec<Target>)>);

impl Bindings {
    fn add_target(&mut self, target: Target, text: String, names: &[&str]) -> Result {
        let is_full = self.0.len() == MAX_EXPRESSIONS;
        match self.0.entry(text) {
            Entry::Occupied(entry) => entry.into_mut().1.push(target),
            Entry::Vacant(_) if is_full => {
                let reason = format!("exceeds the limit of {MAX_EXPRESSIONS} distinct expressions");
                return Err(Error::new(target.format_path(), reason));
            }
            Entry::Vacant(entry) => {
                let expression = Expression::parse(entry.key(), names)
                    .map_err(|reason| Error::new(target.format_path(), reason))?;
                entry.insert((expression, vec![target]));
            }
        }
        Ok(())
    }

    fn bind_scalar(&mut self, target: Target, scalar: Scalar, names: &[&str]) -> Result<f64> {
        match scalar {
            Scalar::Number(number) => Ok(number),
            Scalar::Expression(text) => self.add_target(target, text, names).map(|()| 0.0),
        }
    }

    /// Sets the option that `access` selects to `scalar`.
    pub fn bind_option(
        &mut self,
        options: &mut Options,
        (key, scalar, access): (&'static str, Option<Scalar>, OptionAccessor),
        names: &[&str],
    ) -> Result {
        if let Some(scalar) = scalar {
            *access(options) = self.bind_scalar(Target::Option { key, access }, scalar, names)?;
        }
        Ok(())
    }

    pub fn bind_policy_weights(
        &mut self,
        weights: Vec<Scalar>,
        names: &[&str],
    ) -> Result<Vec<f64>> {
        let weights = weights.into_iter().enumerate();
        weights
            .map(|(policy, weight)| self.bind_scalar(Target::PolicyWeight(policy), weight, names))
            .collect()
    }

    pub fn bind_array(
        &mut self,
        key: ArrayKey,
        index: usize,
        array: NestedArray,
        names: &[&str],
    ) -> Result<ArrayD<f64>> {
        for (flat_index, text) in array.expressions {
            let indices = unravel_index(flat_index, array.numbers.shape());
            self.add_target(Target::Cell { key, index, indices }, text, names)?;
        }
        Ok(array.numbers)
    }

    /// Writes each expression's value into `model` and `options`, which the `bind_…` methods built.
    pub fn apply(&self, values: &[f64], model: &mut Model, options: &mut Options) -> Result {
        for (expression, targets) in self.0.values() {
            let value = expression.evaluate(values);
            if !value.is_finite() {
                let reason = format!("must be finite, but \"{}\" is {value}", expression.text);
                return Err(Error::new(targets[0].format_path(), reason));
            }
            for target in targets {
                *match target {
                    Target::Option { access, .. } => access(options),
                    Target::PolicyWeight(policy) => &mut model.e[*policy],
                    Target::Cell { key, index, indices } => {
                        &mut key.get_array_mut(model, *index).expect("it was bound")[&indices[..]]
                    }
                } = value;
            }
        }
        Ok(())
    }

    fn iter_variable_targets(&self) -> impl Iterator<Item = (&Expression, &Target)> {
        let entries = self.0.values().filter(|(expression, _)| expression.has_variables());
        entries.flat_map(|(expression, targets)| {
            targets.iter().map(move |target| (expression, target))
        })
    }

    /// Whether any expression depends on the parameter at `index`.
    pub fn uses_parameter(&self, index: usize) -> bool {
        self.0.values().any(|(expression, _)| expression.uses_parameter(index))
    }

    /// The JSON keys that depend on a parameter, in alphabetical order.
    pub fn get_bound_keys(&self) -> Vec<&'static str> {
        let mut keys: Vec<_> =
            self.iter_variable_targets().map(|(_, target)| target.get_key()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Each entry of the list `key` that depends on a parameter: the array's index, the entry's
    /// indices and the expression's text.
    pub fn iter_cells(&self, key: ArrayKey) -> impl Iterator<Item = (usize, &[usize], &str)> {
        self.iter_variable_targets().filter_map(move |(expression, target)| match target {
            Target::Cell { key: target_key, index, indices } if *target_key == key => {
                Some((*index, &indices[..], &expression.text[..]))
            }
            _ => None,
        })
    }
}
