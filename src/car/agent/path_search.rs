//! Searches the agent's own model for a path to the goal.

use super::task::PlanningTask;
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::State;
use crate::inference::search::{ForwardSearch, Successor};

/// A path must end this near the goal's center. It is less than the goal's radius, which leaves
/// the optimizer a margin.
const ARRIVAL_RADIUS: f64 = 0.04;
/// The distance beyond the goal's center of the target of a task that does not require parking.
pub const PASS_MARGIN: f64 = 0.02;
/// The spacing of the candidate parking positions.
const PARKING_SPACING: f64 = 0.005;
/// The desired spare force at the parking position, per unit of sensor noise.
const SPARE_FORCE_PER_NOISE: f64 = 0.12;

/// The position that a plan targets, and the terminal condition there.
#[derive(Clone, Copy, Debug)]
pub enum GoalTarget {
    /// Stay at this position.
    Park(f64),
    /// Reach this position, where the slope is too steep to stay.
    Visit(f64),
    /// Reach or pass `position` in `direction`, which is 1 or −1.
    Pass { position: f64, direction: f64 },
}

impl GoalTarget {
    pub fn new<F: ForceField>(task: &PlanningTask<F>, start_position: f64) -> Self {
        let center = task.goal.center;
        if task.requires_parking {
            return find_parking_position(task).map_or(Self::Visit(center), Self::Park);
        }
        let direction = (center - start_position).signum();
        let [low, high] = task.grid.range;
        Self::Pass { position: (center + direction * PASS_MARGIN).clamp(low, high), direction }
    }

    pub fn position(self) -> f64 {
        let (Self::Park(position) | Self::Visit(position) | Self::Pass { position, .. }) = self;
        position
    }

    pub fn is_parking(self) -> bool {
        matches!(self, Self::Park(_))
    }
}

/// Returns the position nearest the goal's center that has the desired spare force, or else the one
/// with the most spare force. `None` if the car cannot be held at any candidate position.
fn find_parking_position<F: ForceField>(task: &PlanningTask<F>) -> Option<f64> {
    let PlanningTask { model, goal, sensor_noise, .. } = task;
    let desired_spare_force = SPARE_FORCE_PER_NOISE * sensor_noise;
    let max_index = libm::round(ARRIVAL_RADIUS / PARKING_SPACING) as i32;
    let compute_deficit =
        |position| (desired_spare_force - model.compute_spare_force(position)).max(0.0);
    let best_position = (0..=max_index)
        .flat_map(|index| [index, -index])
        .map(|index| goal.center + f64::from(index) * PARKING_SPACING)
        .filter(|position| model.walls.is_none_or(|[low, high]| (low..=high).contains(position)))
        .min_by(|&a, &b| compute_deficit(a).total_cmp(&compute_deficit(b)))?;
    (model.compute_spare_force(best_position) >= 0.0).then_some(best_position)
}

/// The forces of the best path that a search found.
#[derive(Clone, Debug)]
pub enum PathSearchResult {
    /// The path ends at the goal, in a state that one more step brings to rest.
    Parks(Vec<f64>),
    /// The path ends at the goal, at any speed.
    Visits(Vec<f64>),
    /// The path ends at the nearest state found, at `distance` from the goal.
    Misses { forces: Vec<f64>, distance: f64 },
}

impl PathSearchResult {
    pub fn forces(&self) -> &[f64] {
        let (Self::Parks(forces) | Self::Visits(forces) | Self::Misses { forces, .. }) = self;
        forces
    }

    /// Whether the path meets the terminal condition of `target`, which ends a search.
    pub fn satisfies(&self, target: GoalTarget) -> bool {
        match self {
            Self::Parks(_) => true,
            Self::Visits(_) => !target.is_parking(),
            Self::Misses { .. } => false,
        }
    }
}

/// Expands `search`, which must be at depth 0 in `start`, until it reaches `target` or the horizon.
/// Calls `on_successor` with each generated state and its depth, and `on_expansion` after each depth.
pub fn find_path<F: ForceField>(
    task: &PlanningTask<F>,
    target: GoalTarget,
    start: State,
    search: &mut ForwardSearch,
    mut on_successor: impl FnMut(usize, Successor),
    mut on_expansion: impl FnMut(&ForwardSearch),
) -> PathSearchResult {
    let PlanningTask { model, goal, .. } = task;
    let is_parking = target.is_parking();
    let can_park = |state: State| {
        is_parking
            && goal.distance_to(state.x) <= ARRIVAL_RADIUS
            && model.compute_drift(state).velocity.abs() <= model.force_limit
            && model.compute_spare_force(state.x) >= 0.0
    };
    let compute_distance = |x: f64| match target {
        GoalTarget::Pass { position, direction } => (position - x) * direction,
        _ => goal.distance_to(x),
    };
    let tolerance = if let GoalTarget::Pass { .. } = target { 0.0 } else { ARRIVAL_RADIUS };
    if can_park(start) {
        return PathSearchResult::Parks(Vec::new());
    }
    let mut best_parking = None;
    let mut nearest_path = None;
    let mut min_distance = f64::INFINITY;
    while search.depth() < task.horizon && !search.is_exhausted() {
        let has_visited = min_distance <= tolerance;
        if has_visited && !is_parking {
            break;
        }
        let depth = search.depth() + 1;
        search.expand_frontier(model, |successor| {
            on_successor(depth, successor);
            let distance = compute_distance(successor.state.x);
            if distance < min_distance && !has_visited {
                min_distance = distance;
                nearest_path = Some(successor.path);
            }
            if can_park(successor.state)
                && best_parking.is_none_or(|(_, best_distance)| distance < best_distance)
            {
                best_parking = Some((successor.path, distance));
            }
        });
        on_expansion(search);
        if let Some((path, _)) = best_parking {
            return PathSearchResult::Parks(search.reconstruct_forces(model, path));
        }
    }
    let forces = nearest_path.map_or(Vec::new(), |path| search.reconstruct_forces(model, path));
    if min_distance <= tolerance {
        PathSearchResult::Visits(forces)
    } else {
        PathSearchResult::Misses { forces, distance: min_distance }
    }
}
