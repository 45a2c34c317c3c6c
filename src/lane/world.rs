//! The environment: the car's lateral motion under random wind, and a noisy sensor of its offset.

use crate::random::{self, SeededRng};

/// The distance from the lane's center to each edge.
pub const LANE_HALF_WIDTH: f64 = 1.0;
/// The maximum change in lateral velocity that steering gives in one step.
pub const STEERING_LIMIT: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Road {
    pub wind_std_dev: f64,
    pub sensor_std_dev: f64,
    pub offset: f64,
    pub velocity: f64,
    generator: SeededRng,
}

impl Road {
    pub fn new(wind_std_dev: f64, sensor_std_dev: f64, generator: SeededRng) -> Self {
        Self { wind_std_dev, sensor_std_dev, offset: 0.0, velocity: 0.0, generator }
    }

    /// Advances one step, and returns the sensor's reading of the new offset.
    pub fn step(&mut self, steering: f64) -> f64 {
        let wind_force = self.wind_std_dev * random::sample_normal(&mut self.generator);
        self.velocity += steering.clamp(-STEERING_LIMIT, STEERING_LIMIT) + wind_force;
        self.offset += self.velocity;
        self.offset + self.sensor_std_dev * random::sample_normal(&mut self.generator)
    }
}
