//! The observation fields that a figure's sentences rest on: `behavior` and `last_visit`.

use super::{create_run, edit_settings};
use crate::common::{assert_close, collect_observations};
use freewheel::Run;
use freewheel::car::Behavior::{self, *};
use freewheel::car::{
    CarInput, CarObservation, CarSettings, Driver, MountainCar, PathTarget, apply_brush,
    list_presets,
};

fn create_fog_run(edit: impl FnOnce(&mut CarSettings)) -> Run<MountainCar> {
    create_run(CarSettings { fog: true, ..edit_settings(edit) })
}

/// Returns each behavior of the next `step_count` steps, the current one included, with its duration.
fn list_behaviors(run: &mut Run<MountainCar>, step_count: u32) -> (Vec<Behavior>, Vec<usize>) {
    let observations = [vec![run.observe()], collect_observations(run, step_count)].concat();
    observations
        .chunk_by(|a, b| a.behavior == b.behavior)
        .map(|chunk| (chunk[0].behavior.unwrap(), chunk.len()))
        .unzip()
}

#[test]
fn behaviors_follow_the_charge_the_change_of_plan_and_the_swing() {
    let (behaviors, durations) = list_behaviors(&mut create_fog_run(|_| {}), 45);
    assert_eq!(behaviors, [Charging, FellShort, ChangedPlan, Retreating, RunningUp, Holding]);
    assert!(durations.iter().all(|&duration| duration >= 4), "{durations:?}");

    let mut run = create_fog_run(|settings| settings.learning = false);
    assert_eq!(list_behaviors(&mut run, 100).0, [Charging, FellShort, RolledBack]);

    let mut run = create_fog_run(|settings| settings.hidden_camp = true);
    let expected = [Exploring, FellShort, ChangedPlan, Retreating, RunningUp, Approaching, Holding];
    assert_eq!(list_behaviors(&mut run, 45).0, expected);
}

/// Checks the behavior of `observation`, the last of `history`, against its other fields.
fn check_behavior(history: &[CarObservation], settings: &CarSettings) -> bool {
    let observation = history.last().unwrap();
    let onset = &history[observation.behavior_since.unwrap() as usize];
    let get_direction = |observation: &CarObservation| match observation.heading.unwrap() {
        PathTarget::Left => -1.0,
        PathTarget::Right => 1.0,
        _ => (settings.goal - observation.belief).signum(),
    };
    let has_error = |sign: f64| {
        history.iter().any(|past| sign * past.prediction_error * get_direction(past) > 0.0)
    };
    let direction = get_direction(onset);
    match observation.behavior.unwrap() {
        Charging => onset.believed_pull.iter().all(|&force| force == 0.0),
        Approaching => observation.heading == Some(PathTarget::Camp),
        GettingNearer | Exploring => {
            matches!(observation.heading, Some(PathTarget::Left | PathTarget::Right))
        }
        FellShort => has_error(-1.0),
        Overshot => has_error(1.0),
        RolledBack => !settings.learning && onset.velocity * onset.force < 0.0,
        PlanningDetour | ChangedPlan => onset.planned.iter().any(|force| force * direction < 0.0),
        Retreating => observation.velocity * get_direction(observation) <= 0.0,
        Swinging | RunningUp => onset.velocity * direction > 0.0,
        Holding => (observation.position - settings.goal).abs() <= 0.15,
        Resting => observation.heading == Some(PathTarget::Rest),
        HillChanged | HillChangeFelt => false,
    }
}

#[test]
fn each_behavior_is_true_of_the_run() {
    let variants: [fn(&mut CarSettings); 6] = [
        |_| {},
        |settings| settings.learning = false,
        |settings| settings.hidden_camp = true,
        |settings| settings.sensor_noise = 0.02,
        |settings| (settings.horizon, settings.curiosity) = (12, false),
        |settings| (settings.start, settings.goal) = (settings.goal, -1.2),
    ];
    for preset in list_presets() {
        for edit in variants {
            let mut settings = edit_settings(|settings| {
                (settings.hill, settings.start, settings.goal) =
                    (preset.hill.clone(), preset.start, preset.goal);
                settings.fog = true;
            });
            edit(&mut settings);
            let mut run = create_run(settings.clone());
            let history = [vec![run.observe()], collect_observations(&mut run, 60)].concat();
            for step in 0..history.len() {
                let behavior = history[step].behavior;
                assert!(
                    check_behavior(&history[..=step], &settings),
                    "{behavior:?} at step {step} of {settings:?}"
                );
            }
        }
    }
}

#[test]
fn hill_change_is_reported_until_the_car_feels_it() {
    let mut run = create_fog_run(|_| {});
    run.step(50).unwrap();
    // The change is in the valley, so a car that is parked on the slope does not feel it.
    run.retune(|settings| settings.hill = apply_brush(&[], -0.7, 0.012).unwrap()).unwrap();
    assert_eq!(list_behaviors(&mut run, 20).0, [HillChanged]);
    run.act(CarInput::Position(-0.5)).unwrap();
    assert_eq!(list_behaviors(&mut run, 3).0, [HillChanged, HillChangeFelt]);
    run.step(60).unwrap();
    run.act(CarInput::Position(-0.5)).unwrap();
    let observation = run.observe();
    let hill_changes: Vec<bool> =
        observation.attempts.iter().map(|attempt| attempt.hill_changed).collect();
    assert_eq!(hill_changes, [false, true, false]);
    assert_ne!(observation.behavior, Some(HillChanged));
}

/// On flat ground without friction, full throttle gives the velocity 0.04·n and the position
/// 0.02·n·(n + 1): 0.40 at step 4, 0.60 at step 5 and 0.84 at step 6.
#[test]
fn last_visit_has_the_speed_at_the_goal_even_if_one_step_crosses_it() {
    for (goal, expected_step) in [(0.42, 4), (0.5, 5)] {
        let mut run = create_run(edit_settings(|settings| {
            (settings.agent, settings.hill) = (Driver::Manual, vec![0.0; 3]);
            (settings.start, settings.goal, settings.friction) = (0.0, goal, 0.0);
        }));
        run.act(CarInput::Pedal(1.0)).unwrap();
        run.step(3).unwrap();
        assert!(run.observe().last_visit.is_none());
        run.step(4).unwrap();
        let visit = run.observe().last_visit.unwrap();
        assert_eq!(visit.step, expected_step);
        assert_close(visit.speed, 0.04 * f64::from(expected_step), 1e-12);
    }
}
