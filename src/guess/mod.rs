//! Sequential Bayesian estimation of a parked car's position from a Gaussian prior and noisy
//! readings.

use crate::inference::curve::Curve;
use crate::inference::normal::UnivariateGaussian;
use crate::random::{self, SeededRng};
use crate::settings::Control;
use crate::{Result, Series, Simulation};
use rand::RngExt;

/// The range of positions over which the posterior is sampled.
const POSITION_RANGE: [f64; 2] = [0.0, 10.0];
/// Well inside `POSITION_RANGE`, so that readings rarely fall outside that range.
const INITIAL_POSITION_RANGE: std::ops::Range<f64> = 3.0..7.0;
/// The number of readings at which the run terminates.
pub const MAX_READINGS: usize = 100;

settings! {
    /// The guess, and the sensor that tests it. The seed parks the car.
    pub struct ParkedCarSettings {
        /// Where the car is expected to be, on a road from 0 to 10.
        guess: f64 = 2.0, number!(0, 10),
            Control::new("Your guess").slider(0.0, 10.0, 0.1).ends("left", "right");
        /// How much the guess counts, as a precision.
        guess_precision: f64 = 0.25, number!(0.001, 1000),
            Control::new("Guess’s precision").slider(0.1, 10.0, 0.0).ends("a hunch", "sure");
        /// The precision of each reading: the higher, the less they scatter.
        sensor_precision: f64 = 1.0, number!(0.001, 1000),
            Control::new("Sensor’s precision").slider(0.5, 10.0, 0.0).ends("a poor sensor", "a sharp sensor");
    }
}

inputs! {
    /// What can be done to the car.
    pub enum ParkedCarInput {
        /// Parks the car there. The belief takes no account of the move.
        Position(f64) = "position", number!(0, 10);
    }
}

observable! {
    /// The readings so far, and the posterior over the car's position.
    pub struct ParkedCarObservation {
        /// The true position of the car.
        pub position: f64,
        /// The noisy readings of the position, one for each step, oldest first.
        pub readings: Series,
        /// The latest reading minus the setting `guess`. There is none at step 0.
        pub prediction_error: Option<f64>,
        /// The posterior mean of the position, given the guess and all readings.
        pub belief: f64,
        /// The posterior precision: `guessPrecision` plus `sensorPrecision` for each reading.
        pub precision: f64,
        /// The posterior density over positions from 0 to 10.
        pub curve: Curve,
    }
}

/// A car at a hidden position. Each step takes one noisy reading and updates the posterior.
#[derive(Clone, Debug)]
pub struct ParkedCar {
    settings: ParkedCarSettings,
    generator: SeededRng,
    position: f64,
    readings: Vec<f64>,
    belief: UnivariateGaussian,
}

impl Simulation for ParkedCar {
    type Settings = ParkedCarSettings;
    type Input = ParkedCarInput;
    type Observation = ParkedCarObservation;

    const NAME: &str = "ParkedCar";
    const COLUMNS: &[&str] = &["evidence", "belief", "precision"];

    fn new(settings: ParkedCarSettings) -> Result<Self> {
        let mut generator = random::create_generator(settings.seed);
        Ok(Self {
            position: generator.random_range(INITIAL_POSITION_RANGE),
            belief: UnivariateGaussian {
                mean: settings.guess,
                precision: settings.guess_precision,
            },
            readings: Vec::new(),
            generator,
            settings,
        })
    }

    fn step(&mut self) {
        let precision = self.settings.sensor_precision;
        let reading = self.position + random::sample_normal(&mut self.generator) / precision.sqrt();
        self.readings.push(reading);
        self.belief = self.belief.multiply(UnivariateGaussian { mean: reading, precision });
    }

    fn act(&mut self, ParkedCarInput::Position(position): ParkedCarInput) {
        self.position = position;
    }

    fn update_settings(&mut self, _: ParkedCarSettings) {}

    observe!(self, {
        Self::Observation {
            position: self.position,
            readings: Series(self.readings.clone()),
            prediction_error: self.readings.last().map(|reading| reading - self.settings.guess),
            belief: self.belief.mean,
            precision: self.belief.precision,
            curve: self.belief.sample_curve(POSITION_RANGE),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let evidence = self.readings.last().unwrap_or(&self.settings.guess);
        row.extend([*evidence, self.belief.mean, self.belief.precision]);
    }

    fn is_finished(&self) -> bool {
        self.readings.len() >= MAX_READINGS
    }

    fn steps_per_batch(&self) -> u32 {
        64
    }
}
