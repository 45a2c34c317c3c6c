//! The Beta distribution.

use super::curve::{Curve, Peak, bisect_root};
use libm::{exp, log};
use special::{Beta as _, Gamma as _};

/// The iteration limit of the continued fraction, which the largest accepted counts do not reach.
const MAX_TERMS: u32 = 20_000;

/// The posterior over a Bernoulli rate after `alpha` successes and `beta` failures, including prior
/// pseudo-counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta {
    /// The success count, which must be positive.
    pub alpha: f64,
    /// The failure count, which must be positive.
    pub beta: f64,
}

impl Beta {
    /// The mean.
    pub fn mean(&self) -> f64 {
        self.alpha / (self.alpha + self.beta)
    }

    /// The standard deviation.
    pub fn standard_deviation(&self) -> f64 {
        let total = self.alpha + self.beta;
        (self.alpha * self.beta / (total + 1.0)).sqrt() / total
    }

    fn log_normalizer(&self) -> f64 {
        self.alpha.ln_beta(self.beta)
    }

    fn unnormalized_log_density(&self, x: f64) -> f64 {
        // 0⁰ is 1, but `0.0 * log(0.0)` is NaN.
        let log_power =
            |base: f64, count: f64| if count == 1.0 { 0.0 } else { (count - 1.0) * log(base) };
        log_power(x, self.alpha) + log_power(1.0 - x, self.beta)
    }

    /// The density at `x` in [0, 1]. It is infinite at 0 if `alpha < 1`, and at 1 if `beta < 1`.
    pub fn density(&self, x: f64) -> f64 {
        exp(self.unnormalized_log_density(x) - self.log_normalizer())
    }

    /// The cumulative distribution function at `x` in [0, 1].
    pub fn cdf(&self, x: f64) -> f64 {
        self.incomplete_beta(x, self.log_normalizer())
    }

    /// The regularized incomplete Beta function, by its continued fraction (Lentz's method). The
    /// series in `special` would need 10⁹ terms for `alpha` = 10⁹ and `beta` = 1.
    fn incomplete_beta(&self, x: f64, log_normalizer: f64) -> f64 {
        // The fraction converges quickly below the mean. Above it, use I(x; α, β) = 1 − I(1 − x; β,
        // α).
        let is_reflected = x > (self.alpha + 1.0) / (self.alpha + self.beta + 2.0);
        let (a, b, argument) = if is_reflected {
            (self.beta, self.alpha, 1.0 - x)
        } else {
            (self.alpha, self.beta, x)
        };
        let (mut fraction, mut numerator_ratio, mut denominator_ratio) = (1.0, 1.0, 0.0);
        for index in 1..MAX_TERMS {
            let (n, m) = (f64::from(index), f64::from(index / 2));
            let numerator = if index % 2 == 0 { m * (b - m) } else { -(a + m) * (a + b + m) };
            let term = numerator * argument / ((a + n - 1.0) * (a + n));
            numerator_ratio = 1.0 + term / numerator_ratio;
            denominator_ratio = 1.0 / (1.0 + term * denominator_ratio);
            fraction *= numerator_ratio * denominator_ratio;
            if index % 2 == 1 && (numerator_ratio * denominator_ratio - 1.0).abs() < 1e-13 {
                break;
            }
        }
        let tail =
            exp(self.alpha * log(x) + self.beta * log(1.0 - x) - log_normalizer) / (a * fraction);
        if is_reflected { 1.0 - tail } else { tail }
    }

    /// The inverse of `cdf` at the probability `level`.
    pub fn quantile(&self, level: f64) -> f64 {
        // Bisection in log-odds always terminates, and keeps relative precision near 0.
        let log_normalizer = self.log_normalizer();
        let sigmoid = |log_odds: f64| 1.0 / (1.0 + exp(-log_odds));
        let residual = |log_odds| self.incomplete_beta(sigmoid(log_odds), log_normalizer) - level;
        sigmoid(bisect_root(-700.0, 700.0, 44, residual))
    }

    /// Samples the density over `range`. An endpoint with infinite density is evaluated slightly
    /// inside the support.
    pub fn sample_curve(&self, range: [f64; 2]) -> Curve {
        let log_normalizer = self.log_normalizer();
        let get_inset = |count: f64| {
            if count < 1.0 {
                1e-3 * (range[1] - range[0]).min(self.standard_deviation())
            } else {
                0.0
            }
        };
        let (low, high) = (get_inset(self.alpha), 1.0 - get_inset(self.beta));
        let density =
            |x: f64| exp(self.unnormalized_log_density(x.clamp(low, high)) - log_normalizer);
        Curve::sample(
            range,
            &[Peak { center: self.mean(), width: self.standard_deviation() }],
            density,
        )
    }

    /// The expected information gain of one more trial, in nats: the mutual information between the
    /// rate and the trial's outcome.
    pub fn information_gain(&self) -> f64 {
        let total = self.alpha + self.beta;
        let outcome_term =
            |count: f64| count / total * ((count + 1.0).digamma() - log(count / total));
        (outcome_term(self.alpha) + outcome_term(self.beta) - (total + 1.0).digamma()).max(0.0)
    }
}
