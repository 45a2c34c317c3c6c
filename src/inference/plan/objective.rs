//! The cost of a trajectory: its negative log-probability under the goal prior and the force prior.

use crate::inference::dynamics::Dynamics;
use crate::inference::gaussian::State;

/// The steps to which a [`GoalPrior`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    /// At rest at the position, at the deadline and at every later step.
    Stay,
    /// At the position at the deadline only, at any speed.
    Visit,
}

/// A Gaussian prior on future states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalPrior {
    /// The mean position.
    pub position: f64,
    /// The variance of the position.
    pub variance: f64,
    /// The precision of the velocity around 0, relative to that of the position.
    pub velocity_weight: f64,
    /// The number of steps until the prior applies, at least 1.
    pub deadline: usize,
    /// Whether it also applies after `deadline`.
    pub kind: GoalKind,
}

impl GoalPrior {
    /// Whether the prior applies to the state after `step_count` steps.
    #[inline]
    pub(super) fn applies_after(&self, step_count: usize) -> bool {
        step_count == self.deadline || (step_count > self.deadline && self.kind == GoalKind::Stay)
    }

    /// Returns the weighted squared error of `state` after `step_count` steps, or 0 if the prior
    /// does not apply then.
    #[inline]
    fn compute_squared_error(&self, step_count: usize, state: State) -> f64 {
        if !self.applies_after(step_count) {
            return 0.0;
        }
        let error = state.x - self.position;
        error * error + self.velocity_weight * state.y * state.y
    }
}

/// The prior on each force is N(0, `force_limit`²).
pub(super) fn compute_force_precision<F>(dynamics: &Dynamics<F>) -> f64 {
    1.0 / (dynamics.force_limit * dynamics.force_limit)
}

/// Sums the cost of a trajectory step by step.
#[derive(Default)]
pub struct CostAccumulator {
    squared_force_sum: f64,
    squared_error_sum: f64,
}

impl CostAccumulator {
    /// Adds a step with `force`. `state` is the state after `step_count` steps.
    #[inline]
    pub fn add_step(&mut self, goal: &GoalPrior, step_count: usize, force: f64, state: State) {
        self.squared_force_sum += force * force;
        self.squared_error_sum += goal.compute_squared_error(step_count, state);
    }

    /// Returns half the precision-weighted sum of the squared goal errors and forces.
    pub fn compute_total<F>(&self, dynamics: &Dynamics<F>, goal: &GoalPrior) -> f64 {
        0.5 * (self.squared_error_sum / goal.variance
            + self.squared_force_sum * compute_force_precision(dynamics))
    }
}
