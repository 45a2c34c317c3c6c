//! Scores each candidate path by its utility plus its expected information gain, and selects the best.
//!
//! The score is analogous to the negative expected free energy. Its weights were set by hand.

use super::candidate_paths::CandidatePaths;
use super::{TerrainEstimator, UnknownTerrainTask};
use crate::Series;
use crate::car::agent::path_search::PathSearchResult;

/// The discount factor of information gain.
const DISCOUNT_PER_STEP: f64 = 0.95;
/// Information gain after this many steps has a weight below 1e-4, and is omitted.
const MAX_INFORMATION_STEPS: usize = 180;
/// Subtracted from the score of every option but `Rest`.
const MOVEMENT_COST: f64 = 0.3;
/// The utility of reaching the goal, for each step that remains of the horizon plus `BONUS_STEPS`.
const UTILITY_PER_STEP: f64 = 5.0;
const BONUS_STEPS: usize = 10;
/// The utility of reducing the distance to a known goal by 1.
const UTILITY_PER_DISTANCE: f64 = 2.0;

observable! {
    /// The destination of a path that the agent can select in fog.
    #[derive(Copy, Eq)]
    pub enum PathTarget {
        /// The camp.
        Camp,
        /// The leftmost position that is reachable on the believed hill.
        Left,
        /// The rightmost position that is reachable on the believed hill.
        Right,
        /// The current position: the agent brakes as far as its engine allows.
        Rest,
    }

    /// A candidate path and its score.
    pub struct ScoredPath {
        /// The path's destination.
        pub name: PathTarget,
        /// The believed position at the selection, then the position after each step of the path on
        /// the believed hill.
        pub positions: Series,
        /// The discounted information gain about the hill along the path, in nats. It is reported
        /// whether or not `curiosity` is on.
        pub information_gain: f64,
        /// The utility of reaching the camp, or of the change in distance to a known camp.
        pub worth: f64,
        /// `worth`, plus `informationGain` if `curiosity` is on, minus 0.3 for moving. 0 for `rest`.
        pub score: f64,
    }

    /// The term of the score that determined which path was selected.
    #[derive(Copy, Eq)]
    pub enum PathSelectionReason {
        /// The path to the camp was selected, and would also be with `curiosity` off.
        Camp,
        /// A path to the left or right was selected because it ends nearer to the camp, and would
        /// also be with `curiosity` off.
        Nearer,
        /// Another option would be selected with `curiosity` off.
        Curiosity,
        /// `rest` was selected, because no path has a positive score.
        Nothing,
    }
}

#[derive(Clone, Debug)]
pub struct PathSelection {
    pub options: Vec<ScoredPath>,
    pub target: PathTarget,
    pub reason: PathSelectionReason,
}

impl PathSelection {
    pub fn new(
        paths: &CandidatePaths,
        task: &UnknownTerrainTask,
        estimator: &TerrainEstimator,
    ) -> Self {
        let goal_forces = match &paths.to_goal {
            Some(PathSearchResult::Parks(forces) | PathSearchResult::Visits(forces)) => {
                Some(forces)
            }
            _ => None,
        };
        let candidates = [
            (PathTarget::Camp, goal_forces),
            (PathTarget::Left, paths.leftmost.as_ref()),
            (PathTarget::Right, paths.rightmost.as_ref()),
        ];
        let moving_options = candidates
            .into_iter()
            .filter_map(|(target, forces)| Some(score_path(target, forces?, task, estimator)));
        let rest_option = ScoredPath {
            name: PathTarget::Rest,
            positions: Series(vec![estimator.belief.mean.x]),
            information_gain: 0.0,
            worth: 0.0,
            score: 0.0,
        };
        let options: Vec<ScoredPath> = moving_options.chain([rest_option]).collect();
        let target = find_best_target(&options, |option| option.score);
        let target_by_utility = find_best_target(&options, |option| match option.name {
            PathTarget::Rest => 0.0,
            _ => option.worth - MOVEMENT_COST,
        });
        let reason = match target {
            PathTarget::Rest => PathSelectionReason::Nothing,
            _ if target != target_by_utility => PathSelectionReason::Curiosity,
            PathTarget::Camp => PathSelectionReason::Camp,
            PathTarget::Left | PathTarget::Right => PathSelectionReason::Nearer,
        };
        Self { options, target, reason }
    }
}

/// Returns the target of the option that maximizes `get_score`. A tie selects the last.
fn find_best_target(options: &[ScoredPath], get_score: impl Fn(&ScoredPath) -> f64) -> PathTarget {
    let best = options.iter().max_by(|a, b| get_score(a).total_cmp(&get_score(b)));
    best.map_or(PathTarget::Rest, |option| option.name)
}

fn score_path(
    target: PathTarget,
    forces: &[f64],
    task: &UnknownTerrainTask,
    estimator: &TerrainEstimator,
) -> ScoredPath {
    let TerrainEstimator { force_posterior, model, belief, known_goal, .. } = estimator;
    let start = belief.mean;
    let mut state = start;
    let mut positions = vec![state.x];
    for &force in forces {
        state = model.step(state, force);
        positions.push(state.x);
    }
    let mut information_gain = 0.0;
    let mut discount = 1.0;
    let gains = force_posterior.compute_information_gains(&positions, task.measurement_variance());
    for gain in gains.take(MAX_INFORMATION_STEPS) {
        information_gain += discount * gain;
        discount *= DISCOUNT_PER_STEP;
    }
    let utility = match (target, known_goal) {
        (PathTarget::Camp, _) => {
            UTILITY_PER_STEP * (task.horizon + BONUS_STEPS - forces.len()) as f64
        }
        (_, Some(goal)) => {
            UTILITY_PER_DISTANCE * (goal.distance_to(start.x) - goal.distance_to(state.x))
        }
        (_, None) => 0.0,
    };
    let epistemic_value = if task.values_information { information_gain } else { 0.0 };
    ScoredPath {
        name: target,
        positions: Series(positions),
        information_gain,
        worth: utility,
        score: utility - MOVEMENT_COST + epistemic_value,
    }
}
