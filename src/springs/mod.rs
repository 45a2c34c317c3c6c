//! A point estimate between a Gaussian prior and a Gaussian likelihood, modeled as two springs.
//!
//! Each spring's stiffness is a precision, and their total energy is the free energy up to a
//! constant. Perception minimizes it over `belief`. If `pinned` is set, action minimizes it over
//! the car's position instead.

mod settings;

pub use settings::{SpringsInput, SpringsSettings};

use crate::inference::curve::Curve;
use crate::inference::normal::UnivariateGaussian;
use crate::{Result, RunKind, Simulation};

/// The range of positions over which curves are sampled.
const POSITION_RANGE: [f64; 2] = [0.0, 10.0];
/// The fraction of the distance to the minimum that one step covers; small so that the descent is
/// visible.
const STEP_FRACTION: f64 = 0.1;
/// Within this distance of the minimum, a step ends exactly on it.
const SNAP_DISTANCE: f64 = 0.01;

observable! {
    /// The belief, the car's position and the energy of the springs.
    pub struct SpringsObservation {
        /// The believed position of the car.
        pub belief: f64,
        /// The true position of the car, which is also the sensor's reading.
        pub position: f64,
        /// `position` minus `belief`.
        pub prediction_error: f64,
        /// The posterior mean, at which the two spring forces on the belief cancel.
        pub balance: f64,
        /// The weight of the sensor in `balance`: `sensorPrecision` divided by `precision`.
        pub sensor_share: f64,
        /// The posterior precision: `priorPrecision` plus `sensorPrecision`.
        pub precision: f64,
        /// The total energy of the two springs: half the sum of the precision-weighted squared
        /// errors of `belief`.
        pub energy: f64,
        /// The minimum of `energy` over the belief, which is attained at `balance`.
        pub least_energy: f64,
        /// The car's displacement in the next step. It is 0 unless `pinned` is set.
        pub action: f64,
        /// The number of steps until equilibrium. At 0, `belief` equals `balance` or, if `pinned`
        /// is set, `position` equals `belief`.
        pub rests_in: u32,
        /// The prior density over positions from 0 to 10.
        pub expected_curve: Curve,
        /// The normalized likelihood of the sensor's reading over positions from 0 to 10.
        pub sensed_curve: Curve,
        /// The posterior density over positions from 0 to 10, whose mode is `balance`.
        pub product_curve: Curve,
        /// `energy` as a function of the belief, over positions from 0 to 10.
        pub energy_curve: Curve,
    }
}

/// The two-spring model. `belief` starts at the posterior mean.
#[derive(Clone, Debug)]
pub struct Springs {
    prior: UnivariateGaussian,
    likelihood: UnivariateGaussian,
    belief: f64,
    is_pinned: bool,
}

/// One damped Newton step from `position` on a quadratic with its minimum at `minimum`. The
/// convergence rate is independent of the precision.
fn step_toward(position: f64, minimum: f64) -> f64 {
    if (minimum - position).abs() < SNAP_DISTANCE {
        minimum
    } else {
        position + STEP_FRACTION * (minimum - position)
    }
}

impl Springs {
    fn posterior(&self) -> UnivariateGaussian {
        self.prior.multiply(self.likelihood)
    }

    fn energy(&self, belief: f64) -> f64 {
        self.prior.energy(belief) + self.likelihood.energy(belief)
    }

    fn action(&self) -> f64 {
        let position = self.likelihood.mean;
        if self.is_pinned { step_toward(position, self.belief) - position } else { 0.0 }
    }

    fn count_steps_to_equilibrium(&self) -> u32 {
        let (mut position, minimum) = if self.is_pinned {
            (self.likelihood.mean, self.belief)
        } else {
            (self.belief, self.posterior().mean)
        };
        let mut step_count = 0;
        while position != minimum {
            position = step_toward(position, minimum);
            step_count += 1;
        }
        step_count
    }
}

impl Simulation for Springs {
    type Settings = SpringsSettings;
    type Input = SpringsInput;
    type Observation = SpringsObservation;

    const NAME: &str = "Springs";
    const COLUMNS: &[&str] = &["belief", "position", "balance", "energy", "action"];
    const KIND: RunKind = RunKind::Continuing { can_terminate: false };

    fn new(settings: SpringsSettings) -> Result<Self> {
        let prior =
            UnivariateGaussian { mean: settings.expected, precision: settings.prior_precision };
        let likelihood =
            UnivariateGaussian { mean: settings.sensed, precision: settings.sensor_precision };
        Ok(Self {
            prior,
            likelihood,
            belief: prior.multiply(likelihood).mean,
            is_pinned: settings.pinned,
        })
    }

    fn step(&mut self) {
        if self.is_pinned {
            self.likelihood.mean = step_toward(self.likelihood.mean, self.belief);
        } else {
            self.belief = step_toward(self.belief, self.posterior().mean);
        }
    }

    fn act(&mut self, input: SpringsInput) {
        match input {
            SpringsInput::Belief(belief) => self.belief = belief,
            SpringsInput::Position(position) => self.likelihood.mean = position,
        }
    }

    fn update_settings(&mut self, settings: SpringsSettings) {
        self.is_pinned = settings.pinned;
    }

    observe!(self, {
        let posterior = self.posterior();
        Self::Observation {
            belief: self.belief,
            position: self.likelihood.mean,
            prediction_error: self.likelihood.mean - self.belief,
            balance: posterior.mean,
            sensor_share: self.likelihood.precision / posterior.precision,
            precision: posterior.precision,
            energy: self.energy(self.belief),
            least_energy: self.energy(posterior.mean),
            action: self.action(),
            rests_in: self.count_steps_to_equilibrium(),
            expected_curve: self.prior.sample_curve(POSITION_RANGE),
            sensed_curve: self.likelihood.sample_curve(POSITION_RANGE),
            product_curve: posterior.sample_curve(POSITION_RANGE),
            energy_curve: Curve::sample(POSITION_RANGE, &[], |belief| self.energy(belief)),
        }
    });

    fn record_columns(&self, row: &mut Vec<f64>) {
        row.extend([self.belief, self.likelihood.mean, self.posterior().mean]);
        row.extend([self.energy(self.belief), self.action()]);
    }

    fn steps_per_batch(&self) -> u32 {
        1024
    }
}
