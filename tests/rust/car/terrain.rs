//! Terrain: the classic hill, custom hills, the brush and the random generator.

use super::{create_run, edit_settings, evaluate_settings};
use crate::common::{assert_close, collect_observations, run_steps, seeded_config};
use freewheel::Run;
use freewheel::car::{
    CarSettings, Driver, MountainCar, Outcome, Preset, PresetName, Terrain, apply_brush,
    apply_stroke, list_presets,
};
use freewheel::inference::dynamics::ForceField;
use proptest::prelude::*;
use std::collections::HashSet;

#[test]
fn force_is_negative_slope_of_height() {
    let differentiate =
        |get_value: &dyn Fn(f64) -> f64, x: f64| (get_value(x + 1e-6) - get_value(x - 1e-6)) / 2e-6;
    for terrain in [Terrain::Classic, Terrain::new(&[1.0, 0.0, 0.6, 0.2, 1.0]).unwrap()] {
        for x in [-1.7, -0.5, -0.1, 0.1, 0.5, 1.1, 1.9] {
            assert_close(
                terrain.compute_force(x).force,
                -differentiate(&|x| terrain.height(x).unwrap(), x),
                1e-9,
            );
            assert_close(
                terrain.compute_force(x).gradient,
                differentiate(&|x| terrain.compute_force(x).force, x),
                1e-8,
            );
        }
    }
    // 0.05·(2/3 + 2/27 + 1/256), since 1 + 5x² = 9/4 there.
    assert_close(
        Terrain::Classic.compute_force(0.5).force,
        -0.05 * (2.0 / 3.0 + 2.0 / 27.0 + 1.0 / 256.0),
        1e-15,
    );
}

/// Central differences are exact for a parabola, and so is the cubic between two inner heights.
#[test]
fn spline_reproduces_parabola() {
    let terrain = Terrain::new(&[4.0, 1.0, 0.0, 1.0, 4.0]).unwrap();
    for x in [-2.0, -1.0, -0.7, 0.0, 0.3, 0.99, 2.0] {
        assert_close(terrain.height(x).unwrap(), 0.05 * x * x, 1e-15);
    }
    // The last tangent is one-sided: a rise of 3 over 1.
    assert_close(terrain.compute_force(2.0).force, -0.15, 1e-15);
}

#[test]
fn invalid_hill_error_names_location() {
    let mut spike = vec![0.0; 33];
    spike[20] = 1.0;
    for (hill, expected_text) in [
        (vec![0.0, 1.0], "received 2"),
        (vec![0.0; 66], "65"),
        (vec![0.0, 0.0, 4.5], "item 3"),
        (vec![0.0, f64::NAN, 0.0], "item 2"),
        (spike, "x = 0.50"),
    ] {
        let error =
            Run::<MountainCar>::new(edit_settings(|settings| settings.hill = hill)).err().unwrap();
        assert!(error.field().starts_with("hill") && error.to_string().contains(expected_text));
    }
}

#[test]
fn height_rejects_non_finite_and_out_of_range_positions() {
    for terrain in [Terrain::Classic, Terrain::new(&[1.0, 0.0, 1.0]).unwrap()] {
        for position in [f64::NAN, f64::INFINITY, -1e308, 1000.5] {
            assert_eq!(terrain.height(position).unwrap_err().field(), "position");
        }
        assert!([-1000.0, 1000.0].iter().all(|&x| terrain.height(x).unwrap().is_finite()));
    }
}

#[test]
fn wall_stops_and_supports_car() {
    let flat = CarSettings { hill: vec![0.0; 3], agent: Driver::Naive, ..Default::default() };
    let observation = run_steps::<MountainCar>(flat, 40).observe();
    assert_eq!((observation.position, observation.velocity), (2.0, 0.0));
    // A slope of 1.5 exerts 0.075, which exceeds the engine limit, so only the wall holds the car.
    let steep = CarSettings { hill: vec![3.0, 0.0, -3.0], goal: 2.0, ..Default::default() };
    assert_eq!(evaluate_settings(steep).outcome, Outcome::Straight);
}

fn get_preset_settings(name: PresetName) -> CarSettings {
    let Preset { hill, start, goal, .. } =
        list_presets().into_iter().find(|preset| preset.name == name).unwrap();
    CarSettings { hill, start, goal, ..Default::default() }
}

/// Whether the default car can reach the goal without going left of `min_position`, by a search
/// with a finer grid and more forces than the crate's.
fn can_reach_goal(settings: &CarSettings, min_position: f64) -> bool {
    let terrain = Terrain::new(&settings.hill).unwrap();
    let mut visited = HashSet::new();
    let mut stack = vec![(settings.start, 0.0)];
    while let Some((x, v)) = stack.pop() {
        for force in [-0.04, -0.02, 0.0, 0.02, 0.04] {
            let v: f64 = 0.9 * v + terrain.compute_force(x).force + force;
            // Treating `min_position` as a wall can only add paths.
            let (x, v) = if x + v < min_position { (min_position, 0.0) } else { (x + v, v) };
            if x >= settings.goal - 0.05 {
                return true;
            }
            if visited.insert(((x * 300.0).floor() as i32, (v * 500.0).floor() as i32)) {
                stack.push((x, v));
            }
        }
    }
    false
}

/// Counts the maximal intervals between the start and the goal whose terrain force satisfies
/// `predicate`.
fn count_intervals(settings: &CarSettings, predicate: impl Fn(f64) -> bool) -> usize {
    let terrain = Terrain::new(&settings.hill).unwrap();
    let get_position =
        |index| settings.start + (settings.goal - settings.start) * f64::from(index) / 200.0;
    let matches: Vec<bool> =
        (0..200).map(|index| predicate(terrain.compute_force(get_position(index)).force)).collect();
    matches.chunk_by(|a, b| a == b).filter(|interval| interval[0]).count()
}

#[test]
fn presets_have_documented_properties() {
    for Preset { name, .. } in list_presets() {
        let outcome = evaluate_settings(get_preset_settings(name)).outcome;
        let naive_outcome =
            evaluate_settings(CarSettings { agent: Driver::Naive, ..get_preset_settings(name) })
                .outcome;
        if name == PresetName::Unclimbable {
            assert_eq!((outcome, naive_outcome), (Outcome::TooWeak, Outcome::TooWeak));
        } else {
            assert_eq!((outcome, naive_outcome), (Outcome::Swung, Outcome::Missed), "{name:?}");
        }
    }
    let is_too_steep = |force| force < -0.04;
    let is_downhill = |force| force > 0.01;
    let two_valleys = get_preset_settings(PresetName::TwoValleys);
    assert_eq!(
        (count_intervals(&two_valleys, is_too_steep), count_intervals(&two_valleys, is_downhill)),
        (2, 1)
    );
    let staircase = get_preset_settings(PresetName::Staircase);
    assert_eq!(
        (count_intervals(&staircase, is_too_steep), count_intervals(&staircase, is_downhill)),
        (3, 0)
    );
    assert!(!can_reach_goal(&get_preset_settings(PresetName::Unclimbable), -2.0));

    let detour = get_preset_settings(PresetName::Detour);
    let crest = -0.5;
    let terrain = Terrain::new(&detour.hill).unwrap();
    assert!(
        terrain.height(crest).unwrap()
            > terrain.height(crest - 0.3).unwrap().max(terrain.height(crest + 0.3).unwrap())
    );
    assert!(can_reach_goal(&detour, -2.0) && !can_reach_goal(&detour, crest));
}

#[test]
fn generated_scenario_is_solved_by_agent_but_not_by_full_throttle() {
    for (engine_limit, friction) in [(0.04, 0.1), (0.01, 0.02), (0.08, 0.1)] {
        let base_settings = CarSettings { engine_limit, friction, ..Default::default() };
        let mut hills = Vec::new();
        for seed in 0..8 {
            let scenario =
                create_run(base_settings.clone()).state().generate_scenario(seed).unwrap();
            assert!(!hills.contains(&scenario.hill));
            hills.push(scenario.hill.clone());
            let settings = CarSettings {
                hill: scenario.hill,
                start: scenario.start,
                goal: scenario.goal,
                ..base_settings
            };
            assert!(run_steps::<MountainCar>(settings.clone(), 400).observe().parked_at.is_some());
            let naive_observations = collect_observations(
                &mut create_run(CarSettings { agent: Driver::Naive, ..settings }),
                100,
            );
            assert!(naive_observations.iter().all(|observation| !observation.at_camp));
        }
    }
}

#[test]
fn brush_raises_terrain_locally() {
    let terrain = Terrain::new(&apply_brush(&[], -0.5, 0.01).unwrap()).unwrap();
    assert_close(
        terrain.height(-0.5).unwrap(),
        Terrain::Classic.height(-0.5).unwrap() + 0.01,
        1e-4,
    );
    for x in [-1.9, 0.5, 1.3] {
        assert_close(terrain.height(x).unwrap(), Terrain::Classic.height(x).unwrap(), 1e-4);
    }
    assert_eq!(apply_brush(&[], 0.0, f64::NAN).unwrap_err().field(), "lift");
    assert_eq!(apply_brush(&[0.0], 0.0, 0.0).unwrap_err().field(), "hill");
}

#[test]
fn repeated_brush_reaches_maximum_height() {
    let mut hill = vec![0.0; 3];
    for _ in 0..400 {
        hill = apply_brush(&hill, 0.0, 0.002).unwrap();
    }
    assert!(hill[16] > 3.9 && hill[0] < 0.1, "{hill:?}");
}

#[test]
fn stroke_fits_last_crossing_at_any_point_density() {
    let get_target_height = |x: f64| 0.03 + 0.02 * (3.0 * x).sin();
    for segment_count in [16, 400] {
        let get_position = |index: usize| -1.0 + 2.0 * index as f64 / segment_count as f64;
        let forward_pass = (0..=segment_count).map(|index| [get_position(index), 0.1]);
        let return_pass = (0..=segment_count)
            .rev()
            .map(|index| [get_position(index), get_target_height(get_position(index))]);
        let path: Vec<_> = forward_pass.chain(return_pass).collect();
        let terrain = Terrain::new(&apply_stroke(&[0.0; 3], &path).unwrap()).unwrap();
        for x in [-1.0, -0.7, -0.2, 0.3, 0.8] {
            assert_close(terrain.height(x).unwrap(), get_target_height(x), 5e-4);
        }
        assert_close(terrain.height(1.9).unwrap(), 0.0, 1e-4);
    }
    assert_eq!(apply_stroke(&[], &[]).unwrap_err().field(), "path");
    assert_eq!(apply_stroke(&[], &[[f64::NAN, 0.0], [0.0, 0.0]]).unwrap_err().field(), "path");
}

proptest! {
    #![proptest_config(seeded_config(60))]

    #[test]
    fn any_stroke_returns_valid_hill(
        path in prop::collection::vec([-2.5..2.5, -0.5..0.5], 1..12),
    ) {
        prop_assert!(Terrain::new(&apply_stroke(&[], &path).unwrap()).is_ok());
    }

    #[test]
    fn brush_returns_valid_hill_and_zero_lift_is_identity(
        mut hill in prop_oneof![
            Just(vec![]),
            Just(vec![0.0; 65]),
            prop::collection::vec(-4.0..4.0, 3..6),
        ],
        edits in prop::collection::vec((-2.5..2.5, prop_oneof![-0.02..0.02, -1e3..1e3]), 1..12),
    ) {
        prop_assume!(Terrain::new(&hill).is_ok());
        for (position, lift) in edits {
            hill = apply_brush(&hill, position, lift).unwrap();
            prop_assert!(Terrain::new(&hill).is_ok() && hill.len() >= 33);
            assert!(hill.iter().all(|height| format!("{height:.3}").parse() == Ok(*height)));
            prop_assert_eq!(&apply_brush(&hill, position, 0.0).unwrap(), &hill);
        }
    }
}
