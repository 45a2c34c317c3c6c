//! Beliefs as vectors over all of a subsystem's states, for arrays with few zeros.

use super::Context;
use super::features::{EXTRA_FEATURE_COUNT, count_outcomes};
use super::graph::Representation;
use crate::inference::discrete::compiled_model::get_step_row;
use crate::inference::discrete::dense_matrix::{DenseMatrix, LANE_COUNT};
use crate::inference::discrete::policies::Terms;
use crate::inference::discrete::sparse::get_entropy_term;

pub struct DenseBeliefs<'a> {
    context: Context<'a>,
    features: &'a DenseMatrix,
    /// If it is not empty, the last step of a policy needs no prediction.
    action_features: &'a [DenseMatrix],
    outcome_count: usize,
    feature_count: usize,
    /// The input of a stage, if it is not the first.
    intermediate: Vec<f64>,
    /// The masses of one factor's states, with the other factors fixed.
    fiber: Vec<f64>,
    product: Vec<[f64; LANE_COUNT]>,
}

impl<'a> DenseBeliefs<'a> {
    pub(super) fn new(context: Context<'a>, uses_action_features: bool) -> Self {
        let (state_count, feature_count) =
            (context.subsystem.projection.states.len(), context.count_features());
        Self {
            context,
            features: context.get_features(),
            action_features: if uses_action_features { context.get_action_features() } else { &[] },
            outcome_count: count_outcomes(context.model, context.subsystem),
            feature_count,
            intermediate: Vec::new(),
            fiber: vec![0.0; state_count],
            product: vec![[0.0; LANE_COUNT]; feature_count.max(state_count).div_ceil(LANE_COUNT)],
        }
    }

    /// The information gain and the novelty of A, and the utility under each row of C, from the
    /// product of `features` and `belief`.
    fn apply_features(&mut self, features: &DenseMatrix, belief: &[f64]) -> (Terms, &[f64]) {
        let product = &mut self.product[..self.feature_count.div_ceil(LANE_COUNT)];
        features.multiply(belief, product);
        let (outcomes, means) =
            product.as_flattened()[..self.feature_count].split_at(self.outcome_count);
        let mut gain = -means[0];
        for &probability in outcomes {
            gain += get_entropy_term(probability);
        }
        let information = if gain > 0.0 { gain } else { 0.0 };
        (
            Terms { information, novelty: means[1], ..Terms::default() },
            &means[EXTRA_FEATURE_COUNT..],
        )
    }

    /// Converts a sparse belief about the subsystem.
    pub fn scatter(&self, belief: &[(usize, f64)]) -> Vec<f64> {
        let projection = &self.context.subsystem.projection;
        let mut dense = vec![0.0; projection.states.len()];
        belief.iter().for_each(|&(state, mass)| dense[projection.indices[state]] = mass);
        dense
    }

    /// Writes `input` after the transitions of the factors in `stage` to `output`.
    fn apply_stage(
        &mut self,
        stage: &[usize],
        actions: &[usize],
        input: &[f64],
        output: &mut [f64],
    ) {
        let Context { model, subsystem, .. } = self.context;
        let (states, indices) = (&subsystem.projection.states, &subsystem.projection.indices);
        let (factor, table) = (stage[0], &model.b[stage[0]]);
        let Some(blocks) = table.get_dense_blocks().filter(|_| stage.len() == 1) else {
            output.fill(0.0);
            for (&state, &mass) in states.iter().zip(input) {
                model.visit_successors(stage, actions, (state, mass), &mut |next, mass| {
                    output[indices[next]] += mass
                });
            }
            return;
        };
        let (length, stride) = (table.shape[0], indices[model.structure.strides[factor]]);
        let fiber = &mut self.fiber[..length];
        let product = &mut self.product[..length.div_ceil(LANE_COUNT)];
        for slab_start in (0..states.len()).step_by(length * stride) {
            for start in slab_start..slab_start + stride {
                for (position, mass) in fiber.iter_mut().enumerate() {
                    *mass = input[start + position * stride];
                }
                blocks[table.get_column_index(states[start], actions[factor])]
                    .multiply(fiber, product);
                for (position, &mass) in product.as_flattened()[..length].iter().enumerate() {
                    output[start + position * stride] = mass;
                }
            }
        }
    }
}

impl Representation for DenseBeliefs<'_> {
    type Entry = f64;

    #[inline(always)]
    fn unpack_entry(probability: f64) -> (usize, f64) {
        (0, probability)
    }

    fn predict(&mut self, belief: &[f64], actions: &[usize], predicted: &mut Vec<f64>) {
        let Context { model, subsystem, .. } = self.context;
        predicted.clear();
        predicted.extend_from_slice(belief);
        let mut input = std::mem::take(&mut self.intermediate);
        input.resize(belief.len(), 0.0);
        for stage in subsystem.stages.iter().filter(|stage| !model.is_identity(stage, actions)) {
            std::mem::swap(&mut input, predicted);
            self.apply_stage(stage, actions, &input, predicted);
        }
        self.intermediate = input;
    }

    fn evaluate(&mut self, belief: &[f64], utilities: &mut [f64]) -> Terms {
        let (terms, all_utilities) = self.apply_features(self.features, belief);
        utilities.copy_from_slice(&all_utilities[..utilities.len()]);
        terms
    }

    fn evaluate_successor(&mut self, belief: &[f64], action: usize, step: usize) -> Option<Terms> {
        let (terms, utilities) = self.apply_features(self.action_features.get(action)?, belief);
        Some(Terms { utility: *get_step_row(utilities, step), ..terms })
    }

    fn compute_mean(&self, belief: &[f64], get_value: impl Fn(usize) -> f64) -> f64 {
        let states = &self.context.subsystem.projection.states;
        states.iter().zip(belief).map(|(&state, mass)| mass * get_value(state)).sum()
    }
}
