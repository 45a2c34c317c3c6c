//! The prior knowledge of an agent on unknown terrain.

use crate::car::agent::PlanningTask;
use crate::car::goal::GoalRegion;
use crate::car::terrain::{DEFAULT_RANGE, Terrain};
use crate::inference::dynamics::Dynamics;
use crate::inference::gaussian_process::MaternPrior;
use crate::inference::search::StateGrid;

/// An error of up to this many standard deviations is attributed to noise.
pub const NOISE_THRESHOLD_STD_DEVS: f64 = 3.0;
/// The prior's length scale, as a fraction of the range.
const LENGTH_SCALE_FRACTION: f64 = 0.075;
/// The prior's standard deviation, as a multiple of the force limit.
const PRIOR_STD_DEV_PER_FORCE_LIMIT: f64 = 1.5;
/// Its minimum on the default range, where terrain is this steep for any force limit.
const MIN_DEFAULT_PRIOR_STD_DEV: f64 = 0.06;
/// The assumed noise of a terrain force measurement is this fraction of the force limit, up to a maximum.
const MEASUREMENT_STD_DEV_PER_FORCE_LIMIT: f64 = 0.05;
const MAX_MEASUREMENT_STD_DEV: f64 = 0.002;

/// The counterpart of [`PlanningTask`] that contains neither a terrain nor a hidden goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnknownTerrainTask {
    /// The dynamics without a force field.
    pub dynamics: Dynamics<()>,
    pub grid: StateGrid,
    /// `None` if the goal is hidden.
    pub goal: Option<GoalRegion>,
    pub horizon: usize,
    pub minimizes_time: bool,
    pub requires_parking: bool,
    pub sensor_noise: f64,
    pub learns_terrain: bool,
    pub values_information: bool,
    pub seed: u64,
}

impl UnknownTerrainTask {
    /// The prior over the terrain force.
    pub fn force_prior(&self) -> MaternPrior {
        let range @ [low, high] = self.grid.range;
        let min_std_dev = if range == DEFAULT_RANGE { MIN_DEFAULT_PRIOR_STD_DEV } else { 0.0 };
        MaternPrior {
            range,
            length_scale: LENGTH_SCALE_FRACTION * (high - low),
            std_dev: min_std_dev.max(PRIOR_STD_DEV_PER_FORCE_LIMIT * self.dynamics.force_limit),
        }
    }

    /// The assumed standard deviation of a terrain force measurement with an exact sensor.
    pub fn base_measurement_std_dev(&self) -> f64 {
        MAX_MEASUREMENT_STD_DEV.min(MEASUREMENT_STD_DEV_PER_FORCE_LIMIT * self.dynamics.force_limit)
    }

    /// The variance of a terrain force measurement, which is derived from two velocity readings.
    pub fn measurement_variance(&self) -> f64 {
        let std_dev = self.base_measurement_std_dev();
        std_dev * std_dev + 2.0 * self.sensor_noise * self.sensor_noise
    }

    /// Whether noise does not explain `error`, a position reading minus its prediction. The
    /// prediction rests on an earlier position and velocity, so the error has three sensor noise terms.
    pub fn is_large_position_error(&self, error: f64) -> bool {
        let variance = self.measurement_variance() + self.sensor_noise * self.sensor_noise;
        error.abs() > NOISE_THRESHOLD_STD_DEVS * variance.sqrt()
    }

    /// The task of reaching a known `goal` under an estimated `model`.
    pub fn to_planning_task(
        self,
        model: &Dynamics<Terrain>,
        goal: GoalRegion,
    ) -> PlanningTask<Terrain> {
        let Self { grid, horizon, minimizes_time, requires_parking, sensor_noise, .. } = self;
        let model = model.clone();
        PlanningTask { model, grid, goal, horizon, minimizes_time, requires_parking, sensor_noise }
    }
}
