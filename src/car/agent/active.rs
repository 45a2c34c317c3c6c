//! The `active` driver on known terrain: it filters the current state, and infers a plan from it.

use super::OptimizerTrace;
use super::initial_plan::InitialPlanner;
use super::path_cache::PathCache;
use super::plan_optimizer::PlanOptimizer;
use super::task::{PROCESS_VARIANCE, PlanningTask, is_noisy};
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::{Gaussian, State};
use crate::inference::offset_filter::OffsetFilter;
use crate::inference::plan::GoalKind;

/// The plan is discarded if the car is further than this from the goal after the deadline.
const REPLAN_DISTANCE: f64 = 0.3;
/// After the deadline, the plan is reused unless the state has changed by this much, in the L1 norm.
const MIN_STATE_CHANGE: f64 = 1e-6;
/// While the plan misses the goal, the search is repeated once per horizon, but at most this often.
const MIN_SEARCH_INTERVAL_STEPS: usize = 20;

/// An active inference agent for a [`PlanningTask`]. Its only interface to the world is
/// [`force`](Self::force) and [`observe`](Self::observe).
#[derive(Clone, Debug)]
pub struct ActiveInferenceAgent<F> {
    pub(super) task: PlanningTask<F>,
    pub(super) belief: Gaussian,
    /// Present while the sensor is noisy. It sets `task.model.force_offset`.
    filter: Option<Box<OffsetFilter>>,
    pub(super) optimizer: PlanOptimizer,
    /// Whether the latest initial plan reached the goal.
    has_found_path: bool,
    /// Whether a failed search could succeed later: an earlier one did, or the sensor is noisy.
    /// Otherwise the goal is beyond the horizon, and the search is not repeated.
    can_retry_search: bool,
    steps_since_search: usize,
    path_cache: Option<PathCache>,
}

impl<F: ForceField> ActiveInferenceAgent<F> {
    /// An agent with a plan from its first `reading` of the position and velocity.
    pub fn new(task: PlanningTask<F>, reading: State) -> Self {
        Self::with_path_cache(task, reading, None)
    }

    /// Like [`Self::new`], for an agent that shares its searches through `path_cache`.
    pub(super) fn with_path_cache(
        task: PlanningTask<F>,
        reading: State,
        path_cache: Option<PathCache>,
    ) -> Self {
        let path_cache = path_cache.filter(|_| !is_noisy(task.sensor_noise));
        let variance = task.sensor_noise * task.sensor_noise + PROCESS_VARIANCE;
        Self::from_belief(task, Gaussian::isotropic(reading, variance), path_cache)
    }

    fn from_belief(task: PlanningTask<F>, belief: Gaussian, path_cache: Option<PathCache>) -> Self {
        let planner = InitialPlanner::new(&task, belief.mean).with_path_cache(path_cache.as_ref());
        let optimizer = planner.plan_to_goal(|_| {});
        let has_found_path = optimizer.is_some();
        Self {
            optimizer: optimizer.unwrap_or_else(|| planner.plan_from_zero_force(GoalKind::Stay)),
            can_retry_search: has_found_path || task.sensor_noise > 0.0,
            task,
            belief,
            filter: None,
            has_found_path,
            steps_since_search: 0,
            path_cache,
        }
    }

    /// Replans for `task`. Retains the belief and, if the sensor is noisy, the estimated force offset.
    pub fn set_task(&mut self, task: PlanningTask<F>) {
        self.path_cache = None;
        self.replan(task);
    }

    fn replan(&mut self, mut task: PlanningTask<F>) {
        let filter = self.filter.take().filter(|_| is_noisy(task.sensor_noise));
        if filter.is_some() {
            task.model.force_offset = self.task.model.force_offset;
        }
        *self = Self { filter, ..Self::from_belief(task, self.belief, self.path_cache.take()) };
    }

    /// The force for the next step.
    pub fn force(&self) -> f64 {
        self.optimizer.plan.first_force()
    }

    /// Incorporates the `reading` after a step with `applied_force`, and updates the plan.
    pub fn observe(&mut self, applied_force: f64, reading: State) {
        self.update_belief(applied_force, reading);
        self.steps_since_search += 1;
        let state = self.belief.mean;
        let PlanOptimizer { plan, prior, .. } = &self.optimizer;
        if prior.deadline == 1 {
            let has_missed_goal =
                self.has_found_path && self.task.goal.distance_to(state.x) > REPLAN_DISTANCE;
            if prior.kind == GoalKind::Visit || has_missed_goal {
                self.replan(self.task.clone());
                self.can_retry_search = true;
                return;
            }
            let has_moved = (state - plan.state_after(0)).abs().sum() >= MIN_STATE_CHANGE;
            if !has_moved || self.retry_search() {
                return;
            }
        }
        self.optimizer.adapt_prior_to_noise(&self.task, 0.0);
        self.optimizer.advance(&self.task.model, state);
        self.optimizer.cancel_departure(&self.task);
    }

    fn update_belief(&mut self, applied_force: f64, reading: State) {
        let PlanningTask { model, sensor_noise, .. } = &mut self.task;
        if is_noisy(*sensor_noise) {
            let filter = self.filter.get_or_insert_with(|| OffsetFilter::new(&self.belief).into());
            (self.belief, model.force_offset) =
                filter.observe(model, applied_force, reading, *sensor_noise * *sensor_noise);
        } else {
            self.belief = Gaussian::isotropic(reading, PROCESS_VARIANCE);
        }
    }

    /// Repeats the search if that is due, since the goal may now be within the horizon. Returns
    /// whether it replaced the plan.
    fn retry_search(&mut self) -> bool {
        let is_due = self.steps_since_search >= self.task.horizon.max(MIN_SEARCH_INTERVAL_STEPS);
        if !self.can_retry_search || !is_due || self.optimizer.reaches_goal(&self.task) {
            return false;
        }
        self.steps_since_search = 0;
        let planner = InitialPlanner::new(&self.task, self.belief.mean)
            .without_subdivision()
            .with_path_cache(self.path_cache.as_ref());
        let optimizer = planner.plan_to_goal(|_| {});
        self.has_found_path = optimizer.is_some();
        if let Some(optimizer) = optimizer {
            self.optimizer = optimizer;
        }
        self.has_found_path
    }

    /// Repeats the optimization that produced the current plan, and reports each iteration.
    pub fn trace_optimizer(&self) -> OptimizerTrace {
        self.optimizer.trace_iterations(&self.task.model)
    }
}
