//! The driver: a Kalman filter with a sensor for the offset alone, and the mountain car's planner
//! on flat terrain.

use super::LaneSettings;
use super::world::STEERING_LIMIT;
use crate::inference::dynamics::{CONTROL_JACOBIAN, Dynamics, ZeroField};
use crate::inference::gaussian::{Gaussian, State};
use crate::inference::plan::{GoalKind, GoalPrior, Plan};

const ROAD_MODEL: Dynamics<ZeroField> = Dynamics {
    field: ZeroField,
    force_offset: 0.0,
    friction: 0.0,
    force_limit: STEERING_LIMIT,
    speed_limit: f64::INFINITY,
    walls: None,
};
/// A prior on the lane's center, at every step.
const CENTER_PRIOR: GoalPrior = GoalPrior {
    position: 0.0,
    variance: 0.1,
    velocity_weight: 1.0,
    deadline: 1,
    kind: GoalKind::Stay,
};
const HORIZON_STEPS: usize = 20;
const MAX_ITERATIONS: u32 = 4;
const INITIAL_VARIANCE: f64 = 1e-4;

/// Returns the sensor variance in the driver's model: the true one divided by `sensory_trust`.
fn compute_assumed_variance(settings: &LaneSettings) -> f64 {
    settings.sensor_noise * settings.sensor_noise / settings.sensory_trust
}

/// The Kalman prediction for one step with `steering`.
pub fn predict_belief(belief: &Gaussian, settings: &LaneSettings, steering: f64) -> Gaussian {
    let wind_variance = settings.wind * settings.wind;
    ROAD_MODEL.predict(belief, steering).add_noise_along(CONTROL_JACOBIAN, wind_variance)
}

/// The Kalman update. Returns `belief` unchanged if `settings.perception` is off.
pub fn update_belief(belief: &Gaussian, settings: &LaneSettings, reading: f64) -> Gaussian {
    if settings.perception {
        belief.condition_on_position(reading, compute_assumed_variance(settings))
    } else {
        *belief
    }
}

/// A precision-weighted squared prediction error, and the part of it that one step removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ErrorReduction {
    pub initial: f64,
    pub removed: f64,
}

#[derive(Clone, Debug)]
pub struct Driver {
    pub belief: Gaussian,
    pub plan: Plan,
    /// The error between the reading and the belief, which perception reduces.
    pub sensory_error: ErrorReduction,
    /// The error between the center and the trajectory with no steering, which action reduces.
    pub goal_error: ErrorReduction,
}

impl Driver {
    pub fn new() -> Self {
        let belief = Gaussian::isotropic(State::zeros(), INITIAL_VARIANCE);
        let mut plan = Plan::default();
        plan.initialize(&ROAD_MODEL, &CENTER_PRIOR, belief.mean, HORIZON_STEPS, |_, _| 0.0);
        Self { belief, plan, sensory_error: Default::default(), goal_error: Default::default() }
    }

    /// The steering for the next step.
    pub fn steering(&self) -> f64 {
        self.plan.first_force()
    }

    /// Filters the `reading` that followed a step with `steering`.
    pub fn infer_state(&mut self, settings: &LaneSettings, steering: f64, reading: f64) {
        let compute_error = |belief: &Gaussian| {
            let residual = reading - belief.mean.x;
            0.5 * residual * residual / compute_assumed_variance(settings)
        };
        let prior = predict_belief(&self.belief, settings, steering);
        self.belief = update_belief(&prior, settings, reading);
        let initial = compute_error(&prior);
        self.sensory_error =
            ErrorReduction { initial, removed: initial - compute_error(&self.belief) };
    }

    /// Optimizes a plan from zero steering. If `settings.action` is off, the steering stays zero.
    pub fn infer_plan(&mut self, settings: &LaneSettings) {
        let start = self.belief.mean;
        self.plan.initialize(&ROAD_MODEL, &CENTER_PRIOR, start, HORIZON_STEPS, |_, _| 0.0);
        let initial = self.plan.cost();
        if settings.action {
            self.plan.optimize(&ROAD_MODEL, &CENTER_PRIOR, MAX_ITERATIONS, |_| {});
        }
        self.goal_error = ErrorReduction { initial, removed: initial - self.plan.cost() };
    }
}
