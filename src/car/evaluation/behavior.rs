//! Classifies what a car in fog is doing, as a sequence of behaviors that each last several steps.

use super::trajectory_stats::MIN_DETOUR_DISTANCE;
use crate::car::agent::{ExplorationPlanner, LearningAgent};
use crate::car::goal::{MAX_STILL_SPEED, NOISY_GOAL_RADIUS};
use crate::car::world::World;
use crate::car::{PathSelectionReason, PathTarget, Terrain};
use crate::inference::dynamics::ForceField;

/// A behavior that is still true lasts at least this many steps before a later one replaces it.
const MIN_BEHAVIOR_STEPS: u32 = 4;
/// The number of steps for which a change of the hill replaces the behavior of a moving car.
const HILL_CHANGE_STEPS: u32 = 6;

observable! {
    /// What a car in fog is doing. The target is the destination of the path `heading`. A detour is
    /// a part of a plan in which the engine drives the car away from the target.
    #[derive(Copy, Eq)]
    pub enum Behavior {
        /// It heads for the camp, by a plan that it made under the belief that the ground is flat.
        Charging,
        /// It heads for the camp, with no detour.
        Approaching,
        /// It has found no path to the camp, and follows one that ends nearer, with no detour.
        GettingNearer,
        /// It follows a path for its information gain, with no detour.
        Exploring,
        /// It has moved less far towards the target than it predicted, by more than the noise.
        FellShort,
        /// It has moved farther towards the target than it predicted, by more than the noise.
        Overshot,
        /// With `learning` off, it has rolled away from the target, against its engine.
        RolledBack,
        /// Its first plan has a detour.
        PlanningDetour,
        /// It has replaced its plan by one with a detour.
        ChangedPlan,
        /// It moves away from the target, on a detour.
        Retreating,
        /// It has made a detour, and plans another.
        Swinging,
        /// It has planned a detour, and now moves towards the target with no further one.
        RunningUp,
        /// It has stopped at the camp, and is within 0.15 of it.
        Holding,
        /// It has selected the path `rest`.
        Resting,
        /// The hill has been changed, and no prediction error has revealed that.
        HillChanged,
        /// A change of the hill has caused a prediction error, from which it learns.
        HillChangeFelt,
    }
}

/// A behavior, and the step at which it began.
#[derive(Clone, Copy, Debug)]
pub struct BehaviorInterval {
    pub behavior: Behavior,
    pub start_step: u32,
}

impl BehaviorInterval {
    /// Returns `previous` if it has `behavior`, and otherwise an interval that begins at `step`.
    fn extend(previous: Option<Self>, behavior: Behavior, step: u32) -> Self {
        previous
            .filter(|interval| interval.behavior == behavior)
            .unwrap_or(Self { behavior, start_step: step })
    }
}

/// The state of the car at one step.
#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub step: u32,
    pub world: &'a World,
    pub agent: &'a LearningAgent,
    /// The prediction error of this step; 0 if the car has not moved since the last update.
    pub prediction_error: f64,
}

impl StepContext<'_> {
    fn has_large_error(&self) -> bool {
        self.agent.task.is_large_position_error(self.prediction_error)
    }
}

/// The direction of the target from the car: −1 or 1.
fn get_target_direction(planner: &ExplorationPlanner) -> f64 {
    let optimizer = &planner.optimizer;
    match planner.selection.target {
        PathTarget::Left => -1.0,
        PathTarget::Right => 1.0,
        _ => (optimizer.prior.position - optimizer.plan.state_after(0).x).signum(),
    }
}

/// Whether the plan has a detour before it reaches its target.
fn has_detour(planner: &ExplorationPlanner) -> bool {
    let (plan, prior) = (&planner.optimizer.plan, planner.optimizer.prior);
    let direction = get_target_direction(planner);
    let get_distance = |step_count| direction * (prior.position - plan.state_after(step_count).x);
    let mut min_distance = get_distance(0);
    let mut has_opposed_force = false;
    for (step_count, force) in (1..=prior.deadline).zip(plan.forces()) {
        let distance = get_distance(step_count);
        min_distance = min_distance.min(distance);
        has_opposed_force |= force * direction < 0.0;
        if min_distance <= 0.0 {
            break;
        }
        if has_opposed_force && distance > min_distance + MIN_DETOUR_DISTANCE {
            return true;
        }
    }
    false
}

/// The behavior of a newly selected path without a detour.
fn classify_direct_path(planner: &ExplorationPlanner, agent: &LearningAgent) -> Behavior {
    let is_belief_flat = agent.estimator.force_posterior.mean().iter().all(|&force| force == 0.0);
    match planner.selection.reason {
        PathSelectionReason::Camp if is_belief_flat => Behavior::Charging,
        PathSelectionReason::Camp => Behavior::Approaching,
        PathSelectionReason::Nearer => Behavior::GettingNearer,
        PathSelectionReason::Curiosity => Behavior::Exploring,
        PathSelectionReason::Nothing => Behavior::Resting,
    }
}

/// The behavior of the `active` driver, for one target.
#[derive(Clone, Copy, Debug)]
struct Maneuver {
    interval: BehaviorInterval,
    target: PathTarget,
    reason: PathSelectionReason,
    /// `FellShort` or `Overshot`, from the first large prediction error.
    error_behavior: Option<Behavior>,
}

impl Maneuver {
    fn new(planner: &ExplorationPlanner, context: StepContext, is_first_plan: bool) -> Self {
        let behavior = match (has_detour(planner), is_first_plan) {
            (true, true) => Behavior::PlanningDetour,
            (true, false) => Behavior::ChangedPlan,
            (false, _) => classify_direct_path(planner, context.agent),
        };
        Self {
            interval: BehaviorInterval { behavior, start_step: context.step },
            target: planner.selection.target,
            reason: planner.selection.reason,
            error_behavior: None,
        }
    }

    fn update(mut self, planner: &ExplorationPlanner, context: StepContext) -> Self {
        use Behavior::*;
        let StepContext { step, world, agent, prediction_error } = context;
        let BehaviorInterval { behavior, start_step } = self.interval;
        let has_left_goal =
            behavior == Holding && world.goal.distance_to(world.state.x) > NOISY_GOAL_RADIUS;
        let has_outdated_reason = planner.selection.reason != self.reason
            && matches!(behavior, GettingNearer | Exploring);
        if planner.selection.target != self.target || has_left_goal || has_outdated_reason {
            return Self::new(planner, context, false);
        }

        let direction = get_target_direction(planner);
        if context.has_large_error() {
            let is_short = prediction_error * direction < 0.0;
            self.error_behavior.get_or_insert(if is_short { FellShort } else { Overshot });
        }
        let velocity = world.state.y * direction;
        let is_replaceable = step - start_step >= MIN_BEHAVIOR_STEPS;
        let is_rolling_back = velocity < -MAX_STILL_SPEED && world.force * direction > 0.0;
        let next_behavior = match behavior {
            Resting | Holding => behavior,
            _ if self.target == PathTarget::Camp && world.goal.is_parked(world.state) => Holding,
            PlanningDetour | ChangedPlan | Retreating | Swinging
                if velocity > 0.0 && !has_detour(planner) =>
            {
                RunningUp
            }
            PlanningDetour | ChangedPlan if is_replaceable && velocity < 0.0 => Retreating,
            Retreating if velocity > 0.0 => Swinging,
            PlanningDetour | ChangedPlan | Retreating | Swinging => behavior,
            _ if planner.steps_since_selection == 0 && has_detour(planner) => ChangedPlan,
            _ if !is_replaceable => behavior,
            _ if is_rolling_back && !agent.task.learns_terrain => RolledBack,
            Charging | Approaching | GettingNearer | Exploring => {
                self.error_behavior.unwrap_or(behavior)
            }
            _ => behavior,
        };
        self.interval = BehaviorInterval::extend(Some(self.interval), next_behavior, step);
        self
    }
}

#[derive(Clone, Debug, Default)]
pub struct BehaviorTracker {
    /// `None` unless the driver is `active`.
    maneuver: Option<Maneuver>,
    /// `HillChanged` or `HillChangeFelt`, while it takes precedence over `maneuver`.
    hill_change: Option<BehaviorInterval>,
    /// The terrain before a change that the car has not felt.
    previous_terrain: Option<Terrain>,
    pub current: Option<BehaviorInterval>,
}

impl BehaviorTracker {
    /// Call it when the driver has been restarted, before [`Self::update`].
    pub fn restart(&mut self, step: u32) {
        self.maneuver = None;
        self.current = None;
        self.hill_change = self
            .previous_terrain
            .is_some()
            .then_some(BehaviorInterval { behavior: Behavior::HillChanged, start_step: step });
    }

    /// Call it when `terrain` is replaced at `step`, before [`Self::update`].
    pub fn record_hill_change(&mut self, terrain: &Terrain, step: u32) {
        self.previous_terrain.get_or_insert_with(|| terrain.clone());
        self.hill_change =
            Some(BehaviorInterval { behavior: Behavior::HillChanged, start_step: step });
    }

    /// Call it after each step, and after each input that may have changed the plan.
    pub fn update(&mut self, context: StepContext) {
        self.maneuver = context.agent.planner().map(|planner| match self.maneuver {
            Some(maneuver) => maneuver.update(planner, context),
            None => Maneuver::new(planner, context, true),
        });
        let maneuver_behavior = self.maneuver.map(|maneuver| maneuver.interval.behavior);
        let is_stationary =
            matches!(maneuver_behavior, Some(Behavior::Holding | Behavior::Resting));
        self.update_hill_change(context, is_stationary);
        self.current = (self.hill_change.map(|interval| interval.behavior))
            .or(maneuver_behavior)
            .map(|behavior| BehaviorInterval::extend(self.current, behavior, context.step));
    }

    fn update_hill_change(&mut self, context: StepContext, is_stationary: bool) {
        let StepContext { step, world, agent, .. } = context;
        let is_felt = |previous_terrain: &mut Terrain| {
            let [previous_force, force] = [&*previous_terrain, world.terrain()]
                .map(|terrain| terrain.compute_force(world.previous_position).force);
            agent.task.learns_terrain
                && context.has_large_error()
                && (force - previous_force).abs() > agent.task.base_measurement_std_dev()
        };
        if self.previous_terrain.take_if(is_felt).is_some() {
            self.hill_change =
                Some(BehaviorInterval { behavior: Behavior::HillChangeFelt, start_step: step });
        }
        self.hill_change = self.hill_change.filter(|interval| {
            step - interval.start_step < HILL_CHANGE_STEPS
                || (is_stationary && interval.behavior == Behavior::HillChanged)
        });
    }
}
