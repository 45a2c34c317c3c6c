//! Value iteration. The reference values are from pymdptoolbox 4.0b3, on Gymnasium's tables for the lake.

use crate::common::{assert_all_close, assert_close, run_steps, seeded_config};
use freewheel::Run;
use freewheel::grid::{GridSettings, GridWorld, Map, RolloutOutcome, StopReason, SweepOrder};
use proptest::prelude::*;

const ORDERS: [SweepOrder; 2] = [SweepOrder::Fastest, SweepOrder::Rows];

fn solve_map(
    map: &str,
    order: SweepOrder,
    [discount, slip, step_reward]: [f64; 3],
) -> Run<GridWorld> {
    run_steps(
        GridSettings { map: map.into(), order, discount, slip, step_reward, ..Default::default() },
        1_000_000,
    )
}

/// Asserts that the rollout ends in a goal, and returns its number of steps.
#[track_caller]
fn assert_reaches_goal(grid: &Run<GridWorld>) -> usize {
    let report = grid.state().routes();
    assert_eq!(report.map.replace('/', "").as_bytes()[*report.walk.last().unwrap() as usize], b'G');
    assert_eq!(report.fate, Some(RolloutOutcome::Goal));
    report.walk.len() - 1
}

#[test]
fn values_match_the_references() {
    let expected_values =
        [0.851558219, 0.907808219, 0.957808219, 0.0, 0.801558219, 0.0, 0.700273973, 0.0];
    let lake =
        [0.542025932, 0.498803187, 0.470695691, 0.4568517, 0.55845096, 0.0, 0.358348072, 0.0];
    for order in ORDERS {
        for (map, [discount, slip, step_reward, pit_reward], expected) in [
            ("...G/.X.H/S...", [1.0, 0.2, -0.04, -1.0], expected_values),
            ("SFFF/FHFH/FFFH/HFFG", [0.99, 2.0 / 3.0, 0.0, 0.0], lake),
        ] {
            let base = GridSettings { goal_reward: 1.0, tolerance: 1e-10, ..Default::default() };
            let settings = GridSettings {
                map: map.into(),
                order,
                discount,
                slip,
                step_reward,
                pit_reward,
                ..base
            };
            assert_all_close(
                &run_steps::<GridWorld>(settings, 100_000).observe().values[..8],
                &expected,
                1e-7,
            );
        }
    }
}

/// Derivation: a cell next to the goal gets 10, the cell below that −0.1 + 0.9·10, and so on.
#[test]
fn first_row_order_sweep_matches_the_derived_values() {
    let grid =
        run_steps::<GridWorld>(GridSettings { order: SweepOrder::Rows, ..Default::default() }, 1);
    assert_all_close(
        &grid.observe().values,
        &[-0.1, -0.1, 10.0, 0.0, -0.1, 0.0, 8.9, 10.0, -0.1, -0.1, 7.91, 8.9],
        1e-12,
    );
    let up = &grid.state().backups(10).unwrap()[0];
    assert_close(up.transitions[0].value, 8.9, 1e-12);
    assert_close(up.worth, 7.91, 1e-12);
}

#[test]
fn rollout_reaches_goal_when_self_loops_tie_with_progress() {
    for order in ORDERS {
        assert_eq!(assert_reaches_goal(&solve_map("G.../XXX./S...", order, [1.0, 0.0, 0.0])), 8);
        // The shortest path can slip into a pit, so the optimal path first leads away from the goal.
        assert_reaches_goal(&solve_map("......./.XXXXX./.XXHXX./.S....G", order, [1.0, 0.2, 0.0]));
    }
}

#[test]
fn rollout_reaches_goal_from_the_far_field() {
    let corridor = format!("S{}G", ".".repeat(400));
    for order in ORDERS {
        assert_eq!(assert_reaches_goal(&solve_map(&corridor, order, [0.9, 0.0, -0.1])), 401);
        assert_eq!(
            assert_reaches_goal(&solve_map(
                &corridor.chars().rev().collect::<String>(),
                order,
                [0.9, 0.0, -0.1]
            )),
            401
        );
        for slip in [0.0, 0.2] {
            assert!(
                assert_reaches_goal(&solve_map(
                    &Map::maze(101, 3).unwrap().text(),
                    order,
                    [0.9, slip, -0.1]
                )) >= 200
            );
        }
    }
}

#[test]
fn nonconvergence_stops_the_run_with_its_reason() {
    for order in ORDERS {
        let observation = solve_map("S.G/XXX/..X", order, [1.0, 0.1, -0.1]).observe();
        assert_eq!(
            (observation.ending, observation.sealed, observation.converged),
            (Some(StopReason::SealedOff), Some(6), false)
        );
        assert_eq!(
            solve_map("S..G", order, [1.0, 0.0, 0.1]).observe().ending,
            Some(StopReason::EndlessReward)
        );
        // Every action can enter a goal, so the values converge despite the positive step reward.
        assert!(solve_map("GSG", order, [1.0, 0.2, 0.1]).observe().converged);
    }
    assert_eq!(
        solve_map("S.X", SweepOrder::Rows, [1.0 - 1e-9, 0.0, -1.0]).observe().ending,
        Some(StopReason::TooSlow)
    );
}

fn create_open_map(side: usize) -> String {
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(side - 1.., "G");
    rows[side - 1].replace_range(..1, "S");
    rows.join("/")
}

/// The shortest path has 298 steps, and at most a fifth of all steps slip.
#[test]
fn rollout_on_a_large_open_map_is_near_the_shortest_path() {
    for order in ORDERS {
        for parameters in [[0.9, 0.2, -0.1], [0.5, 0.2, -0.1], [0.9, 0.2, 0.0], [0.95, 0.1, -1.0]] {
            let step_count =
                assert_reaches_goal(&solve_map(&create_open_map(150), order, parameters));
            assert!(step_count < 450, "{step_count} steps with {parameters:?}, {order:?}");
        }
    }
}

#[test]
fn small_distinct_action_values_do_not_tie() {
    for order in ORDERS {
        let settings = GridSettings {
            map: "SFFFFFFF/FFFFFFFF/FFFHFFFF/FFFFFHFF/FFFHFFFF/FHHFFFHF/FHFFHFHF/FFFHFFFG".into(),
            slip: 2.0 / 3.0,
            discount: 0.8,
            goal_reward: 1.0,
            step_reward: 0.0,
            pit_reward: 0.0,
            order,
            ..Default::default()
        };
        let lake = run_steps::<GridWorld>(settings, 1000);
        assert_eq!(lake.state().routes().ties[0], 1.0);
        assert!(lake.observe().policy.starts_with('U'));
    }
}

#[test]
fn symmetric_actions_tie() {
    for order in ORDERS {
        let get_ties = |map: &str| solve_map(map, order, [0.9, 0.2, -0.1]).state().routes().ties;
        let (open_ties, up_and_right) = (get_ties(&create_open_map(6)), 9.0);
        assert_eq!([10, 15, 20, 25, 30].map(|cell| open_ties[cell]), [up_and_right; 5]);
        assert_eq!(get_ties("..G../.XXX./..S..")[12], 12.0);
        assert_eq!(get_ties("G...G/...../..S../...../G...G")[12], 15.0);
    }
}

#[test]
fn rollout_outcomes_are_classified() {
    let get_outcome =
        |map, parameters| solve_map(map, SweepOrder::Rows, parameters).state().routes().fate;
    assert_eq!(run_steps::<GridWorld>(GridSettings::default(), 0).state().routes().fate, None);
    assert_eq!(get_outcome("..G", [0.9, 0.0, -0.1]), Some(RolloutOutcome::NoStart));
    assert_eq!(get_outcome("S.H", [0.9, 0.0, -5.0]), Some(RolloutOutcome::Pit));
    assert_eq!(get_outcome("S.XG", [0.9, 0.2, -0.1]), Some(RolloutOutcome::Never));
    // Never terminating returns more than the goal. In the second map a rare slip can terminate.
    assert_eq!(get_outcome("S.G", [0.9, 0.0, 5.0]), Some(RolloutOutcome::Never));
    assert_eq!(get_outcome("XGX/GSG/XXX", [0.9, 1e-6, 5.0]), Some(RolloutOutcome::Unfinished));
}

const SIDE: i32 = 6;
const ACTION_OFFSETS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// An independent transition model: each (successor, probability) of `action` in `cell`.
fn list_transitions(cells: &[u8], slip: f64, cell: usize, action: usize) -> Vec<(usize, f64)> {
    let (down, right) = ACTION_OFFSETS[action];
    let directions =
        [(down, right, 1.0 - slip), (right, down, slip / 2.0), (-right, -down, slip / 2.0)];
    let get_transition = |(down, right, probability): (i32, i32, f64)| {
        let (row, column) = (cell as i32 / SIDE + down, cell as i32 % SIDE + right);
        let is_inside = (0..SIDE).contains(&row) && (0..SIDE).contains(&column);
        let next = (row * SIDE + column) as usize;
        (if is_inside && cells[next] != b'X' { next } else { cell }, probability)
    };
    directions
        .into_iter()
        .map(get_transition)
        .filter(|&(_, probability)| probability > 0.0)
        .collect()
}

proptest! {
    #![proptest_config(seeded_config(400))]

    #[test]
    fn values_ties_and_rollout_match_an_independent_model(
        mut cells in prop::collection::vec(prop::sample::select(&b"..........XXXGH"[..]), 36),
        start in 0..36_usize,
        discount in 0.0..0.99,
        slip in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0],
        step_reward in prop_oneof![Just(0.0), -1.0..1.0],
        order in prop::sample::select(&ORDERS[..]),
    ) {
        cells[start] = b'S';
        let map = cells.chunks(6).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        let grid = solve_map(&map, order, [discount, slip, step_reward]);
        let (observation, report) = (grid.observe(), grid.state().routes());
        let policy = observation.policy.replace('/', "");
        let get_action = |cell: usize| "UDLR".find(&policy[cell..=cell]);

        for cell in (0..36).filter(|&cell| b".S".contains(&cells[cell])) {
            let get_weighted_return = |(next, probability): (usize, f64)| probability * match cells[next] {
                b'G' => 10.0,
                b'H' => -10.0,
                _ => step_reward + discount * observation.values[next],
            };
            let action_values: [f64; 4] =
                std::array::from_fn(|action| list_transitions(&cells, slip, cell, action).into_iter().map(get_weighted_return).sum());
            let max_value = action_values.into_iter().fold(f64::MIN, f64::max);
            assert_close(observation.values[cell], max_value, 2e-5);

            let backups = grid.state().backups(cell).unwrap();
            prop_assert!(backups[get_action(cell).unwrap()].best);
            let is_far_field = step_reward != 0.0 && (max_value - step_reward / (1.0 - discount)).abs() < 1e-4 / (1.0 - discount);
            for (action, backup) in backups.iter().enumerate() {
                assert_close(backup.worth, action_values[action], 1e-12);
                prop_assert_eq!(backup.best, report.ties[cell] as u8 & (1 << action) != 0);
                let gap = max_value - action_values[action];
                prop_assert!(backup.best || gap > 1e-10 * max_value.abs());
                let tolerance = if is_far_field { 2e-5 } else { 2e-9 * max_value.abs() };
                prop_assert!(!backup.best || gap <= tolerance);
            }
        }

        let list_policy_transitions = |cell| get_action(cell).map_or(Vec::new(), |action| list_transitions(&cells, slip, cell, action));
        let rollout: Vec<usize> = report.walk.iter().map(|&cell| cell as usize).collect();
        prop_assert_eq!((rollout[0], report.start, report.height), (start, Some(start), 6));
        prop_assert!(rollout.windows(2).all(|pair| list_policy_transitions(pair[0]).iter().any(|&(next, _)| next == pair[1])));
        let mut reachable = std::collections::BTreeSet::from([start]);
        for _ in 0..36 {
            reachable.extend(reachable.clone().into_iter().flat_map(list_policy_transitions).map(|(next, _)| next));
        }
        let expected = match cells[*rollout.last().unwrap()] {
            b'G' => RolloutOutcome::Goal,
            b'H' => RolloutOutcome::Pit,
            _ if reachable.iter().any(|&cell| b"GH".contains(&cells[cell])) => RolloutOutcome::Unfinished,
            _ => RolloutOutcome::Never,
        };
        prop_assert_eq!(report.fate, Some(expected));
    }
}
