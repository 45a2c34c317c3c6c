//! Joint estimation of the state and the terrain force, whose errors a noisy sensor correlates.
//!
//! This is the two-stage Kalman filter of Friedland (1969), which is equivalent to one filter over
//! both. It estimates the state as if the terrain force were known, and tracks the sensitivity of
//! that estimate to the force at each knot.

use crate::car::Terrain;
use crate::car::agent::task::PROCESS_VARIANCE;
use crate::inference::dynamics::{CONTROL_JACOBIAN, Dynamics};
use crate::inference::gaussian::{Gaussian, State};
use crate::inference::gaussian_process::{GaussianProcess, KNOT_COUNT};
use nalgebra::{Matrix2, SMatrix};

#[derive(Clone, Debug)]
pub struct JointKalmanFilter {
    mean: State,
    /// The covariance of the state, conditional on the terrain force.
    covariance: Matrix2<f64>,
    /// The derivative of `mean` with respect to the force at each knot.
    sensitivity: SMatrix<f64, 2, KNOT_COUNT>,
}

impl JointKalmanFilter {
    /// `belief` is taken to be independent of the terrain force.
    pub fn new(belief: &Gaussian) -> Self {
        Self { mean: belief.mean, covariance: belief.covariance, sensitivity: SMatrix::zeros() }
    }

    /// Predicts one step with `force`. `interpolation_variance` is the variance of the terrain
    /// force that the knots cannot represent.
    pub fn predict(
        &mut self,
        model: &Dynamics<Terrain>,
        force_posterior: &GaussianProcess,
        force: f64,
        interpolation_variance: f64,
    ) {
        let drift = model.compute_drift(self.mean);
        let jacobian = model.compute_jacobian(drift.gradient);
        let weights = force_posterior.compute_interpolation_weights(self.mean.x);
        self.sensitivity = jacobian * self.sensitivity + CONTROL_JACOBIAN * weights.transpose();
        self.covariance = jacobian * self.covariance * jacobian.transpose()
            + CONTROL_JACOBIAN * CONTROL_JACOBIAN.transpose() * interpolation_variance;
        self.mean = model.apply_force(drift, force);
    }

    /// Conditions the state and `force_posterior` on the position in `reading`, then on its velocity.
    pub fn update(
        &mut self,
        force_posterior: &mut GaussianProcess,
        reading: State,
        sensor_variance: f64,
    ) {
        for axis in 0..2 {
            let innovation = reading[axis] - self.mean[axis];
            let cross_covariance = self.covariance.column(axis).into_owned();
            let variance = cross_covariance[axis] + sensor_variance;
            let weights = self.sensitivity.row(axis).transpose();
            let previous_forces = *force_posterior.mean();
            force_posterior.condition_on_weighted_sum(self.mean.x, &weights, innovation, variance);
            let gain = cross_covariance / variance;
            self.covariance -= gain * cross_covariance.transpose();
            self.sensitivity -= gain * weights.transpose();
            self.mean +=
                gain * innovation + self.sensitivity * (force_posterior.mean() - previous_forces);
        }
    }

    /// Returns the belief about the state, with the terrain force marginalized out.
    pub fn compute_marginal_belief(&self, force_posterior: &GaussianProcess) -> Gaussian {
        let [position_variance, velocity_variance] = [0, 1].map(|axis| {
            self.covariance[(axis, axis)]
                + force_posterior.compute_weighted_variance(&self.sensitivity.row(axis).transpose())
        });
        Gaussian::isotropic(self.mean, PROCESS_VARIANCE)
            .add_diagonal_noise(position_variance, velocity_variance)
    }
}
