//! Finds the paths that the agent chooses among, with one search on the estimated terrain.

use super::{TerrainEstimator, UnknownTerrainTask};
use crate::car::agent::path_search::{GoalTarget, PathSearchResult, find_path};
use crate::inference::search::{ForwardSearch, PathId, Successor};

/// A longer path replaces a shorter one only if it gets further by this fraction of the range.
const MIN_GAIN_FRACTION: f64 = 0.005;

pub struct CandidatePaths {
    /// `None` if the goal is unknown.
    pub to_goal: Option<PathSearchResult>,
    /// The forces of the path that ends furthest left, if any path makes progress to the left.
    pub leftmost: Option<Vec<f64>>,
    /// The forces of the path that ends furthest right, if any path makes progress to the right.
    pub rightmost: Option<Vec<f64>>,
}

/// Tracks the path that ends furthest in one direction without reaching the wall.
struct FurthestPathTracker {
    /// 1 or −1. `wall` and `position` are stored multiplied by it.
    direction: f64,
    wall: f64,
    min_gain: f64,
    position: f64,
    depth: usize,
    path: Option<PathId>,
}

impl FurthestPathTracker {
    fn new(direction: f64, start_position: f64, wall: f64, min_gain: f64) -> Self {
        let position = direction * start_position;
        Self { direction, wall: direction * wall, min_gain, position, depth: 0, path: None }
    }

    #[inline]
    fn record_successor(&mut self, depth: usize, successor: Successor) {
        let position = self.direction * successor.state.x;
        let is_further = position > self.position && position < self.wall;
        if is_further && (depth == self.depth || position > self.position + self.min_gain) {
            *self = Self { position, depth, path: Some(successor.path), ..*self };
        }
    }

    /// Whether no deeper path can replace the current one.
    fn is_final(&self) -> bool {
        self.position + self.min_gain >= self.wall
    }
}

impl CandidatePaths {
    /// Searches up to the horizon, on the task's grid subdivided by `subdivision`.
    pub fn find(
        task: &UnknownTerrainTask,
        estimator: &TerrainEstimator,
        subdivision: usize,
    ) -> Self {
        let TerrainEstimator { model, belief, known_goal, .. } = estimator;
        let start = belief.mean;
        let [low, high] = task.grid.range;
        let min_gain = MIN_GAIN_FRACTION * (high - low);
        let mut left = FurthestPathTracker::new(-1.0, start.x, low, min_gain);
        let mut right = FurthestPathTracker::new(1.0, start.x, high, min_gain);
        let mut search = ForwardSearch::new(task.grid.subdivide(subdivision), start);
        let to_goal = known_goal.map(|goal| {
            let goal_task = task.to_planning_task(model, goal);
            let target = GoalTarget::new(&goal_task, start.x);
            let on_successor = |depth, successor| {
                left.record_successor(depth, successor);
                right.record_successor(depth, successor);
            };
            find_path(&goal_task, target, start, &mut search, on_successor, |_| {})
        });
        while search.depth() < task.horizon && !search.is_exhausted() {
            if left.is_final() && right.is_final() {
                break;
            }
            let depth = search.depth() + 1;
            search.expand_frontier(model, |successor| {
                left.record_successor(depth, successor);
                right.record_successor(depth, successor);
            });
        }
        let [leftmost, rightmost] =
            [left.path, right.path].map(|path| Some(search.reconstruct_forces(model, path?)));
        Self { to_goal, leftmost, rightmost }
    }
}
