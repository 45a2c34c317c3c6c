//! Simulates a car with no further input until its result can be classified.

use super::run_stats::StepEnergy;
use super::trajectory_stats::{MIN_CONFIRMATION_STEPS, ParkedInterval};
use crate::Simulation;
use crate::car::MountainCar;
use crate::inference::gaussian::State;

/// The length of a planner's rollout, beyond its horizon.
const MAX_ROLLOUT_STEPS: u32 = 300;
/// The rollout length in fog, where the agent must learn the terrain first.
const MAX_FOG_ROLLOUT_STEPS: u32 = 400;
/// The rollout length under sensor noise, which can cause a departure at any time, or while the
/// car is nearly stationary.
const MAX_EXTENDED_ROLLOUT_STEPS: u32 = 1000;
/// The rollout length for a driver that does not plan, whose steps are cheap.
const MAX_CONSTANT_FORCE_STEPS: u32 = 5000;
/// A car is at rest after this many consecutive steps below `MAX_STATIONARY_SPEED`.
const MIN_STATIONARY_STEPS: u32 = 30;
const MAX_STATIONARY_SPEED: f64 = 1e-5;
/// The rest step is the first from which the car stays within this distance of its final position.
const REST_RADIUS: f64 = 0.005;
/// The maximum distance from the goal for the result `StoppedNearby`.
const MAX_NEARBY_DISTANCE: f64 = 0.4;
/// The budget of one call of `work`, in steps times horizon.
const MAX_BATCH_COST: usize = 4000;
/// The cost of a planner's step in fog, which may include a search.
const FOG_STEP_COST: usize = 1000;

/// The number of steps displayed after a departure, a missed deadline or the step at which the
/// goal became unreachable.
pub const DISPLAY_MARGIN_STEPS: u32 = 30;

/// The result of a rollout, before any search determines its cause.
#[derive(Clone, Copy, Debug)]
pub enum RolloutResult {
    Parked(ParkedInterval),
    Departed { parked_step: u32, departure_step: u32 },
    StoppedNearby { reached_step: u32 },
    CannotHold { reached_step: u32 },
    PassedThrough { reached_step: u32 },
    NeverReached,
    OutOfBounds,
    Overflowed,
}

#[derive(Clone, Debug)]
pub struct Rollout {
    pub car: MountainCar,
    /// One entry for each step, from the rollout's first.
    history: Vec<(StepEnergy, State)>,
    stationary_step_count: u32,
}

impl Rollout {
    pub fn new(car: MountainCar) -> Self {
        Self {
            history: vec![(car.run_stats.current, car.world.state)],
            car,
            stationary_step_count: 0,
        }
    }

    pub fn start_step(&self) -> u32 {
        self.history[0].0.step
    }

    pub fn current_step(&self) -> u32 {
        self.car.run_stats.current.step
    }

    /// `step` must be within the rollout.
    pub fn state_at(&self, step: u32) -> State {
        self.history[(step - self.start_step()) as usize].1
    }

    pub fn is_complete(&self) -> bool {
        let car = &self.car;
        if car.is_finished() || self.current_step() >= MountainCar::MAX_STEPS {
            return true;
        }
        let elapsed_steps = self.current_step() - self.start_step();
        if !car.agent.is_planner() {
            return elapsed_steps >= MAX_CONSTANT_FORCE_STEPS;
        }
        // An agent may apply no force until near its horizon.
        let Some(steps_past_horizon) = elapsed_steps.checked_sub(car.settings.horizon as u32)
        else {
            return false;
        };
        if car.agent.is_affected_by_noise() {
            return steps_past_horizon >= MAX_EXTENDED_ROLLOUT_STEPS;
        }
        // A nearly stationary car may still come to rest, park or accelerate downhill.
        let default_max_steps =
            if car.settings.fog { MAX_FOG_ROLLOUT_STEPS } else { MAX_ROLLOUT_STEPS };
        let max_steps = if self.is_nearly_stationary() {
            MAX_EXTENDED_ROLLOUT_STEPS
        } else {
            default_max_steps
        };
        // In fog, an agent at rest outside the goal may still select a new path.
        let may_resume = car.settings.fog
            && car.run_stats.parked_since.is_none()
            && car.trajectory.has_followed_path;
        steps_past_horizon >= max_steps
            || (self.stationary_step_count.min(steps_past_horizon) >= MIN_STATIONARY_STEPS
                && !may_resume)
    }

    fn is_nearly_stationary(&self) -> bool {
        let current_position = self.car.world.state.x;
        let mut recent_entries = self.history.iter().rev().take(MIN_STATIONARY_STEPS as usize);
        recent_entries.all(|(_, state)| (state.x - current_position).abs() <= 10.0 * REST_RADIUS)
    }

    /// Advances one batch of steps, and returns whether the rollout is complete.
    pub fn work(&mut self) -> bool {
        let MountainCar { agent, settings, .. } = &self.car;
        let step_cost = match (agent.is_planner(), settings.fog) {
            (true, true) => FOG_STEP_COST,
            (true, false) => settings.horizon.max(50),
            (false, true) => 50,
            (false, false) => 1,
        };
        for _ in 0..MAX_BATCH_COST / step_cost {
            if self.is_complete() {
                return true;
            }
            let previous_position = self.car.world.state.x;
            self.car.step();
            let position = self.car.world.state.x;
            self.stationary_step_count =
                if (position - previous_position).abs() < MAX_STATIONARY_SPEED {
                    self.stationary_step_count + 1
                } else {
                    0
                };
            self.history.push((self.car.run_stats.current, self.car.world.state));
        }
        self.is_complete()
    }

    /// The step at which the car's final rest began, if it is at rest.
    fn find_rest_step(&self) -> Option<u32> {
        let current_position = self.car.world.state.x;
        let resting_entries = self
            .history
            .iter()
            .rev()
            .take_while(|(_, state)| (state.x - current_position).abs() <= REST_RADIUS);
        resting_entries
            .last()
            .map(|(entry, _)| entry.step)
            .filter(|_| self.stationary_step_count >= MIN_STATIONARY_STEPS)
    }

    /// Whether the car's final rest begins by [`Self::find_display_end`].
    pub fn ends_at_rest(&self) -> bool {
        self.find_rest_step().is_some_and(|rest_step| rest_step <= self.find_display_end().step)
    }

    pub fn result(&self) -> RolloutResult {
        let MountainCar { world, agent, trajectory, .. } = &self.car;
        if world.is_out_of_bounds() {
            return RolloutResult::OutOfBounds;
        }
        if agent.has_overflowed() {
            return RolloutResult::Overflowed;
        }
        let Some(reached_step) = trajectory.reached_step else {
            return RolloutResult::NeverReached;
        };
        if let (Some(parked_interval), None) =
            (trajectory.get_confirmed_interval(self.current_step()), trajectory.departure_step)
        {
            return RolloutResult::Parked(parked_interval);
        }
        // If the engine cannot hold the car, a temporary low speed at the goal does not count as
        // parking.
        if !world.can_hold_at_goal() {
            let is_nearby = self.find_rest_step().is_some()
                && world.goal.distance_to(world.state.x) <= MAX_NEARBY_DISTANCE;
            return if is_nearby {
                RolloutResult::StoppedNearby { reached_step }
            } else {
                RolloutResult::CannotHold { reached_step }
            };
        }
        match (trajectory.first_parked_step, trajectory.departure_step) {
            (Some(parked_step), Some(departure_step)) => {
                RolloutResult::Departed { parked_step, departure_step }
            }
            _ => RolloutResult::PassedThrough { reached_step },
        }
    }

    /// Returns the step by which the result is evident to a viewer, and the energy used up to it.
    pub fn find_display_end(&self) -> StepEnergy {
        const MIN_DISPLAY_STEPS: u32 = 60;
        /// The display is extended if the car comes to rest within this many more steps.
        const MAX_WAIT_FOR_REST_STEPS: u32 = 100;
        let horizon =
            if self.car.agent.is_planner() { self.car.settings.horizon as u32 } else { 0 };
        let default_end =
            self.start_step() + (horizon + DISPLAY_MARGIN_STEPS).max(MIN_DISPLAY_STEPS);
        let extend_to_rest = |end: u32| match self.find_rest_step() {
            Some(rest_step) if rest_step <= end + MAX_WAIT_FOR_REST_STEPS => {
                end.max(rest_step + MIN_CONFIRMATION_STEPS)
            }
            _ => end,
        };
        let end = match self.result() {
            RolloutResult::Parked(parked_interval) => {
                parked_interval.start.step + MIN_CONFIRMATION_STEPS
            }
            RolloutResult::Departed { departure_step, .. } => departure_step + DISPLAY_MARGIN_STEPS,
            RolloutResult::StoppedNearby { .. } => self
                .find_rest_step()
                .map_or(default_end, |rest_step| rest_step + MIN_CONFIRMATION_STEPS),
            RolloutResult::CannotHold { reached_step }
            | RolloutResult::PassedThrough { reached_step } => {
                extend_to_rest(default_end.max(reached_step + DISPLAY_MARGIN_STEPS))
            }
            RolloutResult::NeverReached => extend_to_rest(default_end),
            RolloutResult::OutOfBounds | RolloutResult::Overflowed => self.current_step(),
        };
        self.history
            [(end.clamp(self.start_step(), self.current_step()) - self.start_step()) as usize]
            .0
    }
}
