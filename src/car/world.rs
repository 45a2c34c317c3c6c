//! The environment: the true dynamics and a noisy sensor.

use super::CarSettings;
use super::agent::SensorReading;
use super::goal::GoalRegion;
use super::terrain::{MAX_ABS_POSITION, Terrain};
use crate::inference::dynamics::Dynamics;
use crate::inference::gaussian::State;
use crate::random::{self, SeededRng};

#[derive(Clone, Debug)]
pub struct World {
    pub dynamics: Dynamics<Terrain>,
    pub goal: GoalRegion,
    pub state: State,
    /// The position before the last step, or the current position after a reset.
    pub previous_position: f64,
    /// The force of the last step.
    pub force: f64,
    /// `state` plus sensor noise.
    pub reading: State,
    sensor_noise: f64,
    generator: SeededRng,
}

impl World {
    pub fn new(settings: &CarSettings, terrain: Terrain) -> Self {
        let mut world = Self {
            dynamics: settings.create_dynamics(terrain),
            goal: GoalRegion { center: settings.goal },
            state: State::zeros(),
            previous_position: 0.0,
            force: 0.0,
            reading: State::zeros(),
            sensor_noise: settings.sensor_noise,
            generator: random::create_generator(settings.seed),
        };
        world.reset_position(settings.start);
        world
    }

    pub fn terrain(&self) -> &Terrain {
        &self.dynamics.field
    }

    pub fn update_settings(&mut self, settings: &CarSettings, terrain: Terrain) {
        self.dynamics = settings.create_dynamics(terrain);
        if self.goal.center != settings.goal {
            // The last step cannot have detected a goal that did not exist yet.
            self.previous_position = self.state.x;
        }
        self.goal = GoalRegion { center: settings.goal };
        self.sensor_noise = settings.sensor_noise;
    }

    /// Moves the car to `position`, at rest.
    pub fn reset_position(&mut self, position: f64) {
        self.state = State::new(position, 0.0);
        self.previous_position = position;
        self.force = 0.0;
        self.read_sensor();
    }

    /// Advances one step, with `force` clamped to the force limit.
    pub fn step(&mut self, force: f64) {
        self.force = self.dynamics.clamp_force(force);
        self.previous_position = self.state.x;
        self.state = self.dynamics.step(self.state, self.force);
        self.read_sensor();
    }

    fn read_sensor(&mut self) {
        self.reading = self.state;
        if self.sensor_noise > 0.0 {
            let noise = State::from_fn(|_, _| random::sample_normal(&mut self.generator));
            self.reading += noise * self.sensor_noise;
        }
    }

    pub fn sensor_reading(&self) -> SensorReading {
        SensorReading {
            state: self.reading,
            visible_goal: self.goal.detect_from_segment(self.previous_position, self.state.x),
        }
    }

    pub fn is_out_of_bounds(&self) -> bool {
        self.state.x.abs() > MAX_ABS_POSITION
    }

    /// Whether the engine can hold the car at rest at the goal's center.
    pub fn can_hold_at_goal(&self) -> bool {
        self.dynamics.compute_spare_force(self.goal.center) >= 0.0
    }
}
