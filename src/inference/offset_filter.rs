//! State estimation under a dynamics model that may be wrong.
//!
//! The state is augmented with an additive offset of the terrain force, which follows a random
//! walk. A low drift rate underweights the sensor when the model is wrong, and a high one admits
//! sensor noise when the model is right. So one extended Kalman filter runs for each of several
//! rates, weighted by its likelihood. This is the interacting multiple model algorithm.

use super::dynamics::{CONTROL_JACOBIAN, Dynamics, ForceField};
use super::gaussian::{Gaussian, State};
use nalgebra::{Matrix3, Vector3};

const MODE_COUNT: usize = 3;
/// For each mode, the standard deviation of the offset's change per step, divided by the force limit.
const DRIFT_RATES: [f64; MODE_COUNT] = [0.0, 0.005, 0.1];
/// The probability of each mode before any reading.
const MODE_PRIOR: [f64; MODE_COUNT] = [0.96, 0.02, 0.02];
/// The probability per step of a transition from one mode to a given other.
const SWITCH_PROBABILITY: f64 = 1e-5;

/// A Gaussian over position, velocity and offset.
#[derive(Clone, Copy, Debug)]
struct Estimate {
    mean: Vector3<f64>,
    covariance: Matrix3<f64>,
}

impl Estimate {
    /// The Gaussian with the mean and covariance of a mixture. `weights` must sum to 1.
    fn merge(components: &[Self; MODE_COUNT], weights: [f64; MODE_COUNT]) -> Self {
        let iter_weighted = || components.iter().zip(weights);
        let mean = iter_weighted().map(|(component, weight)| component.mean * weight).sum();
        let covariances = iter_weighted().map(|(component, weight)| {
            let deviation: Vector3<f64> = component.mean - mean;
            (component.covariance + deviation * deviation.transpose()) * weight
        });
        Self { mean, covariance: covariances.sum() }
    }

    /// The Kalman prediction. The estimated offset replaces `dynamics.force_offset`.
    fn predict(&mut self, dynamics: &Dynamics<impl ForceField>, force: f64, drift_variance: f64) {
        let offset = self.mean.z;
        let force = force + offset - dynamics.force_offset;
        let drift = dynamics.compute_drift(self.mean.xy());
        let next = dynamics.apply_force(drift, force);
        let mut jacobian = dynamics.compute_jacobian(drift.gradient).to_homogeneous();
        jacobian.set_column(2, &CONTROL_JACOBIAN.push(1.0));
        self.mean = next.push(offset);
        self.covariance.m33 += drift_variance;
        self.covariance = jacobian * self.covariance * jacobian.transpose();
        // A wall or the speed limit may have changed the velocity, which is no evidence of an offset.
        let speed = drift.velocity + force;
        if dynamics.is_near_wall(next.x, self.covariance.m11.sqrt()) {
            self.covariance.m22 += speed * speed;
        } else {
            self.covariance.m22 += (speed - next.y) * (speed - next.y);
        }
    }

    /// The Kalman update. Returns the log-likelihood of `reading`, up to a constant.
    fn update(&mut self, reading: State, sensor_variance: f64) -> f64 {
        let mut squared_distance = 0.0;
        let mut determinant = 1.0;
        for axis in 0..2 {
            let innovation = reading[axis] - self.mean[axis];
            let cross_covariance = self.covariance.column(axis).into_owned();
            let variance = cross_covariance[axis] + sensor_variance;
            self.mean += cross_covariance * (innovation / variance);
            self.covariance -= cross_covariance * cross_covariance.transpose() / variance;
            squared_distance += innovation * innovation / variance;
            determinant *= variance;
        }
        -0.5 * (squared_distance + libm::log(determinant))
    }
}

/// A filter over the state and the offset of the terrain force.
#[derive(Clone, Debug)]
pub struct OffsetFilter {
    estimates: [Estimate; MODE_COUNT],
    mode_probabilities: [f64; MODE_COUNT],
}

impl OffsetFilter {
    /// A filter that starts from `belief` and an offset of 0.
    pub fn new(belief: &Gaussian) -> Self {
        let covariance = belief.covariance.fixed_resize(0.0);
        Self {
            estimates: [Estimate { mean: belief.mean.push(0.0), covariance }; MODE_COUNT],
            mode_probabilities: MODE_PRIOR,
        }
    }

    /// Incorporates the `reading` after a step with `force`. Returns the posterior over the state,
    /// and the posterior mean of the offset.
    pub fn observe(
        &mut self,
        dynamics: &Dynamics<impl ForceField>,
        force: f64,
        reading: State,
        sensor_variance: f64,
    ) -> (Gaussian, f64) {
        let previous = self.clone();
        let mut log_likelihoods = [0.0; MODE_COUNT];
        for (mode, drift_rate) in DRIFT_RATES.into_iter().enumerate() {
            let (mut estimate, prior_probability) = previous.mix_into(mode);
            let drift = drift_rate * dynamics.force_limit;
            estimate.predict(dynamics, force, drift * drift);
            log_likelihoods[mode] = estimate.update(reading, sensor_variance);
            self.estimates[mode] = estimate;
            self.mode_probabilities[mode] = prior_probability;
        }
        let maximum = log_likelihoods.into_iter().fold(f64::MIN, f64::max);
        self.mode_probabilities = normalize(std::array::from_fn(|mode| {
            self.mode_probabilities[mode] * libm::exp(log_likelihoods[mode] - maximum)
        }));
        let Estimate { mean, covariance } =
            Estimate::merge(&self.estimates, self.mode_probabilities);
        (Gaussian::new(mean.xy(), covariance.fixed_resize(0.0)), mean.z)
    }

    /// Returns the estimate given that the next step is in `mode`, and the probability of `mode`.
    fn mix_into(&self, mode: usize) -> (Estimate, f64) {
        let stay_probability = 1.0 - (MODE_COUNT - 1) as f64 * SWITCH_PROBABILITY;
        let joint: [f64; MODE_COUNT] = std::array::from_fn(|source| {
            let transition = if source == mode { stay_probability } else { SWITCH_PROBABILITY };
            transition * self.mode_probabilities[source]
        });
        (Estimate::merge(&self.estimates, normalize(joint)), joint.iter().sum())
    }
}

fn normalize(weights: [f64; MODE_COUNT]) -> [f64; MODE_COUNT] {
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}
