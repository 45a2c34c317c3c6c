//! Experiments on discrete models: parameters, trials, likelihoods, fits and files of choices.

mod choices;
mod editing;
mod fit;
mod parameters;
mod runs;
mod tasks;

use freewheel::experiment::{RunRecord, TrialOptions, simulate_trials};
use freewheel::model::{DiscreteWorld, ModelSettings, ModelText, TrialLog};
use freewheel::{Job, Result, Run};
use serde_json::{Value, json};

const HINT_TASK: &str = include_str!("../../../src/model/examples/hint-task.json");
/// The hint task's moves.
const WAIT: usize = 0;
const HINT: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// `overrides` adds or replaces top-level keys.
fn merge_keys(mut model: Value, overrides: Value) -> ModelText {
    model.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    model.to_string().into()
}

fn create_hint_task(overrides: Value) -> ModelText {
    merge_keys(serde_json::from_str(HINT_TASK).unwrap(), overrides)
}

/// A fully observed lamp that starts each one-move trial off. The agent lights it with probability
/// σ(gain·liking), since neither move gives information.
fn create_lamp_task(overrides: Value) -> ModelText {
    let model = json!({
        "parameters": {
            "gain": { "value": 1, "min": 0.25, "max": 4, "scale": "log" },
            "liking": { "value": 1, "min": -3, "max": 3 },
            "unused": { "value": 0 },
        },
        "A": [[[1, 0], [0, 1]]],
        "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 1]]]],
        "C": [[0, "liking"]],
        "D": [[1, 0]],
        "precision": "gain",
        "trialLength": 1,
        "labels": {
            "factors": [{ "name": "lamp", "states": ["off", "on"], "actions": ["cut", "light"] }],
            "senses": [{ "name": "eye", "outcomes": ["dark", "bright"] }],
        },
    });
    merge_keys(model, overrides)
}

/// A trial of the lamp task for each of `moves`.
fn create_lamp_trials(moves: impl IntoIterator<Item = usize>) -> Value {
    let create_trial = |action| json!({ "outcomes": [[0], [action]], "actions": [[action]] });
    json!({ "trials": moves.into_iter().map(create_trial).collect::<Value>() })
}

fn parse_log(log: &Value) -> TrialLog {
    TrialLog::from_json(&log.to_string()).unwrap()
}

fn simulate(model: &ModelText, trial_count: usize, seed: u64, parameters: &str) -> RunRecord {
    let parameters = parameters.parse().unwrap();
    let options = TrialOptions { seed, parameters, ..TrialOptions::new(trial_count) };
    simulate_trials(model, &options).unwrap().try_complete().unwrap()
}

fn create_run(model: &ModelText) -> Run<DiscreteWorld> {
    Run::new(ModelSettings { model: model.clone(), ..Default::default() }).unwrap()
}

#[track_caller]
fn assert_error_starts_with<T>(result: Result<T>, expected: &str) {
    let message = result.err().expect("it should be an error").to_string();
    assert!(message.starts_with(expected), "actual: {message}\nexpected: {expected}");
}
