//! Online Gaussian process regression in one dimension, with change detection.
//!
//! The function is linear between evenly spaced knots, so a measurement is linear in the knot
//! values, and one Kalman update gives the exact posterior.

use crate::random::{self, SeededRng};
use nalgebra::{SMatrix, SVector};
use std::sync::Arc;

/// The number of knots.
pub const KNOT_COUNT: usize = 33;
/// The number of posterior samples that a [`GaussianProcess`] maintains.
pub const SAMPLE_COUNT: usize = 16;
/// A change of the function is detected when an innovation exceeds this many standard deviations,
/// or when the moving average of the innovations does, which detects a small, persistent change.
const CHANGE_THRESHOLD_STD_DEVS: f64 = 5.0;
/// The weight of the latest innovation in that exponential moving average.
const INNOVATION_SMOOTHING: f64 = 0.15;
/// The assumed extent of a change around the position at which it is detected.
const CHANGE_RADIUS_LENGTH_SCALES: f64 = 1.5;

/// One value for each knot.
pub type KnotValues = SVector<f64, KNOT_COUNT>;
type Covariance = SMatrix<f64, KNOT_COUNT, KNOT_COUNT>;

/// A prior with mean 0 and a Matérn-3/2 covariance.
#[derive(Clone, Copy, Debug)]
pub struct MaternPrior {
    /// The positions of the first and last knot. The function is constant beyond them.
    pub range: [f64; 2],
    /// The kernel's length scale.
    pub length_scale: f64,
    /// The marginal standard deviation.
    pub std_dev: f64,
}

impl MaternPrior {
    fn knot_spacing(&self) -> f64 {
        (self.range[1] - self.range[0]) / (KNOT_COUNT - 1) as f64
    }

    fn compute_covariance(&self) -> Covariance {
        let kernel_by_lag = KnotValues::from_fn(|lag, _| {
            let distance = 3.0_f64.sqrt() * lag as f64 * self.knot_spacing() / self.length_scale;
            self.std_dev * self.std_dev * (1.0 + distance) * libm::exp(-distance)
        });
        Covariance::from_fn(|row, column| kernel_by_lag[row.abs_diff(column)])
    }

    fn locate_position(&self, position: f64) -> InterpolationPoint {
        let [low, high] = self.range;
        let fractional_index = (position.clamp(low, high) - low) / self.knot_spacing();
        let index = (fractional_index as usize).min(KNOT_COUNT - 2);
        InterpolationPoint { index, fraction: fractional_index - index as f64 }
    }
}

/// The position at `fraction` of the interval from knot `index` to the next knot.
#[derive(Clone, Copy)]
struct InterpolationPoint {
    index: usize,
    fraction: f64,
}

impl InterpolationPoint {
    fn interpolate(self, values: &KnotValues) -> f64 {
        (1.0 - self.fraction) * values[self.index] + self.fraction * values[self.index + 1]
    }

    /// Returns the weights whose dot product with the knot values is the integral from the first
    /// knot to this point, in units of the knot spacing. The trapezoidal rule is exact here.
    fn compute_integral_weights(self) -> KnotValues {
        let Self { index, fraction } = self;
        let mut weights = KnotValues::from_fn(|knot, _| if knot <= index { 1.0 } else { 0.0 });
        weights[0] -= 0.5;
        weights[index] -= 0.5 * (1.0 - fraction) * (1.0 - fraction);
        weights[index + 1] = 0.5 * fraction * fraction;
        weights
    }

    /// Returns the covariance of the value at this point with the value at each knot.
    fn compute_cross_covariance(self, covariance: &Covariance) -> KnotValues {
        covariance.column(self.index) * (1.0 - self.fraction)
            + covariance.column(self.index + 1) * self.fraction
    }
}

/// A posterior over a piecewise linear function.
#[derive(Clone, Debug)]
pub struct GaussianProcess {
    prior: MaternPrior,
    /// The Cholesky factor of the prior covariance.
    prior_factor: Arc<Covariance>,
    mean: KnotValues,
    covariance: Covariance,
    /// Posterior samples minus `mean`.
    sample_deviations: [KnotValues; SAMPLE_COUNT],
    generator: SeededRng,
    /// The exponential moving average of the standardized innovations.
    mean_innovation: f64,
}

impl GaussianProcess {
    /// A process with no measurements. `seed` affects only the [`samples`](Self::samples).
    pub fn new(prior: MaternPrior, seed: u64) -> Self {
        let covariance = prior.compute_covariance();
        let cholesky = covariance.cholesky().expect("a Matérn covariance is positive definite");
        let prior_factor = Arc::new(cholesky.unpack());
        let mut generator = random::create_generator(seed);
        Self {
            prior,
            mean: KnotValues::zeros(),
            covariance,
            sample_deviations: std::array::from_fn(|_| sample_prior(&prior_factor, &mut generator)),
            prior_factor,
            generator,
            mean_innovation: 0.0,
        }
    }

    /// The posterior mean at each knot.
    pub fn mean(&self) -> &KnotValues {
        &self.mean
    }

    /// The posterior standard deviation at each knot.
    pub fn std_devs(&self) -> KnotValues {
        KnotValues::from_fn(|index, _| self.covariance[(index, index)].max(0.0).sqrt())
    }

    /// The posterior variance at `position`.
    pub fn variance_at(&self, position: f64) -> f64 {
        let point = self.prior.locate_position(position);
        point.interpolate(&point.compute_cross_covariance(&self.covariance)).max(0.0)
    }

    /// Posterior samples. An update adjusts the existing samples, and does not resample them.
    pub fn samples(&self) -> impl Iterator<Item = KnotValues> {
        self.sample_deviations.iter().map(|deviation| self.mean + deviation)
    }

    /// Returns the weights whose dot product with the knot values is the value at `position`.
    pub fn compute_interpolation_weights(&self, position: f64) -> KnotValues {
        let InterpolationPoint { index, fraction } = self.prior.locate_position(position);
        let mut weights = KnotValues::zeros();
        weights[index] = 1.0 - fraction;
        weights[index + 1] = fraction;
        weights
    }

    /// Returns the variance of the dot product of `weights` with the knot values.
    pub fn compute_weighted_variance(&self, weights: &KnotValues) -> f64 {
        weights.dot(&(self.covariance * weights)).max(0.0)
    }

    /// Returns the variance of the integral between `from` and `to`, each clamped to the range.
    pub fn compute_integral_variance(&self, from: f64, to: f64) -> f64 {
        let [from_weights, to_weights] = [from, to]
            .map(|position| self.prior.locate_position(position).compute_integral_weights());
        self.compute_weighted_variance(&((to_weights - from_weights) * self.prior.knot_spacing()))
    }

    /// Conditions on a `measurement` at `position`. If that indicates a change of the function, the
    /// posterior near `position` is first moved back towards the prior.
    pub fn condition_on_value(&mut self, position: f64, measurement: f64, noise_variance: f64) {
        let weights = self.compute_interpolation_weights(position);
        let innovation = measurement - weights.dot(&self.mean);
        self.condition_on_weighted_sum(position, &weights, innovation, noise_variance);
    }

    /// Like [`Self::condition_on_value`], for a measurement of the dot product of `weights` with
    /// the knot values that exceeded its expectation by `innovation`.
    pub fn condition_on_weighted_sum(
        &mut self,
        position: f64,
        weights: &KnotValues,
        innovation: f64,
        noise_variance: f64,
    ) {
        let measurement = weights.dot(&self.mean) + innovation;
        let z_score =
            innovation / (self.compute_weighted_variance(weights) + noise_variance).sqrt();
        self.mean_innovation += INNOVATION_SMOOTHING * (z_score - self.mean_innovation);
        let average_std_dev = (INNOVATION_SMOOTHING / (2.0 - INNOVATION_SMOOTHING)).sqrt();
        if z_score.abs() > CHANGE_THRESHOLD_STD_DEVS
            || self.mean_innovation.abs() > CHANGE_THRESHOLD_STD_DEVS * average_std_dev
        {
            self.mean_innovation = 0.0;
            self.blend_with_prior(position, innovation);
        }
        let cross_covariance = self.covariance * weights;
        let variance = weights.dot(&cross_covariance) + noise_variance;
        self.mean += cross_covariance * ((measurement - weights.dot(&self.mean)) / variance);
        self.covariance.ger(-1.0 / variance, &cross_covariance, &cross_covariance, 1.0);
        // The square-root filter of Whitaker and Hamill (2002), which needs no perturbed measurements.
        let gain = cross_covariance / (variance + (variance * noise_variance).sqrt());
        for deviation in &mut self.sample_deviations {
            *deviation -= gain * weights.dot(deviation);
        }
    }

    /// Models a local change as f′ = √(1 − s²)·f + s·g, where g is a new sample from the prior.
    /// The weight s is large enough at `position` to explain `innovation`, and decays with distance.
    fn blend_with_prior(&mut self, position: f64, innovation: f64) {
        let MaternPrior { range, length_scale, std_dev } = self.prior;
        let peak_weight = (innovation.abs() / std_dev).min(1.0);
        let prior_weights = KnotValues::from_fn(|index, _| {
            let distance = (range[0] + index as f64 * self.prior.knot_spacing() - position)
                / (CHANGE_RADIUS_LENGTH_SCALES * length_scale);
            peak_weight * libm::exp(-0.5 * distance * distance)
        });
        let posterior_weights = prior_weights.map(|weight| (1.0 - weight * weight).sqrt());
        let prior_covariance = self.prior.compute_covariance();
        self.mean.component_mul_assign(&posterior_weights);
        self.covariance = Covariance::from_fn(|row, column| {
            posterior_weights[row] * posterior_weights[column] * self.covariance[(row, column)]
                + prior_weights[row] * prior_weights[column] * prior_covariance[(row, column)]
        });
        for deviation in &mut self.sample_deviations {
            let sample = sample_prior(&self.prior_factor, &mut self.generator);
            *deviation =
                deviation.component_mul(&posterior_weights) + sample.component_mul(&prior_weights);
        }
    }

    /// Returns the information gain in nats of a measurement at each of `positions`, given the
    /// measurements before it: ½·ln(1 + variance ÷ `noise_variance`).
    pub fn compute_information_gains(
        &self,
        positions: &[f64],
        noise_variance: f64,
    ) -> impl Iterator<Item = f64> {
        // Each earlier measurement subtracts the outer product of one vector from the covariance.
        let mut downdates: Vec<KnotValues> = Vec::new();
        positions.iter().map(move |&position| {
            let point = self.prior.locate_position(position);
            let mut cross_covariance = point.compute_cross_covariance(&self.covariance);
            for downdate in &downdates {
                cross_covariance.axpy(-point.interpolate(downdate), downdate, 1.0);
            }
            let variance = point.interpolate(&cross_covariance).max(0.0) + noise_variance;
            downdates.push(cross_covariance / variance.sqrt());
            0.5 * libm::log(variance / noise_variance)
        })
    }
}

fn sample_prior(cholesky_factor: &Covariance, generator: &mut SeededRng) -> KnotValues {
    cholesky_factor * KnotValues::from_fn(|_, _| random::sample_normal(generator))
}
