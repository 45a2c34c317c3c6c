//! Dirichlet updates of pA, pB and pD.

use super::Options;
use super::compiled_model::CompiledModel;
use super::smoothing::InitialStateSmoother;
use super::sparse::{SparseWeights, UNDERFLOW_SCALE};
use std::sync::Arc;

/// A transition whose outcomes have not been observed yet.
#[derive(Clone, Debug)]
pub struct PendingTransition {
    /// The belief before `actions`.
    pub belief: SparseWeights,
    pub actions: Vec<usize>,
}

impl CompiledModel {
    /// Adds `a_learning_rate`·q(s) to the count of each observed outcome.
    pub fn learn_outcomes(
        &mut self,
        outcomes: &[Option<usize>],
        belief: &SparseWeights,
        options: &Options,
    ) {
        for (table, outcome) in self.a.iter_mut().zip(outcomes) {
            let (true, Some(outcome)) = (table.has_counts, *outcome) else { continue };
            Arc::make_mut(table).update_counts(options.forgetting, |table| {
                for &(state, mass) in belief {
                    let column_index = table.get_column_index(state, 0);
                    table.columns[column_index].add_count(outcome, options.a_learning_rate * mass);
                }
            });
        }
        self.update_state_values();
    }

    /// Adds `b_learning_rate`·q(s′, s | outcomes) to the counts of the actions taken: the posterior
    /// of s′, divided among its predecessors s in proportion to q(s)·p(s′ | s).
    pub fn learn_transitions(
        &mut self,
        pending_transition: &PendingTransition,
        posterior: &SparseWeights,
        options: &Options,
    ) {
        let PendingTransition { belief, actions } = pending_transition;
        let factors: Vec<usize> = (0..self.b.len()).collect();
        let mut posterior_masses = vec![0.0; self.structure.state_count];
        posterior.iter().for_each(|&(state, mass)| posterior_masses[state] = mass);
        // Recomputed with scaling, because the agent's own prediction may have been floored.
        let mut predicted = vec![0.0; self.structure.state_count];
        for &(state, mass) in belief {
            let start = (state, mass * UNDERFLOW_SCALE);
            self.visit_successors(&factors, actions, start, &mut |next, mass| {
                predicted[next] += mass
            });
        }
        let mut learned = self.b.clone();
        for (factor, table) in learned.iter_mut().enumerate().filter(|(_, table)| table.has_counts)
        {
            let factor_states = &self.structure.factor_states[factor];
            Arc::make_mut(table).update_counts(options.forgetting, |table| {
                for &(state, mass) in belief {
                    let column_index = table.get_column_index(state, actions[factor]);
                    let start = (state, mass * UNDERFLOW_SCALE);
                    self.visit_successors(&factors, actions, start, &mut |next, mass| {
                        if mass > 0.0 && posterior_masses[next] > 0.0 {
                            let joint_mass = mass / predicted[next] * posterior_masses[next];
                            table.columns[column_index].add_count(
                                factor_states[next],
                                options.b_learning_rate * joint_mass,
                            );
                        }
                    });
                }
            });
        }
        self.b = learned;
        self.update_state_values();
        self.update_reachability(&options.induction);
    }

    /// Adds `d_learning_rate`·q(initial state | all outcomes) to pD, given the trial's last `belief`.
    pub fn learn_initial_states(
        &mut self,
        smoother: &InitialStateSmoother,
        belief: &SparseWeights,
        options: &Options,
    ) {
        for (factor, table) in self.d_counts.iter_mut().enumerate() {
            let Some(table) = table else { continue };
            Arc::make_mut(table).update_counts(options.forgetting, |table| {
                let column = &mut table.columns[0];
                if let [(only_state, _)] = column.probabilities[..] {
                    column.add_count(only_state, options.d_learning_rate);
                }
                for (state, probability) in smoother.get_posterior(factor, belief) {
                    column.add_count(state, options.d_learning_rate * probability);
                }
            });
        }
        self.update_priors();
    }
}
