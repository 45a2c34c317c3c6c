//! Conversion of a history query's options and result.

use super::deadline::Deadline;
use super::from_js;
use super::to_js::to_js;
use crate::binding::split_history_columns;
use crate::run::{HistoryRange, Timeline};
use crate::{Error, Result, Series, Simulation};
use serde::Serialize;
use wasm_bindgen::JsValue;

#[derive(Serialize)]
struct History {
    /// The steps, then each of the simulation's columns.
    columns: Vec<Series>,
    #[serde(rename = "whole")]
    is_complete: bool,
}

fn read_options(options: &JsValue, max_steps: u32) -> Result<(HistoryRange, Deadline)> {
    let (mut range, mut deadline) = (HistoryRange::default(), Deadline::default());
    for (name, value) in from_js::read_properties("options", options)? {
        match name.as_str() {
            "from" => range.from = Some(from_js::read_steps(&name, &value, max_steps)?),
            "to" => range.to = Some(from_js::read_steps(&name, &value, max_steps)?),
            "every" => range.every = Some(from_js::read_history_interval(&value, max_steps)?),
            "milliseconds" => deadline = Deadline::from_timeout(&value)?,
            _ => {
                let reason = "is not an option of history; use from, to, every, milliseconds";
                return Err(Error::new(name, reason));
            }
        }
    }
    Ok((range, deadline))
}

pub fn query_history<S: Simulation>(
    timeline: &mut Timeline<S>,
    options: &JsValue,
) -> Result<JsValue> {
    let (range, deadline) = read_options(options, S::MAX_STEPS)?;
    let mut table = Vec::new();
    let is_complete = timeline.history(range, &mut table, &deadline.into_predicate())?;
    let columns = split_history_columns::<S>(&table).map(Series).collect();
    Ok(to_js(&History { columns, is_complete }))
}
