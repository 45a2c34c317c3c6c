//! Conversion of the arguments of particular simulations and agents.

use super::{HostValue, create_type_error, read_argument, read_changes, read_index};
use crate::Result;
use crate::car::{CarAgentSettings, CarSettings, Driver};
use crate::grid::{FrozenLake, GridSettings, Map};
use crate::inference::discrete::MAX_ARRAYS;
use crate::settings::Settings;

/// Converts the name of a car's driver.
pub fn read_driver(agent: &impl HostValue) -> Result<Driver> {
    read_argument("agent", &Driver::SCHEMA, agent)
}

/// Converts a car's `hill`.
pub fn read_hill(hill: &impl HostValue) -> Result<Vec<f64>> {
    read_argument("hill", &CarSettings::find_field("hill")?.schema, hill)
}

/// Converts named values to the settings of a standalone car agent.
pub fn read_car_agent_settings(
    mut properties: Vec<(String, impl HostValue)>,
) -> Result<CarAgentSettings> {
    // Both forms of "no limit" convert to the default, `None`.
    properties.retain(|(name, value)| {
        !(name == "speedLimit" && (value.is_null() || value.as_number() == Some(f64::INFINITY)))
    });
    Ok(CarAgentSettings::default().with_changes(read_changes::<CarAgentSettings>(&properties)?))
}

/// Converts a grid's `map`, without parsing it.
pub fn read_map_text(map: &impl HostValue) -> Result<String> {
    read_argument("map", &GridSettings::find_field("map")?.schema, map)
}

/// Parses a grid's `map`, which may be a `gym.make(…)` call.
pub fn read_map(map: &impl HostValue) -> Result<Map> {
    let text = read_map_text(map)?;
    Map::parse(&FrozenLake::parse(&text)?.map_or(text, |lake| lake.map))
}

/// Converts each item of a list, up to `MAX_ARRAYS` + 1: enough for the agent to reject its length.
fn read_list<T, V: HostValue>(
    name: &str,
    list: &V,
    read_item: impl Fn(&V) -> Result<T>,
) -> Result<Vec<T>> {
    let items = list.as_list().ok_or_else(|| create_type_error(name, "a list", list))?;
    let items = items.take(MAX_ARRAYS + 1).enumerate();
    items.map(|(index, item)| read_item(&item).map_err(|error| error.at_index(index))).collect()
}

/// Converts an outcome for each modality of a discrete model. Null is no observation.
pub fn read_outcomes(outcomes: &impl HostValue) -> Result<Vec<Option<usize>>> {
    read_list("outcomes", outcomes, |outcome| {
        (!outcome.is_null()).then(|| read_index("outcomes", outcome)).transpose()
    })
}

/// Converts an action for each factor of a discrete model.
pub fn read_joint_action(actions: &impl HostValue) -> Result<Vec<usize>> {
    read_list("actions", actions, |action| read_index("actions", action))
}
