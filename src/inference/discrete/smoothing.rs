//! The smoothed belief about a trial's initial state, for learning D.
//!
//! It tracks q(initial state | current state). An outcome depends on the initial state only through
//! the current one, so only an action changes that, and a trial's history need not be kept.

use super::compiled_model::CompiledModel;
use super::sparse::{SparseAccumulator, SparseWeights, apply_floor, get_weight};

/// One possible initial state of one factor.
#[derive(Clone, Debug)]
struct InitialState {
    factor: usize,
    state: usize,
    /// Its probability given each current joint state.
    conditionals: SparseWeights,
}

#[derive(Clone, Debug)]
pub struct InitialStateSmoother(Vec<InitialState>);

/// The states that pD allows `factor`, if there are several. A single one needs no inference.
pub fn get_uncertain_states(model: &CompiledModel, factor: usize) -> &[(usize, f64)] {
    match &model.d_counts[factor] {
        Some(table) if table.columns[0].counts.len() > 1 => &table.columns[0].probabilities,
        _ => &[],
    }
}

impl InitialStateSmoother {
    /// Starts from the `belief` before a trial's first action.
    pub fn new(model: &CompiledModel, belief: &SparseWeights) -> Self {
        let mut initial_states = Vec::new();
        for (factor, factor_states) in model.structure.factor_states.iter().enumerate() {
            for &(state, _) in get_uncertain_states(model, factor) {
                let matching = belief.iter().filter(|&&(joint, _)| factor_states[joint] == state);
                let conditionals = matching.map(|&(joint, _)| (joint, 1.0)).collect();
                initial_states.push(InitialState { factor, state, conditionals });
            }
        }
        Self(initial_states)
    }

    /// Follows `actions`, which changed `belief` into `predicted`.
    pub fn advance(
        &mut self,
        model: &CompiledModel,
        [belief, predicted]: [&SparseWeights; 2],
        actions: &[usize],
        accumulator: &mut SparseAccumulator,
    ) {
        for InitialState { conditionals: weights, .. } in &mut self.0 {
            weights.retain_mut(|(state, weight)| {
                let mass = get_weight(belief, *state);
                *weight = apply_floor(*weight * mass);
                mass > 0.0
            });
            model.predict::<true>(&model.structure.stages, weights, actions, accumulator);
            weights.iter_mut().for_each(|(state, weight)| *weight /= get_weight(predicted, *state));
        }
    }

    /// The approximate size in bytes.
    pub fn estimate_size(&self) -> usize {
        self.0
            .iter()
            .map(|initial| size_of_val(initial) + size_of_val(&initial.conditionals[..]))
            .sum()
    }

    /// q(initial state of `factor` | all outcomes), given the current `belief`.
    pub fn get_posterior(&self, factor: usize, belief: &SparseWeights) -> SparseWeights {
        let compute_probability = |initial: &InitialState| {
            let weights = initial.conditionals.iter();
            (
                initial.state,
                weights.map(|&(state, weight)| weight * get_weight(belief, state)).sum(),
            )
        };
        self.0.iter().filter(|initial| initial.factor == factor).map(compute_probability).collect()
    }
}
