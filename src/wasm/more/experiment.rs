//! JavaScript bindings of simulated subjects, likelihoods and fits. A model, a log and a grid arrive
//! as JSON text.

use super::discrete::{read_json, read_model, read_parameters};
use crate::experiment::{self, FitOptions, Grid, MAX_CHOICES_BYTES, RecoveryOptions, TrialOptions};
use crate::model::{self, ModelText, TrialLog};
use crate::settings::{ValueSchema, truncate_text};
use crate::wasm::from_js;
use crate::wasm::job::JobBinding;
use crate::wasm::to_js::to_js;
use crate::{Error, Job, Result};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

const MAX_CACHED_MODEL_BYTES: usize = 1_000_000;

thread_local! {
    /// The model of the last likelihood. An optimizer passes the same one many times, and parsing
    /// it takes as long as a short log's replay.
    static LAST_MODEL: Cell<Option<ModelText>> = const { Cell::new(None) };
}

/// Reads an object of options, which may have only these `names`. An omitted count is an error.
fn read_options(options: &JsValue, names: &[&str]) -> Result<RecoveryOptions> {
    let properties = from_js::read_properties("options", options)?;
    if let Some((name, _)) = properties.iter().find(|(name, _)| !names.contains(&name.as_str())) {
        let reason = format!("is not an option; use {}", names.join(", "));
        return Err(Error::new(truncate_text(name), reason));
    }
    let find = |key: &str| properties.iter().find(|(name, _)| name == key).map(|(_, value)| value);
    let read_count = |key: &str| match find(key) {
        None if !names.contains(&key) => Ok(0),
        value => from_js::read_argument(
            key,
            &integer!(1, u32::MAX),
            value.unwrap_or(&JsValue::UNDEFINED),
        ),
    };
    let mut trials = TrialOptions::new(read_count("trialCount")?);
    if let Some(seed) = find("seed") {
        trials.seed = from_js::read_argument("seed", &ValueSchema::SEED, seed)?;
    }
    trials.parameters = find("parameters").map(read_parameters).transpose()?.unwrap_or_default();
    trials.trial_length = find("trialLength").map(|_| read_count("trialLength")).transpose()?;
    let read_flag = |flag| from_js::read_argument("history", &ValueSchema::FLAG, flag);
    let history = find("history").map(read_flag).transpose()?.unwrap_or_default();
    Ok(RecoveryOptions { subject_count: read_count("subjectCount")?, trials, history })
}

fn read_fit_options(options: &JsValue, names: &[&str]) -> Result<FitOptions> {
    let RecoveryOptions { trials, history, .. } = read_options(options, names)?;
    Ok(FitOptions { parameters: trials.parameters, history })
}

fn read_log(log: &JsValue) -> Result<TrialLog> {
    TrialLog::from_json(&read_json("log", log)?)
}

fn read_grid(grid: &JsValue) -> Result<Grid> {
    Grid::from_json(&read_json("grid", grid)?)
}

#[wasm_bindgen(js_name = simulateTrials, unchecked_return_type = "types.RunRecord")]
pub fn simulate_trials(model: &JsValue, options: &JsValue) -> Result<JsValue> {
    let options = read_options(options, &["trialCount", "seed", "parameters", "trialLength"])?;
    let mut job = experiment::simulate_trials(&read_model(model)?, &options.trials)?;
    while !job.work() {}
    job.check()?;
    Ok(to_js(&job.into_record()))
}

#[wasm_bindgen(js_name = computeLogLikelihood)]
pub fn compute_log_likelihood(model: &JsValue, log: &JsValue, parameters: &JsValue) -> Result<f64> {
    let model = read_model(model)?;
    let model = LAST_MODEL.take().filter(|last| *last == model).unwrap_or(model);
    let result =
        experiment::compute_log_likelihood(&model, &read_log(log)?, &read_parameters(parameters)?);
    LAST_MODEL.set((model.as_str().len() <= MAX_CACHED_MODEL_BYTES).then_some(model));
    result
}

#[wasm_bindgen(js_name = fitParameters)]
pub fn fit_parameters(
    model: &JsValue,
    log: &JsValue,
    grid: &JsValue,
    options: &JsValue,
) -> Result<JobBinding> {
    let (grid, options) =
        (read_grid(grid)?, read_fit_options(options, &["parameters", "history"])?);
    experiment::fit_parameters(&read_model(model)?, &read_log(log)?, &grid, &options)
        .map(JobBinding::new)
}

#[wasm_bindgen(js_name = fitSubjects)]
pub fn fit_subjects(
    model: &JsValue,
    subjects: &JsValue,
    grid: &JsValue,
    options: &JsValue,
) -> Result<JobBinding> {
    let (grid, options) = (read_grid(grid)?, read_fit_options(options, &["parameters"])?);
    let subjects = experiment::parse_subjects(&read_json("subjects", subjects)?)?;
    experiment::fit_subjects(&read_model(model)?, subjects, &grid, &options).map(JobBinding::new)
}

#[wasm_bindgen(js_name = recoverParameters)]
pub fn recover_parameters(
    model: &JsValue,
    grid: &JsValue,
    options: &JsValue,
) -> Result<JobBinding> {
    let names = ["subjectCount", "trialCount", "seed", "parameters", "trialLength", "history"];
    let (grid, options) = (read_grid(grid)?, read_options(options, &names)?);
    experiment::recover_parameters(&read_model(model)?, &grid, &options).map(JobBinding::new)
}

#[wasm_bindgen(js_name = readChoices, unchecked_return_type = "types.Subject[]")]
pub fn read_choices(model: &JsValue, text: &JsValue) -> Result<JsValue> {
    let schema = ValueSchema::long_text("CSV text of at most 100 MB", MAX_CHOICES_BYTES);
    let text: String = from_js::read_argument("choices", &schema, text)?;
    Ok(to_js(&experiment::read_choices(&read_model(model)?, &text)?))
}

#[wasm_bindgen(js_name = formatModel)]
pub fn format_model(text: &JsValue) -> Result<String> {
    model::format_model(&read_json("model", text)?)
}

#[wasm_bindgen(js_name = locateModelError, unchecked_return_type = "types.ErrorLocation | null")]
pub fn locate_model_error(text: &JsValue) -> Result<JsValue> {
    Ok(to_js(&model::locate_model_error(&read_json("model", text)?)))
}
