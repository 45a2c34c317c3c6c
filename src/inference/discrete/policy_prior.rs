//! The prior over policies, E.

use super::MAX_COUNT;
use crate::{Error, Result};

/// An unnormalized weight for each policy at the model's own depth. It is empty if uniform.
#[derive(Debug, Default)]
pub struct PolicyPrior(Vec<f64>);

impl PolicyPrior {
    pub fn new(weights: Vec<f64>, policy_count: usize, is_by_action: bool) -> Result<Self> {
        if weights.is_empty() {
            return Ok(Self(weights));
        }
        if weights.len() != policy_count {
            let reason = format!(
                "must have one number for each {}: {policy_count}, not {}",
                if is_by_action { "move in closed-loop planning" } else { "policy" },
                weights.len()
            );
            return Err(Error::new("E", reason));
        }
        if let Some(index) = weights.iter().position(|weight| !(0.0..=MAX_COUNT).contains(weight)) {
            let reason = format!("must be a number from 0 to 1e30; received {}", weights[index]);
            return Err(Error::new("E", reason).at_index(index));
        }
        if weights.iter().all(|&weight| weight == 0.0) {
            return Err(Error::new(
                "E",
                "must have at least one positive weight; received all zeros",
            ));
        }
        Ok(Self(weights))
    }

    pub fn is_uniform(&self) -> bool {
        self.0.is_empty()
    }

    /// ln E for one of `policy_count` policies, up to a constant. It must not be uniform.
    pub fn log_weight(&self, policy: usize, policy_count: usize) -> f64 {
        libm::log(self.get_weight(policy, policy_count))
    }

    /// A valid E for `policy_count` policies, or `None` if the prior is uniform.
    pub fn get_weights(&self, policy_count: usize) -> Option<Vec<f64>> {
        if self.is_uniform() {
            return None;
        }
        let weights = (0..policy_count).map(|policy| self.get_weight(policy, policy_count));
        let max = weights.clone().fold(0.0, f64::max);
        let divisor = if max > MAX_COUNT { max } else { 1.0 };
        Some(weights.map(|weight| weight / divisor).collect())
    }

    /// At a smaller depth than that of E, a policy has the summed weight of its extensions. At a
    /// greater depth, it has the weight of its prefix.
    #[inline(always)]
    fn get_weight(&self, policy: usize, policy_count: usize) -> f64 {
        let Self(weights) = self;
        if policy_count >= weights.len() {
            weights[policy / (policy_count / weights.len())]
        } else {
            let extension_count = weights.len() / policy_count;
            weights[policy * extension_count..][..extension_count].iter().sum()
        }
    }
}
