//! The mountain car: its engine cannot climb the hill directly, so it must build momentum.
//!
//! The task is from Ueltzhöffer (2017), "Deep active inference". The agents follow van de Laar and
//! de Vries (2019), "Simulating active inference processes by message passing".

mod agent;
mod evaluation;
mod goal;
mod observation;
mod presets;
mod random_terrain;
mod settings;
mod simulation;
mod standalone_agent;
mod terrain;
mod timeline;
mod world;

pub use agent::{
    ActiveInferenceAgent, InitialGuessSource, OptimizerIteration, OptimizerTrace,
    PathSelectionReason, PathTarget, PlanningTask, ReachableSet, ScoredPath, SearchFrontier,
    SearchStatus, StateSeries,
};
pub use evaluation::attempts::Attempt;
pub use evaluation::behavior::Behavior;
pub use evaluation::comparison::{ComparedDriver, DriverComparison, DriverComparisonJob};
pub use evaluation::outcome::{Outcome, OutcomeJob, OutcomeReport};
pub use evaluation::outcome_grid::{OutcomeGrid, OutcomeGridJob};
pub use evaluation::score::{BenchmarkJob, Benchmarks, Score, ScoreJob};
pub use evaluation::trajectory_stats::CampVisit;
pub use goal::GoalRegion;
pub use observation::CarObservation;
pub use presets::{Preset, PresetName, list_presets};
pub use random_terrain::CarScenario;
pub use settings::{CarInput, CarSettings, Driver};
pub use standalone_agent::{CarAgent, CarAgentSettings};
pub use terrain::{Hill, STROKE_PATH_SCHEMA, Terrain, apply_brush, apply_stroke};

use crate::inference::search::StateGrid;
use crate::settings::{Validate, ValueSchema};
use crate::{Result, Series};
use agent::{Agent, AgentConfig, ConstantControl, LearningAgent, PathCache};
use evaluation::attempts::AttemptLog;
use evaluation::behavior::{BehaviorTracker, StepContext};
use evaluation::run_stats::RunStats;
use evaluation::trajectory_stats::TrajectoryStats;
use world::World;

/// A position at which a height can be queried.
pub const POSITION_SCHEMA: ValueSchema = number!(-1000, 1000);
/// A list of such positions.
pub const POSITIONS_SCHEMA: ValueSchema = list!(POSITION_SCHEMA, 0, 100_000);

/// The coarsest grid of an agent's search, on the default range.
const DEFAULT_GRID: StateGrid =
    StateGrid { range: terrain::DEFAULT_RANGE, max_speed: 0.5, column_count: 160, row_count: 80 };

/// A world and an agent, which interact only through sensor readings and forces.
#[derive(Clone, Debug)]
pub struct MountainCar {
    settings: CarSettings,
    world: World,
    agent: Agent,
    /// The position reading after the last step, minus the agent's prediction of it.
    prediction_error: f64,
    /// A manual input received in this step under another driver. It takes effect if the driver
    /// becomes `manual` before the next step.
    pending_control: Option<ConstantControl>,
    run_stats: RunStats,
    trajectory: TrajectoryStats,
    /// Present only in fog, where learning makes attempts differ.
    attempts: Option<AttemptLog>,
    behavior_tracker: BehaviorTracker,
}

fn create_agent_config(settings: &CarSettings, world: &World) -> AgentConfig {
    CarAgentSettings::from(settings).to_agent_config(world.terrain())
}

impl MountainCar {
    /// The car at step 0. `terrain` must be the one that `settings.hill` describes.
    fn with_terrain(
        terrain: Terrain,
        settings: CarSettings,
        path_cache: Option<PathCache>,
    ) -> Self {
        let world = World::new(&settings, terrain);
        let agent = Agent::with_path_cache(
            settings.agent,
            create_agent_config(&settings, &world),
            world.sensor_reading(),
            path_cache,
        );
        let run_stats = RunStats::new(&world);
        let trajectory =
            TrajectoryStats::new(&world, run_stats.current, agent.is_affected_by_noise());
        let attempts = settings.fog.then(|| AttemptLog::new(settings.start));
        let mut car = Self {
            settings,
            world,
            agent,
            prediction_error: 0.0,
            pending_control: None,
            run_stats,
            trajectory,
            attempts,
            behavior_tracker: BehaviorTracker::default(),
        };
        car.update_behavior(0.0);
        car
    }

    /// Returns a car at step 0 on this terrain, with `edit` applied to the current settings.
    fn create_variant(&self, edit: impl FnOnce(&mut CarSettings)) -> Self {
        let mut settings = self.settings.clone();
        edit(&mut settings);
        Self::with_terrain(self.terrain().clone(), settings, None)
    }

    /// The true terrain.
    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    /// The iterations that produced the current plan. `None` unless the driver is `active`.
    pub fn trace_optimizer(&self) -> Option<OptimizerTrace> {
        self.agent.trace_optimizer()
    }

    /// In fog, returns the heights at `positions` of the posterior mean terrain, then of 16
    /// posterior samples; otherwise none. The agent measures only slopes, so each terrain is offset
    /// to match the true height under the car.
    pub fn sample_terrain_heights(&self, positions: &[f64]) -> Result<Vec<Series>> {
        let positions = positions.to_vec().validated(&POSITIONS_SCHEMA, "positions")?;
        let Some(LearningAgent { task, estimator, .. }) = self.agent.as_learning() else {
            return Ok(Vec::new());
        };
        let car_position = self.world.state.x;
        let compute_heights = |terrain: Terrain| {
            let offset = self.terrain().height_at(car_position) - terrain.height_at(car_position);
            Series(positions.iter().map(|&position| terrain.height_at(position) + offset).collect())
        };
        let mean_terrain = std::iter::once(estimator.model.field.clone());
        Ok(mean_terrain.chain(estimator.sample_terrains(task)).map(compute_heights).collect())
    }

    /// In fog, returns the posterior standard deviation of the terrain's height at each of
    /// `positions`, relative to its height under the car; otherwise an empty series.
    pub fn compute_height_std_devs(&self, positions: &[f64]) -> Result<Series> {
        let positions = positions.to_vec().validated(&POSITIONS_SCHEMA, "positions")?;
        let Some(LearningAgent { estimator, .. }) = self.agent.as_learning() else {
            return Ok(Series(Vec::new()));
        };
        // The terrain force is the negative slope, so a difference of heights is its integral.
        let compute_std_dev = |position| {
            estimator.force_posterior.compute_integral_variance(self.world.state.x, position).sqrt()
        };
        Ok(Series(positions.into_iter().map(compute_std_dev).collect()))
    }

    /// The terrain's height at each of `positions`.
    pub fn compute_heights(&self, positions: &[f64]) -> Result<Series> {
        let positions = positions.to_vec().validated(&POSITIONS_SCHEMA, "positions")?;
        Ok(Series(
            positions.into_iter().map(|position| self.terrain().height_at(position)).collect(),
        ))
    }

    /// The states that the agent's search reaches. `None` unless the driver is `active` and `fog`
    /// is off.
    pub fn compute_reachable_set(&self) -> Option<ReachableSet> {
        let Agent::Active(agent) = &self.agent else { return None };
        Some(agent.compute_reachable_set())
    }

    fn restart_agent(&mut self) {
        let Self { settings, world, .. } = self;
        self.agent.restart(
            settings.agent,
            create_agent_config(settings, world),
            world.sensor_reading(),
        );
        self.behavior_tracker.restart(self.run_stats.current.step);
    }

    /// `prediction_error` is that of the step just taken, or 0 after an input.
    fn update_behavior(&mut self, prediction_error: f64) {
        let Some(agent) = self.agent.as_learning() else { return };
        let step = self.run_stats.current.step;
        let context = StepContext { step, world: &self.world, agent, prediction_error };
        self.behavior_tracker.update(context);
    }

    fn set_manual_control(&mut self, control: ConstantControl) {
        if let Some(current) = self.agent.manual_control_mut() {
            *current = control;
            self.trajectory.record_manual_input();
        } else {
            self.pending_control = Some(control);
        }
    }

    /// Call it after a `position` input or a change of settings.
    fn reset_trajectory_stats(&mut self) {
        self.run_stats.update_parked(&self.world);
        self.trajectory = TrajectoryStats::new(
            &self.world,
            self.run_stats.current,
            self.agent.is_affected_by_noise(),
        );
        self.update_behavior(0.0);
    }
}
