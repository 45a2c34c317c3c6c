//! Each simulation's settings, inputs and limits as JSON.

use freewheel::binding::{FieldDeclaration, declare_inputs, declare_settings};
use freewheel::{Simulation, each_simulation};
use serde_json::{Value, json};
use ts_rs::{Config, TS};

/// Every simulation's declaration, keyed by its class name.
pub fn declare_simulations() -> Value {
    Value::Object(each_simulation!(declare_simulation).into_iter().collect())
}

fn declare_simulation<S: Simulation<Observation: TS>>() -> (String, Value) {
    let declaration = json!({
        "settings": to_object(declare_settings::<S::Settings>()),
        "inputs": to_object(declare_inputs::<S::Input>()),
        "observation": S::Observation::ident(&Config::default()),
        "fields": S::FIELDS,
        "columns": S::COLUMNS,
        "maxSteps": S::MAX_STEPS,
    });
    (S::NAME.into(), declaration)
}

fn to_object(declarations: Vec<FieldDeclaration>) -> Value {
    declarations.iter().map(|declaration| (declaration.field.name(), json!(declaration))).collect()
}
