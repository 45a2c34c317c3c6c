//! The `active` driver on unknown terrain: it selects a path, optimizes it into a plan, and executes
//! that until the plan expires or its estimates change.

use super::candidate_paths::CandidatePaths;
use super::path_selection::{PathSelection, PathTarget};
use super::{TerrainEstimator, UnknownTerrainTask};
use crate::car::agent::InitialGuessSource;
use crate::car::agent::initial_plan::{FINE_SUBDIVISION, InitialPlanner};
use crate::car::agent::path_search::PathSearchResult;
use crate::car::agent::plan_optimizer::PlanOptimizer;
use crate::car::agent::task::{PlanningTask, create_goal_prior};
use crate::car::terrain::Terrain;
use crate::inference::plan::GoalKind;

/// The number of steps after selecting `Rest` until the next selection.
const REST_STEPS: usize = 10;
/// The deadline is extended when less than this fraction of the horizon remains.
const EXTENSION_THRESHOLD_FRACTION: f64 = 0.25;

/// The arrival time at the goal for a task that does not minimize time. It persists across selections.
#[derive(Clone, Copy, Debug)]
struct ArrivalDeadline {
    remaining_steps: usize,
    /// Limits it to one extension. An optimistic terrain estimate would otherwise extend it indefinitely.
    is_final: bool,
}

impl ArrivalDeadline {
    fn revise(self, task: &UnknownTerrainTask, estimator: &TerrainEstimator) -> Self {
        let is_expiring =
            (self.remaining_steps as f64) < EXTENSION_THRESHOLD_FRACTION * task.horizon as f64;
        let is_at_goal =
            estimator.known_goal.is_some_and(|goal| goal.contains(estimator.belief.mean.x));
        if task.requires_parking && is_at_goal {
            Self { remaining_steps: 1, is_final: true }
        } else if is_expiring && !self.is_final {
            Self { remaining_steps: task.horizon, is_final: true }
        } else {
            self
        }
    }
}

#[derive(Clone, Debug)]
pub struct ExplorationPlanner {
    pub selection: PathSelection,
    pub optimizer: PlanOptimizer,
    pub steps_since_selection: usize,
    deadline: ArrivalDeadline,
}

impl ExplorationPlanner {
    pub fn new(task: &UnknownTerrainTask, estimator: &TerrainEstimator) -> Self {
        let deadline = ArrivalDeadline { remaining_steps: task.horizon, is_final: false };
        Self::with_deadline(task, estimator, deadline)
    }

    fn with_deadline(
        task: &UnknownTerrainTask,
        estimator: &TerrainEstimator,
        deadline: ArrivalDeadline,
    ) -> Self {
        let deadline = deadline.revise(task, estimator);
        let mut paths = CandidatePaths::find(task, estimator, 1);
        let mut selection = PathSelection::new(&paths, task, estimator);
        if selection.target == PathTarget::Rest && estimator.known_goal.is_some() {
            // The coarse grid may have pruned a marginal path to the goal.
            paths = CandidatePaths::find(task, estimator, FINE_SUBDIVISION);
            selection = PathSelection::new(&paths, task, estimator);
        }
        let optimizer =
            optimize_path(selection.target, paths, task, estimator, deadline.remaining_steps);
        Self { selection, optimizer, steps_since_selection: 0, deadline }
    }

    /// Advances the plan by one step, and selects a path again if necessary. `has_large_error` says
    /// that the step's prediction error exceeded the noise, and `has_goal_changed` that
    /// `estimator.known_goal` changed.
    pub fn step(
        &mut self,
        task: &UnknownTerrainTask,
        estimator: &TerrainEstimator,
        has_large_error: bool,
        has_goal_changed: bool,
    ) {
        let prior = self.optimizer.prior;
        let has_visit_ended = prior.kind == GoalKind::Visit && prior.deadline == 1;
        let goal = estimator.known_goal.filter(|_| self.selection.target == PathTarget::Camp);
        let goal_task = goal.map(|goal| task.to_planning_task(&estimator.model, goal));
        // One outlying reading, or one noisy estimate of the slope, must not make a parked car leave.
        let is_station_keeping = self.optimizer.is_station_keeping(task.sensor_noise, 1)
            && goal.is_some_and(|goal| estimator.may_be_inside(goal));
        self.steps_since_selection += 1;
        self.deadline.remaining_steps = (self.deadline.remaining_steps - 1).max(1);
        self.advance_plan(goal_task.as_ref(), estimator);
        let has_new_evidence = has_goal_changed || (has_large_error && !is_station_keeping);
        let is_expired = match self.selection.target {
            PathTarget::Camp if is_station_keeping => false,
            PathTarget::Camp => {
                has_visit_ended || !goal_task.is_some_and(|task| self.optimizer.reaches_goal(&task))
            }
            PathTarget::Left | PathTarget::Right => has_visit_ended,
            PathTarget::Rest => self.steps_since_selection >= REST_STEPS,
        };
        if !has_new_evidence && !is_expired {
            return;
        }
        let previous = std::mem::replace(self, Self::with_deadline(task, estimator, self.deadline));
        let should_retain_plan = match (previous.selection.target, self.selection.target) {
            // A new setpoint for each rest would turn sensor noise into a random walk.
            (PathTarget::Rest, PathTarget::Rest) => !has_new_evidence,
            // The search uses only full force, so it would overcorrect a small error with a full
            // oscillation.
            (PathTarget::Camp, PathTarget::Camp) if !is_expired && prior.deadline == 1 => true,
            (PathTarget::Camp, PathTarget::Camp) if !is_expired && !task.minimizes_time => {
                previous.optimizer.plan.cost() < self.optimizer.plan.cost()
            }
            _ => false,
        };
        if should_retain_plan {
            self.optimizer = previous.optimizer;
        }
    }

    /// Advances the plan under the updated model. `goal_task` is given if the plan targets the goal.
    fn advance_plan(
        &mut self,
        goal_task: Option<&PlanningTask<Terrain>>,
        estimator: &TerrainEstimator,
    ) {
        if let Some(task) = goal_task {
            let force_std_dev = estimator.force_posterior.variance_at(task.goal.center).sqrt();
            self.optimizer.adapt_prior_to_noise(task, force_std_dev);
        }
        self.optimizer.advance_with_new_model(&estimator.model, estimator.belief.mean);
        if let Some(task) = goal_task {
            self.optimizer.cancel_departure(task);
        }
    }
}

/// Optimizes a plan, with the path to `target` as its initial guess.
fn optimize_path(
    target: PathTarget,
    paths: CandidatePaths,
    task: &UnknownTerrainTask,
    estimator: &TerrainEstimator,
    deadline: usize,
) -> PlanOptimizer {
    let TerrainEstimator { model, belief, known_goal, .. } = estimator;
    let start = belief.mean;
    if let (PathTarget::Camp, Some(goal), Some(result)) = (target, known_goal, paths.to_goal) {
        let goal_task = task.to_planning_task(model, *goal);
        let planner = InitialPlanner::new(&goal_task, start).with_deadline(deadline);
        return planner.plan_without_search().unwrap_or_else(|| match result {
            PathSearchResult::Parks(forces) => planner.plan_parking(&forces),
            PathSearchResult::Visits(forces) | PathSearchResult::Misses { forces, .. } => {
                planner.plan_visit(&forces)
            }
        });
    }
    let (forces, kind, guess_source) = match (target, paths.leftmost, paths.rightmost) {
        (PathTarget::Left, Some(forces), _) | (PathTarget::Right, _, Some(forces)) => {
            (forces, GoalKind::Visit, InitialGuessSource::Search)
        }
        _ => (Vec::new(), GoalKind::Stay, InitialGuessSource::Idle),
    };
    let final_state = forces.iter().fold(start, |state, &force| model.step(state, force));
    let prior = create_goal_prior(final_state.x, forces.len().max(1), kind);
    PlanOptimizer::new(model, task.horizon, start, prior, guess_source, &forces)
}
