//! A search for the shortest path to the goal, on the true terrain, with a fine grid and no depth
//! limit.

use crate::car::goal::{GOAL_RADIUS, GoalRegion, MAX_STILL_SPEED};
use crate::car::world::World;
use crate::car::{DEFAULT_GRID, Terrain};
use crate::inference::dynamics::Dynamics;
use crate::inference::gaussian::State;
use crate::inference::search::{ForwardSearch, Successor};

/// An agent's grid prunes some marginal paths, so each of its cells is subdivided by this factor.
const GRID_SUBDIVISION: usize = 4;

/// The terminal condition of a path.
#[derive(Clone, Copy, Debug)]
pub enum SearchTarget {
    /// The last step intersects the goal region.
    Reach,
    /// The last step ends parked in the goal region.
    Park,
}

#[derive(Clone, Debug)]
pub struct ShortestPathSearch {
    dynamics: Dynamics<Terrain>,
    goal: GoalRegion,
    target: SearchTarget,
    search: ForwardSearch,
    /// The forces of the path, once it is found.
    pub forces: Option<Vec<f64>>,
}

impl ShortestPathSearch {
    pub fn new(world: &World, start: State, target: SearchTarget) -> Self {
        let search = ForwardSearch::new(DEFAULT_GRID.subdivide(GRID_SUBDIVISION), start)
            .with_speed_envelope();
        let mut path_search = Self {
            dynamics: world.dynamics.clone(),
            goal: world.goal,
            target,
            search,
            forces: None,
        };
        if let SearchTarget::Park = target {
            path_search.forces = find_parking_force(&path_search.dynamics, path_search.goal, start)
                .map(|force| vec![force]);
        }
        path_search
    }

    pub fn is_complete(&self) -> bool {
        self.forces.is_some() || self.search.is_exhausted()
    }

    /// Searches one step deeper, and returns whether the search is complete.
    pub fn work(&mut self) -> bool {
        if self.is_complete() {
            return true;
        }
        let Self { dynamics, goal, target, search, .. } = self;
        let mut solution = None;
        search.expand_frontier(
            dynamics,
            |Successor { parent_position, state, path }| match target {
                _ if solution.is_some() => {}
                SearchTarget::Reach => {
                    solution =
                        goal.intersects_segment(parent_position, state.x).then_some((path, None))
                }
                SearchTarget::Park => {
                    solution =
                        find_parking_force(dynamics, *goal, state).map(|force| (path, Some(force)))
                }
            },
        );
        self.forces = solution.map(|(path, last_force)| {
            let mut forces = search.reconstruct_forces(dynamics, path);
            forces.extend(last_force);
            forces
        });
        self.is_complete()
    }
}

/// Returns a force after which the car is parked, one step from `state`, if there is one.
fn find_parking_force(dynamics: &Dynamics<Terrain>, goal: GoalRegion, state: State) -> Option<f64> {
    if goal.distance_to(state.x) > GOAL_RADIUS + MAX_STILL_SPEED {
        return None;
    }
    // Take the midpoint of the feasible velocities that satisfy the speed and position bounds.
    let drift = dynamics.compute_drift(state);
    let min_velocity = (drift.velocity - dynamics.force_limit)
        .max(-MAX_STILL_SPEED)
        .max(goal.center - GOAL_RADIUS - state.x);
    let max_velocity = (drift.velocity + dynamics.force_limit)
        .min(MAX_STILL_SPEED)
        .min(goal.center + GOAL_RADIUS - state.x);
    let force = dynamics.clamp_force(min_velocity.midpoint(max_velocity) - drift.velocity);
    goal.is_parked(dynamics.apply_force(drift, force)).then_some(force)
}
