//! The univariate normal distribution.

use super::curve::{Curve, Peak};
use libm::exp;
use std::f64::consts::TAU;

/// A Gaussian parameterized by its mean and precision (inverse variance).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnivariateGaussian {
    /// The mean.
    pub mean: f64,
    /// The inverse variance, which must be positive.
    pub precision: f64,
}

impl UnivariateGaussian {
    /// The normalized product of two Gaussian densities (Bayes' rule): the precisions add, and the
    /// mean is the precision-weighted average.
    pub fn multiply(self, other: Self) -> Self {
        let precision = self.precision + other.precision;
        let mean = (self.precision * self.mean + other.precision * other.mean) / precision;
        Self { mean, precision }
    }

    /// The negative log density at `x`, relative to its value at the mean. It equals the energy of
    /// a spring of stiffness `precision` stretched from `mean` to `x`.
    pub fn energy(self, x: f64) -> f64 {
        0.5 * self.precision * (x - self.mean) * (x - self.mean)
    }

    /// Samples the density over `range` for plotting.
    pub fn sample_curve(self, range: [f64; 2]) -> Curve {
        let peak = Peak { center: self.mean, width: self.precision.sqrt().recip() };
        let peak_density = (self.precision / TAU).sqrt();
        Curve::sample(range, &[peak], |x| peak_density * exp(-self.energy(x)))
    }
}
