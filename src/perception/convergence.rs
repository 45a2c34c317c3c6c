//! Detects convergence of the descent, and classifies the minimum that it reached.

use super::Perception;
use super::belief::Belief;
use super::exact::ExactPosterior;
use super::model::Model;
use crate::{Job, Simulation};

/// The descent has converged once all remaining steps together lower the free energy by less than
/// this.
const CONVERGENCE_TOLERANCE_NATS: f64 = 1e-6;
/// A divergence below this prints as 0.000.
const MAX_EXACT_DIVERGENCE_NATS: f64 = 5e-4;
/// A minimum is only local if another Gaussian's free energy is lower by more than this.
const LOCAL_MINIMUM_GAP_NATS: f64 = 0.01;
/// The tolerance of `FreeEnergyMinimum::reached`, which a reader can meet by dragging the belief.
const REACHED_TOLERANCE_NATS: f64 = 0.1;
/// The step limit of one lookahead. A typical descent takes about 100 steps.
const MAX_LOOKAHEAD_STEPS: usize = 1000;
/// A lookahead that is not yet stationary advances by this many steps for each step of the belief.
const LOOKAHEAD_BATCH_STEPS: usize = 8;
/// `ConvergenceJob` stops this many steps after the last input.
const MAX_DESCENT_STEPS: u32 = 5000;

observable! {
    /// The convergence status. The descent has converged when all remaining steps together would
    /// lower the free energy by less than 1e-6 nats.
    #[derive(Copy, Eq)]
    pub enum PerceptionVerdict {
        /// Not converged, or no step has been taken since the last input.
        Descending,
        /// Converged to the posterior: the divergence is below 0.0005 nats.
        Exact,
        /// Converged with a larger divergence, but no Gaussian has a free energy more than 0.01
        /// nats lower.
        Nearest,
        /// Converged to a local minimum: another Gaussian has a free energy more than 0.01 nats
        /// lower.
        Stuck,
    }

    /// The global minimum of the free energy over Gaussian beliefs, found by multi-start descent.
    pub struct FreeEnergyMinimum {
        /// The minimum free energy in nats, which is never below the surprise.
        pub free_energy: f64,
        /// Whether the current belief's free energy is within 0.1 nats of that minimum.
        pub reached: bool,
    }

    /// The outcome of the descent after the last input.
    pub struct ConvergenceReport {
        /// The first step at which the descent has converged, or else the last step computed.
        pub end: u32,
        /// Whether the descent has converged at `end`. The job stops after 5,000 steps.
        pub settles: bool,
    }
}

/// Tracks the convergence of one descent.
#[derive(Clone, Copy, Debug)]
pub struct ConvergenceMonitor {
    pub verdict: PerceptionVerdict,
    /// A copy of the belief that is advanced ahead of it once a step gains less than the tolerance.
    lookahead: Option<Lookahead>,
}

#[derive(Clone, Copy, Debug)]
struct Lookahead {
    belief: Belief,
    is_stationary: bool,
}

impl Lookahead {
    fn descend_from(mut belief: Belief, model: &Model, max_steps: usize) -> Self {
        for _ in 0..max_steps {
            match belief.try_descend(model) {
                Some(next) => belief = next,
                None => return Self { belief, is_stationary: true },
            }
        }
        Self { belief, is_stationary: false }
    }
}

impl ConvergenceMonitor {
    pub const INITIAL: Self = Self { verdict: PerceptionVerdict::Descending, lookahead: None };

    /// Updates `verdict` after a step from `previous` to `current`.
    pub fn record_step(
        &mut self,
        previous: Belief,
        current: Belief,
        model: &Model,
        exact: &ExactPosterior,
    ) {
        let energy = current.free_energy(model);
        if previous.free_energy(model) - energy >= CONVERGENCE_TOLERANCE_NATS {
            return;
        }
        let lookahead = match self.lookahead {
            Some(lookahead) if lookahead.is_stationary => lookahead,
            Some(lookahead) => {
                Lookahead::descend_from(lookahead.belief, model, LOOKAHEAD_BATCH_STEPS)
            }
            None => Lookahead::descend_from(current, model, MAX_LOOKAHEAD_STEPS),
        };
        self.lookahead = Some(lookahead);
        let has_converged = lookahead.is_stationary
            && energy - lookahead.belief.free_energy(model) < CONVERGENCE_TOLERANCE_NATS;
        if has_converged && self.verdict == PerceptionVerdict::Descending {
            self.verdict = if energy - exact.surprise < MAX_EXACT_DIVERGENCE_NATS {
                PerceptionVerdict::Exact
            } else if energy - find_min_free_energy(model, exact) > LOCAL_MINIMUM_GAP_NATS {
                PerceptionVerdict::Stuck
            } else {
                PerceptionVerdict::Nearest
            };
        }
    }
}

/// Descends from each posterior mode and from a size of 0, where a wide Gaussian can cover both
/// modes, and returns the lowest free energy.
fn find_min_free_energy(model: &Model, exact: &ExactPosterior) -> f64 {
    let mode_starts = exact
        .peaks
        .iter()
        .map(|peak| Belief { mean: peak.center, variance: peak.width * peak.width });
    let centered_start = Belief { mean: 0.0, variance: model.prior_variance };
    let minimize_from = |start| {
        Lookahead::descend_from(start, model, MAX_LOOKAHEAD_STEPS).belief.free_energy(model)
    };
    mode_starts.chain([centered_start]).map(minimize_from).fold(f64::INFINITY, f64::min)
}

/// Runs the descent until it converges.
pub struct ConvergenceJob {
    simulation: Perception,
    last_step: u32,
}

impl Perception {
    /// Returns the minimum free energy over Gaussian beliefs, and whether the belief is within 0.1
    /// nats of it.
    pub fn lowest(&self) -> FreeEnergyMinimum {
        let current = self.belief.free_energy(&self.model);
        let minimum = find_min_free_energy(&self.model, &self.exact).min(current);
        FreeEnergyMinimum {
            free_energy: minimum.max(self.exact.surprise),
            reached: current - minimum < REACHED_TOLERANCE_NATS,
        }
    }

    /// Creates a job that finds the step at which the descent from this state converges.
    pub fn descent(self) -> ConvergenceJob {
        ConvergenceJob {
            last_step: (self.step_count + MAX_DESCENT_STEPS).min(Self::MAX_STEPS),
            simulation: self,
        }
    }
}

impl ConvergenceJob {
    fn is_done(&self) -> bool {
        self.simulation.has_converged() || self.simulation.step_count >= self.last_step
    }
}

impl Job for ConvergenceJob {
    type Report = ConvergenceReport;

    fn work(&mut self) -> bool {
        if !self.is_done() {
            self.simulation.step();
        }
        self.is_done()
    }

    fn report(&self) -> ConvergenceReport {
        ConvergenceReport {
            end: self.simulation.step_count,
            settles: self.simulation.has_converged(),
        }
    }
}
