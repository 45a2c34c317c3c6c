//! The settings of a standalone agent, and their conversion to an agent's prior knowledge.

use crate::car::agent::{AgentConfig, PlanningTask, UnknownTerrainTask};
use crate::car::terrain::DEFAULT_RANGE;
use crate::car::{CarSettings, DEFAULT_GRID, Driver, GoalRegion, Terrain};
use crate::inference::dynamics::Dynamics;
use crate::inference::search::StateGrid;
use crate::settings::{Control, ValueSchema};

settings! {
    /// A [`CarAgent`](super::CarAgent): the car's own settings, and the shape of the caller's world.
    pub struct CarAgentSettings {
        /// Who drives; it cannot be `manual`.
        agent: Driver = Driver::Active, Driver::SCHEMA, Control::new("Driver");
        /// How many steps ahead it plans.
        horizon: usize = 50, integer!(2, 1000), Control::new("Horizon");
        /// The most speed that the engine can add in one step.
        engine_limit: f64 = 0.04, number!(1e-5, 10), Control::new("Engine limit");
        /// The share of its speed that the car loses in one step.
        friction: f64 = 0.1, number!(0, 0.9), Control::new("Friction");
        /// Not used, as the first reading says where the car starts.
        start: f64 = -0.5, number!(-100, 100), Control::new("Start");
        /// Where the camp is, within the range.
        goal: f64 = 0.5, number!(-100, 100), Control::new("Camp");
        /// Whether it expects the camp as soon as it can get there, or at its horizon.
        hurry: bool = true, ValueSchema::FLAG, Control::new("Hurry");
        /// The standard deviation of the error in the position and velocity that it is given.
        sensor_noise: f64 = 0.0, number!(0, 0.2), Control::new("Sensor noise");
        /// The ground, as 3 to 65 evenly spaced heights across the range; none for the classic hill.
        hill: Vec<f64> = Vec::new(), list!(number!(-4, 4), 0, 65), Control::new("Hill");
        /// Whether it is not told the hill.
        fog: bool = false, ValueSchema::FLAG, Control::new("Fog");
        /// In fog: whether it learns the hill.
        learning: bool = true, ValueSchema::FLAG, Control::new("Learning");
        /// In fog: whether what it expects to learn counts in its choices.
        curiosity: bool = true, ValueSchema::FLAG, Control::new("Curiosity");
        /// In fog: whether it does not know of the camp until its readings pass within 0.15 of it.
        hidden_camp: bool = false, ValueSchema::FLAG, Control::new("Hidden camp");
        /// The lowest and the highest position, with a wall at each.
        range: Vec<f64> = DEFAULT_RANGE.to_vec(), list!(number!(-100, 100), 2), Control::new("Range");
        /// The highest speed that the world allows, if it has a limit.
        speed_limit: Option<f64> = None, number!(1e-4, 100), Control::new("Speed limit");
        /// Whether it must stop at the camp, and not just pass it.
        park: bool = true, ValueSchema::FLAG, Control::new("Park");
    }
}

impl From<&CarSettings> for CarAgentSettings {
    /// The agent that drives a [`MountainCar`](crate::car::MountainCar) with these settings.
    fn from(car: &CarSettings) -> Self {
        Self {
            agent: car.agent,
            horizon: car.horizon,
            engine_limit: car.engine_limit,
            friction: car.friction,
            start: car.start,
            goal: car.goal,
            hurry: car.hurry,
            sensor_noise: car.sensor_noise,
            hill: car.hill.clone(),
            fog: car.fog,
            learning: car.learning,
            curiosity: car.curiosity,
            hidden_camp: car.hidden_camp,
            seed: car.seed,
            ..Self::default()
        }
    }
}

impl CarAgentSettings {
    pub(super) fn bounds(&self) -> [f64; 2] {
        [self.range[0], self.range[1]]
    }

    /// The only function that determines an agent's prior knowledge. In fog it omits `terrain`.
    pub(in crate::car) fn to_agent_config(&self, terrain: &Terrain) -> AgentConfig {
        let Self {
            horizon,
            hurry: minimizes_time,
            park: requires_parking,
            sensor_noise,
            learning: learns_terrain,
            curiosity: values_information,
            seed,
            ..
        } = *self;
        let range = self.bounds();
        let speed_limit = self.speed_limit;
        let scale = (range[1] - range[0]) / (DEFAULT_RANGE[1] - DEFAULT_RANGE[0]);
        let grid = StateGrid {
            range,
            max_speed: speed_limit.unwrap_or(scale * DEFAULT_GRID.max_speed),
            ..DEFAULT_GRID
        };
        let dynamics = Dynamics {
            field: (),
            force_offset: 0.0,
            friction: self.friction,
            force_limit: self.engine_limit,
            speed_limit: speed_limit.unwrap_or(f64::INFINITY),
            walls: Some(range),
        };
        let goal = GoalRegion { center: self.goal };
        if self.fog {
            let goal = (!self.hidden_camp).then_some(goal);
            return AgentConfig::UnknownTerrain(UnknownTerrainTask {
                dynamics,
                grid,
                goal,
                horizon,
                minimizes_time,
                requires_parking,
                sensor_noise,
                learns_terrain,
                values_information,
                seed,
            });
        }
        let walls = if range == DEFAULT_RANGE { terrain.walls() } else { dynamics.walls };
        let model = Dynamics { walls, ..dynamics.with_field(terrain.clone()) };
        AgentConfig::KnownTerrain(PlanningTask {
            model,
            grid,
            goal,
            horizon,
            minimizes_time,
            requires_parking,
            sensor_noise,
        })
    }
}
