//! The probability that each of several Beta-distributed rates is the highest: ∫ pdfᵢ · ∏ⱼ cdfⱼ,
//! over j ≠ i.
//!
//! The integration variable is the log-odds, in which every Beta density is smooth, finite and
//! unimodal. Simpson's rule adapts its step size to the narrowest nearby density, and accumulates
//! the CDFs in the same pass.

use super::beta::Beta;
use libm::{exp, log};

/// A log density this far below its maximum is treated as zero density.
const LOG_DENSITY_CUTOFF_NATS: f64 = 15.0;

/// A quadrature node, with its rate and the logarithms of `rate` and `1 - rate`.
#[derive(Clone, Copy)]
struct Point {
    log_odds: f64,
    rate: f64,
    log_rate: f64,
    log_complement: f64,
}

impl Point {
    fn from_log_odds(log_odds: f64) -> Self {
        let exp_negative_abs = exp(-log_odds.abs());
        let softplus = log(1.0 + exp_negative_abs);
        let rate = if log_odds < 0.0 { exp_negative_abs } else { 1.0 } / (1.0 + exp_negative_abs);
        Self {
            log_odds,
            rate,
            log_rate: log_odds.min(0.0) - softplus,
            log_complement: -log_odds.max(0.0) - softplus,
        }
    }
}

/// The integration state of one arm.
struct Arm {
    belief: Beta,
    mode: Point,
    /// The lower and upper bounds outside which the density is negligible.
    bounds: [Point; 2],
    /// The unnormalized density and CDF at the start, midpoint and end of the current step.
    density: [f64; 3],
    cdf: [f64; 3],
    /// The unnormalized probability that this arm is best, accumulated so far.
    integral: f64,
}

impl Arm {
    fn new(belief: Beta) -> Self {
        let mode = Point::from_log_odds(log(belief.alpha / belief.beta));
        let mut arm = Self {
            belief,
            mode,
            bounds: [mode; 2],
            density: [0.0; 3],
            cdf: [0.0; 3],
            integral: 0.0,
        };
        for (side, direction) in [-1.0, 1.0].into_iter().enumerate() {
            // A Gaussian drops by `LOG_DENSITY_CUTOFF_NATS` at 5.5 standard deviations. Heavier
            // tails need further iterations.
            let mut distance = 5.6 * (1.0 / belief.alpha + 1.0 / belief.beta).sqrt().min(0.5);
            while arm.log_density_drop(&arm.bounds[side]) < LOG_DENSITY_CUTOFF_NATS {
                arm.bounds[side] = Point::from_log_odds(mode.log_odds + direction * distance);
                distance *= 1.4;
            }
        }
        arm
    }

    /// The log density at the mode minus that at `point`, in nats.
    fn log_density_drop(&self, point: &Point) -> f64 {
        self.belief.alpha * (self.mode.log_rate - point.log_rate)
            + self.belief.beta * (self.mode.log_complement - point.log_complement)
    }

    fn contains(&self, point: &Point) -> bool {
        (self.bounds[0].log_odds..self.bounds[1].log_odds).contains(&point.log_odds)
    }

    /// The maximum step size from `point` that resolves this arm's density.
    fn max_step_size(&self, point: &Point) -> f64 {
        if point.log_odds >= self.bounds[1].log_odds {
            return f64::INFINITY;
        }
        let nearest = if self.contains(point) { point } else { &self.bounds[0] };
        let total = self.belief.alpha + self.belief.beta;
        let curvature = total * nearest.rate * (1.0 - nearest.rate);
        let slope = self.belief.alpha - total * nearest.rate;
        let curvature_limit = 0.6 / (curvature + slope * slope / 8.0).sqrt();
        curvature_limit
            .min(0.6 + 0.25 * nearest.log_odds.abs())
            .max(self.bounds[0].log_odds - point.log_odds)
    }

    /// Updates `density` and `cdf` for a step of `step_size` through `middle` to `end`.
    fn advance(&mut self, middle: &Point, end: &Point, step_size: f64) {
        let density =
            |point| if self.contains(point) { exp(-self.log_density_drop(point)) } else { 0.0 };
        let (start, cdf) = (self.density[2], self.cdf[2]);
        // A long step may end exactly at the lower bound, in which case it contains no mass.
        let [middle, end] =
            if self.contains(middle) { [density(middle), density(end)] } else { [0.0; 2] };
        self.density = [start, middle, end];
        let half_step_weight = (5.0 * start + 8.0 * middle - end) / 24.0;
        self.cdf = [
            cdf,
            cdf + step_size * half_step_weight,
            cdf + step_size * (start + 4.0 * middle + end) / 6.0,
        ];
    }
}

/// For each belief, the probability that its rate is the highest, to within 1e-4.
pub fn probability_best(beliefs: &[Beta]) -> Vec<f64> {
    let mut arms: Vec<Arm> = beliefs.iter().map(|&belief| Arm::new(belief)).collect();
    let min_log_odds = arms.iter().map(|arm| arm.bounds[0].log_odds).fold(f64::INFINITY, f64::min);
    let mut point = Point::from_log_odds(min_log_odds);
    loop {
        let step_size =
            arms.iter().map(|arm| arm.max_step_size(&point)).fold(f64::INFINITY, f64::min);
        if step_size.is_infinite() {
            break;
        }
        let middle = Point::from_log_odds(point.log_odds + 0.5 * step_size);
        point = Point::from_log_odds(point.log_odds + step_size);
        arms.iter_mut().for_each(|arm| arm.advance(&middle, &point, step_size));
        for (node, weight) in [1.0, 4.0, 1.0].into_iter().enumerate() {
            let cdf_product: f64 = arms.iter().map(|arm| arm.cdf[node]).product();
            for arm in arms.iter_mut().filter(|arm| arm.cdf[node] > 0.0) {
                arm.integral +=
                    weight * step_size * arm.density[node] * cdf_product / arm.cdf[node];
            }
        }
    }
    // Every integral omits the same product of normalizing constants, so dividing by the sum
    // restores it.
    let total: f64 = arms.iter().map(|arm| arm.integral.max(0.0)).sum();
    arms.iter().map(|arm| arm.integral.max(0.0) / total).collect()
}
