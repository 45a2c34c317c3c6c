//! Everything that a step's terms need and that is linear in a dense belief, as one matrix.

use super::Context;
use crate::inference::discrete::compiled_model::CompiledModel;
use crate::inference::discrete::dense_matrix::DenseMatrix;
use crate::inference::discrete::subsystem::{ModalityGroup, Subsystem};

/// The number of rows that are neither outcomes nor utilities.
pub const EXTRA_FEATURE_COUNT: usize = 2;

fn count_group_outcomes(model: &CompiledModel, group: &ModalityGroup) -> usize {
    let counts = group.modalities.iter().map(|&modality| model.structure.sizes.outcomes[modality]);
    counts.fold(1, usize::saturating_mul)
}

/// The number of joint outcomes, summed over the groups of `subsystem`, saturating.
pub fn count_outcomes(model: &CompiledModel, subsystem: &Subsystem) -> usize {
    let counts = subsystem.groups.iter().map(|group| count_group_outcomes(model, group));
    counts.fold(0, usize::saturating_add)
}

/// Writes the probability of each joint outcome of `group` in `state` to the zeroed `likelihoods`.
fn fill_likelihoods(
    model: &CompiledModel,
    group: &ModalityGroup,
    state: usize,
    likelihoods: &mut [f64],
) {
    likelihoods[0] = 1.0;
    let mut filled_count = 1;
    for &modality in &group.modalities {
        // Descending, since outcome 0 overwrites the values that all outcomes are scaled from.
        let column = &model.a[modality].column(state, 0).probabilities;
        for &(outcome, probability) in column.iter().rev() {
            for index in 0..filled_count {
                likelihoods[outcome * filled_count + index] = likelihoods[index] * probability;
            }
        }
        if column[0].0 != 0 {
            likelihoods[..filled_count].fill(0.0);
        }
        filled_count *= model.structure.sizes.outcomes[modality];
    }
}

impl<'a> Context<'a> {
    pub fn count_features(&self) -> usize {
        count_outcomes(self.model, self.subsystem)
            + EXTRA_FEATURE_COUNT
            + self.values.utilities.len()
    }

    /// A matrix with a column for each state. Its rows are the joint outcomes of each group, the
    /// entropy of the outcomes given the state, the novelty, and the utility under each row of C.
    pub fn get_features(&self) -> &'a DenseMatrix {
        let Self { model, subsystem, values, .. } = *self;
        let states = &subsystem.projection.states;
        let fill_column = |index: usize, mut column: &mut [f64]| {
            for group in &subsystem.groups {
                let likelihoods;
                (likelihoods, column) = column.split_at_mut(count_group_outcomes(model, group));
                fill_likelihoods(model, group, states[index], likelihoods);
            }
            let get_entropy = |modality: usize| model.a[modality].column(states[index], 0).entropy;
            column[0] = subsystem.modalities().map(get_entropy).sum();
            column[1] = values.novelties[index];
            for (utility, row) in column[EXTRA_FEATURE_COUNT..].iter_mut().zip(&values.utilities) {
                *utility = row[index];
            }
        };
        values.features.get_or_init(|| {
            DenseMatrix::from_columns(self.count_features(), states.len(), fill_column)
        })
    }

    /// For each canonical joint action: the expected features after it, from each state before it.
    /// The other items are empty.
    pub fn get_action_features(&self) -> &'a [DenseMatrix] {
        let Self { model, subsystem, values, .. } = *self;
        let (states, indices) = (&subsystem.projection.states, &subsystem.projection.indices);
        let create_matrix = |(action, actions): (usize, &Vec<usize>)| {
            if subsystem.canonical_actions[action] != action {
                return DenseMatrix::default();
            }
            subsystem.stages.iter().rfold(self.get_features().clone(), |features, stage| {
                features.multiply_sparse(|index, weights| {
                    let state = states[index];
                    model.visit_successors(
                        stage,
                        actions,
                        (state, 1.0),
                        &mut |next, probability| weights.push((indices[next], probability)),
                    );
                })
            })
        };
        let joint_actions = model.structure.joint_actions.iter();
        values
            .action_features
            .get_or_init(|| joint_actions.enumerate().map(create_matrix).collect())
    }
}
