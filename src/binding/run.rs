//! Conversion of the arguments that every run takes. Names are in camelCase.

use super::host_value::describe_value;
use super::{HostValue, create_type_error, read_argument, read_field, read_steps, read_text};
use crate::run::{Action, validate_input_count};
use crate::settings::{Change, Settings};
use crate::{Error, Result, Simulation};

const INPUTS_DESCRIPTION: &str = "a list of [step, name, value]";

/// Converts named values to changes of the settings `T`.
pub fn read_changes<T: Settings>(
    properties: &[(String, impl HostValue)],
) -> Result<Vec<T::Change>> {
    let read_change = |(name, value): &(String, _)| {
        read_field(T::find_field(name)?, value, Change::deserialize_field)
    };
    properties.iter().map(read_change).collect()
}

fn read_action<S: Simulation>(name: &str, value: &impl HostValue) -> Result<Action<S>> {
    read_field(Action::<S>::find_field(name)?, value, Action::deserialize_field)
}

/// Converts named values to inputs, or changes of live settings.
pub fn read_actions<S: Simulation>(
    properties: &[(String, impl HostValue)],
) -> Result<Vec<Action<S>>> {
    properties.iter().map(|(name, value)| read_action(name, value)).collect()
}

/// Converts a list of `[step, name, value]`. `to_camel_case` is applied to each name.
pub fn read_timed_inputs<S: Simulation>(
    inputs: &impl HostValue,
    to_camel_case: impl Fn(String) -> String,
) -> Result<Vec<(u32, Action<S>)>> {
    let items =
        inputs.as_list().ok_or_else(|| create_type_error("inputs", INPUTS_DESCRIPTION, inputs))?;
    validate_input_count(items.len())?;
    let mut timed_inputs = Vec::new();
    for (index, item) in items.enumerate() {
        let create_item_error = || {
            let violation = describe_value(&item).in_item(index);
            Error::new("inputs", format!("must be {INPUTS_DESCRIPTION}; {violation}"))
        };
        let parts = item.as_list().filter(|parts| parts.len() == 3);
        let triple: Vec<_> = parts.ok_or_else(create_item_error)?.collect();
        let step = read_steps("step", &triple[0], S::MAX_STEPS)?;
        let name = read_text("inputs", &triple[1]).map_err(|_| create_item_error())?;
        timed_inputs.push((step, read_action(&to_camel_case(name), &triple[2])?));
    }
    Ok(timed_inputs)
}

/// Converts the number of steps between the rows of a history.
pub fn read_history_interval(every: &impl HostValue, max_steps: u32) -> Result<u32> {
    read_argument("every", &integer!(1, max_steps), every)
}

/// Splits the row-major `table` of a history of `S` into the steps and each of `S::COLUMNS`.
pub fn split_history_columns<S: Simulation>(table: &[f64]) -> impl Iterator<Item = Vec<f64>> {
    let column_count = S::COLUMNS.len() + 1;
    (0..column_count)
        .map(move |index| table.chunks_exact(column_count).map(|row| row[index]).collect())
}

/// Converts a time limit in milliseconds. It may be infinite, or negative when a frame has overrun.
pub fn read_timeout(milliseconds: &impl HostValue) -> Result<f64> {
    let timeout = milliseconds.as_number().filter(|timeout| !timeout.is_nan());
    timeout.ok_or_else(|| create_type_error("milliseconds", "a number, or Infinity", milliseconds))
}
