//! The prior knowledge of an agent that has a terrain model.

use crate::car::goal::GoalRegion;
use crate::inference::dynamics::Dynamics;
use crate::inference::plan::{GoalKind, GoalPrior};
use crate::inference::search::StateGrid;

/// The variance of an observation given the state, and of the goal prior on observations.
pub const OBSERVATION_VARIANCE: f64 = 1e-4;
/// The variance of the belief with an exact sensor, and a floor that keeps covariances invertible.
pub const PROCESS_VARIANCE: f64 = 1e-9;

/// Whether a sensor with standard deviation `sensor_noise` needs a filter.
pub fn is_noisy(sensor_noise: f64) -> bool {
    sensor_noise * sensor_noise > PROCESS_VARIANCE
}

/// A planning problem, as an agent receives it.
#[derive(Clone, Debug)]
pub struct PlanningTask<F> {
    /// The agent's dynamics model, which may differ from the true dynamics.
    pub model: Dynamics<F>,
    /// The coarsest grid of the search for an initial guess.
    pub grid: StateGrid,
    /// The region to reach.
    pub goal: GoalRegion,
    /// The number of steps in a plan.
    pub horizon: usize,
    /// Whether the deadline is the earliest arrival found, rather than `horizon`.
    pub minimizes_time: bool,
    /// Whether the car must stop in `goal`, rather than only pass it.
    pub requires_parking: bool,
    /// The standard deviation of the sensor's error, in position and in velocity.
    pub sensor_noise: f64,
}

/// Returns the goal prior on the state, with the observation marginalized out.
pub fn create_goal_prior(position: f64, deadline: usize, kind: GoalKind) -> GoalPrior {
    let (variance, velocity_weight) = match kind {
        GoalKind::Stay => (2.0 * OBSERVATION_VARIANCE, 1.0),
        // This prior applies to one step, against the force cost of all steps. With the variance
        // of `Stay`, the optimum for a marginally reachable goal would fall short of it.
        GoalKind::Visit => (0.02 * OBSERVATION_VARIANCE, 0.0),
    };
    GoalPrior { position, variance, velocity_weight, deadline, kind }
}
