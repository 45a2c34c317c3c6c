//! The goal region (the "camp" of the figures), and the conditions for being parked in it.

use crate::inference::gaussian::State;

pub const GOAL_RADIUS: f64 = 0.05;
/// The maximum speed of a car that counts as stationary.
pub const MAX_STILL_SPEED: f64 = 0.01;
/// Sensor noise perturbs a parked car, which has then left the goal only beyond this radius.
pub const NOISY_GOAL_RADIUS: f64 = 0.15;
/// The distance within which a hidden goal is observed.
const VISIBILITY_RADIUS: f64 = 0.15;

pub fn is_still(state: State) -> bool {
    state.y.abs() <= MAX_STILL_SPEED
}

/// The positions within 0.05 of `center`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalRegion {
    /// The setting `goal`.
    pub center: f64,
}

impl GoalRegion {
    /// The distance from the center to `position`.
    pub fn distance_to(self, position: f64) -> f64 {
        (position - self.center).abs()
    }

    /// Whether `position` is inside the region.
    pub fn contains(self, position: f64) -> bool {
        self.distance_to(position) <= GOAL_RADIUS
    }

    /// Whether `state` is inside the region, with a speed of at most 0.01.
    pub fn is_parked(self, state: State) -> bool {
        self.contains(state.x) && is_still(state)
    }

    /// Returns the position between `start` and `end` that is nearest to the center.
    pub fn find_nearest_point(self, start: f64, end: f64) -> f64 {
        self.center.clamp(start.min(end), start.max(end))
    }

    /// Returns the region if it is visible from any position between `start` and `end`.
    pub(super) fn detect_from_segment(self, start: f64, end: f64) -> Option<Self> {
        (self.distance_to(self.find_nearest_point(start, end)) <= VISIBILITY_RADIUS).then_some(self)
    }

    /// Whether any position between `start` and `end` is inside. One step can cross the whole region.
    pub fn intersects_segment(self, start: f64, end: f64) -> bool {
        self.contains(self.find_nearest_point(start, end))
    }
}
