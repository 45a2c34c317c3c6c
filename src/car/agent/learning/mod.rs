//! Driving on unknown terrain (the setting `fog`).
//!
//! This module has no access to the true terrain: a [`LearningAgent`] receives only an
//! [`UnknownTerrainTask`] and [`SensorReading`]s, and neither type can contain one.

mod candidate_paths;
mod estimator;
mod exploration_planner;
mod joint_filter;
mod path_selection;
mod task;

pub use estimator::TerrainEstimator;
pub use exploration_planner::ExplorationPlanner;
pub use path_selection::{PathSelectionReason, PathTarget, ScoredPath};
pub use task::UnknownTerrainTask;

use super::{ConstantControl, Forecast, SensorReading};
use crate::car::Driver;

/// The source of the force.
#[derive(Clone, Debug)]
enum Controller {
    Planner(Box<ExplorationPlanner>),
    Naive(ConstantControl),
    Manual(ConstantControl),
}

impl Controller {
    fn new(driver: Driver, task: &UnknownTerrainTask, estimator: &TerrainEstimator) -> Self {
        match driver {
            Driver::Active | Driver::RxInfer => {
                Self::Planner(Box::new(ExplorationPlanner::new(task, estimator)))
            }
            Driver::Naive => Self::Naive(get_naive_control(estimator)),
            Driver::Manual => Self::Manual(ConstantControl::ZERO),
        }
    }
}

/// Returns full throttle towards the goal, or to the right if the goal is unknown.
fn get_naive_control(estimator: &TerrainEstimator) -> ConstantControl {
    estimator.known_goal.map_or(ConstantControl::Pedal(1.0), |goal| {
        ConstantControl::full_throttle_towards(goal, estimator.belief.mean.x)
    })
}

/// A controller, and a terrain estimate that persists when the controller is replaced.
#[derive(Clone, Debug)]
pub struct LearningAgent {
    pub task: UnknownTerrainTask,
    pub estimator: TerrainEstimator,
    controller: Controller,
}

impl LearningAgent {
    pub fn new(driver: Driver, task: UnknownTerrainTask, reading: SensorReading) -> Self {
        let estimator = TerrainEstimator::new(&task, reading);
        Self { controller: Controller::new(driver, &task, &estimator), task, estimator }
    }

    /// Resets the state belief to `reading` and replaces the controller. Retains the terrain estimate.
    pub fn restart(&mut self, driver: Driver, task: UnknownTerrainTask, reading: SensorReading) {
        self.task = task;
        self.estimator.rebuild_model(&task);
        self.estimator.reset_state(&task, reading.state);
        self.estimator.update_known_goal(&task, reading.visible_goal);
        self.controller = Controller::new(driver, &task, &self.estimator);
    }

    /// Applies a change of settings. One that affects neither `task` nor `reading` has no effect.
    pub fn set_task(&mut self, task: UnknownTerrainTask, reading: SensorReading) {
        let previous_task = std::mem::replace(&mut self.task, task);
        let has_goal_changed = self.estimator.update_known_goal(&task, reading.visible_goal);
        self.estimator.rebuild_model(&task);
        match &mut self.controller {
            Controller::Planner(planner) if has_goal_changed || previous_task != task => {
                **planner = ExplorationPlanner::new(&task, &self.estimator);
            }
            Controller::Naive(control) if previous_task.goal != task.goal => {
                *control = get_naive_control(&self.estimator);
            }
            _ => {}
        }
    }

    pub fn observe(&mut self, applied_force: f64, reading: SensorReading) {
        let has_large_error = self.estimator.observe(&self.task, applied_force, reading.state);
        let has_goal_changed = self.estimator.update_known_goal(&self.task, reading.visible_goal);
        if let Controller::Planner(planner) = &mut self.controller {
            planner.step(&self.task, &self.estimator, has_large_error, has_goal_changed);
        }
    }

    /// `None` unless the driver is `active`.
    pub fn planner(&self) -> Option<&ExplorationPlanner> {
        if let Controller::Planner(planner) = &self.controller { Some(planner) } else { None }
    }

    /// `None` unless the driver is `manual`.
    pub fn manual_control_mut(&mut self) -> Option<&mut ConstantControl> {
        if let Controller::Manual(control) = &mut self.controller { Some(control) } else { None }
    }

    pub fn force(&self) -> f64 {
        match &self.controller {
            Controller::Planner(planner) => planner.optimizer.plan.first_force(),
            Controller::Naive(control) | Controller::Manual(control) => {
                control.compute_force(&self.estimator.model)
            }
        }
    }

    pub fn compute_forecast(&self) -> Forecast {
        let TerrainEstimator { model, belief, .. } = &self.estimator;
        match &self.controller {
            Controller::Planner(planner) => planner.optimizer.compute_forecast(model, belief),
            Controller::Naive(control) | Controller::Manual(control) => {
                control.compute_forecast(model, belief.mean, self.task.horizon)
            }
        }
    }
}
