//! The observation of a mountain car.

use super::{Attempt, Behavior, CampVisit, PathSelectionReason, PathTarget, ScoredPath};
use crate::Series;

observable! {
    /// The car's state, and its driver's belief and plan.
    pub struct CarObservation {
        /// The car's true position.
        pub position: f64,
        /// The change in position in the last step; 0 after a collision with a wall or a `position`
        /// input.
        pub velocity: f64,
        /// The engine's force in the last step.
        pub force: f64,
        /// Whether `position` is within 0.05 of the camp.
        pub at_camp: bool,
        /// Whether the magnitude of `velocity` is at most 0.01, at any position.
        pub still: bool,
        /// The step since which `atCamp` and `still` have both been true without interruption; null
        /// if either is false.
        pub parked_at: Option<u32>,
        /// The car's latest passage through the camp since the last `position` input or change of
        /// settings; null if there is none.
        pub last_visit: Option<CampVisit>,
        /// The position that the sensor reported.
        pub reading: f64,
        /// The mean of the driver's belief about the position; `reading` for a driver with no
        /// filter.
        pub belief: f64,
        /// The standard deviation of the driver's belief about the position; 0 for a driver with no
        /// filter.
        pub belief_spread: f64,
        /// The predicted position for each step of the horizon. It starts at the next step, except
        /// for `rxinfer`, whose window starts at the step just taken.
        pub predicted: Series,
        /// The standard deviation of each position in `predicted`.
        pub spread: Series,
        /// The predicted positions from the next step on: `predicted`, without its first item for
        /// `rxinfer`.
        pub future: Series,
        /// The planned force of each step from the next on. The first is exactly the next step's
        /// force, unless an input intervenes.
        pub planned: Series,
        /// The number of steps until the goal prior applies: at the camp or, in fog, at the end of
        /// the selected path. 0 for a driver with no plan.
        pub deadline: usize,
        /// Half the precision-weighted sum of the plan's squared goal errors and squared forces; 0
        /// for a driver with no plan.
        pub plan_cost: f64,
        /// `reading` minus the position that the driver's model predicted for the last step. It is
        /// 0 after a `position` input, and with a correct model and an exact sensor.
        pub prediction_error: f64,
        /// The camp's position as known to the driver; null while it is hidden. A hidden camp that
        /// was moved keeps its last observed position until the car observes it elsewhere or
        /// reaches that position.
        pub known_camp: Option<f64>,
        /// In fog: the posterior mean of the terrain force at each of 33 evenly spaced knots from
        /// −2 to 2. Otherwise empty.
        pub believed_pull: Series,
        /// In fog: the posterior standard deviation at each knot of `believedPull`. Otherwise
        /// empty.
        pub pull_doubt: Series,
        /// In fog: the disjoint intervals of positions that the car has visited, each as `[low,
        /// high]`, in ascending order. Otherwise empty.
        pub felt: Vec<[f64; 2]>,
        /// In fog: the paths that the `active` agent scored at its latest selection, without any
        /// that the search did not find. Otherwise empty.
        pub options: Vec<ScoredPath>,
        /// The `name` of the item of `options` with the highest score; null if `options` is empty.
        pub heading: Option<PathTarget>,
        /// The term of the score that determined `heading`; null if `options` is empty.
        pub motive: Option<PathSelectionReason>,
        /// The step at which `heading` was selected; null if `options` is empty.
        pub chosen_at: Option<u32>,
        /// In fog: what the car is doing. For a driver other than `active` it is null, except just
        /// after a change of the hill.
        pub behavior: Option<Behavior>,
        /// The step at which `behavior` began; null if that is null.
        pub behavior_since: Option<u32>,
        /// In fog: up to the last 12 attempts, ending with the current one. Otherwise empty.
        pub attempts: Vec<Attempt>,
    }
}
