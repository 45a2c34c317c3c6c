//! A parsed model whose expressions are not yet evaluated.

use super::bindings::Bindings;
use super::log::Log;
use super::parameters::{Parameter, ParameterValues};
use crate::inference::discrete::{Arrays, DiscreteAgent, Model, Options};
use crate::{Error, Result};
use std::sync::Arc;

/// The maximum number of array entries in all of a schedule's worlds together.
const MAX_SCHEDULE_ENTRIES: usize = 100_000_000;

/// The arrays that the world takes on at a trial. An empty list keeps the previous arrays.
#[derive(Debug)]
pub struct WorldTemplate {
    pub first_trial: usize,
    pub model: Model,
    pub bindings: Bindings,
}

impl WorldTemplate {
    pub fn evaluate(&self, values: &[f64]) -> Result<Model> {
        let mut model = self.model.clone();
        self.bindings.apply(values, &mut model, &mut Options::default())?;
        Ok(model)
    }
}

/// A list of `values` has one number for each of `parameters`.
#[derive(Debug)]
pub struct ModelTemplate {
    pub parameters: Vec<Parameter>,
    /// The agent's model and options, with 0 for each of `bindings`.
    pub model: Model,
    pub options: Options,
    pub bindings: Bindings,
    /// The initial world, then one for each item of `world.schedule`.
    pub worlds: Vec<WorldTemplate>,
    pub trial_length: Option<usize>,
    pub log: Option<Arc<Log>>,
    pub notes: Vec<String>,
}

impl ModelTemplate {
    pub fn get_default_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.default_value).collect()
    }

    /// The default values, with `overrides` from the argument `parameters`.
    pub fn resolve_values(&self, overrides: &ParameterValues) -> Result<Vec<f64>> {
        let mut values = self.get_default_values();
        overrides.apply("parameters", &self.parameters, &mut values)?;
        Ok(values)
    }

    /// Those of `values` that are not the defaults, by name.
    pub fn get_overrides(&self, values: &[f64]) -> ParameterValues {
        let pairs = self.parameters.iter().zip(values);
        pairs
            .filter(|&(parameter, &value)| parameter.default_value != value)
            .map(|(parameter, &value)| (parameter.name.as_str(), value))
            .collect()
    }

    /// The agent's model and options at `values`.
    pub fn evaluate(&self, values: &[f64]) -> Result<(Model, Options)> {
        let (mut model, mut options) = (self.model.clone(), self.options);
        self.bindings.apply(values, &mut model, &mut options)?;
        Ok((model, options))
    }

    /// Creates the agent at `values`. If it is valid only at the defaults, the error has `field`.
    pub fn create_agent(&self, field: &str, values: &[f64]) -> Result<DiscreteAgent> {
        let create = |values: &[f64]| {
            let (model, options) = self.evaluate(values)?;
            DiscreteAgent::new(model, options)
        };
        create(values).or_else(|error| {
            let defaults = self.get_default_values();
            if values == defaults {
                return Err(error);
            }
            create(&defaults)?;
            Err(create_override_error(field, &self.get_overrides(values), &error))
        })
    }

    /// Each of `worlds` at `values`, with its omitted lists filled in from the previous world, or
    /// from `agent_model`. `convert` receives one at a time, and its error gains the world's path.
    pub fn map_worlds<T>(
        &self,
        values: &[f64],
        agent_model: &Model,
        convert: impl Fn(Model) -> Result<T>,
    ) -> Result<Vec<T>> {
        let Arrays { a, b, d, .. } = &agent_model.arrays;
        let entry_count: usize = a.iter().chain(b).chain(d).map(|array| array.len()).sum();
        let change_count = self.worlds.len() - 1;
        if entry_count.saturating_mul(change_count) > MAX_SCHEDULE_ENTRIES {
            let reason = format!(
                "must have at most {} items for arrays of this size, not {change_count}",
                MAX_SCHEDULE_ENTRIES / entry_count
            );
            return Err(Error::new("world.schedule", reason));
        }
        let mut previous = None;
        let convert_world = |(index, world): (usize, &WorldTemplate)| {
            let converted = world.evaluate(values).and_then(|model| {
                let model = fill_world_defaults(model, previous.as_ref().unwrap_or(agent_model));
                previous = (index < change_count).then(|| model.clone());
                convert(model)
            });
            converted.map_err(|error| match index.checked_sub(1) {
                Some(change) => error.with_parent(&format!("world.schedule[{change}]")),
                None => error.with_parent("world"),
            })
        };
        self.worlds.iter().enumerate().map(convert_world).collect()
    }
}

/// The error for `overrides`, given by `field`, under which a valid model has the error `cause`.
pub fn create_override_error(field: &str, overrides: &impl ToString, cause: &Error) -> Error {
    Error::new(field, format!("cannot have {}, because then {cause}", overrides.to_string()))
}

/// Replaces each empty list of `world` with that of `model`.
fn fill_world_defaults(mut world: Model, model: &Model) -> Model {
    for (world_list, default_list) in [
        (&mut world.arrays.a, &model.arrays.a),
        (&mut world.arrays.b, &model.arrays.b),
        (&mut world.arrays.d, &model.arrays.d),
    ] {
        if world_list.is_empty() {
            world_list.clone_from(default_list);
        }
    }
    for (world_list, default_list) in [
        (&mut world.a_dependencies, &model.a_dependencies),
        (&mut world.b_dependencies, &model.b_dependencies),
    ] {
        if world_list.is_empty() {
            world_list.clone_from(default_list);
        }
    }
    Model { labels: model.labels.clone(), joint_actions: model.joint_actions.clone(), ..world }
}
