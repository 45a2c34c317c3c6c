//! Estimates the car's state, the terrain force and the goal's position from sensor readings.

use super::UnknownTerrainTask;
use super::joint_filter::JointKalmanFilter;
use super::task::NOISE_THRESHOLD_STD_DEVS;
use crate::car::agent::SensorReading;
use crate::car::agent::task::{PROCESS_VARIANCE, is_noisy};
use crate::car::goal::{GOAL_RADIUS, GoalRegion};
use crate::car::terrain::{Hill, Terrain};
use crate::inference::dynamics::{CONTROL_JACOBIAN, Dynamics, ForceField};
use crate::inference::gaussian::{Gaussian, State};
use crate::inference::gaussian_process::{GaussianProcess, KnotValues};

/// The relative rounding error allowed in a reading, which may come from a 32-bit float.
const RELATIVE_ROUNDING_ERROR: f64 = 1e-6;
/// The joint filter's process noise for the error of linear interpolation between knots, as a
/// fraction of the base measurement noise.
const INTERPOLATION_ERROR_FRACTION: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct TerrainEstimator {
    /// The posterior over the terrain force.
    pub force_posterior: GaussianProcess,
    /// The dynamics under the mean of `force_posterior`.
    pub model: Dynamics<Terrain>,
    /// The posterior over the current state.
    pub belief: Gaussian,
    /// The task's goal or, if that is hidden, the last one observed.
    pub known_goal: Option<GoalRegion>,
    last_reading: State,
    /// Present while the terrain is being learned through a noisy sensor.
    joint_filter: Option<JointKalmanFilter>,
}

/// Returns the terrain that has `forces` at its knots.
fn build_terrain(task: &UnknownTerrainTask, forces: &KnotValues) -> Terrain {
    Terrain::Custom(Hill::from_forces(task.grid.range, forces.as_slice()))
}

/// Returns the belief given `reading` alone.
fn create_belief(task: &UnknownTerrainTask, reading: State) -> Gaussian {
    Gaussian::isotropic(reading, task.sensor_noise * task.sensor_noise + PROCESS_VARIANCE)
}

impl TerrainEstimator {
    pub fn new(task: &UnknownTerrainTask, reading: SensorReading) -> Self {
        let force_posterior = GaussianProcess::new(task.force_prior(), task.seed);
        Self {
            model: task.dynamics.with_field(build_terrain(task, force_posterior.mean())),
            force_posterior,
            belief: create_belief(task, reading.state),
            known_goal: task.goal.or(reading.visible_goal),
            last_reading: reading.state,
            joint_filter: None,
        }
    }

    /// Resets the state belief to `reading`, without updating the terrain estimate.
    pub fn reset_state(&mut self, task: &UnknownTerrainTask, reading: State) {
        self.belief = create_belief(task, reading);
        self.last_reading = reading;
        self.joint_filter = None;
    }

    /// Call it after `force_posterior` or `task.dynamics` changes.
    pub fn rebuild_model(&mut self, task: &UnknownTerrainTask) {
        self.model = task.dynamics.with_field(build_terrain(task, self.force_posterior.mean()));
    }

    /// Updates `known_goal`, and returns whether it changed. A hidden goal that was moved keeps its
    /// old value until it is observed elsewhere, or the car reaches the old position.
    pub fn update_known_goal(
        &mut self,
        task: &UnknownTerrainTask,
        visible_goal: Option<GoalRegion>,
    ) -> bool {
        let retained_goal = self.known_goal.filter(|goal| !goal.contains(self.belief.mean.x));
        let goal = task.goal.or(visible_goal).or(retained_goal);
        std::mem::replace(&mut self.known_goal, goal) != goal
    }

    /// Incorporates the `reading` after a step with `applied_force`. Returns whether it updated the
    /// terrain estimate with an error that noise does not explain.
    pub fn observe(
        &mut self,
        task: &UnknownTerrainTask,
        applied_force: f64,
        reading: State,
    ) -> bool {
        let previous_belief = self.belief;
        let previous_position = previous_belief.mean.x;
        let joint_filter = self.joint_filter.take();
        let measured_force =
            reading.y - (1.0 - self.model.friction) * self.last_reading.y - applied_force;
        let error = measured_force - self.model.field.compute_force(previous_position).force;
        self.filter_state(task, applied_force, reading);
        if !task.learns_terrain || self.may_have_hit_limit(task, previous_position) {
            return false;
        }
        let posterior = &mut self.force_posterior;
        if is_noisy(task.sensor_noise) {
            let mut filter =
                joint_filter.unwrap_or_else(|| JointKalmanFilter::new(&previous_belief));
            let std_dev = INTERPOLATION_ERROR_FRACTION * task.base_measurement_std_dev();
            filter.predict(&self.model, posterior, applied_force, std_dev * std_dev);
            filter.update(posterior, reading, task.sensor_noise * task.sensor_noise);
            self.belief = filter.compute_marginal_belief(posterior);
            self.joint_filter = Some(filter);
        } else {
            let variance = task.measurement_variance();
            posterior.condition_on_value(previous_position, measured_force, variance);
        }
        self.rebuild_model(task);
        error.abs() > NOISE_THRESHOLD_STD_DEVS * task.measurement_variance().sqrt()
    }

    /// Updates the state belief alone.
    fn filter_state(&mut self, task: &UnknownTerrainTask, applied_force: f64, reading: State) {
        let previous_belief = self.belief;
        self.reset_state(task, reading);
        if is_noisy(task.sensor_noise) {
            let force_variance = self.force_posterior.variance_at(previous_belief.mean.x);
            self.belief = self
                .model
                .predict(&previous_belief, applied_force)
                .add_noise_along(CONTROL_JACOBIAN, force_variance)
                .add_diagonal_noise(PROCESS_VARIANCE, PROCESS_VARIANCE)
                .multiply(&self.belief);
        }
    }

    /// Whether the step from `previous_position` may have begun outside the range, or ended at a
    /// wall or at the speed limit. Such a step does not measure the terrain force.
    fn may_have_hit_limit(&self, task: &UnknownTerrainTask, previous_position: f64) -> bool {
        let [low, high] = task.grid.range;
        let margin = NOISE_THRESHOLD_STD_DEVS * self.belief.position_std_dev()
            + RELATIVE_ROUNDING_ERROR * (high - low);
        let speed_threshold = (1.0 - RELATIVE_ROUNDING_ERROR) * self.model.speed_limit
            - NOISE_THRESHOLD_STD_DEVS * task.sensor_noise;
        !(low - margin..=high + margin).contains(&previous_position)
            || !(low + margin..=high - margin).contains(&self.belief.mean.x)
            || self.last_reading.y.abs() >= speed_threshold
    }

    /// Whether the car may be inside `goal`, given the uncertainty of its position.
    pub fn may_be_inside(&self, goal: GoalRegion) -> bool {
        let margin = NOISE_THRESHOLD_STD_DEVS * self.belief.position_std_dev();
        goal.distance_to(self.belief.mean.x) <= GOAL_RADIUS + margin
    }

    /// Returns one terrain for each sample of `force_posterior`.
    pub fn sample_terrains(&self, task: &UnknownTerrainTask) -> impl Iterator<Item = Terrain> {
        self.force_posterior.samples().map(|forces| build_terrain(task, &forces))
    }
}
