//! Statistics of the trajectory since the last `position` input or change of settings.

use super::run_stats::StepEnergy;
use crate::car::goal::{GOAL_RADIUS, GoalRegion, MAX_STILL_SPEED, NOISY_GOAL_RADIUS};
use crate::car::world::World;
use crate::inference::gaussian::State;

/// A parked interval is confirmed once it has lasted this many steps.
pub const MIN_CONFIRMATION_STEPS: u32 = 12;
/// A movement away from the goal counts as a detour if it is longer than this.
pub const MIN_DETOUR_DISTANCE: f64 = 0.05;

/// An ongoing interval in which the car is parked in the goal region.
#[derive(Clone, Copy, Debug)]
pub struct ParkedInterval {
    pub start: StepEnergy,
    /// The maximum distance from the goal's center during the interval.
    pub max_distance: f64,
}

observable! {
    /// A passage of the car through the positions within 0.05 of the camp.
    #[derive(Copy)]
    pub struct CampVisit {
        /// The step at which the car arrived.
        pub step: u32,
        /// The lowest magnitude of its velocity there.
        pub speed: f64,
        /// The highest speed at which a car counts as parked: 0.01.
        pub max_parking_speed: f64,
    }
}

#[derive(Clone, Debug)]
pub struct TrajectoryStats {
    pub start_step: u32,
    pub start_state: State,
    goal: GoalRegion,
    is_noisy: bool,
    position: f64,
    pub reached_step: Option<u32>,
    pub last_visit: Option<CampVisit>,
    pub nearest_position: f64,
    pub retreat_position: Option<f64>,
    pub overshoot_position: Option<f64>,
    pub rollback_position: Option<f64>,
    pub parked_interval: Option<ParkedInterval>,
    /// Whether the driver has taken any step with a path target other than `Rest`.
    pub has_followed_path: bool,
    /// The first step of the first confirmed parked interval.
    pub first_parked_step: Option<u32>,
    /// The first step after `first_parked_step` at which the car had left the goal region.
    pub departure_step: Option<u32>,
}

impl TrajectoryStats {
    /// `is_noisy` is whether sensor noise affects the force.
    pub fn new(world: &World, current: StepEnergy, is_noisy: bool) -> Self {
        let mut stats = Self {
            start_step: current.step,
            start_state: world.state,
            goal: world.goal,
            is_noisy,
            position: world.state.x,
            reached_step: None,
            last_visit: None,
            nearest_position: world.state.x,
            retreat_position: None,
            overshoot_position: None,
            rollback_position: None,
            parked_interval: None,
            has_followed_path: false,
            first_parked_step: None,
            departure_step: None,
        };
        stats.record_step(world, current);
        stats
    }

    /// Records the current state of `world`.
    pub fn record_step(&mut self, world: &World, current: StepEnergy) {
        let nearest_in_step = self.goal.find_nearest_point(self.position, world.state.x);
        self.update_last_visit(world.state, current.step);
        self.position = world.state.x;
        if self.goal.distance_to(nearest_in_step) < self.goal.distance_to(self.nearest_position) {
            self.nearest_position = nearest_in_step;
        }
        if self.goal.contains(nearest_in_step) {
            self.reached_step.get_or_insert(current.step);
        }
        self.update_parked_interval(world.state, current);
        if self.parked_interval.is_none() && self.first_parked_step.is_none() {
            self.update_detours();
        }
    }

    /// Records the step from `self.position` to `state`, which may cross the whole goal region.
    fn update_last_visit(&mut self, state: State, step: u32) {
        let speed = state.y.abs();
        match &mut self.last_visit {
            Some(visit) if self.goal.contains(self.position) => {
                if self.goal.contains(state.x) {
                    visit.speed = visit.speed.min(speed);
                }
            }
            _ if self.goal.intersects_segment(self.position, state.x) => {
                self.last_visit =
                    Some(CampVisit { step, speed, max_parking_speed: MAX_STILL_SPEED });
            }
            _ => {}
        }
    }

    fn update_parked_interval(&mut self, state: State, current: StepEnergy) {
        let distance = self.goal.distance_to(state.x);
        let has_left_goal = distance > if self.is_noisy { NOISY_GOAL_RADIUS } else { GOAL_RADIUS };
        let is_parked = self.goal.is_parked(state);
        self.parked_interval = match self.parked_interval {
            Some(parked_interval) if is_parked || (self.is_noisy && !has_left_goal) => {
                Some(ParkedInterval {
                    max_distance: parked_interval.max_distance.max(distance),
                    ..parked_interval
                })
            }
            _ => is_parked.then_some(ParkedInterval { start: current, max_distance: distance }),
        };
        if let Some(parked_interval) = self.get_confirmed_interval(current.step) {
            self.first_parked_step.get_or_insert(parked_interval.start.step);
        } else if has_left_goal && self.first_parked_step.is_some() {
            self.departure_step.get_or_insert(current.step);
        }
    }

    fn update_detours(&mut self) {
        let Self { goal, position, .. } = *self;
        let distance = goal.distance_to(position);
        let is_beyond_goal = (position < goal.center) != (self.start_state.x < goal.center);
        let (farthest_position, baseline_distance) = match self.reached_step {
            None => (&mut self.retreat_position, goal.distance_to(self.nearest_position)),
            Some(_) if is_beyond_goal => (&mut self.overshoot_position, GOAL_RADIUS),
            Some(_) => (&mut self.rollback_position, GOAL_RADIUS),
        };
        if distance > baseline_distance + MIN_DETOUR_DISTANCE
            && farthest_position.is_none_or(|previous| distance > goal.distance_to(previous))
        {
            *farthest_position = Some(position);
        }
    }

    /// A manual input after a departure from the goal starts a new attempt to park.
    pub fn record_manual_input(&mut self) {
        if self.departure_step.take().is_some() {
            self.first_parked_step = None;
        }
    }

    /// The current parked interval, if it has lasted `MIN_CONFIRMATION_STEPS` by `step`.
    pub fn get_confirmed_interval(&self, step: u32) -> Option<ParkedInterval> {
        self.parked_interval
            .filter(|parked_interval| step - parked_interval.start.step >= MIN_CONFIRMATION_STEPS)
    }
}
