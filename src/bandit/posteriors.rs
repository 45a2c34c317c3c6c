//! Summaries and density curves of the arms' posteriors.

use super::Bandit;
use crate::inference::curve::Curve;

/// The plot range of an A/B test extends this far on each side of every posterior mean.
const PLOT_MARGIN_STANDARD_DEVIATIONS: f64 = 5.0;

observable! {
    /// The Beta posterior over one arm's reward rate.
    pub struct Posterior {
        /// The posterior mean.
        pub estimate: f64,
        /// The central 95% credible interval.
        pub interval: [f64; 2],
        /// The current density.
        pub curve: Curve,
        /// The densities at up to three earlier pull counts that are powers of two, most recent
        /// first.
        pub earlier: Vec<Curve>,
        /// The density before the last pull, if that pull was of this arm.
        pub before: Option<Curve>,
    }

    /// The posteriors of all arms.
    pub struct Posteriors {
        /// The range of rates that the curves cover: 0 to 1 or, in an A/B test, five standard
        /// deviations around the mean of every arm with views.
        pub span: [f64; 2],
        /// One for each arm. An arm with no pulls has its prior.
        pub buttons: Vec<Posterior>,
    }
}

impl Bandit {
    /// Returns the mean, credible interval and density curves of each arm's posterior.
    pub fn posteriors(&self) -> Posteriors {
        let beliefs = self.collect_beliefs();
        let range = self.compute_plot_range();
        let posteriors = beliefs.iter().enumerate().map(|(index, belief)| Posterior {
            estimate: belief.mean(),
            interval: [0.025, 0.975].map(|level| belief.quantile(level)),
            curve: belief.sample_curve(range),
            earlier: self
                .belief_snapshots
                .iter()
                .map(|beliefs| beliefs[index].sample_curve(range))
                .collect(),
            before: self
                .last_pull
                .filter(|last| last.arm == index)
                .map(|last| last.previous_belief.sample_curve(range)),
        });
        Posteriors { span: range, buttons: posteriors.collect() }
    }

    fn compute_plot_range(&self) -> [f64; 2] {
        let included_arms = self.find_included_arms();
        if !self.is_ab_test() || included_arms.is_empty() {
            return [0.0, 1.0];
        }
        let beliefs = || included_arms.iter().map(|&arm| self.agent.arms[arm].belief);
        let low = beliefs()
            .map(|belief| {
                belief.mean() - PLOT_MARGIN_STANDARD_DEVIATIONS * belief.standard_deviation()
            })
            .fold(1.0, f64::min);
        let high = beliefs()
            .map(|belief| {
                belief.mean() + PLOT_MARGIN_STANDARD_DEVIATIONS * belief.standard_deviation()
            })
            .fold(0.0, f64::max);
        [low.max(0.0), high.min(1.0)]
    }
}
