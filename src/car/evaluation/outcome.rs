//! Classifies the outcome of a run, and the cause of a failure.

use super::last_reachable_step::ReachabilityBisection;
use super::reachability::{SearchTarget, ShortestPathSearch};
use super::rollout::{DISPLAY_MARGIN_STEPS, Rollout, RolloutResult};
use crate::Job;
use crate::car::{MountainCar, PathTarget};

observable! {
    /// The outcome of a run. Each statement holds from the report's `since` through its `watched`.
    #[derive(Copy, Eq)]
    pub enum Outcome {
        /// It parked at `step` and stayed, after a detour: at least one of `backedTo`, `overshotTo`
        /// and `slidTo` is set.
        Swung,
        /// It parked at `step` and stayed, with no detour. If `step` is `since`, it was there already.
        Straight,
        /// It parked at `step`, and left the camp at `leftAt`, though the engine can hold it there.
        /// It may come back later.
        Fell,
        /// It reached the camp at `step`. The slope at the camp is too much for the engine, and it
        /// rests for good at `position`, at most 0.4 away.
        StoppedNearby,
        /// It reached the camp at `step`. The slope at the camp is too much for the engine, and it
        /// neither stays there nor comes to rest nearby.
        TooWeakToStay,
        /// It reached the camp at `step` and did not park, though the engine can hold it there.
        Passed,
        /// The car never reached the camp. The search finds a path of `fewestSteps`, which exceeds
        /// the agent's horizon.
        ShortSighted,
        /// The car never reached the camp. The search finds a path of `fewestSteps`, and either
        /// that is within the agent's horizon or the driver does not plan.
        Missed,
        /// The car never reached the camp, and the search finds no path of any length.
        TooWeak,
        /// In fog, the car never reached the camp: the camp was hidden, `curiosity` was off, and
        /// the agent selected `rest` at every step. It may have slid down a slope too steep for its
        /// engine.
        StayedPut,
        /// In fog, the car did not park, and the camp became unreachable: the search finds a path
        /// from where the car began, and none from `step` or from `watched`.
        Trapped,
        /// In fog, the car never reached the camp, and `learning` is off. The search finds a path.
        NeverLearned,
        /// In fog, the car never reached the camp. At `watched` the agent has not observed the
        /// camp, and is following a path. The search finds a path to the camp.
        StillSearching,
        /// Like `stillSearching`, but at `watched` the agent has selected `rest`.
        GaveUp,
        /// The car was more than 3 from the origin at `step`, which ends the run.
        Lost,
        /// The `rxinfer` agent's messages overflowed at `step`, which ends the run.
        BrokeDown,
    }

    /// The result of simulating the car after its last input.
    ///
    /// The car has parked when it has been at the camp and still for 12 more steps. With sensor
    /// noise an agent's car is never quite still: it has parked when it is at the camp and still
    /// for one step and within 0.15 of the camp for 12 more, and has left when it is further off
    /// than that.
    pub struct OutcomeReport {
        /// The classification of the run.
        pub outcome: Outcome,
        /// The first step evaluated: that of the last `position` input or change of a setting, or
        /// 0. The inputs `pedal` and `force` do not reset it.
        pub since: u32,
        /// The step to which `outcome` refers, or `end` if it refers to none.
        pub step: u32,
        /// The step by which the outcome is evident to a viewer. It is never before the last input.
        pub end: u32,
        /// The last step simulated, at least `end`. The report makes no claim about later steps,
        /// unless `atRest` is true and the driver is not `active` in fog.
        pub watched: u32,
        /// The car's position at `end`.
        pub position: f64,
        /// The position nearest to the camp that the car reached or passed through.
        pub nearest: f64,
        /// The farthest position of any retreat of more than 0.05 from the camp before the car
        /// first reached it; null if there was none.
        pub backed_to: Option<f64>,
        /// The farthest position more than 0.1 beyond the camp before parking; null if there was
        /// none.
        pub overshot_to: Option<f64>,
        /// The farthest position more than 0.1 short of the camp after reaching it and before
        /// parking; null if there was none.
        pub slid_to: Option<f64>,
        /// For `fell`: the first step at which it had left the camp.
        pub left_at: Option<u32>,
        /// For `swung` and `straight`: the maximum distance from the camp from `step` on. It is at
        /// most 0.05 without sensor noise.
        pub strayed: Option<f64>,
        /// Whether the car is at rest by `end`: it stays within 0.01 of `position`, and is
        /// motionless by `watched`. Sensor noise keeps an agent's car from being at rest.
        pub at_rest: bool,
        /// If the car never reached the camp: the number of steps from `since` of the shortest path
        /// that the search finds on the true hill. Null for `tooWeak` and `stayedPut`.
        pub fewest_steps: Option<usize>,
    }
}

/// Computes an [`OutcomeReport`]: it rolls the car out and, if that never reaches the goal,
/// searches for a path.
pub struct OutcomeJob {
    rollout: Rollout,
    search: Option<ShortestPathSearch>,
    bisection: Option<ReachabilityBisection>,
}

impl MountainCar {
    /// The outcome of this car with no further input.
    pub fn evaluate_outcome(&self) -> OutcomeJob {
        OutcomeJob { rollout: Rollout::new(self.clone()), search: None, bisection: None }
    }
}

impl OutcomeJob {
    fn has_never_explored(&self) -> bool {
        let MountainCar { agent, trajectory, settings, .. } = &self.rollout.car;
        let is_goal_unknown =
            agent.as_learning().is_some_and(|learner| learner.estimator.known_goal.is_none());
        is_goal_unknown && !settings.curiosity && !trajectory.has_followed_path
    }

    /// Returns the cause for a car that never reached the goal, if `bisection` found no
    /// unreachable step.
    fn classify_failure(&self, min_path_steps: Option<usize>) -> Outcome {
        let MountainCar { agent, world, settings, .. } = &self.rollout.car;
        if self.has_never_explored() {
            return Outcome::StayedPut;
        }
        let Some(steps) = min_path_steps else { return Outcome::TooWeak };
        let is_goal_unobserved = agent
            .as_learning()
            .is_some_and(|learner| learner.estimator.known_goal != Some(world.goal));
        match agent.path_target() {
            Some(_) if !settings.learning => Outcome::NeverLearned,
            Some(PathTarget::Rest) if is_goal_unobserved => Outcome::GaveUp,
            Some(_) if is_goal_unobserved => Outcome::StillSearching,
            _ if agent.is_planner() && steps > settings.horizon => Outcome::ShortSighted,
            _ => Outcome::Missed,
        }
    }
}

impl Job for OutcomeJob {
    type Report = OutcomeReport;

    fn work(&mut self) -> bool {
        if !self.rollout.is_complete() {
            self.rollout.work();
            return false;
        }
        let MountainCar { world, trajectory, agent, .. } = &self.rollout.car;
        let reachable_step = match self.rollout.result() {
            RolloutResult::NeverReached if !self.has_never_explored() => {
                let create_search =
                    || ShortestPathSearch::new(world, trajectory.start_state, SearchTarget::Reach);
                let search = self.search.get_or_insert_with(create_search);
                let is_complete = search.work();
                if search.forces.is_none() {
                    return is_complete;
                }
                self.rollout.start_step()
            }
            RolloutResult::PassedThrough { reached_step } => {
                reached_step.saturating_sub(1).max(self.rollout.start_step())
            }
            _ => return true,
        };
        let is_exploring = agent.path_target().is_some();
        !is_exploring
            || self
                .bisection
                .get_or_insert_with(|| ReachabilityBisection::new(&self.rollout, reachable_step))
                .work(&self.rollout)
    }

    /// Valid only once the job is complete.
    fn report(&self) -> OutcomeReport {
        let trajectory = &self.rollout.car.trajectory;
        let unreachable_step =
            self.bisection.as_ref().and_then(ReachabilityBisection::unreachable_step);
        let unreachable_display_end = unreachable_step
            .map_or(0, |step| (step + DISPLAY_MARGIN_STEPS).min(self.rollout.current_step()));
        let end = self.rollout.find_display_end().step.max(unreachable_display_end);
        let forces = self.search.as_ref().and_then(|search| search.forces.as_ref());
        let min_path_steps = forces.map(Vec::len);
        let has_detour = trajectory
            .retreat_position
            .or(trajectory.overshoot_position)
            .or(trajectory.rollback_position)
            .is_some();
        let result = self.rollout.result();
        let (outcome, step) = match result {
            _ if let Some(step) = unreachable_step => (Outcome::Trapped, step),
            RolloutResult::Parked(parked_interval) if has_detour => {
                (Outcome::Swung, parked_interval.start.step)
            }
            RolloutResult::Parked(parked_interval) => {
                (Outcome::Straight, parked_interval.start.step)
            }
            RolloutResult::Departed { parked_step, .. } => (Outcome::Fell, parked_step),
            RolloutResult::StoppedNearby { reached_step } => (Outcome::StoppedNearby, reached_step),
            RolloutResult::CannotHold { reached_step } => (Outcome::TooWeakToStay, reached_step),
            RolloutResult::PassedThrough { reached_step } => (Outcome::Passed, reached_step),
            RolloutResult::OutOfBounds => (Outcome::Lost, end),
            RolloutResult::Overflowed => (Outcome::BrokeDown, end),
            RolloutResult::NeverReached => (self.classify_failure(min_path_steps), end),
        };
        OutcomeReport {
            outcome,
            since: trajectory.start_step,
            step,
            end,
            watched: self.rollout.current_step(),
            position: self.rollout.state_at(end).x,
            nearest: trajectory.nearest_position,
            backed_to: trajectory.retreat_position,
            overshot_to: trajectory.overshoot_position,
            slid_to: trajectory.rollback_position,
            left_at: trajectory.departure_step.filter(|_| outcome == Outcome::Fell),
            strayed: if let RolloutResult::Parked(parked_interval) = result {
                Some(parked_interval.max_distance)
            } else {
                None
            },
            at_rest: self.rollout.ends_at_rest(),
            fewest_steps: min_path_steps,
        }
    }
}
