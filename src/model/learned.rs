//! The entries of A, B and D that learning can change, and their current values.

use super::ArrayName;
use super::display_names::DisplayNames;
use crate::inference::discrete::{ConditionalTable, DiscreteAgent, unravel_index};

/// The maximum number of entries that a record follows.
pub const MAX_LEARNED_ENTRIES: usize = 1024;

observable! {
    /// An entry with a nonzero Dirichlet count, in a column that has another.
    pub struct LearnedEntry {
        /// A, B or D.
        pub array: ArrayName,
        /// The index of the modality in A, or of the factor in B or D.
        pub index: usize,
        /// Its index along each axis of that array.
        #[serde(rename = "at")]
        pub indices: Vec<usize>,
        /// Its description in the model's labels.
        pub label: String,
        /// The index of its column in A or B.
        #[serde(skip)]
        column: usize,
    }
}

/// Lists the entries of D, then A, then B. A learning rate among `bound_keys` counts as positive,
/// so that the list stays the same while its slider moves.
pub fn list_learned_entries(agent: &DiscreteAgent, bound_keys: &[&str]) -> Vec<LearnedEntry> {
    let (model, options, names) =
        (agent.compiled_model(), agent.options(), DisplayNames::new(agent));
    let is_learned = |key, rate: f64| rate > 0.0 || bound_keys.contains(&key);
    let mut entries = Vec::new();
    for (index, factor) in names.factors.iter().enumerate() {
        let counts = model.get_prior_counts(index).unwrap_or_default();
        let states: Vec<_> = (0..counts.len()).filter(|&state| counts[state] > 0.0).collect();
        if states.len() > 1 && is_learned("lr_pD", options.d_learning_rate) {
            entries.extend(states.into_iter().map(|state| LearnedEntry {
                array: ArrayName::D,
                index,
                indices: vec![state],
                label: format!("{}: {}", factor.name, factor.values[state]),
                column: 0,
            }));
        }
    }
    for (array, tables, is_learned) in [
        (ArrayName::A, &model.a, is_learned("lr_pA", options.a_learning_rate)),
        (ArrayName::B, &model.b, is_learned("lr_pB", options.b_learning_rate)),
    ] {
        for (index, table) in tables.iter().enumerate().filter(|_| is_learned) {
            let capacity = MAX_LEARNED_ENTRIES.saturating_sub(entries.len());
            entries.extend(iter_table_entries(array, index, table, &names).take(capacity));
        }
    }
    entries.truncate(MAX_LEARNED_ENTRIES);
    entries
}

fn iter_table_entries(
    array: ArrayName,
    index: usize,
    table: &ConditionalTable,
    names: &DisplayNames,
) -> impl Iterator<Item = LearnedEntry> {
    let columns = table.columns.iter().enumerate().filter(|(_, column)| column.counts.len() > 1);
    columns.flat_map(move |(column_index, column)| {
        let column_indices = unravel_index(column_index, &table.shape[1..]);
        let variable =
            if array == ArrayName::A { &names.modalities[index] } else { &names.factors[index] };
        let states = table.factors.iter().zip(&column_indices);
        let mut conditions: Vec<&str> =
            states.map(|(&factor, &state)| &names.factors[factor].values[state][..]).collect();
        if array == ArrayName::B && names.actions[index].len() > 1 {
            conditions.push(&names.actions[index][column_indices[table.factors.len()]]);
        }
        let condition = match (&conditions[..], array) {
            ([], _) => String::new(),
            (_, ArrayName::A) => format!(" given {}", conditions.join(", ")),
            _ => format!(" after {}", conditions.join(", ")),
        };
        column.probabilities.iter().map(move |&(row, _)| LearnedEntry {
            array,
            index,
            indices: [&[row], &column_indices[..]].concat(),
            label: format!("{}: {}{condition}", variable.name, variable.values[row]),
            column: column_index,
        })
    })
}

impl LearnedEntry {
    /// Its count and its probability in the current model of `agent`.
    pub(crate) fn get_count_and_mean(&self, agent: &DiscreteAgent) -> (f64, f64) {
        let (model, row) = (agent.compiled_model(), self.indices[0]);
        let tables = match self.array {
            ArrayName::A => &model.a,
            ArrayName::B => &model.b,
            _ => {
                let counts = model.get_prior_counts(self.index).expect("the entry has a count");
                return (counts[row], model.d[self.index][row]);
            }
        };
        let column = &tables[self.index].columns[self.column];
        let entry = column.probabilities.partition_point(|&(other_row, _)| other_row < row);
        (column.counts[entry], column.probabilities[entry].1)
    }
}
