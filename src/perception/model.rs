//! The generative model: a hidden size with a Gaussian prior, and a noisy sensation of it.

use super::{Link, PerceptionSettings};
use libm::log;
use std::f64::consts::TAU;

/// The negative log density of a Gaussian with `variance`, at a given `squared_error` from its
/// mean.
pub fn gaussian_neg_log_density(squared_error: f64, variance: f64) -> f64 {
    0.5 * (squared_error / variance + log(TAU * variance))
}

/// The model's parameters, and the single observation, `sensation`.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub prior_mean: f64,
    pub prior_variance: f64,
    pub sensation: f64,
    pub sensory_variance: f64,
    pub link: Link,
}

impl Model {
    pub fn new(settings: &PerceptionSettings) -> Self {
        let PerceptionSettings {
            prior_mean,
            prior_variance,
            sensation,
            sensory_variance,
            link,
            ..
        } = *settings;
        Self { prior_mean, prior_variance, sensation, sensory_variance, link }
    }

    /// The link function g(`size`).
    pub fn predict_sensation(&self, size: f64) -> f64 {
        match self.link {
            Link::Square => size * size,
            Link::Linear => size,
        }
    }

    /// The derivative g′(`size`).
    pub fn link_derivative(&self, size: f64) -> f64 {
        match self.link {
            Link::Square => 2.0 * size,
            Link::Linear => 1.0,
        }
    }

    /// Half the precision-weighted squared error between `sensation` and g(`size`).
    pub fn sensory_energy(&self, size: f64) -> f64 {
        let residual = self.sensation - self.predict_sensation(size);
        0.5 * residual * residual / self.sensory_variance
    }

    /// `sensory_energy` plus the corresponding prior term: `neg_log_joint` without its constants.
    pub fn energy(&self, size: f64) -> f64 {
        let residual = size - self.prior_mean;
        0.5 * residual * residual / self.prior_variance + self.sensory_energy(size)
    }

    pub fn energy_gradient(&self, size: f64) -> f64 {
        (size - self.prior_mean) / self.prior_variance
            + self.link_derivative(size) * (self.predict_sensation(size) - self.sensation)
                / self.sensory_variance
    }

    /// −ln p(size, sensation).
    pub fn neg_log_joint(&self, size: f64) -> f64 {
        self.energy(size)
            + gaussian_neg_log_density(0.0, self.prior_variance)
            + gaussian_neg_log_density(0.0, self.sensory_variance)
    }
}
