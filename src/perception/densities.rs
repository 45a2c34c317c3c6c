//! Curves of the prior, the likelihood, the posterior and the belief, for plotting.

use super::belief::Belief;
use super::model::gaussian_neg_log_density;
use super::{Link, Perception};
use crate::inference::curve::{Curve, Peak};
use libm::exp;

/// The plot range always includes this range of sizes.
const MIN_PLOT_RANGE: [f64; 2] = [0.0, 6.0];
/// The plot range includes a posterior mode if its width times its height exceeds this value.
const MIN_VISIBLE_PEAK_AREA: f64 = 0.02;

observable! {
    /// The four curves over the size.
    pub struct Densities {
        /// The range of sizes that the curves cover. It does not depend on the belief.
        pub span: [f64; 2],
        /// The prior density.
        pub prior: Curve,
        /// The likelihood of the sensation at each size, divided by its value at zero prediction
        /// error.
        pub likelihood: Curve,
        /// The exact posterior density.
        pub posterior: Curve,
        /// The density of the Gaussian belief.
        pub belief: Curve,
    }
}

impl Perception {
    /// Samples the prior, the likelihood, the exact posterior and the belief for plotting.
    pub fn densities(&self) -> Densities {
        let Self { model, exact, .. } = self;
        let likelihood_mode = match model.link {
            Link::Square => model.sensation.max(0.0).sqrt(),
            Link::Linear => model.sensation,
        };
        let noise_deviation = model.sensory_variance.sqrt();
        let width =
            noise_deviation / model.link_derivative(likelihood_mode).max(noise_deviation.sqrt());
        let likelihood_peaks =
            [likelihood_mode, -likelihood_mode].map(|center| Peak { center, width });

        let span = self.compute_plot_range(likelihood_mode);
        let sample_gaussian = |Belief { mean, variance }| {
            let density =
                |size: f64| exp(-gaussian_neg_log_density((size - mean) * (size - mean), variance));
            Curve::sample(span, &[Peak { center: mean, width: variance.sqrt() }], density)
        };
        Densities {
            span,
            prior: sample_gaussian(Belief::prior(model)),
            likelihood: Curve::sample(span, &likelihood_peaks, |size| {
                exp(-model.sensory_energy(size))
            }),
            posterior: Curve::sample(span, &exact.peaks, |size| exact.density(model, size)),
            belief: sample_gaussian(self.belief),
        }
    }

    /// A range with integer bounds that covers the prior mean, `likelihood_mode` and the
    /// posterior's modes.
    fn compute_plot_range(&self, likelihood_mode: f64) -> [f64; 2] {
        let Self { model, exact, .. } = self;
        let mut low = model.prior_mean.min(likelihood_mode + 0.5).min(MIN_PLOT_RANGE[0]);
        let mut high = (model.prior_mean.max(likelihood_mode) + 1.0).max(MIN_PLOT_RANGE[1]);
        for &Peak { center, width } in &exact.peaks {
            if width * exact.density(model, center) > MIN_VISIBLE_PEAK_AREA {
                low = low.min(center - 2.0 * width);
                high = high.max(center + 2.0 * width);
            }
        }
        [low.floor(), high.ceil()]
    }
}
