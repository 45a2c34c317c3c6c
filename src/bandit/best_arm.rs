//! The posterior probability that each arm has the highest rate.

use super::Bandit;
use crate::inference::beta::Beta;
use crate::inference::probability_best::probability_best;

/// Each probability is accurate to 1e-4, so two within this tolerance count as tied.
const TIE_TOLERANCE: f64 = 2e-4;

pub struct BestArmProbabilities {
    /// For each arm, the probability that its rate is the highest of the included arms.
    pub probabilities: Vec<f64>,
    /// The arm with the highest probability, unless it is tied.
    pub leader: Option<usize>,
}

impl Bandit {
    /// An A/B test excludes arms with no pulls.
    pub(super) fn is_included(&self, arm: usize) -> bool {
        !self.is_ab_test() || self.agent.arms[arm].pull_count > 0.0
    }

    pub(super) fn find_included_arms(&self) -> Vec<usize> {
        (0..self.agent.arms.len()).filter(|&arm| self.is_included(arm)).collect()
    }

    pub(super) fn compute_best_arm_probabilities(&self) -> BestArmProbabilities {
        let included_arms = self.find_included_arms();
        let mut probabilities = vec![0.0; self.agent.arms.len()];
        if included_arms.len() < 2 {
            return BestArmProbabilities { probabilities, leader: None };
        }
        let beliefs: Vec<Beta> =
            included_arms.iter().map(|&arm| self.agent.arms[arm].belief).collect();
        for (&arm, probability) in included_arms.iter().zip(probability_best(&beliefs)) {
            probabilities[arm] = probability;
        }

        let max_probability = probabilities.iter().copied().fold(0.0, f64::max);
        let mut top_arms = included_arms;
        top_arms.retain(|&arm| max_probability - probabilities[arm] <= TIE_TOLERANCE);
        // Tied arms get their mean probability, so that rounding for display cannot rank them.
        let mean_probability =
            top_arms.iter().map(|&arm| probabilities[arm]).sum::<f64>() / top_arms.len() as f64;
        top_arms.iter().for_each(|&arm| probabilities[arm] = mean_probability);
        BestArmProbabilities { probabilities, leader: (top_arms.len() == 1).then(|| top_arms[0]) }
    }
}
