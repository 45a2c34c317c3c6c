//! Converts policy probabilities to action probabilities, in each of pymdp's modes.
//!
//! It works on log-probabilities: a small `alpha` can make an action likely whose probability
//! underflows before `alpha` is applied.

use super::MIN_PROBABILITY;
use super::compiled_model::log_sum_exp;
use super::policies::apply_softmax;
use super::policy_set::Candidates;
use super::structure::Structure;
use libm::{exp, log};

/// Probabilities whose relative difference is below this differ only by rounding.
const ROUNDING_TOLERANCE: f64 = 1e-9;
/// The absolute difference within which legacy pymdp's `select_highest` treats probabilities as tied.
const RANDOM_TIE_TOLERANCE: f64 = 1e-8;

/// The alternatives that action selection chooses from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SamplingMode {
    /// Joint first actions, each with the summed probability of its policies.
    #[default]
    Moves,
    /// Whole policies: pymdp's sampling mode `full`.
    Policies,
    /// Each factor's first action separately: pymdp's `marginal`.
    Factors,
}

/// How deterministic selection breaks a tie for the highest probability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum TieBreaking {
    /// The lowest index, as in pymdp 1.0.
    #[default]
    First,
    /// Uniformly among those within 1e-8 of the highest probability, as in legacy pymdp.
    Random,
}

/// The options of action selection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    /// Whether it takes the most probable alternative instead of sampling.
    pub deterministic: bool,
    /// How it breaks ties if `deterministic`.
    pub tie_breaking: TieBreaking,
    /// The alternatives that it selects from.
    pub sampling_mode: SamplingMode,
    /// The power to which sampling raises each probability.
    pub alpha: f64,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            deterministic: false,
            tie_breaking: TieBreaking::First,
            sampling_mode: SamplingMode::Moves,
            alpha: 1.0,
        }
    }
}

/// The index of the first maximum, up to rounding.
pub fn argmax(probabilities: &[f64]) -> usize {
    let max = probabilities.iter().copied().fold(0.0, f64::max);
    probabilities
        .iter()
        .position(|&probability| probability >= max * (1.0 - ROUNDING_TOLERANCE))
        .unwrap_or(0)
}

/// The probabilities of a plan's entries.
pub struct PolicyPosterior<'a, F> {
    pub probabilities: &'a [f64],
    /// The logarithm of an item of `probabilities` up to a constant, without underflow.
    pub get_log_odds: F,
    pub candidates: Candidates<'a>,
    pub structure: &'a Structure,
}

impl<F: Fn(usize) -> f64> PolicyPosterior<'_, F> {
    /// The logarithms of `probabilities`, without underflow.
    fn get_logs(&self) -> Vec<f64> {
        let best = argmax(self.probabilities);
        let (best_log_odds, best_log) = ((self.get_log_odds)(best), log(self.probabilities[best]));
        let get_log = |policy| (self.get_log_odds)(policy) - best_log_odds + best_log;
        self.candidates.collect_logs(self.probabilities.len(), get_log)
    }

    /// For each joint action, ln Σ exp of `logs` over the entries that take it.
    fn sum_logs_by_action(&self, logs: &[f64]) -> Vec<f64> {
        let mut sums = vec![f64::NEG_INFINITY; self.structure.joint_actions.len()];
        for (action, entries) in self.candidates.group_by_action() {
            sums[action] = log_sum_exp(&entries.map(|entry| logs[entry]).collect::<Vec<_>>());
        }
        sums
    }

    /// For each joint action, the logarithm of the summed probability of the entries that take it.
    fn get_action_logs(&self) -> Vec<f64> {
        let mut logs = self.candidates.sum_by_action(self.probabilities);
        if self.candidates.group_by_action().any(|(action, _)| logs[action] < MIN_PROBABILITY) {
            return self.sum_logs_by_action(&self.get_logs());
        }
        logs.iter_mut().for_each(|sum| *sum = log(*sum));
        logs
    }
}

impl Selection {
    /// The unnormalised log-probability of selecting each alternative.
    fn get_log_weights(&self, mut log_probabilities: Vec<f64>) -> Vec<f64> {
        let max = log_probabilities.iter().copied().fold(f64::MIN, f64::max);
        let first_max =
            log_probabilities.iter().position(|&value| value >= max - ROUNDING_TOLERANCE);
        let min_tied = if self.deterministic { log(exp(max) - RANDOM_TIE_TOLERANCE) } else { max };
        let to_log_weight = |is_selected| if is_selected { 0.0 } else { f64::NEG_INFINITY };
        for (index, value) in log_probabilities.iter_mut().enumerate() {
            *value = match (self.deterministic, self.tie_breaking) {
                (true, TieBreaking::First) => to_log_weight(Some(index) == first_max),
                (true, TieBreaking::Random) => to_log_weight(*value >= min_tied),
                // An impossible alternative stays impossible even if `alpha` is 0.
                (false, _) if value.is_infinite() => *value,
                (false, _) => self.alpha * (*value - max),
            };
        }
        log_probabilities
    }

    /// The probability of selecting each joint action.
    pub(super) fn get_action_probabilities(
        &self,
        posterior: &PolicyPosterior<impl Fn(usize) -> f64>,
    ) -> Vec<f64> {
        if !self.deterministic && self.alpha == 1.0 && self.sampling_mode != SamplingMode::Factors {
            // Plain sampling, for which underflow changes nothing.
            return posterior.candidates.sum_by_action(posterior.probabilities);
        }
        let mut probabilities = self.get_action_log_weights(posterior);
        apply_softmax(&mut probabilities);
        probabilities
    }

    /// The unnormalised log-probability of selecting each joint action.
    pub(super) fn get_action_log_weights(
        &self,
        posterior: &PolicyPosterior<impl Fn(usize) -> f64>,
    ) -> Vec<f64> {
        if self.sampling_mode == SamplingMode::Policies {
            return posterior.sum_logs_by_action(&self.get_log_weights(posterior.get_logs()));
        }
        let joint_logs = posterior.get_action_logs();
        if self.sampling_mode == SamplingMode::Factors {
            let factorized = self.get_factorized_log_weights(&joint_logs, posterior.structure);
            // The actions selected for each factor may not form a joint action that is on offer.
            let log_weights = Candidates { is_by_action: true, ..posterior.candidates }
                .collect_logs(factorized.len(), |action| factorized[action]);
            if log_weights.iter().any(|weight| weight.is_finite()) {
                return log_weights;
            }
        }
        self.get_log_weights(joint_logs)
    }

    /// The log-weight of each joint action if each factor's action is selected from its own
    /// marginal.
    fn get_factorized_log_weights(&self, joint_logs: &[f64], structure: &Structure) -> Vec<f64> {
        let mut log_weights = vec![0.0; joint_logs.len()];
        for (factor, &action_count) in structure.sizes.actions.iter().enumerate() {
            let mut logs_by_action = vec![Vec::new(); action_count];
            for (actions, &joint_log) in structure.joint_actions.iter().zip(joint_logs) {
                logs_by_action[actions[factor]].push(joint_log);
            }
            let marginal = logs_by_action.iter().map(|logs| log_sum_exp(logs)).collect();
            let action_weights = self.get_log_weights(marginal);
            for (actions, weight) in structure.joint_actions.iter().zip(&mut log_weights) {
                *weight += action_weights[actions[factor]];
            }
        }
        log_weights
    }
}
