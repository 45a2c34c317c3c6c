//! Exports a model's JSON with the current overrides merged in. What they leave alone keeps its
//! expressions.

use super::DiscreteWorld;
use super::array_key::ArrayKey;
use super::edits::fill_default_arrays;
use super::raw_object::{RawObject, to_raw_json};
use crate::inference::discrete::Model;
use crate::settings::parse::trim;
use ndarray::{ArrayD, ArrayViewD, Axis, Dimension};
use serde_json::{Value, json};

const VALIDATED: &str = "a run's model has been validated";

fn parse_object(json: &str) -> RawObject {
    serde_json::from_str(json).expect(VALIDATED)
}

/// Applies `edit` to the object at `key` of `parent`, which is empty if it is omitted or `null`.
fn edit_object(parent: &mut RawObject, key: &str, edit: impl FnOnce(&mut RawObject)) {
    let json = parent.get(key).map(|value| value.get()).filter(|&json| json != "null");
    let mut object = json.map(parse_object).unwrap_or_default();
    edit(&mut object);
    parent.insert(key.into(), to_raw_json(&object));
}

fn convert_array(array: ArrayViewD<f64>) -> Value {
    match array.ndim() {
        0 => json!(array.first()),
        _ => array.outer_iter().map(convert_array).collect(),
    }
}

fn convert_arrays(arrays: &[ArrayD<f64>]) -> Value {
    arrays.iter().map(|array| convert_array(array.view())).collect()
}

/// Writes the entries of the list `key` in which `updated` differs from `original`.
fn write_changed_entries(
    root: &mut RawObject,
    key: ArrayKey,
    original: &mut Model,
    updated: &mut Model,
) {
    let mut list = None;
    for index in 0..original.arrays.a.len().max(original.arrays.b.len()) {
        let arrays = key.get_array_mut(original, index).zip(key.get_array_mut(updated, index));
        let Some((before, after)) = arrays.filter(|(before, after)| before != after) else {
            continue;
        };
        let changes: Vec<_> = (after.indexed_iter().zip(before.iter()))
            .filter(|((_, value), previous)| value != previous)
            .map(|((indices, &value), _)| (indices, value))
            .collect();
        let list = list.get_or_insert_with(|| {
            let written =
                root.get(key.get_name()).and_then(|raw| serde_json::from_str(raw.get()).ok());
            // Only C and D can be omitted and yet change.
            let defaults = if key == ArrayKey::C { &original.arrays.c } else { &original.arrays.d };
            written
                .filter(|list: &Value| list.get(0).is_some())
                .unwrap_or_else(|| convert_arrays(defaults))
        });
        for (indices, value) in changes {
            let entry =
                indices.slice().iter().fold(&mut list[index], |list, &index| &mut list[index]);
            *entry = json!(value);
        }
    }
    if let Some(list) = list {
        root.insert(key.get_name().into(), to_raw_json(&list));
    }
}

impl DiscreteWorld {
    /// The model's JSON with the parameters, edits, depth, precision, curiosity, novelty and
    /// preferences that are in force at this step. If those are the model's own, it is the original
    /// text.
    ///
    /// E is converted to the new depth. A per-step C needs no conversion, since its last row
    /// applies to all later steps. A log's `policyProbabilities` are omitted, because they were
    /// recorded under other options and the run no longer uses them.
    pub fn export_model(&self) -> String {
        if self.has_model_options() { self.model.as_str().into() } else { self.write_model(false) }
    }

    /// As [`export_model`](Self::export_model), with the current counts as pA, pB and pD. It has no
    /// log, since the counts already include what was learned from one.
    pub fn export_learned_model(&self) -> String {
        self.write_model(true)
    }

    fn write_model(&self, is_learned: bool) -> String {
        let mut root = parse_object(trim(self.model.as_str()));
        self.write_parameters(&mut root);
        self.write_options(&mut root);
        self.write_arrays(&mut root, is_learned);
        self.write_world(&mut root);
        if is_learned {
            root.shift_remove("log");
        } else if self.validated_model.get_log().is_some() {
            edit_object(&mut root, "log", |log| drop(log.shift_remove("policyProbabilities")));
        }
        to_raw_json(&root).get().into()
    }

    /// Writes each changed value, and widens its range to include it.
    fn write_parameters(&self, root: &mut RawObject) {
        for parameter in self.get_parameters() {
            let value = parameter.value;
            if value == parameter.default_value {
                continue;
            }
            let write_value = |entry: &mut RawObject| {
                entry.insert("value".into(), to_raw_json(&value));
                for (key, is_exceeded) in
                    [("min", value < parameter.min), ("max", value > parameter.max)]
                {
                    if is_exceeded && entry.contains_key(key) {
                        entry.insert(key.into(), to_raw_json(&value));
                    }
                }
                if value <= 0.0 {
                    entry.shift_remove("scale");
                }
            };
            edit_object(root, "parameters", |all| edit_object(all, &parameter.name, write_value));
        }
    }

    fn write_options(&self, root: &mut RawObject) {
        let [overridden, original] = [self.agent(), &self.validated_model.agent].map(|agent| {
            let options = agent.options();
            [
                ("depth", json!(options.depth)),
                ("precision", json!(options.precision)),
                ("curiosity", json!(options.curiosity)),
                ("novelty", json!(options.novelty)),
                ("E", json!(agent.get_policy_weights())),
            ]
        });
        for ((key, value), (_, original_value)) in overridden.iter().zip(&original) {
            if value != original_value {
                root.insert(key.to_string(), to_raw_json(value));
            }
        }
    }

    fn write_arrays(&self, root: &mut RawObject, is_learned: bool) {
        let (template, overrides) =
            (&self.validated_model.template, &self.validated_model.overrides);
        let (mut original, _) = template.evaluate(&overrides.agent_values).expect(VALIDATED);
        let (mut updated, _) =
            overrides.evaluate(template, &overrides.agent_values).expect(VALIDATED);
        fill_default_arrays(&mut original);
        fill_default_arrays(&mut updated);
        let [current, initial] =
            [self.agent(), &self.validated_model.agent].map(|agent| &agent.compiled_model().c);
        for ((array, current), initial) in updated.arrays.c.iter_mut().zip(current).zip(initial) {
            let outcome_axis = Axis(array.ndim() - 1);
            for (outcome, mut entries) in array.axis_iter_mut(outcome_axis).enumerate() {
                // The setting `preferences` gives an outcome the same value in every row.
                if current.iter().zip(initial).any(|(left, right)| left[outcome] != right[outcome])
                {
                    entries.fill(current[0][outcome]);
                }
            }
        }
        if is_learned {
            let counts = self.agent().counts();
            (updated.p_a, updated.p_b, updated.p_d) = (counts.p_a, counts.p_b, counts.p_d);
        }
        for array in [ArrayKey::A, ArrayKey::B, ArrayKey::C, ArrayKey::D] {
            for key in std::iter::once(array).chain(array.get_counts_key()) {
                write_changed_entries(root, key, &mut original, &mut updated);
            }
        }
    }

    /// Writes the world's arrays as numbers, if its parameter values are not the agent's.
    fn write_world(&self, root: &mut RawObject) {
        let (template, overrides) =
            (&self.validated_model.template, &self.validated_model.overrides);
        if overrides.world_values == overrides.agent_values
            || self.validated_model.get_log().is_some()
        {
            return;
        }
        let (mut defaults, _) =
            overrides.evaluate(template, &overrides.world_values).expect(VALIDATED);
        fill_default_arrays(&mut defaults);
        let convert_world = |Model { arrays, .. }| {
            let lists = [("A", arrays.a), ("B", arrays.b), ("D", arrays.d)];
            let entries =
                lists.map(|(key, list)| (key.into(), to_raw_json(&convert_arrays(&list))));
            Ok(RawObject::from(entries))
        };
        let mut worlds = template
            .map_worlds(&overrides.world_values, &defaults, convert_world)
            .expect(VALIDATED);
        let mut schedule = worlds.split_off(1);
        for (change, world) in schedule.iter_mut().zip(&template.worlds[1..]) {
            change.insert_before(0, "trial".into(), to_raw_json(&world.first_trial));
        }
        edit_object(root, "world", |world| {
            world.extend(worlds.into_iter().flatten());
            if !schedule.is_empty() {
                world.insert("schedule".into(), to_raw_json(&schedule));
            }
        });
    }
}
