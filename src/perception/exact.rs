//! The exact posterior and surprise, by numerical integration.

use super::Link;
use super::model::Model;
use crate::inference::curve::{Peak, bisect_root};
use libm::{exp, log};
use std::f64::consts::TAU;

/// An integration bound beyond any size that valid settings make probable.
const MAX_SIZE: f64 = 1e4;
/// A log density this far below its maximum is treated as zero density.
const LOG_DENSITY_CUTOFF_NATS: f64 = 36.0;
const SIMPSON_INTERVAL_COUNT: u32 = 256;
const BISECTION_ITERATIONS: u32 = 64;

#[derive(Clone, Debug)]
pub struct ExactPosterior {
    /// −ln p(sensation).
    pub surprise: f64,
    /// The posterior's one or two modes, in increasing order. `width` is the standard deviation of
    /// a Gaussian with the same height and mass.
    pub peaks: Vec<Peak>,
    /// The position of the highest mode; the right one in a tie.
    pub mode: f64,
}

impl ExactPosterior {
    pub fn new(model: &Model) -> Self {
        let peaks: Vec<Peak> =
            find_basins(model).into_iter().map(|basin| fit_peak(model, basin)).collect();
        let (left, right) = (peaks[0].center, peaks[peaks.len() - 1].center);
        let tolerance = 1e-12 * model.neg_log_joint(right).abs();
        let mode = if model.neg_log_joint(left) < model.neg_log_joint(right) - tolerance {
            left
        } else {
            right
        };

        // Masses are relative to the highest peak, so that none underflows.
        let min_neg_log_joint = model.neg_log_joint(mode);
        let mass = |peak: &Peak| {
            TAU.sqrt() * peak.width * exp(min_neg_log_joint - model.neg_log_joint(peak.center))
        };
        Self { surprise: min_neg_log_joint - log(peaks.iter().map(mass).sum()), peaks, mode }
    }

    pub fn density(&self, model: &Model, size: f64) -> f64 {
        exp(self.surprise - model.neg_log_joint(size))
    }
}

/// The intervals that each contain one mode of the posterior.
fn find_basins(model: &Model) -> Vec<[f64; 2]> {
    // The energy's gradient is a cubic. It has three roots if it changes sign between its turning
    // points.
    let turning_point_squared =
        (model.sensation - 0.5 * model.sensory_variance / model.prior_variance) / 3.0;
    let turning_point = turning_point_squared.max(0.0).sqrt();
    if model.link == Link::Square
        && model.energy_gradient(-turning_point) > 0.0
        && model.energy_gradient(turning_point) < 0.0
    {
        let antimode = bisect_root(turning_point, -turning_point, BISECTION_ITERATIONS, |size| {
            model.energy_gradient(size)
        });
        return vec![[-MAX_SIZE, antimode], [antimode, MAX_SIZE]];
    }
    vec![[-MAX_SIZE, MAX_SIZE]]
}

/// Locates the mode in `[low, high]` and integrates outward from it, so that a narrow peak is
/// resolved.
fn fit_peak(model: &Model, [low, high]: [f64; 2]) -> Peak {
    let center = bisect_root(low, high, BISECTION_ITERATIONS, |size| model.energy_gradient(size));
    let min_energy = model.energy(center);
    let integrate_toward = |bound| {
        let cutoff = bisect_root(center, bound, BISECTION_ITERATIONS, |size| {
            model.energy(size) - min_energy - LOG_DENSITY_CUTOFF_NATS
        });
        integrate_simpson(center, cutoff, |size| exp(min_energy - model.energy(size))).abs()
    };
    Peak { center, width: (integrate_toward(low) + integrate_toward(high)) / TAU.sqrt() }
}

fn integrate_simpson(from: f64, to: f64, integrand: impl Fn(f64) -> f64) -> f64 {
    let step_size = (to - from) / f64::from(SIMPSON_INTERVAL_COUNT);
    let weighted_value = |node: u32| {
        let weight = if node.is_multiple_of(2) { 2.0 } else { 4.0 };
        weight * integrand(from + f64::from(node) * step_size)
    };
    (integrand(from) + (1..SIMPSON_INTERVAL_COUNT).map(weighted_value).sum::<f64>() + integrand(to))
        * step_size
        / 3.0
}
