//! Generates random terrains on which a given car can park.

use super::evaluation::rollout::{Rollout, RolloutResult};
use super::terrain::{get_knot_position, round_height};
use super::{CarSettings, Driver, MountainCar};
use crate::random::{self, SeededRng};
use crate::settings::{Validate, ValueSchema};
use crate::{Error, Result, Simulation};
use rand::RngExt;
use std::f64::consts::TAU;

const MAX_ATTEMPTS: u32 = 60;
/// After this many attempts, a terrain on which the `naive` driver reaches the goal is accepted.
const MAX_STRICT_ATTEMPTS: u32 = 40;
const KNOT_COUNT: usize = 33;
/// The terrain is a sum of three sinusoids, with wavelengths in these ranges.
const WAVELENGTH_RANGES: [[f64; 2]; 3] = [[3.0, 6.0], [1.5, 2.5], [0.9, 1.4]];
/// The maximum slope of each sinusoid at difficulty 1. The engine can hold the car on a slope of at
/// most 20 per unit of engine limit.
const MAX_SLOPE_PER_ENGINE_LIMIT: f64 = 24.0;
/// Keeps the heights and the curvature within the limits of a valid hill.
const MAX_WAVE_SLOPE: f64 = 2.0;
/// The minimum distance of the start and the goal from each wall.
const WALL_MARGIN_KNOTS: usize = 3;

observable! {
    /// Values for the settings `hill`, `start` and `goal`.
    pub struct CarScenario {
        /// The setting `hill`.
        pub hill: Vec<f64>,
        /// The setting `start`.
        pub start: f64,
        /// The setting `goal`.
        pub goal: f64,
    }
}

/// `difficulty` is from 0 to 1. A lower value gives smaller slopes and allows a nearer goal.
fn sample_scenario(generator: &mut SeededRng, engine_limit: f64, difficulty: f64) -> CarScenario {
    let mut hill = vec![0.0; KNOT_COUNT];
    for [min_wavelength, max_wavelength] in WAVELENGTH_RANGES {
        let frequency = TAU / generator.random_range(min_wavelength..max_wavelength);
        let phase = generator.random_range(0.0..TAU);
        let max_slope =
            (MAX_SLOPE_PER_ENGINE_LIMIT * engine_limit).min(MAX_WAVE_SLOPE) * difficulty.sqrt();
        let amplitude = generator.random_range(0.5..1.0) * max_slope / frequency;
        for (index, height) in hill.iter_mut().enumerate() {
            *height +=
                amplitude * libm::sin(frequency * get_knot_position(index, KNOT_COUNT) + phase);
        }
    }
    // The start is the lowest knot, and the goal is the highest that is far enough from it.
    let interior = WALL_MARGIN_KNOTS..KNOT_COUNT - WALL_MARGIN_KNOTS;
    let compare_heights = |&a: &usize, &b: &usize| hill[a].total_cmp(&hill[b]);
    let start = interior.clone().min_by(compare_heights).unwrap_or(WALL_MARGIN_KNOTS);
    let min_separation = 2 + (8.0 * difficulty) as usize;
    let goal_candidates = interior.filter(|index| index.abs_diff(start) >= min_separation);
    let goal = goal_candidates.max_by(compare_heights).unwrap_or(WALL_MARGIN_KNOTS);
    CarScenario {
        hill: hill.into_iter().map(round_height).collect(),
        start: get_knot_position(start, KNOT_COUNT),
        goal: get_knot_position(goal, KNOT_COUNT),
    }
}

impl MountainCar {
    /// Returns a random scenario in which the `active` agent parks, with this car's engine limit,
    /// friction, horizon and `hurry`, an exact sensor, and `learning` and `curiosity` on. It
    /// prefers one in which the `naive` driver does not reach the goal.
    pub fn generate_scenario(&self, seed: u64) -> Result<CarScenario> {
        let mut generator = random::create_generator(seed.validated(&ValueSchema::SEED, "seed")?);
        let mut fallback = None;
        for attempt in 0..MAX_ATTEMPTS {
            if attempt >= MAX_STRICT_ATTEMPTS && fallback.is_some() {
                break;
            }
            let difficulty = 1.0 - f64::from(attempt) / f64::from(MAX_ATTEMPTS);
            let scenario = sample_scenario(&mut generator, self.settings.engine_limit, difficulty);
            let naive_fails = matches!(
                self.simulate_scenario(&scenario, Driver::Naive)?,
                RolloutResult::NeverReached
            );
            if !naive_fails && fallback.is_some() {
                continue;
            }
            if let RolloutResult::Parked(_) = self.simulate_scenario(&scenario, Driver::Active)? {
                if naive_fails {
                    return Ok(scenario);
                }
                fallback = Some(scenario);
            }
        }
        let reason = format!(
            "found no hill in {MAX_ATTEMPTS} draws that this car can solve; try a longer horizon, a stronger engine or less friction"
        );
        fallback.ok_or_else(|| Error::new("surprise", reason))
    }

    fn simulate_scenario(&self, scenario: &CarScenario, agent: Driver) -> Result<RolloutResult> {
        let CarScenario { hill, start, goal } = scenario.clone();
        let settings = CarSettings {
            agent,
            hill,
            start,
            goal,
            sensor_noise: 0.0,
            learning: true,
            curiosity: true,
            ..self.settings.clone()
        };
        let mut rollout = Rollout::new(Self::new(settings)?);
        while !rollout.work() {}
        Ok(rollout.result())
    }
}
