//! The drivers. Each has its own dynamics model, and none has access to the world.

mod active;
mod constant_force;
mod initial_plan;
mod learning;
mod optimizer_trace;
mod path_cache;
mod path_search;
mod plan_optimizer;
mod reachable_set;
mod rxinfer;
mod station_keeping;
mod task;

pub use active::ActiveInferenceAgent;
pub use constant_force::ConstantControl;
pub use learning::{
    ExplorationPlanner, LearningAgent, PathSelectionReason, PathTarget, ScoredPath,
    UnknownTerrainTask,
};
pub use optimizer_trace::{InitialGuessSource, OptimizerIteration, OptimizerTrace};
pub use path_cache::PathCache;
pub use reachable_set::{ReachableSet, SearchFrontier, SearchStatus, StateSeries};
pub use task::PlanningTask;

use super::{Driver, GoalRegion, Terrain};
use crate::inference::dynamics::Dynamics;
use crate::inference::gaussian::{Gaussian, State};
use constant_force::ConstantForceDriver;
use plan_optimizer::PlanOptimizer;
use rxinfer::RxInferAgent;

/// An agent's prior knowledge.
pub enum AgentConfig {
    KnownTerrain(PlanningTask<Terrain>),
    UnknownTerrain(UnknownTerrainTask),
}

/// An agent's only input from the world.
#[derive(Clone, Copy, Debug)]
pub struct SensorReading {
    /// The measured position and velocity.
    pub state: State,
    /// The goal, if the last step came within its visibility radius.
    pub visible_goal: Option<GoalRegion>,
}

/// An agent's predictions, with one entry for each step of its window.
pub struct Forecast {
    pub positions: Vec<f64>,
    pub position_std_devs: Vec<f64>,
    /// The forces from the next step on.
    pub forces: Vec<f64>,
    /// The number of leading `positions` that belong to steps already taken.
    pub past_step_count: usize,
}

#[derive(Clone, Debug)]
pub enum Agent {
    Active(ActiveInferenceAgent<Terrain>),
    RxInfer(RxInferAgent<Terrain>),
    Naive(ConstantForceDriver<Terrain>),
    Manual(ConstantForceDriver<Terrain>),
    /// Any driver on unknown terrain.
    Learning(Box<LearningAgent>),
}

impl Agent {
    pub fn new(driver: Driver, config: AgentConfig, reading: SensorReading) -> Self {
        Self::with_path_cache(driver, config, reading, None)
    }

    /// Only the `active` driver on known terrain uses `path_cache`.
    pub fn with_path_cache(
        driver: Driver,
        config: AgentConfig,
        reading: SensorReading,
        path_cache: Option<PathCache>,
    ) -> Self {
        let task = match config {
            AgentConfig::KnownTerrain(task) => task,
            AgentConfig::UnknownTerrain(task) => {
                return Self::Learning(Box::new(LearningAgent::new(driver, task, reading)));
            }
        };
        let reading = reading.state;
        match driver {
            Driver::Active => {
                Self::Active(ActiveInferenceAgent::with_path_cache(task, reading, path_cache))
            }
            Driver::RxInfer => Self::RxInfer(RxInferAgent::new(task, reading)),
            Driver::Naive => Self::Naive(ConstantForceDriver::with_full_throttle(task, reading)),
            Driver::Manual => {
                Self::Manual(ConstantForceDriver { task, control: ConstantControl::ZERO, reading })
            }
        }
    }

    /// Resets the agent after a `position` input or a change of driver. A learned terrain is retained.
    pub fn restart(&mut self, driver: Driver, config: AgentConfig, reading: SensorReading) {
        match (self, config) {
            (Self::Learning(agent), AgentConfig::UnknownTerrain(task)) => {
                agent.restart(driver, task, reading);
            }
            (agent, config) => *agent = Self::new(driver, config, reading),
        }
    }

    /// Applies `config`, which must be the same variant as the one that the agent was created with.
    pub fn reconfigure(&mut self, config: AgentConfig, reading: SensorReading) {
        use AgentConfig::{KnownTerrain, UnknownTerrain};
        match (self, config) {
            (Self::Learning(agent), UnknownTerrain(task)) => agent.set_task(task, reading),
            (Self::Active(agent), KnownTerrain(task)) => agent.set_task(task),
            (Self::RxInfer(agent), KnownTerrain(task)) => agent.set_task(task, reading.state),
            (Self::Naive(driver), KnownTerrain(task)) if driver.task.goal != task.goal => {
                *driver = ConstantForceDriver::with_full_throttle(task, reading.state);
            }
            (Self::Naive(driver) | Self::Manual(driver), KnownTerrain(task)) => driver.task = task,
            _ => unreachable!("fog is not a live setting"),
        }
    }

    /// The force for the next step.
    pub fn force(&self) -> f64 {
        match self {
            Self::Active(agent) => agent.force(),
            Self::RxInfer(agent) => agent.force(),
            Self::Naive(driver) | Self::Manual(driver) => driver.force(),
            Self::Learning(agent) => agent.force(),
        }
    }

    /// Predicts the position after a step with `force`, from the belief if the agent filters its
    /// readings and otherwise from `previous_reading`.
    pub fn predict_position(&self, previous_reading: State, force: f64) -> f64 {
        let start = if self.is_affected_by_noise() { self.belief().mean } else { previous_reading };
        self.model().step(start, force).x
    }

    /// Incorporates the `reading` after a step with `applied_force`.
    pub fn observe(&mut self, applied_force: f64, reading: SensorReading) {
        match self {
            Self::Active(agent) => agent.observe(applied_force, reading.state),
            Self::RxInfer(agent) => agent.observe(applied_force, reading.state),
            Self::Naive(driver) | Self::Manual(driver) => driver.reading = reading.state,
            Self::Learning(agent) => agent.observe(applied_force, reading),
        }
    }

    /// `None` unless the driver is `manual`.
    pub fn manual_control_mut(&mut self) -> Option<&mut ConstantControl> {
        match self {
            Self::Manual(driver) => Some(&mut driver.control),
            Self::Learning(agent) => agent.manual_control_mut(),
            _ => None,
        }
    }

    pub fn as_learning(&self) -> Option<&LearningAgent> {
        if let Self::Learning(agent) = self { Some(agent) } else { None }
    }

    /// The target of the selected path. `None` unless the driver is `active` on unknown terrain.
    pub fn path_target(&self) -> Option<PathTarget> {
        Some(self.as_learning()?.planner()?.selection.target)
    }

    fn model(&self) -> &Dynamics<Terrain> {
        match self {
            Self::Active(agent) => &agent.task.model,
            Self::RxInfer(agent) => &agent.task.model,
            Self::Naive(driver) | Self::Manual(driver) => &driver.task.model,
            Self::Learning(agent) => &agent.estimator.model,
        }
    }

    /// `None` unless the driver is `active`.
    fn optimizer(&self) -> Option<&PlanOptimizer> {
        match self {
            Self::Active(agent) => Some(&agent.optimizer),
            _ => Some(&self.as_learning()?.planner()?.optimizer),
        }
    }

    /// Whether the driver is `active` or `rxinfer`.
    pub fn is_planner(&self) -> bool {
        matches!(self, Self::RxInfer(_)) || self.optimizer().is_some()
    }

    /// Whether sensor noise affects the force. A constant force is independent of the readings.
    pub fn is_affected_by_noise(&self) -> bool {
        match self {
            Self::Active(agent) => agent.task.sensor_noise > 0.0,
            Self::RxInfer(agent) => agent.task.sensor_noise > 0.0,
            Self::Naive(_) | Self::Manual(_) => false,
            Self::Learning(agent) => agent.task.sensor_noise > 0.0 && self.is_planner(),
        }
    }

    pub fn has_overflowed(&self) -> bool {
        matches!(self, Self::RxInfer(agent) if agent.has_overflowed())
    }

    /// The belief about the current state. Without a filter, it is the reading with zero variance.
    pub fn belief(&self) -> Gaussian {
        match self {
            Self::Active(agent) => agent.belief,
            Self::RxInfer(agent) => agent.belief(),
            Self::Naive(driver) | Self::Manual(driver) => Gaussian::isotropic(driver.reading, 0.0),
            Self::Learning(agent) => agent.estimator.belief,
        }
    }

    pub fn compute_forecast(&self) -> Forecast {
        match self {
            Self::Active(agent) => {
                agent.optimizer.compute_forecast(&agent.task.model, &agent.belief)
            }
            Self::RxInfer(agent) => agent.compute_forecast(),
            Self::Naive(driver) | Self::Manual(driver) => driver.compute_forecast(),
            Self::Learning(agent) => agent.compute_forecast(),
        }
    }

    /// `None` unless the driver is `active`.
    pub fn trace_optimizer(&self) -> Option<OptimizerTrace> {
        Some(self.optimizer()?.trace_iterations(self.model()))
    }

    /// The number of steps until the goal prior applies, or 0 if the agent has no plan.
    pub fn deadline(&self) -> usize {
        match self {
            Self::RxInfer(agent) => agent.deadline(),
            _ => self.optimizer().map_or(0, |optimizer| optimizer.prior.deadline),
        }
    }

    /// The cost of the plan, or 0 if the agent has none.
    pub fn plan_cost(&self) -> f64 {
        match self {
            Self::RxInfer(agent) => agent.compute_plan_cost(),
            _ => self.optimizer().map_or(0.0, |optimizer| optimizer.plan.cost()),
        }
    }
}
