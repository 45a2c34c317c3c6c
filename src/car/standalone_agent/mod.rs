//! The car's agent, for an environment that the caller simulates.

mod settings;

pub use settings::CarAgentSettings;

use super::agent::{Agent, SensorReading};
use super::{Driver, GoalRegion, Terrain};
use crate::inference::gaussian::State;
use crate::settings::{Change, Settings, Validate, ValueSchema};
use crate::{Error, Result};

/// The minimum width of `range`, which equals that of the goal region.
const MIN_RANGE_WIDTH: f64 = 0.1;
/// A position may be outside the range by this fraction of its width.
const RANGE_MARGIN_FRACTION: f64 = 0.25;
/// A position that differs from the last position plus the velocity by more than this fraction of
/// the range indicates a reset.
const JUMP_THRESHOLD_FRACTION: f64 = 0.05;
/// The jump threshold grows by this many standard deviations of sensor noise.
const JUMP_THRESHOLD_STD_DEVS: f64 = 10.0;

/// The agent of a [`MountainCar`](super::MountainCar), for an environment that the caller
/// simulates. A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct CarAgent {
    settings: CarAgentSettings,
    terrain: Terrain,
    /// `None` until the first reading.
    agent: Option<Agent>,
    /// The last position of this episode.
    last_position: Option<f64>,
}

impl CarAgent {
    /// Validates `settings`. The agent plans when it receives its first reading.
    pub fn new(settings: CarAgentSettings) -> Result<Self> {
        settings.clone().into_changes().iter_mut().try_for_each(Change::validate)?;
        let [low, high] = settings.bounds();
        if high - low < MIN_RANGE_WIDTH {
            let reason = format!(
                "must be a low end and a high end, at least {MIN_RANGE_WIDTH} apart; received [{low}, {high}]"
            );
            return Err(Error::new("range", reason));
        }
        settings.goal.validated(&ValueSchema::number(low, high, false), "goal")?;
        if settings.agent == Driver::Manual {
            return Err(Error::new("agent", "must be active, rxinfer or naive; received manual"));
        }
        settings.agent.validate_with_fog(settings.fog)?;
        let terrain = Terrain::with_range([low, high], &settings.hill)?;
        Ok(Self { settings, terrain, agent: None, last_position: None })
    }

    /// Incorporates a reading, and returns the force for the next step. It assumes that the force
    /// from the previous call was applied.
    pub fn drive(&mut self, position: f64, velocity: f64) -> Result<f64> {
        let [low, high] = self.settings.bounds();
        let width = high - low;
        let position_schema = ValueSchema::number(
            low - RANGE_MARGIN_FRACTION * width,
            high + RANGE_MARGIN_FRACTION * width,
            false,
        );
        position.validated(&position_schema, "position")?;
        velocity.validated(&ValueSchema::number(-width, width, false), "velocity")?;

        let previous_position = self
            .last_position
            .filter(|&last_position| self.is_continuous_step(last_position, position, velocity));
        let visible_goal = GoalRegion { center: self.settings.goal }
            .detect_from_segment(previous_position.unwrap_or(position), position);
        let reading = SensorReading { state: State::new(position, velocity), visible_goal };
        let driver = self.settings.agent;
        let create_config = || self.settings.to_agent_config(&self.terrain);
        match (&mut self.agent, previous_position) {
            (Some(agent), Some(_)) => agent.observe(agent.force(), reading),
            (Some(agent), None) => agent.restart(driver, create_config(), reading),
            (None, _) => self.agent = Some(Agent::new(driver, create_config(), reading)),
        }
        self.last_position = Some(position);
        Ok(self.agent.as_ref().map_or(0.0, Agent::force))
    }

    /// Starts a new episode, and retains the learned terrain.
    pub fn reset(&mut self) {
        self.last_position = None;
    }

    /// Whether one step can lead from `last_position` to this state. A reset is no evidence of the
    /// terrain.
    fn is_continuous_step(&self, last_position: f64, position: f64, velocity: f64) -> bool {
        let [low, high] = self.settings.bounds();
        let tolerance = JUMP_THRESHOLD_FRACTION * (high - low)
            + JUMP_THRESHOLD_STD_DEVS * self.settings.sensor_noise;
        let may_have_hit_wall = position <= low + tolerance || position >= high - tolerance;
        may_have_hit_wall || (position - last_position - velocity).abs() <= tolerance
    }
}
