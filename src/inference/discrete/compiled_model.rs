//! A validated model, laid out for inference over joint states.

use super::conditional_table::ConditionalTable;
use super::dense_matrix::DenseMatrix;
use super::induction::Reachability;
use super::sparse::{SparseAccumulator, SparseWeights, apply_floor, get_expectation};
use super::structure::Structure;
use super::subsystem::Subsystem;
use super::{MAX_HORIZON, Model, Options, Sizes};
use crate::Result;
use libm::{exp, log};
use ndarray::{ArrayD, Axis};
use std::sync::{Arc, OnceLock};

/// What a step is worth if it ends in each state of a subsystem.
#[derive(Debug, Default)]
pub struct StateValues {
    /// Planned step × state: the expected utility of the outcomes.
    pub utilities: Vec<Vec<f64>>,
    /// For each state: the expected information gain about A.
    pub novelties: Vec<f64>,
    /// Caches of the matrices that planning with dense beliefs derives from these and from B.
    pub features: OnceLock<DenseMatrix>,
    pub action_features: OnceLock<Vec<DenseMatrix>>,
}

/// Each array is shared between clones, and copied when learning updates it.
#[derive(Clone, Debug)]
pub struct CompiledModel {
    pub structure: Arc<Structure>,
    pub a: Vec<Arc<ConditionalTable>>,
    pub b: Vec<Arc<ConditionalTable>>,
    /// Modality × planned step × outcome: the unnormalized log-preferences.
    pub c: Vec<Vec<Vec<f64>>>,
    /// For each factor: its prior, which is the mean of its pD if it has one.
    pub d: Vec<Vec<f64>>,
    /// For each factor: its pD, as a table with one column.
    pub d_counts: Vec<Option<Arc<ConditionalTable>>>,
    /// Factor × state: the goals of inductive inference. It is empty if there are none.
    pub h: Arc<[Vec<f64>]>,
    /// The remaining fields are empty until [`prepare_planning`](Self::prepare_planning).
    pub reachability: Arc<[Reachability]>,
    pub subsystems: Arc<[Subsystem]>,
    /// For each of `subsystems`.
    pub state_values: Arc<[StateValues]>,
}

/// The row for a planned `step`. The last row applies to all later steps.
pub fn get_step_row<T>(rows: &[T], step: usize) -> &T {
    &rows[step.min(rows.len() - 1)]
}

/// ln Σ exp(value), without overflow.
pub fn log_sum_exp(values: &[f64]) -> f64 {
    let max =
        values.iter().copied().fold(f64::MIN, |max, value| if value > max { value } else { max });
    max + log(values.iter().map(|value| exp(value - max)).sum())
}

impl CompiledModel {
    /// Validates `model` against `sizes`, or against its own inferred sizes if that is `None`.
    pub fn new(mut model: Model, sizes: Option<&Sizes>) -> Result<Self> {
        let sizes = model.validate_and_fill_defaults(sizes)?;
        let structure = Structure::new(sizes, &mut model);
        let create_table = |array, counts: &Option<ArrayD<f64>>, factors: &[usize]| {
            ConditionalTable::new(array, counts.as_ref(), factors, &structure.factor_states)
        };
        let Model { arrays, p_a, p_b, p_d, a_dependencies, b_dependencies, .. } = &model;
        let create_likelihoods = |modality: usize| {
            Arc::new(create_table(&arrays.a[modality], &p_a[modality], &a_dependencies[modality]))
        };
        let create_transitions = |factor: usize| {
            let mut table = create_table(&arrays.b[factor], &p_b[factor], &b_dependencies[factor]);
            table.analyze_transitions(factor);
            Arc::new(table)
        };
        let create_prior_counts = |(array, counts): (_, &Option<_>)| {
            counts.is_some().then(|| Arc::new(create_table(array, counts, &[])))
        };
        let collect_rows = |array: &ArrayD<f64>| {
            let rows = array.lanes(Axis(array.ndim() - 1)).into_iter().take(MAX_HORIZON);
            rows.map(|row| row.iter().copied().collect()).collect()
        };
        let normalize_prior = |array: &ArrayD<f64>| {
            let total: f64 = array.iter().sum();
            array.iter().map(|probability| probability / total).collect()
        };
        let mut compiled_model = Self {
            a: (0..arrays.a.len()).map(create_likelihoods).collect(),
            b: (0..arrays.b.len()).map(create_transitions).collect(),
            c: arrays.c.iter().map(collect_rows).collect(),
            d: arrays.d.iter().map(normalize_prior).collect(),
            d_counts: arrays.d.iter().zip(p_d).map(create_prior_counts).collect(),
            h: model.h.iter().map(|goals| goals.iter().copied().collect()).collect(),
            structure: Arc::new(structure),
            reachability: Arc::default(),
            subsystems: Arc::default(),
            state_values: Arc::default(),
        };
        compiled_model.update_priors();
        Ok(compiled_model)
    }

    /// Computes the fields that only an agent with these `options` needs.
    pub fn prepare_planning(&mut self, options: &Options) {
        self.subsystems = self.split_into_subsystems(options).into();
        self.update_state_values();
        self.update_reachability(&options.induction);
    }

    /// The number of states of `factor` that D allows.
    pub fn count_initial_states(&self, factor: usize) -> usize {
        self.d[factor].iter().filter(|&&probability| probability > 0.0).count()
    }

    /// Whether `factor` has a pD.
    pub fn has_prior_counts(&self, factor: usize) -> bool {
        self.d_counts[factor].is_some()
    }

    /// The current pD of `factor`, with one count for each state, if it has one.
    pub fn get_prior_counts(&self, factor: usize) -> Option<Vec<f64>> {
        let column = &self.d_counts[factor].as_ref()?.columns[0];
        let mut counts = vec![0.0; self.d[factor].len()];
        column
            .probabilities
            .iter()
            .zip(&column.counts)
            .for_each(|(&(state, _), &count)| counts[state] = count);
        Some(counts)
    }

    /// Sets `d` to the means of `d_counts`.
    pub fn update_priors(&mut self) {
        for (prior, table) in self.d.iter_mut().zip(&self.d_counts) {
            let Some(table) = table else { continue };
            prior.fill(0.0);
            for &(state, probability) in &table.columns[0].probabilities {
                prior[state] = probability;
            }
        }
    }

    /// Recomputes `state_values`. Call it after A, B or C changes.
    pub fn update_state_values(&mut self) {
        self.state_values =
            self.subsystems.iter().map(|subsystem| self.compute_state_values(subsystem)).collect();
    }

    fn compute_state_values(&self, subsystem: &Subsystem) -> StateValues {
        let states = &subsystem.projection.states;
        let step_count = subsystem.modalities().map(|modality| self.c[modality].len()).max();
        let mut utilities = vec![vec![0.0; states.len()]; step_count.unwrap_or(1)];
        let mut novelties = vec![0.0; states.len()];
        for modality in subsystem.modalities() {
            let table = &self.a[modality];
            for (step, utilities) in utilities.iter_mut().enumerate() {
                let preferences = get_step_row(&self.c[modality], step);
                let normalizer = log_sum_exp(preferences);
                let column_utilities: Vec<f64> = (table.columns.iter())
                    .map(|column| get_expectation(&column.probabilities, preferences) - normalizer)
                    .collect();
                for (&state, utility) in states.iter().zip(utilities) {
                    *utility += column_utilities[table.get_column_index(state, 0)];
                }
            }
            for (&state, novelty) in states.iter().zip(&mut novelties) {
                *novelty += table.column(state, 0).novelty;
            }
        }
        StateValues { utilities, novelties, ..StateValues::default() }
    }

    /// The probability of the joint `state` if the factors are independent.
    pub fn multiply_marginals(&self, marginals: &[Vec<f64>], state: usize) -> f64 {
        let factors = marginals.iter().zip(&self.structure.factor_states);
        factors.map(|(marginal, factor_states)| marginal[factor_states[state]]).product()
    }

    /// Replaces `belief` with the joint belief that has these marginals and independent factors.
    pub fn join_marginals(marginals: &[Vec<f64>], belief: &mut SparseWeights) {
        belief.clear();
        belief.push((0, 1.0));
        for marginal in marginals {
            let partial_count = belief.len();
            for position in 0..partial_count {
                let (partial_state, mass) = belief[position];
                for (state, &probability) in marginal.iter().enumerate() {
                    if probability > 0.0 {
                        let joint_state = partial_state * marginal.len() + state;
                        belief.push((joint_state, apply_floor(mass * probability)));
                    }
                }
            }
            belief.drain(..partial_count);
        }
    }

    /// Calls `visit` with each successor of `state` under the transitions of `factors`, and its
    /// fraction of `mass`.
    #[inline(always)]
    pub fn visit_successors(
        &self,
        factors: &[usize],
        actions: &[usize],
        (state, mass): (usize, f64),
        visit: &mut impl FnMut(usize, f64),
    ) {
        match *factors {
            [factor] => self.visit_factor(factor, actions, state, (state, mass), visit),
            _ => self.visit_factors(factors, actions, state, (state, mass), visit),
        }
    }

    /// As [`visit_successors`](Self::visit_successors) for one factor. `partial_state` is
    /// `source_state` after the transitions of the preceding factors.
    #[inline(always)]
    fn visit_factor(
        &self,
        factor: usize,
        actions: &[usize],
        source_state: usize,
        (partial_state, mass): (usize, f64),
        visit: &mut impl FnMut(usize, f64),
    ) {
        let stride = self.structure.strides[factor];
        let base_state =
            partial_state - self.structure.factor_states[factor][source_state] * stride;
        for &(next, probability) in
            &self.b[factor].column(source_state, actions[factor]).probabilities
        {
            visit(base_state + next * stride, mass * probability);
        }
    }

    fn visit_factors(
        &self,
        factors: &[usize],
        actions: &[usize],
        source_state: usize,
        partial: (usize, f64),
        visit: &mut impl FnMut(usize, f64),
    ) {
        match *factors {
            [] => visit(partial.0, partial.1),
            [factor] => self.visit_factor(factor, actions, source_state, partial, visit),
            [factor, ref remaining @ ..] => {
                self.visit_factor(factor, actions, source_state, partial, &mut |next, mass| {
                    self.visit_factors(remaining, actions, source_state, (next, mass), visit)
                })
            }
        }
    }

    /// Whether `actions` leave the factors of `stage` unchanged.
    #[inline(always)]
    pub fn is_identity(&self, stage: &[usize], actions: &[usize]) -> bool {
        matches!(*stage, [factor] if self.b[factor].identity_actions[actions[factor]])
    }

    /// Propagates `belief` through `stages`, given one action for each factor. With `APPLY_FLOOR`,
    /// no possible transition underflows to 0. Planning does not need that.
    pub fn predict<const APPLY_FLOOR: bool>(
        &self,
        stages: &[Vec<usize>],
        belief: &mut SparseWeights,
        actions: &[usize],
        accumulator: &mut SparseAccumulator,
    ) {
        for stage in stages {
            if self.is_identity(stage, actions) {
                continue;
            }
            if let [factor] = stage[..]
                && self.b[factor].max_support_size == 1
            {
                self.apply_deterministic(factor, actions[factor], belief, accumulator);
                continue;
            }
            for &(state, mass) in belief.iter() {
                self.visit_successors(stage, actions, (state, mass), &mut |next, mass| {
                    accumulator.add(next, if APPLY_FLOOR { apply_floor(mass) } else { mass })
                });
            }
            accumulator.drain_into(belief);
        }
    }

    /// Propagates `belief` through a `factor` whose states each have one successor. That usually
    /// keeps the states distinct and in order, so it needs no accumulator.
    fn apply_deterministic(
        &self,
        factor: usize,
        action: usize,
        belief: &mut SparseWeights,
        accumulator: &mut SparseAccumulator,
    ) {
        let (table, stride) = (&*self.b[factor], self.structure.strides[factor]);
        let factor_states = &self.structure.factor_states[factor];
        let (mut is_sorted, mut min_next) = (true, 0);
        for (state, _) in belief.iter_mut() {
            let next = table.column(*state, action).probabilities[0].0;
            *state = *state - factor_states[*state] * stride + next * stride;
            is_sorted &= *state >= min_next;
            min_next = *state + 1;
        }
        if !is_sorted {
            belief.iter().for_each(|&(state, mass)| accumulator.add(state, mass));
            accumulator.drain_into(belief);
        }
    }

    /// The approximate size in bytes of the arrays that have counts.
    pub fn estimate_learned_size(&self) -> usize {
        let learned = self.a.iter().chain(&self.b).filter(|table| table.has_counts);
        let columns = learned.flat_map(|table| &table.columns);
        columns.map(|column| size_of_val(column) + 3 * size_of_val(&column.counts[..])).sum()
    }
}
