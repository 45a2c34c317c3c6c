//! Classifies the driver's belief and its recent driving.
//!
//! The driver's filter is linear, so its error is exactly the sum of two terms. A reference filter
//! with the same parameters receives the true offset. The *lag* is the reference estimate minus the
//! true offset, and the *noise* is the driver's estimate minus the reference estimate.
//!
//! Each threshold has hysteresis, so that a classification does not alternate from step to step.

use super::LaneSettings;
use super::driver::{self, Driver};
use super::world::{LANE_HALF_WIDTH, STEERING_LIMIT};
use crate::inference::gaussian::Gaussian;
use std::collections::VecDeque;

/// The length of the sliding window over which driving is classified.
const WINDOW_STEPS: usize = 30;
/// With fewer steps in the window, the mode is `Steady`.
const MIN_WINDOW_STEPS: usize = 12;
/// In the mode `Jumpy`, the belief is classified by its mean over this many steps.
const SMOOTHING_STEPS: usize = 8;

/// A condition that becomes true above `on`, and stays true while the value is above `off`.
struct Hysteresis {
    off: f64,
    on: f64,
}

impl Hysteresis {
    fn is_exceeded(&self, value: f64, was_exceeded: bool) -> bool {
        value > if was_exceeded { self.off } else { self.on }
    }
}

/// For the belief's distance from the center, and from the true offset.
const DISTANCE_THRESHOLD: Hysteresis = Hysteresis { off: 0.25, on: 0.55 };
const OUT_OF_LANE_THRESHOLD: Hysteresis =
    Hysteresis { off: LANE_HALF_WIDTH, on: 1.25 * LANE_HALF_WIDTH };
/// For the RMS lag.
const LAG_THRESHOLD: Hysteresis = Hysteresis { off: 0.2, on: 0.35 };
/// For RMS lag ÷ RMS noise, which is about 0.6 in a well-calibrated filter.
const LAG_TO_NOISE_THRESHOLD: Hysteresis = Hysteresis { off: 1.0, on: 2.0 };
/// For the RMS change in steering per step.
const STEERING_CHANGE_THRESHOLD: Hysteresis =
    Hysteresis { off: 0.35 * STEERING_LIMIT, on: 0.5 * STEERING_LIMIT };
/// For RMS noise ÷ RMS lag.
const NOISE_TO_LAG_THRESHOLD: Hysteresis = Hysteresis { off: 2.5, on: 5.0 };

observable! {
    /// The driver's believed distance from the lane's centre, classified with hysteresis. While
    /// `habit` is `jumpy`, the mean of the last 8 beliefs is used.
    #[derive(Copy, Eq)]
    pub enum BelievedPosition {
        /// The distance is at most 0.55. Always the value up to 0.25.
        Centred,
        /// The distance is from 0.25 to 1.25. Always the value from 0.55 to 1.
        OffCentre,
        /// The distance is above 1, the lane's edge. Always the value above 1.25.
        OutOfLane,
    }

    /// A classification of the recent driving. `steady`, `jumpy` and `late` cover up to 30 steps
    /// since the last `coasting` or `blind` step, and do not imply that the car is in its lane.
    #[derive(Copy, Eq)]
    pub enum DrivingMode {
        /// The setting `action` was off in the last step.
        Coasting,
        /// `action` was on and `perception` was off in the last step. The steering is 0 once the
        /// belief is centred.
        Blind,
        /// `action` and `perception` are on, and the driving is neither `jumpy` nor `late`, or both
        /// have been on for fewer than 12 steps.
        Steady,
        /// The root mean square change in steering per step is over a third of the steering limit,
        /// and the belief's error is mostly sensor noise.
        Jumpy,
        /// The root mean square lag of the belief behind the car is over 0.2, and exceeds the sensor
        /// noise in the belief.
        Late,
    }

    /// A classification of the driver's belief and its recent driving.
    #[derive(Copy, Eq)]
    pub struct LaneDiagnostics {
        /// Where the driver believes that the car is.
        pub believes: BelievedPosition,
        /// Whether the belief is far from the true offset: always above 0.55, and never up to 0.25.
        /// While `habit` is `jumpy`, the mean difference over 8 steps is used.
        pub mistaken: bool,
        /// The classification of the recent driving.
        pub habit: DrivingMode,
        /// Whether a reading updated the belief in the last step.
        pub sensing: bool,
    }
}

#[derive(Clone, Copy, Debug)]
struct StepSample {
    belief: f64,
    lag: f64,
    noise: f64,
    steering_change: f64,
}

/// Computes [`LaneDiagnostics`]. It does not affect the car or the driver.
#[derive(Clone, Debug)]
pub struct DrivingClassifier {
    pub diagnostics: LaneDiagnostics,
    /// The belief of the reference filter.
    reference_belief: Gaussian,
    previous_steering: f64,
    /// Latest first.
    window: VecDeque<StepSample>,
}

impl DrivingClassifier {
    pub fn new(driver: &Driver, settings: &LaneSettings) -> Self {
        Self {
            diagnostics: LaneDiagnostics {
                believes: BelievedPosition::Centred,
                mistaken: false,
                habit: get_ablation_mode(settings).unwrap_or(DrivingMode::Steady),
                sensing: settings.perception,
            },
            reference_belief: driver.belief,
            previous_steering: 0.0,
            window: VecDeque::new(),
        }
    }

    /// Records a step taken under `settings`. `offset` and `belief` are the values after it.
    pub fn record_step(
        &mut self,
        settings: &LaneSettings,
        steering: f64,
        offset: f64,
        belief: f64,
    ) {
        let prior = driver::predict_belief(&self.reference_belief, settings, steering);
        self.reference_belief = driver::update_belief(&prior, settings, offset);
        let reference = self.reference_belief.mean.x;
        self.window.truncate(WINDOW_STEPS - 1);
        self.window.push_front(StepSample {
            belief,
            lag: reference - offset,
            noise: belief - reference,
            steering_change: steering - self.previous_steering,
        });
        self.previous_steering = steering;

        let ablation_mode = get_ablation_mode(settings);
        let mode = ablation_mode.unwrap_or_else(|| self.classify_driving());
        let step_count = if mode == DrivingMode::Jumpy { SMOOTHING_STEPS } else { 1 };
        let mean_belief = self.compute_mean(step_count, |sample| sample.belief);
        let mean_error = self.compute_mean(step_count, |sample| sample.lag + sample.noise);
        self.diagnostics = LaneDiagnostics {
            believes: self.classify_belief(mean_belief.abs()),
            mistaken: DISTANCE_THRESHOLD.is_exceeded(mean_error.abs(), self.diagnostics.mistaken),
            habit: mode,
            sensing: settings.perception,
        };
        if ablation_mode.is_some() {
            self.window.clear();
        }
    }

    /// Returns the mean of `get_value` over at most the latest `step_count` steps.
    fn compute_mean(&self, step_count: usize, get_value: impl Fn(&StepSample) -> f64) -> f64 {
        let sum: f64 = self.window.iter().take(step_count).map(get_value).sum();
        sum / step_count.min(self.window.len()) as f64
    }

    fn compute_rms(&self, get_value: impl Fn(&StepSample) -> f64) -> f64 {
        self.compute_mean(WINDOW_STEPS, |sample| get_value(sample) * get_value(sample)).sqrt()
    }

    fn classify_driving(&self) -> DrivingMode {
        if self.window.len() < MIN_WINDOW_STEPS {
            return DrivingMode::Steady;
        }
        let lag = self.compute_rms(|sample| sample.lag);
        let noise = self.compute_rms(|sample| sample.noise);
        let steering_change = self.compute_rms(|sample| sample.steering_change);
        let was_late = self.diagnostics.habit == DrivingMode::Late;
        let was_jumpy = self.diagnostics.habit == DrivingMode::Jumpy;
        if LAG_THRESHOLD.is_exceeded(lag, was_late)
            && LAG_TO_NOISE_THRESHOLD.is_exceeded(lag / noise, was_late)
        {
            DrivingMode::Late
        } else if STEERING_CHANGE_THRESHOLD.is_exceeded(steering_change, was_jumpy)
            && NOISE_TO_LAG_THRESHOLD.is_exceeded(noise / lag, was_jumpy)
        {
            DrivingMode::Jumpy
        } else {
            DrivingMode::Steady
        }
    }

    /// `distance` is the believed distance from the center.
    fn classify_belief(&self, distance: f64) -> BelievedPosition {
        let previous = self.diagnostics.believes;
        if OUT_OF_LANE_THRESHOLD.is_exceeded(distance, previous == BelievedPosition::OutOfLane) {
            BelievedPosition::OutOfLane
        } else if DISTANCE_THRESHOLD.is_exceeded(distance, previous != BelievedPosition::Centred) {
            BelievedPosition::OffCentre
        } else {
            BelievedPosition::Centred
        }
    }
}

/// Returns the mode that follows from `action` or `perception` being off, if either is.
fn get_ablation_mode(settings: &LaneSettings) -> Option<DrivingMode> {
    if !settings.action {
        Some(DrivingMode::Coasting)
    } else if !settings.perception {
        Some(DrivingMode::Blind)
    } else {
        None
    }
}
