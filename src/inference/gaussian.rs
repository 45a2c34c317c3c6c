//! Gaussian distributions over a position and a velocity.

use nalgebra::{Matrix2, Vector2};

/// A position (`x`) and a velocity (`y`).
pub type State = Vector2<f64>;

/// A Gaussian over a [`State`].
///
/// Covariances reach a condition number near 1e13, at which a determinant computed from the entries
/// is dominated by rounding error. Each operation therefore propagates the determinant separately,
/// as a sum of non-negative terms.
#[derive(Clone, Copy, Debug)]
pub struct Gaussian {
    /// The mean state.
    pub mean: State,
    /// Symmetric and positive definite.
    pub covariance: Matrix2<f64>,
    determinant: f64,
}

/// Returns the inverse of `matrix` times its determinant.
pub(crate) fn compute_adjugate(matrix: &Matrix2<f64>) -> Matrix2<f64> {
    Matrix2::new(matrix.m22, -matrix.m12, -matrix.m21, matrix.m11)
}

impl Gaussian {
    /// `covariance` must be well-conditioned, since its determinant is computed from its entries.
    pub fn new(mean: State, covariance: Matrix2<f64>) -> Self {
        Self { mean, covariance, determinant: covariance.determinant().max(0.0) }
    }

    /// N(`mean`, `variance`·I).
    pub fn isotropic(mean: State, variance: f64) -> Self {
        let covariance = Matrix2::new(variance, 0.0, 0.0, variance);
        Self { mean, covariance, determinant: variance * variance }
    }

    /// The standard deviation of the position.
    pub fn position_std_dev(&self) -> f64 {
        self.covariance.m11.max(0.0).sqrt()
    }

    /// Returns N(`mean`, A·P·Aᵀ): the result of a linearized map with `jacobian` A that takes
    /// `self.mean` to `mean`.
    pub fn propagate(&self, mean: State, jacobian: &Matrix2<f64>) -> Self {
        let scale = jacobian.determinant();
        let covariance = jacobian * self.covariance * jacobian.transpose();
        Self { mean, covariance, determinant: self.determinant * scale * scale }
    }

    /// Returns the Gaussian with covariance P + `variance`·d·dᵀ, where d is `direction`.
    pub fn add_noise_along(&self, direction: Vector2<f64>, variance: f64) -> Self {
        // The matrix determinant lemma.
        let quadratic_form = direction.dot(&(compute_adjugate(&self.covariance) * direction));
        Self {
            mean: self.mean,
            covariance: self.covariance + direction * direction.transpose() * variance,
            determinant: self.determinant + variance * quadratic_form.max(0.0),
        }
    }

    /// Returns the Gaussian with covariance P + diag(`position_variance`, `velocity_variance`).
    pub fn add_diagonal_noise(&self, position_variance: f64, velocity_variance: f64) -> Self {
        let noise = Matrix2::new(position_variance, 0.0, 0.0, velocity_variance);
        let covariance = self.covariance + noise;
        let increment = position_variance * self.covariance.m22.max(0.0)
            + velocity_variance * covariance.m11.max(0.0);
        Self { mean: self.mean, covariance, determinant: self.determinant + increment }
    }

    /// Returns the normalized product of the two densities.
    ///
    /// The mean is computed as a weighted sum. The gain form, mean + gain·error, can round a tiny
    /// result to the wrong sign.
    pub fn multiply(&self, other: &Self) -> Self {
        let cross = other.covariance * compute_adjugate(&self.covariance);
        let normalizer = self.determinant + other.determinant + cross.m11 + cross.m22;
        let self_term = self.mean * other.determinant + cross * self.mean;
        let other_term = other.mean * self.determinant + compute_adjugate(&cross) * other.mean;
        let covariance = self.covariance * other.determinant + other.covariance * self.determinant;
        Self {
            mean: (self_term + other_term) / normalizer,
            covariance: covariance / normalizer,
            determinant: self.determinant * other.determinant / normalizer,
        }
    }

    /// The Kalman update for a `reading` of the position alone, with noise of `variance`.
    pub fn condition_on_position(&self, reading: f64, variance: f64) -> Self {
        let Self { mean, covariance, determinant } = *self;
        let innovation_variance = covariance.m11 + variance;
        let gain = State::new(covariance.m11, covariance.m21) / innovation_variance;
        let position_variance = gain.x * variance;
        let cross = gain.y * variance;
        let velocity_variance = (determinant + covariance.m22 * variance) / innovation_variance;
        Self {
            mean: mean + gain * (reading - mean.x),
            covariance: Matrix2::new(position_variance, cross, cross, velocity_variance),
            determinant: determinant * variance / innovation_variance,
        }
    }
}
