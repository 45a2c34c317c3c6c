//! Labels for a model's factors, states, actions, modalities and outcomes.

use super::Sizes;
use crate::{Error, Result};

observable! {
    /// The labels of a hidden factor. An omitted name or list is empty.
    #[derive(Default)]
    pub struct FactorLabels {
        /// The factor's name.
        pub name: String,
        /// The name of each state.
        pub states: Vec<String>,
        /// The name of each action.
        pub actions: Vec<String>,
        /// `[rows, columns]`, if the factor is a location on a grid. Its states are in row-major
        /// order.
        pub grid: Option<[usize; 2]>,
    }

    /// The labels of a modality. An omitted name or list is empty.
    #[derive(Default)]
    pub struct ModalityLabels {
        /// The modality's name.
        pub name: String,
        /// The name of each outcome.
        pub outcomes: Vec<String>,
    }

    /// A model's labels. The lists may be shorter than B and A.
    #[derive(Default)]
    pub struct Labels {
        /// The labels of each factor, in the order of B.
        pub factors: Vec<FactorLabels>,
        /// The labels of each modality, in the order of A.
        #[serde(rename = "senses")]
        pub modalities: Vec<ModalityLabels>,
    }
}

/// "state 2", or "state 2 “cue”" if it has a name.
fn format_label(kind: &str, index: usize, name: Option<&String>) -> String {
    match name.filter(|name| !name.is_empty()) {
        Some(name) => format!("{kind} {index} “{name}”"),
        None => format!("{kind} {index}"),
    }
}

fn validate_name_count(field: String, names: &[String], count: usize) -> Result {
    if names.is_empty() || names.len() == count {
        return Ok(());
    }
    Err(Error::new(field, format!("must have {count} names, not {}", names.len())))
}

impl Labels {
    pub(crate) fn describe_factor(&self, factor: usize) -> String {
        format_label("factor", factor, self.factors.get(factor).map(|labels| &labels.name))
    }

    pub(crate) fn describe_modality(&self, modality: usize) -> String {
        format_label("modality", modality, self.modalities.get(modality).map(|labels| &labels.name))
    }

    pub(crate) fn describe_state(&self, factor: usize, state: usize) -> String {
        let name = self.factors.get(factor).and_then(|labels| labels.states.get(state));
        format!("{} of {}", format_label("state", state, name), self.describe_factor(factor))
    }

    pub(crate) fn describe_action(&self, factor: usize, action: usize) -> String {
        format_label(
            "action",
            action,
            self.factors.get(factor).and_then(|labels| labels.actions.get(action)),
        )
    }

    pub(crate) fn describe_outcome(&self, modality: usize, outcome: usize) -> String {
        let name = self.modalities.get(modality).and_then(|labels| labels.outcomes.get(outcome));
        format!(
            "{} of {}",
            format_label("outcome", outcome, name),
            self.describe_modality(modality)
        )
    }

    pub(super) fn validate(&self, sizes: &Sizes) -> Result {
        for (field, actual, max) in [
            ("labels.factors", self.factors.len(), sizes.states.len()),
            ("labels.senses", self.modalities.len(), sizes.outcomes.len()),
        ] {
            if actual > max {
                return Err(Error::new(
                    field,
                    format!("has {actual} items, but the model has {max}"),
                ));
            }
        }
        for (index, factor) in self.factors.iter().enumerate() {
            let get_path = |key: &str| format!("labels.factors[{index}].{key}");
            let state_count = sizes.states[index];
            validate_name_count(get_path("states"), &factor.states, state_count)?;
            validate_name_count(get_path("actions"), &factor.actions, sizes.actions[index])?;
            if let Some([rows, columns]) = factor.grid
                && rows.checked_mul(columns) != Some(state_count)
            {
                let factor = self.describe_factor(index);
                let reason = format!("is {rows}×{columns}, but {factor} has {state_count} states");
                return Err(Error::new(get_path("grid"), reason));
            }
        }
        for (index, modality) in self.modalities.iter().enumerate() {
            let field = format!("labels.senses[{index}].outcomes");
            validate_name_count(field, &modality.outcomes, sizes.outcomes[index])?;
        }
        Ok(())
    }
}
