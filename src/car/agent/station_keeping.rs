//! Keeps the car in the goal region under sensor noise.
//!
//! On a slope the engine has little spare force uphill and much downhill. The feedback response to
//! noise therefore saturates on one side only, and the car drifts downhill until it cannot be held.

use super::InitialGuessSource;
use super::plan_optimizer::PlanOptimizer;
use super::task::{PlanningTask, create_goal_prior, is_noisy};
use crate::car::goal::{GOAL_RADIUS, NOISY_GOAL_RADIUS};
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::State;
use crate::inference::plan::{GoalKind, GoalPrior};

/// The goal prior is adapted to noise from this many steps before its deadline. Earlier, a wider
/// prior would let the force cost outweigh arrival.
const APPROACH_STEPS: usize = 4;
/// The spare force that feedback needs, per unit of sensor noise.
const FEEDBACK_FORCE_PER_NOISE: f64 = 0.3;
/// The maximum distance of the setpoint from the goal's center: just inside the region.
const MAX_SETPOINT_SHIFT: f64 = 0.96 * GOAL_RADIUS;
/// The shift is at its maximum once feedback needs this many times the spare force.
const FULL_SHIFT_RATIO: f64 = 3.0;

/// Returns the goal's center, shifted uphill if the spare force there is too small.
fn compute_setpoint<F: ForceField>(task: &PlanningTask<F>, force_std_dev: f64) -> f64 {
    let center = task.goal.center;
    let terrain_force = task.model.compute_drift(State::new(center, 0.0)).velocity;
    let spare_force = task.model.compute_spare_force(center).max(f64::MIN_POSITIVE);
    // The asymmetry of the saturation is at most the terrain force.
    let required_force =
        (FEEDBACK_FORCE_PER_NOISE * task.sensor_noise + force_std_dev).min(terrain_force.abs());
    let fraction = (required_force / spare_force - 1.0) / (FULL_SHIFT_RATIO - 1.0);
    let [low, high] = task.grid.range;
    (center - terrain_force.signum() * MAX_SETPOINT_SHIFT * fraction.clamp(0.0, 1.0))
        .clamp(low, high)
}

impl PlanOptimizer {
    /// Whether the sensor is noisy and the plan is to be parked within `step_count` steps.
    pub fn is_station_keeping(&self, sensor_noise: f64, step_count: usize) -> bool {
        self.prior.kind == GoalKind::Stay
            && self.prior.deadline <= step_count
            && is_noisy(sensor_noise)
    }

    /// Adapts a prior on the goal region to sensor noise. `force_std_dev` is the standard deviation
    /// of the terrain force there. Call it before advancing the plan.
    ///
    /// The sensor's variance is added to the position's, which lowers the gain on position. The
    /// velocity's precision is unchanged: without it the optimum would roll downhill to save force.
    pub fn adapt_prior_to_noise<F: ForceField>(
        &mut self,
        task: &PlanningTask<F>,
        force_std_dev: f64,
    ) {
        if !self.is_station_keeping(task.sensor_noise, APPROACH_STEPS) {
            return;
        }
        let setpoint = compute_setpoint(task, force_std_dev);
        let base = create_goal_prior(setpoint, self.prior.deadline, GoalKind::Stay);
        let variance = base.variance + task.sensor_noise * task.sensor_noise;
        self.prior = GoalPrior { variance, velocity_weight: variance / base.variance, ..base };
    }

    /// If the plan leaves the goal, optimizes another from its first force followed by braking, and
    /// retains the cheaper one.
    ///
    /// One outlying estimate can put a departure into the plan. That is a local optimum, so it would
    /// persist after the estimate is corrected, and eventually be executed.
    pub fn cancel_departure<F: ForceField>(&mut self, task: &PlanningTask<F>) {
        let Self { plan, prior, .. } = &*self;
        let is_near_goal =
            |step| task.goal.distance_to(plan.state_after(step).x) <= NOISY_GOAL_RADIUS;
        if !self.is_station_keeping(task.sensor_noise, 1)
            || !is_near_goal(0)
            || (1..=task.horizon).all(is_near_goal)
        {
            return;
        }
        let alternative = Self::new(
            &task.model,
            task.horizon,
            plan.state_after(0),
            *prior,
            InitialGuessSource::LastPlan,
            &[plan.first_force()],
        );
        if alternative.plan.cost() < plan.cost() {
            *self = alternative;
        }
    }
}
