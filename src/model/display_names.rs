//! A name for every factor, modality, state, outcome and move, for tables of steps.

use crate::inference::discrete::DiscreteAgent;
use crate::settings::truncate_text;
use std::collections::HashMap;

/// The header of the column of moves.
pub const MOVE_COLUMN: &str = "move";
/// The maximum number of names that an error lists.
const MAX_QUOTED_NAMES: usize = 12;

/// A factor or a modality. No two of its `values` are equal.
#[derive(Debug)]
pub struct NamedVariable {
    pub name: String,
    /// The name of each state or outcome.
    pub values: Vec<String>,
}

/// A model's labels, with a default for each that is omitted.
#[derive(Debug)]
pub struct DisplayNames {
    pub factors: Vec<NamedVariable>,
    pub modalities: Vec<NamedVariable>,
    /// For each factor: the name of each action.
    pub actions: Vec<Vec<String>>,
    /// The factors whose action varies between joint actions, or else factor 0.
    pub controlled_factors: Vec<usize>,
}

/// Takes `count` names from `labels` or else from `get_default`, and adds its index to each name
/// that is not unique.
fn fill_names<'a>(
    count: usize,
    get_label: impl Fn(usize) -> Option<&'a String>,
    get_default: impl Fn(usize) -> String,
) -> Vec<String> {
    let get_name = |index| {
        let label = get_label(index).filter(|label| !label.trim().is_empty());
        label.cloned().unwrap_or_else(|| get_default(index))
    };
    let names: Vec<String> = (0..count).map(get_name).collect();
    let mut occurrences = HashMap::new();
    names.iter().for_each(|name| *occurrences.entry(name.trim()).or_insert(0) += 1);
    let disambiguate = |(index, name): (usize, &String)| match occurrences[name.trim()] {
        1 => name.clone(),
        _ => format!("{name} ({index})"),
    };
    names.iter().enumerate().map(disambiguate).collect()
}

/// Lists the first of `names` in quotes, for an error.
pub fn quote_names(names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> String {
    let ellipsis = if names.len() > MAX_QUOTED_NAMES { ", …" } else { "" };
    let quoted =
        names.take(MAX_QUOTED_NAMES).map(|name| format!("“{}”", truncate_text(name.as_ref())));
    quoted.collect::<Vec<_>>().join(", ") + ellipsis
}

impl DisplayNames {
    pub fn new(agent: &DiscreteAgent) -> Self {
        let (labels, sizes) = (&agent.compiled_model().structure.labels, agent.sizes());
        let (factor_count, modality_count) = (sizes.states.len(), sizes.outcomes.len());
        let name_factor = |(factor, name): (usize, String)| {
            let labels = labels.factors.get(factor);
            let format_state = |state: usize| match labels.and_then(|labels| labels.grid) {
                Some([_, columns]) => format!("({}, {})", state / columns, state % columns),
                None => state.to_string(),
            };
            let values =
                fill_names(sizes.states[factor], |state| labels?.states.get(state), format_state);
            NamedVariable { name, values }
        };
        let name_modality = |(modality, name): (usize, String)| {
            let get_label = |outcome| labels.modalities.get(modality)?.outcomes.get(outcome);
            let values = fill_names(sizes.outcomes[modality], get_label, |index| index.to_string());
            NamedVariable { name, values }
        };
        let name_actions = |factor: usize| {
            let get_label = |action| labels.factors.get(factor)?.actions.get(action);
            fill_names(sizes.actions[factor], get_label, |index| index.to_string())
        };
        let factor_names = fill_names(
            factor_count,
            |factor| Some(&labels.factors.get(factor)?.name),
            |factor| format!("factor {factor}"),
        );
        let modality_names = fill_names(
            modality_count,
            |modality| Some(&labels.modalities.get(modality)?.name),
            |modality| format!("sense {modality}"),
        );
        let joint_actions = agent.joint_actions();
        let is_controlled = |&factor: &usize| {
            joint_actions.iter().any(|actions| actions[factor] != joint_actions[0][factor])
        };
        let mut controlled_factors: Vec<usize> = (0..factor_count).filter(is_controlled).collect();
        if controlled_factors.is_empty() {
            controlled_factors.push(0);
        }
        Self {
            factors: factor_names.into_iter().enumerate().map(name_factor).collect(),
            modalities: modality_names.into_iter().enumerate().map(name_modality).collect(),
            actions: (0..factor_count).map(name_actions).collect(),
            controlled_factors,
        }
    }

    /// Joins the action names of the controlled factors. If they are all equal, it appears once.
    pub fn format_move(&self, actions: &[usize]) -> String {
        let factors = self.controlled_factors.iter();
        let names: Vec<&str> =
            factors.clone().map(|&factor| &self.actions[factor][actions[factor]][..]).collect();
        let is_unlabeled =
            factors.zip(&names).all(|(&factor, name)| *name == actions[factor].to_string());
        match names[..] {
            [name] if is_unlabeled => format!("action {name}"),
            // The bracketed form is how pymdp prints an action.
            _ if is_unlabeled => format!("[{}]", names.join(" ")),
            [first, ..] if names.iter().all(|name| *name == first) => first.into(),
            _ => names.join(" + "),
        }
    }

    /// The header of the column with the outcomes of `modality`.
    pub fn format_outcome_column(&self, modality: usize) -> String {
        format!("sensed {}", self.modalities[modality].name)
    }
}
