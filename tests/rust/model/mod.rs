//! Discrete models: the JSON format, the agent and the simulation.

mod agent;
mod brute_force;
mod export;
mod format;
mod numerics;
mod planning;
mod random_trials;
mod recorded;
mod simulation;

use freewheel::inference::discrete::DiscreteAgent;
use freewheel::model::{DiscreteWorld, ModelFile, ModelSettings};
use freewheel::{Result, Run};
use serde_json::{Value, json};

fn create_agent(model: &Value) -> Result<DiscreteAgent> {
    let ModelFile { model, options, .. } = ModelFile::from_json(&model.to_string())?;
    DiscreteAgent::new(model, options)
}

fn create_run(model: &Value) -> Result<Run<DiscreteWorld>> {
    Run::new(ModelSettings { model: model.to_string().into(), ..Default::default() })
}

/// A fully observed lamp that the agent can switch. `overrides` adds or replaces top-level keys.
fn create_lamp_model(overrides: Value) -> Value {
    let mut model = json!({
        "A": [[[1, 0], [0, 1]]],
        "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 1]]]],
        "labels": {
            "factors": [{ "name": "lamp", "states": ["off", "on"], "actions": ["cut", "light"] }],
            "senses": [{ "name": "eye", "outcomes": ["dark", "bright"] }],
        },
    });
    model.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    model
}
