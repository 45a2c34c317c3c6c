//! Validates a model, and fills in its defaults.

use super::axes::{AxisKind, LabeledArray};
use super::{
    MAX_ACTION_COMBINATIONS, MAX_ACTIONS, MAX_ARRAYS, MAX_OUTCOMES, MAX_STATES, Model, Sizes,
    unravel_index,
};
use crate::{Error, Result};
use ndarray::ArrayD;

impl Model {
    /// Validates everything except E and the policies, and fills in the default joint actions, C, D, dependencies
    /// and counts.
    pub(super) fn validate_and_fill_defaults(&mut self, sizes: Option<&Sizes>) -> Result<Sizes> {
        self.validate_list_lengths(sizes)?;
        let (modality_count, factor_count) = (self.arrays.a.len(), self.arrays.b.len());
        if self.a_dependencies.is_empty() {
            self.a_dependencies = vec![(0..factor_count).collect(); modality_count];
        }
        if self.b_dependencies.is_empty() {
            self.b_dependencies = (0..factor_count).map(|factor| vec![factor]).collect();
        }
        validate_dependencies("A_dependencies", &self.a_dependencies, factor_count)?;
        validate_dependencies("B_dependencies", &self.b_dependencies, factor_count)?;
        self.p_a.resize(modality_count, None);
        self.p_b.resize(factor_count, None);
        self.p_d.resize(factor_count, None);

        let sizes = sizes.cloned().map_or_else(|| self.validate_sizes(), Ok)?;
        let create_filled = |count: usize, value: f64| ArrayD::from_elem(vec![count], value);
        if self.arrays.c.is_empty() {
            self.arrays.c = sizes.outcomes.iter().map(|&count| create_filled(count, 0.0)).collect();
        }
        if self.arrays.d.is_empty() {
            self.arrays.d = sizes
                .states
                .iter()
                .map(|&count| create_filled(count, 1.0 / count as f64))
                .collect();
        }
        self.validate_arrays(&sizes)?;
        self.labels.validate(&sizes)?;
        self.validate_joint_actions(&sizes.actions)?;
        if self.joint_actions.is_empty() {
            let all = 0..sizes.actions.iter().product();
            self.joint_actions = all.map(|joint| unravel_index(joint, &sizes.actions)).collect();
        }
        Ok(sizes)
    }

    fn validate_joint_actions(&self, counts: &[usize]) -> Result {
        if self.joint_actions.len() > MAX_ACTIONS {
            let reason = format!(
                "must have at most {MAX_ACTIONS} items; received {}",
                self.joint_actions.len()
            );
            return Err(Error::new("moves", reason));
        }
        for (index, actions) in self.joint_actions.iter().enumerate() {
            let is_in_range = actions.iter().zip(counts).all(|(action, count)| action < count);
            if actions.len() != counts.len()
                || !is_in_range
                || self.joint_actions[..index].contains(actions)
            {
                let reason = format!(
                    "must have an action below each of {counts:?}, and be listed once; received {}",
                    format_indices(actions)
                );
                return Err(Error::new("moves", reason).at_index(index));
            }
        }
        Ok(())
    }

    fn validate_list_lengths(&self, sizes: Option<&Sizes>) -> Result {
        let modalities =
            ("modality", sizes.map_or(self.arrays.a.len(), |sizes| sizes.outcomes.len()));
        let factors = ("factor", sizes.map_or(self.arrays.b.len(), |sizes| sizes.states.len()));
        for (field, (_, count)) in [("A", modalities), ("B", factors)] {
            if !(1..=MAX_ARRAYS).contains(&count) {
                return Err(Error::new(
                    field,
                    format!("must be a list of 1 to {MAX_ARRAYS} arrays; received {count}"),
                ));
            }
        }
        for (field, actual, (item_name, count)) in [
            ("A", self.arrays.a.len(), modalities),
            ("B", self.arrays.b.len(), factors),
            ("C", self.arrays.c.len(), modalities),
            ("pA", self.p_a.len(), modalities),
            ("A_dependencies", self.a_dependencies.len(), modalities),
            ("D", self.arrays.d.len(), factors),
            ("pB", self.p_b.len(), factors),
            ("pD", self.p_d.len(), factors),
            ("H", self.h.len(), factors),
            ("B_dependencies", self.b_dependencies.len(), factors),
        ] {
            if actual != 0 && actual != count {
                let reason =
                    format!("must have one item for each {item_name}: {count}, not {actual}");
                return Err(Error::new(field, reason));
            }
        }
        Ok(())
    }

    /// Infers the sizes, and validates them against the limits.
    fn validate_sizes(&self) -> Result<Sizes> {
        let sizes = self.infer_sizes();
        let has_listed_actions = !self.joint_actions.is_empty()
            && sizes.actions.iter().all(|&count| count <= MAX_ACTIONS);
        let max_actions = if has_listed_actions { MAX_ACTION_COMBINATIONS } else { MAX_ACTIONS };
        for (kind, counts, max) in
            [("states", &sizes.states, MAX_STATES), ("actions", &sizes.actions, max_actions)]
        {
            if counts.iter().copied().fold(1, usize::saturating_mul) > max {
                let counts = counts.iter().map(usize::to_string).collect::<Vec<_>>().join("×");
                let reason = format!(
                    "has {counts} joint {kind}, and the limit is {max}; drop a factor, or give one fewer {kind}"
                );
                return Err(Error::new("B", reason));
            }
        }
        if let Some(modality) = sizes.outcomes.iter().position(|&count| count > MAX_OUTCOMES) {
            let reason = format!(
                "has {} outcomes, and the limit is {MAX_OUTCOMES}; split {} into several modalities",
                sizes.outcomes[modality],
                self.labels.describe_modality(modality)
            );
            return Err(Error::new("A", reason).at_index(modality));
        }
        Ok(sizes)
    }

    fn validate_arrays(&self, sizes: &Sizes) -> Result {
        let label_array = |field: &str, index: usize, array, axes: &[AxisKind]| LabeledArray {
            field: format!("{field}[{index}]"),
            array,
            axes: axes.to_vec(),
            sizes,
            labels: &self.labels,
        };
        let get_state_axes =
            |factors: &[usize]| factors.iter().copied().map(AxisKind::States).collect();

        for (factor, array) in self.arrays.b.iter().enumerate() {
            let current_axes: Vec<_> = get_state_axes(&self.b_dependencies[factor]);
            let axes =
                [vec![AxisKind::NextStates(factor)], current_axes, vec![AxisKind::Actions(factor)]]
                    .concat();
            label_array("B", factor, array, &axes).validate_distributions()?;
            if let Some(counts) = &self.p_b[factor] {
                label_array("pB", factor, counts, &axes).validate_counts()?;
            }
            let axes = [AxisKind::States(factor)];
            label_array("D", factor, &self.arrays.d[factor], &axes).validate_distributions()?;
            if let Some(counts) = &self.p_d[factor] {
                label_array("pD", factor, counts, &axes).validate_counts()?;
            }
            if let Some(goals) = self.h.get(factor) {
                label_array("H", factor, goals, &axes).validate_probabilities()?;
                let dependencies = &self.b_dependencies[factor];
                if *dependencies != [factor] && goals.iter().any(|&goal| goal > 0.0) {
                    let reason = format!(
                        "must be all zeros, since inductive inference needs B_dependencies[{factor}] to be [{factor}], not {dependencies:?}"
                    );
                    return Err(Error::new("H", reason).at_index(factor));
                }
            }
        }
        for (modality, array) in self.arrays.a.iter().enumerate() {
            let outcomes = AxisKind::Outcomes(modality);
            let axes = [vec![outcomes], get_state_axes(&self.a_dependencies[modality])].concat();
            label_array("A", modality, array, &axes).validate_distributions()?;
            if let Some(counts) = &self.p_a[modality] {
                label_array("pA", modality, counts, &axes).validate_counts()?;
            }
            let preferences = &self.arrays.c[modality];
            let axes = match *preferences.shape() {
                [rows, columns] => {
                    let is_transposed = rows == sizes.outcomes[modality] && columns != rows;
                    let step_count = if is_transposed { columns } else { rows };
                    vec![AxisKind::Steps(step_count.max(1)), outcomes]
                }
                _ => vec![outcomes],
            };
            label_array("C", modality, preferences, &axes).validate_preferences()?;
        }
        Ok(())
    }
}

/// Formats a list for an error, or its length if no valid list is that long.
pub(super) fn format_indices(indices: &[usize]) -> String {
    if indices.len() > MAX_ARRAYS {
        format!("{} items", indices.len())
    } else {
        format!("{indices:?}")
    }
}

fn validate_dependencies(field: &str, lists: &[Vec<usize>], factor_count: usize) -> Result {
    for (index, list) in lists.iter().enumerate() {
        let is_invalid = |(position, factor): (usize, &usize)| {
            *factor >= factor_count || list[..position].contains(factor)
        };
        if list.iter().enumerate().any(is_invalid) {
            let reason = format!(
                "must list factors from 0 to {}, each at most once; received {}",
                factor_count - 1,
                format_indices(list)
            );
            return Err(Error::new(field, reason).at_index(index));
        }
    }
    Ok(())
}
