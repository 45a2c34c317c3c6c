//! The report of the states that the agent's search reaches.

use super::{create_run, edit_settings};
use crate::common::{assert_close, seeded_config};
use freewheel::car::{CarSettings, Driver, ReachableSet, SearchStatus, StateSeries};
use proptest::prelude::*;

fn compute_reachable_set(settings: CarSettings) -> Option<ReachableSet> {
    create_run(settings).state().compute_reachable_set()
}

fn to_pairs(states: &StateSeries) -> Vec<[f64; 2]> {
    states.positions.iter().zip(states.velocities.iter()).map(|(&x, &v)| [x, v]).collect()
}

/// Returns the control force of a transition on the hill x²/2, whose terrain force is −0.05·x.
fn infer_force([x, v]: [f64; 2], [next_x, next_v]: [f64; 2], friction: f64) -> f64 {
    assert_close(next_x, x + next_v, 1e-9);
    next_v - v + 0.05 * x + friction * v
}

#[test]
fn search_fails_at_horizon_10_and_parks_at_default_horizon() {
    let short_horizon =
        compute_reachable_set(edit_settings(|settings| settings.horizon = 10)).unwrap();
    assert_eq!(
        (short_horizon.finding, short_horizon.rings.len(), short_horizon.arrives),
        (SearchStatus::Nothing, 10, false)
    );
    assert!(
        short_horizon
            .rings
            .iter()
            .flat_map(|frontier| to_pairs(&frontier.to))
            .all(|[x, _]| x < 0.45)
    );

    // The minimum parking time is 16 steps, and the last step only brakes.
    let default_horizon = compute_reachable_set(CarSettings::default()).unwrap();
    assert_eq!(
        (default_horizon.finding, default_horizon.rings.len(), default_horizon.arrives),
        (SearchStatus::Parks, 15, true)
    );
    let path = to_pairs(&default_horizon.way);
    assert!(path.iter().any(|&[x, _]| x < -0.7), "the path must reverse first");
    assert_close(path[15][0], 0.5, 0.05);
}

#[test]
fn reported_plan_matches_agent_plan() {
    let plan = compute_reachable_set(CarSettings::default()).unwrap().plan;
    let predicted = create_run(CarSettings::default()).observe().predicted;
    assert_eq!(plan.positions[1..], predicted[..plan.positions.len() - 1]);
}

#[test]
fn naive_driver_has_no_reachable_set() {
    assert!(
        compute_reachable_set(edit_settings(|settings| settings.agent = Driver::Naive)).is_none()
    );
}

proptest! {
    #![proptest_config(seeded_config(12))]

    #[test]
    fn every_reported_transition_is_feasible(
        horizon in 2..9_usize,
        limit in 0.01..0.03,
        friction in 0.0..0.3,
    ) {
        let hill = (0..=8).map(|knot| (f64::from(knot) / 2.0 - 2.0).powi(2) / 2.0).collect();
        let settings = CarSettings {
            hill, horizon, friction, engine_limit: limit, start: 0.0, goal: 1.4,
            ..Default::default()
        };
        let actual = compute_reachable_set(settings).unwrap();
        let is_search_action = |from, to| {
            let force = infer_force(from, to, friction).abs();
            force < 1e-9 || (force - limit).abs() < 1e-9
        };
        prop_assert_eq!(actual.rings.len(), horizon);
        for frontier in &actual.rings {
            let mut steps = to_pairs(&frontier.from).into_iter().zip(to_pairs(&frontier.to));
            prop_assert!(steps.all(|(from, to)| is_search_action(from, to)));
        }
        let extreme_paths: Vec<_> = actual.trails.iter().map(to_pairs).collect();
        for path in &extreme_paths {
            prop_assert_eq!(path[0], [0.0, 0.0]);
            prop_assert!(path.windows(2).all(|step| is_search_action(step[0], step[1])));
        }
        let max_position = extreme_paths.iter().map(|path| path[path.len() - 1][0]).fold(0.0, f64::max);
        prop_assert!(actual.rings.iter().flat_map(|frontier| to_pairs(&frontier.to)).all(|[x, _]| x <= max_position));
    }
}
