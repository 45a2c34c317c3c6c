//! Lane keeping: a prediction error is reduced by perception, which changes the belief, or by
//! action, which changes the world.

mod diagnostics;
mod driver;
mod settings;
mod world;

pub use diagnostics::{BelievedPosition, DrivingMode, LaneDiagnostics};
pub use settings::{LaneInput, LaneSettings};
pub use world::LANE_HALF_WIDTH;

use crate::{Result, RunKind, Series, Simulation, random};
use diagnostics::DrivingClassifier;
use driver::Driver;
use world::{Road, STEERING_LIMIT};

/// A car in a crosswind, and its driver.
#[derive(Clone, Debug)]
pub struct Lane {
    settings: LaneSettings,
    road: Road,
    driver: Driver,
    classifier: DrivingClassifier,
    step_count: u32,
    reading: f64,
    steering: f64,
    last_gust: Option<Gust>,
    offset_rms: MovingRms,
    steering_rms: MovingRms,
}

/// An exponentially weighted root mean square.
#[derive(Clone, Copy, Debug, Default)]
struct MovingRms {
    square_sum: f64,
    weight_sum: f64,
}

impl MovingRms {
    const DECAY_PER_STEP: f64 = 0.98;

    fn add_sample(&mut self, sample: f64) {
        self.square_sum = Self::DECAY_PER_STEP * self.square_sum + sample * sample;
        self.weight_sum = Self::DECAY_PER_STEP * self.weight_sum + 1.0;
    }

    fn value(&self) -> f64 {
        (self.square_sum / self.weight_sum.max(1.0)).sqrt()
    }
}

observable! {
    /// A `gust` input.
    #[derive(Copy)]
    pub struct Gust {
        /// The step at which the input was given.
        pub step: u32,
        /// The value that it added to the car's lateral velocity.
        pub push: f64,
    }

    /// The car and its driver's belief. Offsets are from the centre; the lane's edges are at ±1.
    pub struct LaneObservation {
        /// The car's true offset.
        pub offset: f64,
        /// The car's lateral velocity, per step.
        pub speed: f64,
        /// The mean of the driver's belief about the offset.
        pub belief: f64,
        /// The standard deviation of the driver's belief about the offset.
        pub spread: f64,
        /// The offset that the sensor reported in the last step.
        pub reading: f64,
        /// The change in lateral velocity due to steering in the last step, from −0.1 to 0.1.
        pub steering: f64,
        /// The planned offset after each of the next 20 steps.
        pub predicted: Series,
        /// Whether `offset` is from −1 to 1.
        pub in_lane: bool,
        /// The root mean square of `offset`, exponentially weighted over about 50 steps.
        pub wander: f64,
        /// The root mean square of `steering` as a fraction of its limit, weighted as `wander` is.
        pub effort: f64,
        /// The latest `gust` input up to this step, or null if there is none.
        pub gust: Option<Gust>,
        /// A classification of the driver's belief and recent driving. It is updated by each step,
        /// so it reflects a change of settings from the next step on.
        pub verdict: LaneDiagnostics,
    }
}

impl Simulation for Lane {
    type Settings = LaneSettings;
    type Input = LaneInput;
    type Observation = LaneObservation;

    const NAME: &str = "Lane";
    const COLUMNS: &[&str] = &[
        "offset",
        "belief",
        "spread",
        "reading",
        "steering",
        "sensoryError",
        "removedByPerception",
        "goalError",
        "removedByAction",
    ];
    const KIND: RunKind = RunKind::Continuing { can_terminate: false };

    fn new(settings: LaneSettings) -> Result<Self> {
        let driver = Driver::new();
        Ok(Self {
            road: Road::new(
                settings.wind,
                settings.sensor_noise,
                random::create_generator(settings.seed),
            ),
            classifier: DrivingClassifier::new(&driver, &settings),
            driver,
            settings,
            step_count: 0,
            reading: 0.0,
            steering: 0.0,
            last_gust: None,
            offset_rms: MovingRms::default(),
            steering_rms: MovingRms::default(),
        })
    }

    fn step(&mut self) {
        self.steering = self.driver.steering();
        self.reading = self.road.step(self.steering);
        self.driver.infer_state(&self.settings, self.steering, self.reading);
        self.driver.infer_plan(&self.settings);

        self.step_count += 1;
        self.offset_rms.add_sample(self.road.offset);
        self.steering_rms.add_sample(self.steering);
        self.classifier.record_step(
            &self.settings,
            self.steering,
            self.road.offset,
            self.driver.belief.mean.x,
        );
    }

    fn act(&mut self, LaneInput::Gust(push): LaneInput) {
        self.road.velocity += push;
        self.last_gust = Some(Gust { step: self.step_count, push });
    }

    fn update_settings(&mut self, settings: LaneSettings) {
        self.road.wind_std_dev = settings.wind;
        self.road.sensor_std_dev = settings.sensor_noise;
        self.driver.infer_plan(&settings);
        self.settings = settings;
    }

    observe!(self, {
        Self::Observation {
            offset: self.road.offset,
            speed: self.road.velocity,
            belief: self.driver.belief.mean.x,
            spread: self.driver.belief.position_std_dev(),
            reading: self.reading,
            steering: self.steering,
            predicted: Series(self.driver.plan.positions()),
            in_lane: self.road.offset.abs() <= LANE_HALF_WIDTH,
            wander: self.offset_rms.value(),
            effort: self.steering_rms.value() / STEERING_LIMIT,
            gust: self.last_gust,
            verdict: self.classifier.diagnostics,
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        let Driver { belief, sensory_error, goal_error, .. } = &self.driver;
        row.extend([
            self.road.offset,
            belief.mean.x,
            belief.position_std_dev(),
            self.reading,
            self.steering,
        ]);
        row.extend([
            sensory_error.initial,
            sensory_error.removed,
            goal_error.initial,
            goal_error.removed,
        ]);
    }

    fn steps_per_batch(&self) -> u32 {
        16
    }

    fn estimated_size(&self) -> usize {
        /// The plan and the classifier's window.
        const HEAP_BYTES: usize = 3072;
        size_of::<Self>() + HEAP_BYTES
    }
}
