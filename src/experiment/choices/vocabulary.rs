//! Converts the labels or indices in one column of a file of choices.

use crate::inference::discrete::DiscreteAgent;
use crate::model::display_names::{DisplayNames, quote_names};
use crate::settings::parse::{is_blank, trim};
use crate::settings::truncate_text;
use std::collections::HashMap;

/// How spreadsheets, R and pandas write a missing value.
const MISSING_MARKERS: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "-"];

/// Lowercases `text`, collapses its whitespace, and gives each number one spelling: 2.0 becomes 2.
/// It removes the apostrophe that keeps a spreadsheet from evaluating a cell.
pub fn normalize_text(text: &str) -> String {
    let words = text.trim_start_matches('\'').split(is_blank).filter(|word| !word.is_empty());
    let text =
        words.collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'").replace('−', "-");
    match text.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => number.to_string(),
        _ => text,
    }
}

/// The index for each spelling, or `None` if several indices have it.
#[derive(Default)]
struct Spellings(HashMap<String, Option<usize>>);

impl Spellings {
    fn insert(&mut self, spelling: String, index: usize) {
        let entry = self.0.entry(spelling).or_insert(Some(index));
        *entry = entry.filter(|&other| other == index);
    }
}

/// The texts that stand for each outcome of one modality, or for each move.
#[derive(Default)]
pub struct Vocabulary {
    labels: Vec<String>,
    exact_labels: Spellings,
    normalized_labels: Spellings,
    indices: Spellings,
    /// How to write an index, for an error.
    index_description: String,
}

impl Vocabulary {
    fn from_labels(labels: Vec<String>, index_count: usize) -> Self {
        let mut vocabulary = Self::default();
        for (index, label) in labels.iter().enumerate() {
            vocabulary.exact_labels.insert(trim(label).into(), index);
            vocabulary.normalized_labels.insert(normalize_text(label), index);
        }
        let index_description = format!("an index from 0 to {}", index_count - 1);
        Self { labels, index_description, ..vocabulary }
    }

    pub fn from_outcomes(labels: &[String]) -> Self {
        let mut vocabulary = Self::from_labels(labels.to_vec(), labels.len());
        (0..labels.len()).for_each(|index| vocabulary.indices.insert(index.to_string(), index));
        vocabulary
    }

    /// A lone index is the action of the only controlled factor, or else the index of a joint
    /// action. A list such as `[0 2]` has the action of each controlled factor, or of every factor.
    pub fn from_moves(agent: &DiscreteAgent, names: &DisplayNames) -> Self {
        let (joint_actions, factors) = (agent.joint_actions(), &names.controlled_factors[..]);
        let index_count = if let [factor] = *factors {
            agent.sizes().actions[factor]
        } else {
            joint_actions.len()
        };
        let labels = joint_actions.iter().map(|actions| names.format_move(actions)).collect();
        let mut vocabulary = Self::from_labels(labels, index_count);
        for (index, actions) in joint_actions.iter().enumerate() {
            let controlled: Vec<usize> = factors.iter().map(|&factor| actions[factor]).collect();
            let number = if let [action] = controlled[..] { action } else { index };
            vocabulary.indices.insert(number.to_string(), index);
            for list in [&controlled, actions] {
                let items: Vec<String> = list.iter().map(usize::to_string).collect();
                for separator in [" ", ",", ", "] {
                    vocabulary.indices.insert(format!("[{}]", items.join(separator)), index);
                }
            }
        }
        vocabulary
    }

    /// If a label is also the index of another value, as in the labels 1, 2, 3, a column cannot mix
    /// the two notations. It is in indices only if some of its `cells` are no labels, and all are indices.
    pub fn select_notation<'a>(mut self, cells: impl Iterator<Item = &'a str>) -> Self {
        let (labels, indices) = (&self.normalized_labels.0, &self.indices.0);
        let has_conflict = labels
            .iter()
            .any(|(label, index)| indices.get(label).is_some_and(|other| other != index));
        if has_conflict {
            let cells =
                cells.map(normalize_text).filter(|cell| !MISSING_MARKERS.contains(&&cell[..]));
            let cells: Vec<String> = cells.collect();
            let [are_labels, are_indices] = [labels, indices]
                .map(|spellings| cells.iter().all(|cell| spellings.contains_key(cell)));
            if are_indices && !are_labels {
                (self.exact_labels, self.normalized_labels) = Default::default();
            } else {
                self.indices = Spellings::default();
                self.index_description = "indices throughout the column".into();
            }
        }
        self
    }

    /// The index that `cell` stands for, or `None` if it is empty. An error's text follows the cell's name.
    pub fn decode(&self, cell: &str) -> Result<Option<usize>, String> {
        let find_normalized = || {
            let text = normalize_text(cell);
            let found = self.normalized_labels.0.get(&text).or_else(|| self.indices.0.get(&text));
            found.ok_or(MISSING_MARKERS.contains(&&text[..]))
        };
        match self.exact_labels.0.get(cell).map_or_else(find_normalized, Ok) {
            Ok(&Some(index)) => Ok(Some(index)),
            Err(true) => Ok(None),
            Ok(None) => {
                Err(self.describe_error(cell, "could be more than one of the model's labels"))
            }
            Err(false) => Err(self.describe_error(cell, "the model does not have")),
        }
    }

    fn describe_error(&self, cell: &str, problem: &str) -> String {
        let (cell, labels) = (truncate_text(cell), quote_names(self.labels.iter()));
        format!("is “{cell}”, which {problem}; use {labels} or {}", self.index_description)
    }
}
