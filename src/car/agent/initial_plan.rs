//! Planning without a previous plan. The optimizer finds only a local optimum, so it needs an
//! initial guess: a path from a search of the agent's own model, or zero force.

use super::InitialGuessSource;
use super::path_cache::PathCache;
use super::path_search::{GoalTarget, PathSearchResult, find_path};
use super::plan_optimizer::PlanOptimizer;
use super::task::{PlanningTask, create_goal_prior};
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::State;
use crate::inference::plan::{GoalKind, GoalPrior};
use crate::inference::search::ForwardSearch;

/// A search that misses the goal by at most this distance may have pruned a path to it.
const NEAR_MISS_DISTANCE: f64 = 0.25;
/// The factors by which the grid is subdivided for the second and third search.
pub const FINE_SUBDIVISION: usize = 2;
const FINEST_SUBDIVISION: usize = 4;
/// The arrival times that a minimum-effort plan tries, as fractions of the deadline. The oscillation
/// has its own period, so the latest arrival is not always the cheapest.
const ARRIVAL_FRACTIONS: [f64; 4] = [1.0, 0.94, 0.88, 0.82];
/// The factor by which each round of annealing multiplies the variance of the goal prior.
const ANNEALING_FACTOR: f64 = 0.4;

pub struct InitialPlanner<'a, F> {
    task: &'a PlanningTask<F>,
    start: State,
    target: GoalTarget,
    /// The number of steps until arrival, unless the task minimizes time.
    deadline: usize,
    /// Whether a failed search is repeated on finer grids.
    can_subdivide: bool,
    path_cache: Option<&'a PathCache>,
}

impl<'a, F: ForceField> InitialPlanner<'a, F> {
    pub fn new(task: &'a PlanningTask<F>, start: State) -> Self {
        let target = GoalTarget::new(task, start.x);
        Self { task, start, target, deadline: task.horizon, can_subdivide: true, path_cache: None }
    }

    /// Searches only the coarse grid, which suits a search that is repeated often.
    pub fn without_subdivision(self) -> Self {
        Self { can_subdivide: false, ..self }
    }

    /// Takes search results from `path_cache` where it has them. Those report no expansions.
    pub fn with_path_cache(self, path_cache: Option<&'a PathCache>) -> Self {
        Self { path_cache, ..self }
    }

    /// `deadline` must be at most the horizon.
    pub fn with_deadline(self, deadline: usize) -> Self {
        Self { deadline, ..self }
    }

    /// Returns a plan to the goal, if one is found. Calls `on_expansion` after each depth of each search.
    pub fn plan_to_goal(&self, on_expansion: impl FnMut(&ForwardSearch)) -> Option<PlanOptimizer> {
        self.plan_without_search().or_else(|| match self.search_grids(on_expansion) {
            PathSearchResult::Parks(forces) => Some(self.plan_parking(&forces)),
            PathSearchResult::Visits(forces) => Some(self.plan_visit(&forces)),
            PathSearchResult::Misses { forces, distance } => (distance <= NEAR_MISS_DISTANCE)
                .then(|| self.plan_visit(&forces))
                .filter(|optimizer| optimizer.reaches_goal(self.task)),
        })
    }

    /// Returns a plan optimized from zero force, if it reaches the goal and the task does not
    /// minimize time.
    pub fn plan_without_search(&self) -> Option<PlanOptimizer> {
        if self.task.minimizes_time {
            return None;
        }
        let reaches_goal = |optimizer: &PlanOptimizer| optimizer.reaches_goal(self.task);
        match self.target {
            GoalTarget::Park(_) => {
                Some(self.plan_from_zero_force(GoalKind::Stay)).filter(reaches_goal)
            }
            GoalTarget::Visit(_) => {
                Some(self.plan_from_zero_force(GoalKind::Visit)).filter(reaches_goal)
            }
            GoalTarget::Pass { .. } => ARRIVAL_FRACTIONS
                .into_iter()
                .map(|fraction| {
                    self.plan_by_annealing((fraction * self.deadline as f64).ceil() as usize)
                })
                .filter(reaches_goal)
                .min_by(|a, b| a.plan.cost().total_cmp(&b.plan.cost())),
        }
    }

    /// Starts from zero force and a goal prior as wide as the range, and narrows the prior in rounds.
    /// Each round's plan is the next round's initial guess, which keeps the forces small.
    fn plan_by_annealing(&self, deadline: usize) -> PlanOptimizer {
        let PlanningTask { model, grid, .. } = self.task;
        let guess_source = InitialGuessSource::Idle;
        let final_prior = self.create_prior(deadline, GoalKind::Visit);
        let [low, high] = grid.range;
        let mut variance = (high - low) * (high - low);
        let mut forces = Vec::new();
        while variance > final_prior.variance {
            let prior = GoalPrior { variance, ..final_prior };
            let optimizer =
                PlanOptimizer::new(model, deadline, self.start, prior, guess_source, &forces);
            forces = optimizer.plan.forces().collect();
            variance *= ANNEALING_FACTOR;
        }
        self.optimize_guess(final_prior, guess_source, &forces)
    }

    /// The coarse grid is fast, but prunes marginal paths. A failed search is therefore repeated on
    /// a finer grid, and after a near miss on the finest.
    fn search_grids(&self, mut on_expansion: impl FnMut(&ForwardSearch)) -> PathSearchResult {
        let Self { task, target, start, .. } = *self;
        let mut run_search = |subdivision| {
            let mut search_grid = || {
                let mut search = ForwardSearch::new(task.grid.subdivide(subdivision), start);
                find_path(task, target, start, &mut search, |_, _| {}, &mut on_expansion)
            };
            match self.path_cache {
                Some(cache) => {
                    cache.get_or_search(start, target, subdivision, task.horizon, search_grid)
                }
                None => search_grid(),
            }
        };
        let result = match run_search(1) {
            result if !self.can_subdivide => return result,
            result if result.satisfies(target) => result,
            _ => run_search(FINE_SUBDIVISION),
        };
        match result {
            PathSearchResult::Misses { distance, .. } if distance <= NEAR_MISS_DISTANCE => {
                run_search(FINEST_SUBDIVISION)
            }
            result => result,
        }
    }

    /// Optimizes from zero force, with a goal prior of `kind` at `self.deadline`.
    pub fn plan_from_zero_force(&self, kind: GoalKind) -> PlanOptimizer {
        self.optimize_guess(self.create_prior(self.deadline, kind), InitialGuessSource::Idle, &[])
    }

    /// Optimizes from `forces`, after which one more step must bring the car to rest at the goal.
    pub fn plan_parking(&self, forces: &[f64]) -> PlanOptimizer {
        let stop_step = (forces.len() + 1).min(self.task.horizon);
        let deadline =
            if self.task.minimizes_time { stop_step } else { self.deadline.max(stop_step) };
        let prior = self.create_prior(deadline, GoalKind::Stay);
        self.optimize_guess(prior, InitialGuessSource::Search, forces)
    }

    /// Optimizes from `forces`, which end at or near the goal at any speed.
    pub fn plan_visit(&self, forces: &[f64]) -> PlanOptimizer {
        let prior = self.create_prior(forces.len(), GoalKind::Visit);
        self.optimize_guess(prior, InitialGuessSource::Search, forces)
    }

    fn create_prior(&self, deadline: usize, kind: GoalKind) -> GoalPrior {
        create_goal_prior(self.target.position(), deadline, kind)
    }

    fn optimize_guess(
        &self,
        prior: GoalPrior,
        guess_source: InitialGuessSource,
        forces: &[f64],
    ) -> PlanOptimizer {
        let PlanningTask { model, horizon, .. } = self.task;
        PlanOptimizer::new(model, *horizon, self.start, prior, guess_source, forces)
    }
}
