//! A pasted `gym.make(…)` of FrozenLake as grid settings. It follows `frozen_lake.py` and the
//! registry of Gymnasium 1.4.

use super::GridSettings;
use super::map::Map;
use super::python_call::{self, Call, parse_number, parse_sequence, parse_string};
use super::settings::MAX_REWARD;
use crate::{Error, Result};
use serde::Serialize;
use std::collections::BTreeMap;

const MAPS: [(&str, &str); 2] = [
    ("4x4", "SFFF/FHFH/FFFH/HFFG"),
    ("8x8", "SFFFFFFF/FFFFFFFF/FFFHFFFF/FFFFFHFF/FFFHFFFF/FHHFFFHF/FHFFHFHF/FFFHFFFG"),
];
const CONSTRUCTOR: &str = "FrozenLakeEnv";
/// The constructor's parameters, in order. All but the first define the decision process.
const PARAMETERS: [&str; 6] =
    ["render_mode", "desc", "map_name", "is_slippery", "success_rate", "reward_schedule"];
/// The parameters of `gym.make` itself, in order.
const MAKE_PARAMETERS: [&str; 3] = ["id", "max_episode_steps", "disable_env_checker"];
/// The maximum number of characters of source that an error quotes.
const MAX_QUOTED_LENGTH: usize = 40;

/// The settings that a FrozenLake defines. Gymnasium has no discount.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrozenLake {
    /// `desc` or `map_name`, in canonical form.
    pub map: String,
    /// 1 − `success_rate`, or 0 if `is_slippery` is false.
    pub slip: f64,
    /// `reward_schedule[0]`.
    pub goal_reward: f64,
    /// `reward_schedule[1]`.
    pub pit_reward: f64,
    /// `reward_schedule[2]`.
    pub step_reward: f64,
}

impl FrozenLake {
    /// Parses Python source with one `gym.make(…)` or `FrozenLakeEnv(…)`. Omitted arguments have
    /// Gymnasium's defaults. Returns `None` if `source` has no such call.
    pub fn parse(source: &str) -> Result<Option<Self>> {
        // No map has a parenthesis or an underscore, so large maps are not scanned.
        if !source.contains('(') && !source.contains('_') {
            return Ok(None);
        }
        Map::validate_text_length(source)?;
        let source = python_call::strip_comments(source);
        let mut calls = python_call::find_calls(&source)
            .filter(|call| matches!(call.function, "make" | CONSTRUCTOR));
        match (calls.next(), calls.next()) {
            (Some(_), Some(_)) => Err(create_error("has several gym.make calls; keep one")),
            (Some(call), None) => Arguments::bind(&call)?.build_lake().map(Some),
            _ => match PARAMETERS[2..].iter().find(|keyword| source.contains(**keyword)) {
                Some(keyword) => Err(create_error(format!(
                    "has {keyword} outside a gym.make call; paste gym.make(\"FrozenLake-v1\", …)"
                ))),
                None => Ok(None),
            },
        }
    }

    /// `settings` with this lake's map, slip and rewards.
    pub fn apply_to(self, settings: GridSettings) -> GridSettings {
        let Self { map, slip, goal_reward, pit_reward, step_reward } = self;
        GridSettings { map, slip, goal_reward, pit_reward, step_reward, ..settings }
    }
}

fn create_error(reason: impl Into<String>) -> Error {
    Error::new("map", reason)
}

pub(super) fn truncate_source(source: &str) -> String {
    let prefix: String = source.chars().take(MAX_QUOTED_LENGTH).collect();
    if prefix.len() < source.len() { prefix + "…" } else { prefix }
}

/// The source of each argument, by parameter name.
struct Arguments<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Arguments<'a> {
    fn bind(call: &Call<'a>) -> Result<Self> {
        if call.is_nested {
            return Err(create_error(
                "has gym.make inside another call; wrappers are not supported, so paste gym.make(…) alone",
            ));
        }
        let provided = call
            .parse_arguments()
            .ok_or_else(|| create_error("has a gym.make call with no closing parenthesis"))?;
        let is_make = call.function != CONSTRUCTOR;
        let positional: &[&str] = if is_make { &MAKE_PARAMETERS } else { &PARAMETERS };
        let mut arguments = BTreeMap::new();
        for (index, (keyword, value)) in provided.into_iter().enumerate() {
            let name = keyword
                .or_else(|| positional.get(index).copied().filter(|_| !value.starts_with('*')))
                .unwrap_or(value);
            if !positional.contains(&name) && !PARAMETERS.contains(&name) {
                return Err(create_error(format!(
                    "has the unsupported argument {}; expected one of {}",
                    truncate_source(name),
                    PARAMETERS.join(", ")
                )));
            }
            if arguments.insert(name, call.resolve_variable(value)).is_some() {
                return Err(create_error(format!("has {name} twice; keep one")));
            }
        }
        if is_make && !arguments.contains_key("id") {
            return Err(create_error("has a gym.make call with no id; expected \"FrozenLake-v1\""));
        }
        Ok(Self(arguments))
    }

    /// The parsed value of the argument `name`, or `None` if it was omitted.
    fn parse<T>(
        &self,
        name: &str,
        expected: &str,
        parse_value: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let parse_source = |source: &&str| {
            parse_value(source).ok_or_else(|| {
                create_error(format!("has {name}={}; expected {expected}", truncate_source(source)))
            })
        };
        self.0.get(name).map(parse_source).transpose()
    }

    fn parse_map(&self) -> Result<Map> {
        let registered_index =
            self.parse("id", "\"FrozenLake-v1\" or \"FrozenLake8x8-v1\"", |source| {
                let id = parse_string(source)?;
                let names = ["FrozenLake", "FrozenLake8x8"];
                names.iter().position(|name| *name == id.trim_end_matches("-v1"))
            })?;
        if self.0.get("desc").is_some_and(|source| *source != "None") {
            let expected = "a list of rows of S, F, H and G; for a computed map, paste its rows";
            return Map::parse(&self.parse("desc", expected, parse_rows)?.unwrap_or_default());
        }
        let named_index = self.parse("map_name", "\"4x4\" or \"8x8\", or a desc", |source| {
            MAPS.iter().position(|(name, _)| Some(*name) == parse_string(source))
        })?;
        Map::parse(MAPS[named_index.or(registered_index).unwrap_or(0)].1)
    }

    fn build_lake(&self) -> Result<FrozenLake> {
        let map = self.parse_map()?.text();
        self.parse("max_episode_steps", "none, since the values have no step limit", |source| {
            matches!(source, "None" | "-1").then_some(())
        })?;
        let is_slippery = self.parse("is_slippery", "True or False", |source| match source {
            "True" | "1" => Some(true),
            "False" | "0" => Some(false),
            _ => None,
        })?;
        let success_rate = self.parse("success_rate", "a number from 0 to 1", |source| {
            parse_number(source).filter(|rate| (0.0..=1.0).contains(rate))
        })?;
        let expected = format!("(goal, hole, frozen), each from -{MAX_REWARD} to {MAX_REWARD}");
        let [goal_reward, pit_reward, step_reward] =
            self.parse("reward_schedule", &expected, parse_rewards)?.unwrap_or([1.0, 0.0, 0.0]);
        let slip = match is_slippery {
            Some(false) => 0.0,
            _ => 1.0 - success_rate.unwrap_or(1.0 / 3.0),
        };
        Ok(FrozenLake { map, slip, goal_reward, pit_reward, step_reward })
    }
}

/// `desc` as rows separated by `/`. Other letters are rejected, because Gymnasium treats them all
/// as frozen, whereas X is a wall here.
fn parse_rows(source: &str) -> Option<String> {
    let parse_row = |row| match parse_string(row) {
        Some(cells) => Some(cells.to_owned()),
        None => parse_sequence(row)?.into_iter().map(parse_string).collect(),
    };
    let rows: Vec<String> =
        parse_sequence(source)?.into_iter().map(parse_row).collect::<Option<_>>()?;
    rows.concat().chars().all(|cell| "SFHG.".contains(cell)).then(|| rows.join("/"))
}

fn parse_rewards(source: &str) -> Option<[f64; 3]> {
    let parse_reward = |item| parse_number(item).filter(|reward| reward.abs() <= MAX_REWARD);
    let rewards: Vec<f64> =
        parse_sequence(source)?.into_iter().map(parse_reward).collect::<Option<_>>()?;
    rewards.try_into().ok()
}
