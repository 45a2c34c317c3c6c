//! The Gaussian variational belief, its free energy, and the descent step that minimizes it.

use super::Link;
use super::model::{Model, gaussian_neg_log_density};
use libm::{exp, log};

/// The initial step size of the line search, as a fraction of the full step; small so that the
/// descent is visible.
const INITIAL_STEP_SIZE: f64 = 0.2;
const MAX_BACKTRACKS: usize = 40;
/// The maximum factor by which a full step increases the variance.
const MAX_VARIANCE_GROWTH: f64 = 20.0;
/// Newton's step is used once the log variance is within this distance of its optimum.
const NEWTON_THRESHOLD: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belief {
    pub mean: f64,
    pub variance: f64,
}

/// The expected squared prediction error under a belief, and its partial derivatives.
struct SquaredError {
    value: f64,
    mean_derivative: f64,
    variance_derivative: f64,
}

/// A descent direction, scaled so that a full step reaches the estimated optimum.
struct SearchDirection {
    mean_delta: f64,
    /// The change in the log of the variance.
    log_variance_delta: f64,
}

impl Belief {
    pub fn prior(model: &Model) -> Self {
        Self { mean: model.prior_mean, variance: model.prior_variance }
    }

    /// KL(belief ‖ prior).
    pub fn complexity(&self, model: &Model) -> f64 {
        let (offset, ratio) = (self.mean - model.prior_mean, self.variance / model.prior_variance);
        0.5 * (offset * offset / model.prior_variance + ratio - 1.0 - log(ratio))
    }

    fn squared_error(&self, model: &Model) -> SquaredError {
        let Self { mean, variance } = *self;
        match model.link {
            Link::Linear => {
                let residual = mean - model.sensation;
                SquaredError {
                    value: residual * residual + variance,
                    mean_derivative: 2.0 * residual,
                    variance_derivative: 1.0,
                }
            }
            Link::Square => {
                // Computed as squared bias plus variance, to avoid catastrophic cancellation.
                let residual = mean * mean + variance - model.sensation;
                let variance_factor = 4.0 * mean * mean + 2.0 * variance;
                SquaredError {
                    value: residual * residual + variance_factor * variance,
                    mean_derivative: 4.0 * mean * (residual + 2.0 * variance),
                    variance_derivative: 2.0 * (residual + variance) + variance_factor,
                }
            }
        }
    }

    /// The expected log-likelihood of the sensation.
    pub fn accuracy(&self, model: &Model) -> f64 {
        -gaussian_neg_log_density(self.squared_error(model).value, model.sensory_variance)
    }

    pub fn free_energy(&self, model: &Model) -> f64 {
        self.complexity(model) - self.accuracy(model)
    }

    /// One step with a backtracking line search. Returns `None` if no step size lowers the free
    /// energy.
    pub fn try_descend(&self, model: &Model) -> Option<Self> {
        let SearchDirection { mean_delta, log_variance_delta } = self.compute_direction(model);
        let current_energy = self.free_energy(model);
        let step_sizes =
            std::iter::successors(Some(INITIAL_STEP_SIZE), |step_size| Some(step_size / 2.0))
                .take(MAX_BACKTRACKS);
        step_sizes
            .map(|step_size| Self {
                mean: self.mean + step_size * mean_delta,
                variance: self.variance * exp(step_size * log_variance_delta),
            })
            .find(|next| next.free_energy(model) < current_energy)
    }

    /// The negative gradient divided by the curvature, so that the convergence rate is independent
    /// of the precisions. With a small `sensory_variance`, a fixed step size would diverge or jump
    /// to the wrong mode.
    fn compute_direction(&self, model: &Model) -> SearchDirection {
        let SquaredError { mean_derivative, variance_derivative, .. } = self.squared_error(model);
        let mean_gradient = (self.mean - model.prior_mean) / model.prior_variance
            + 0.5 * mean_derivative / model.sensory_variance;
        // The free energy is minimal at a variance of 1 / `curvature`.
        let curvature = 1.0 / model.prior_variance + variance_derivative / model.sensory_variance;
        let log_variance_delta = -log((self.variance * curvature).max(1.0 / MAX_VARIANCE_GROWTH));
        if model.link == Link::Square && log_variance_delta.abs() < NEWTON_THRESHOLD {
            return self.compute_newton_direction(model, mean_gradient, curvature);
        }
        let link_derivative = model.link_derivative(self.mean);
        let effective_curvature = if curvature > 0.0 {
            curvature
        } else {
            (link_derivative * link_derivative / model.sensory_variance).max(-curvature)
        };
        // Near an inflection point the curvature vanishes, so the belief's precision bounds the
        // step size.
        let min_curvature = 0.1 / self.variance.max(1e-3);
        SearchDirection {
            mean_delta: -mean_gradient / effective_curvature.max(min_curvature),
            log_variance_delta,
        }
    }

    /// The joint Newton step in mean and variance. Near the optimum the two can be strongly
    /// coupled, and independent updates converge slowly.
    fn compute_newton_direction(
        &self,
        model: &Model,
        mean_gradient: f64,
        curvature: f64,
    ) -> SearchDirection {
        let variance_gradient = 0.5 * (curvature - 1.0 / self.variance);
        let variance_curvature =
            3.0 / model.sensory_variance + 0.5 / (self.variance * self.variance);
        let mixed_derivative = 6.0 * self.mean / model.sensory_variance;
        // At a saddle point the Newton step would ascend. Increasing the mean's curvature until the
        // Hessian's determinant is positive makes it a descent direction.
        let diagonal = curvature * variance_curvature;
        let determinant =
            (diagonal - mixed_derivative * mixed_derivative).abs().max(1e-3 * diagonal);
        let effective_curvature =
            (determinant + mixed_derivative * mixed_derivative) / variance_curvature;
        SearchDirection {
            mean_delta: (mixed_derivative * variance_gradient - variance_curvature * mean_gradient)
                / determinant,
            log_variance_delta: (mixed_derivative * mean_gradient
                - effective_curvature * variance_gradient)
                / (determinant * self.variance),
        }
    }
}
