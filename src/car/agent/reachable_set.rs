//! A report of the states that the `active` agent's search for an initial guess reaches.

use super::InitialGuessSource;
use super::active::ActiveInferenceAgent;
use super::initial_plan::InitialPlanner;
use super::plan_optimizer::PlanOptimizer;
use crate::Series;
use crate::inference::dynamics::ForceField;
use crate::inference::gaussian::State;
use crate::inference::plan::{GoalKind, Plan};
use crate::inference::search::ForwardSearch;
use std::f64::consts::TAU;

/// A search on a fine grid retains more states than a figure can show, so they are subsampled.
const MAX_REPORTED_STATES: usize = 6000;
/// The number of directions in the phase plane along which the extreme state is reported.
const DIRECTION_COUNT: u32 = 14;

observable! {
    /// The result of the search for an initial guess.
    #[derive(Copy, Eq)]
    pub enum SearchStatus {
        /// It found a path to a state at the camp from which one more step stops the car.
        Parks,
        /// It found a path to the camp, but none that stops there.
        Visits,
        /// It found a path that ends short of the camp, from which the optimized plan reaches the camp.
        ComesClose,
        /// It found no usable path, so the initial guess is zero force.
        Nothing,
        /// No search ran: `hurry` is off, and the plan optimized from zero force reaches the camp.
        Unneeded,
    }

    /// A sequence of states of the car.
    pub struct StateSeries {
        /// The position of each state.
        pub positions: Series,
        /// The velocity of each state.
        pub velocities: Series,
    }

    /// The states that a search retained at one depth.
    pub struct SearchFrontier {
        /// The parent of each state in `to`, one step earlier.
        pub from: StateSeries,
        /// The retained states.
        pub to: StateSeries,
    }

    /// The states that the agent's search reaches from its current belief, and the resulting plan.
    /// If the agent repeats the search on a finer grid, this describes the last search.
    pub struct ReachableSet {
        /// One frontier for each depth. The search stops at the horizon, when it finds its path, or
        /// when a frontier is empty. More than 6,000 states in total are subsampled evenly.
        pub rings: Vec<SearchFrontier>,
        /// The paths from the start to the extreme retained states in 14 directions of the phase plane.
        pub trails: Vec<StateSeries>,
        /// The number of retained states, before subsampling.
        pub kept: usize,
        /// Whether the last frontier is empty, so that a longer horizon would reach no further state.
        pub exhausted: bool,
        /// The result of the search.
        pub finding: SearchStatus,
        /// The path that became the initial guess, including the start; only the start if none did.
        pub way: StateSeries,
        /// The plan optimized from the initial guess, from the start to its deadline.
        pub plan: StateSeries,
        /// Whether `plan` reaches the camp and, if it is a plan to park, is parked at the horizon.
        pub arrives: bool,
    }
}

impl FromIterator<State> for StateSeries {
    fn from_iter<I: IntoIterator<Item = State>>(states: I) -> Self {
        let (positions, velocities) = states.into_iter().map(|state| (state.x, state.y)).unzip();
        Self { positions: Series(positions), velocities: Series(velocities) }
    }
}

/// Returns the start of `plan` and the state after each of its first `step_count` steps.
fn collect_states(plan: &Plan, step_count: usize) -> StateSeries {
    (0..=step_count).map(|step| plan.state_after(step)).collect()
}

/// A copy of the states that the latest search has retained.
struct SearchTree {
    /// The start, then every state in the order in which it was retained.
    states: Vec<State>,
    /// The index in `states` of each state's parent.
    parent_indices: Vec<usize>,
    /// For each depth, `[parent, state]` for each of its states.
    edges_by_depth: Vec<Vec<[State; 2]>>,
    is_exhausted: bool,
}

impl SearchTree {
    fn new(start: State) -> Self {
        Self {
            states: vec![start],
            parent_indices: vec![0],
            edges_by_depth: Vec::new(),
            is_exhausted: false,
        }
    }

    /// Appends the frontier of `search`. A search at depth 1 is a new one, and resets the tree.
    fn record_frontier(&mut self, search: &ForwardSearch) {
        if search.depth() == 1 {
            *self = Self::new(self.states[0]);
        }
        let nodes = search.parent_indices().zip(search.frontier());
        self.edges_by_depth
            .push(nodes.map(|(parent, state)| [self.states[parent], state]).collect());
        self.states.extend(search.frontier());
        self.parent_indices.extend(search.parent_indices());
        self.is_exhausted = search.is_exhausted();
    }

    fn find_extreme_paths(&self) -> Vec<StateSeries> {
        let [position_extent, velocity_extent] = [0, 1].map(|axis| {
            let values = self.states.iter().map(|state| state[axis]);
            values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
        });
        let find_extreme_index = |direction: u32| {
            let (sin, cos) = libm::sincos(TAU * f64::from(direction) / f64::from(DIRECTION_COUNT));
            // Scaling each axis by the other's extent normalizes the aspect ratio.
            let axis = State::new(cos * velocity_extent, sin * position_extent);
            let projections = self.states.iter().map(|state| state.dot(&axis)).enumerate().skip(1);
            projections.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
        };
        let mut indices: Vec<usize> = (0..DIRECTION_COUNT).filter_map(find_extreme_index).collect();
        indices.dedup();
        indices.into_iter().map(|index| self.reconstruct_path(index)).collect()
    }

    fn reconstruct_path(&self, end_index: usize) -> StateSeries {
        let get_parent = |&index: &usize| (index > 0).then(|| self.parent_indices[index]);
        let indices: Vec<usize> = std::iter::successors(Some(end_index), get_parent).collect();
        indices.into_iter().rev().map(|index| self.states[index]).collect()
    }

    fn subsample_frontiers(&self) -> Vec<SearchFrontier> {
        let stride = self.states.len().div_ceil(MAX_REPORTED_STATES);
        let subsample = |edges: &Vec<[State; 2]>| SearchFrontier {
            from: edges.iter().step_by(stride).map(|&[parent, _]| parent).collect(),
            to: edges.iter().step_by(stride).map(|&[_, state]| state).collect(),
        };
        self.edges_by_depth.iter().map(subsample).collect()
    }
}

impl<F: ForceField> ActiveInferenceAgent<F> {
    /// Plans from the current belief without a previous plan, and records the search.
    pub fn compute_reachable_set(&self) -> ReachableSet {
        let (task, start) = (&self.task, self.belief.mean);
        let mut tree = SearchTree::new(start);
        let planner = InitialPlanner::new(task, start);
        let optimizer = planner.plan_to_goal(|search| tree.record_frontier(search));
        let has_found_path = optimizer.is_some();
        let optimizer = optimizer.unwrap_or_else(|| planner.plan_from_zero_force(GoalKind::Stay));
        let guess = optimizer.rebuild_initial_guess(&task.model);
        let PlanOptimizer { plan, prior, guess_source, .. } = &optimizer;
        let (status, path_length) = match (guess_source, prior.kind) {
            (InitialGuessSource::Search, GoalKind::Stay) => {
                (SearchStatus::Parks, tree.edges_by_depth.len())
            }
            (InitialGuessSource::Search, GoalKind::Visit) => {
                let is_at_goal = task.goal.contains(guess.state_after(prior.deadline).x);
                let status =
                    if is_at_goal { SearchStatus::Visits } else { SearchStatus::ComesClose };
                (status, prior.deadline)
            }
            _ if has_found_path => (SearchStatus::Unneeded, 0),
            _ => (SearchStatus::Nothing, 0),
        };
        ReachableSet {
            rings: tree.subsample_frontiers(),
            trails: tree.find_extreme_paths(),
            kept: tree.states.len() - 1,
            exhausted: tree.is_exhausted,
            finding: status,
            way: collect_states(&guess, path_length),
            plan: collect_states(plan, prior.deadline),
            arrives: optimizer.reaches_goal(task),
        }
    }
}
