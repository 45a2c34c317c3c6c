//! Scores, and comparisons between drivers.

use super::{create_run, edit_settings};
use crate::common::{assert_close, collect_observations, run_steps};
use freewheel::car::{CarInput, CarSettings, ComparedDriver, Driver, MountainCar, Score};
use freewheel::{Job, Run, Simulation};

fn compute_score(run: &Run<MountainCar>) -> Score {
    run.timeline().compute_score().complete()
}

/// On flat, frictionless terrain, full force and then half force backwards twice move the car by
/// 0.04 + 0.02 + 0.
#[test]
fn manual_score_counts_recorded_forces() {
    let frictionless = CarSettings { hill: vec![0.0; 3], friction: 0.0, ..Default::default() };
    let mut run = create_run(CarSettings { start: 0.0, goal: 0.1, ..frictionless });
    run.retune(|settings| settings.agent = Driver::Manual).unwrap();
    for force in [0.04, -0.02, -0.02] {
        assert_eq!(compute_score(&run).steps, None);
        run.act(CarInput::Force(force)).unwrap();
        run.step(1).unwrap();
    }
    run.act(CarInput::Force(0.0)).unwrap();
    run.step(2).unwrap();
    assert_eq!(compute_score(&run), Score { steps: Some(3), energy: 1.5, fair: true });
    let observation = run.observe();
    assert!(observation.at_camp && observation.still && observation.parked_at == Some(3));
    run.seek(2).unwrap();
    assert_eq!(compute_score(&run).steps, Some(3), "the score does not depend on the playhead");
    run.act(CarInput::Force(0.0)).unwrap();
    assert_eq!(compute_score(&run), Score { steps: None, energy: 1.25, fair: true });
}

/// A manual run on the classic hill that replays the agent's forces for `step_count` steps.
fn replay_agent_forces(step_count: u32) -> Run<MountainCar> {
    let mut agent_run = create_run(CarSettings::default());
    let mut run = create_run(edit_settings(|settings| settings.agent = Driver::Manual));
    for _ in 0..step_count {
        agent_run.step(1).unwrap();
        run.act(CarInput::Force(agent_run.observe().force)).unwrap();
        run.step(1).unwrap();
    }
    run
}

#[test]
fn same_forces_get_same_score_and_early_departure_gets_none() {
    let expected = compute_score(&create_run(CarSettings::default()));
    let parked_step = expected.steps.unwrap();
    for parked_duration in [0, 13, 100, 299, 300] {
        let mut run = replay_agent_forces(parked_step + parked_duration);
        assert_eq!(run.observe().parked_at, Some(parked_step));
        run.act(CarInput::Force(0.0)).unwrap();
        if parked_duration < 300 {
            assert_eq!(compute_score(&run).steps, None, "after {parked_duration} parked steps");
        } else {
            assert_eq!(compute_score(&run), expected);
        }
    }
}

#[test]
fn holding_forces_keep_car_at_goal() {
    // The terrain force's magnitude is 0.0372 at 0.5, and decreases uphill.
    for (engine_limit, position, can_hold) in [
        (0.04, 0.5, true),
        (0.04, 0.46, true),
        (0.037, 0.54, true),
        (0.03, 0.5, false),
        (0.08, 0.3, false),
    ] {
        let settings = CarSettings { engine_limit, start: position, ..Default::default() };
        let mut run = create_run(CarSettings { agent: Driver::Manual, ..settings });
        let forces = run.state().compute_holding_forces();
        assert_eq!(forces.is_some(), can_hold, "engine {engine_limit} at {position}");
        for force in forces.into_iter().flatten() {
            run.act(CarInput::Force(force)).unwrap();
            run.step(1).unwrap();
        }
        run.step(5000).unwrap();
        assert_eq!(compute_score(&run).steps, can_hold.then_some(0));
    }
}

#[test]
fn agent_score_matches_history_and_interventions_are_unfair() {
    let actual = compute_score(&create_run(CarSettings::default()));
    let observations = collect_observations(&mut create_run(CarSettings::default()), 200);
    let last_unparked_index = observations.iter().rposition(|observation| {
        (observation.position - 0.5).abs() > 0.05 || observation.velocity.abs() > 0.01
    });
    let until_parked = &observations[..last_unparked_index.unwrap() + 2];
    assert!(actual.fair && actual.steps == Some(until_parked.len() as u32));
    assert_close(
        actual.energy,
        until_parked.iter().map(|observation| observation.force.powi(2)).sum::<f64>() / 0.0016,
        1e-9,
    );

    let interventions: [fn(&mut Run<MountainCar>) -> freewheel::Result; 4] = [
        |run| run.act(CarInput::Position(0.4)),
        |run| run.retune(|settings| settings.goal = -0.4),
        |run| run.retune(|settings| settings.engine_limit = 0.08),
        |run| run.retune(|settings| settings.agent = Driver::RxInfer),
    ];
    for apply_intervention in interventions {
        let mut run = run_steps(CarSettings::default(), 1);
        apply_intervention(&mut run).unwrap();
        assert!(
            !compute_score(&run).fair
                && !compute_score(&run).beats(&actual)
                && actual.beats(&compute_score(&run))
        );
    }
}

#[test]
fn scores_order_by_steps_then_energy() {
    let create_score = |steps, energy| Score { steps, energy, fair: true };
    let ranked_scores = [
        create_score(Some(9), 8.0),
        create_score(Some(10), 1.0),
        create_score(Some(10), 2.0),
        create_score(None, 0.0),
    ];
    for (rank_a, a) in ranked_scores.iter().enumerate() {
        for (rank_b, b) in ranked_scores.iter().enumerate() {
            assert_eq!(a.beats(b), rank_a < rank_b);
        }
    }
}

/// The minimum step counts are from an independent exhaustive search. At `engine_limit` 0.03 the
/// car can stop for one step, but the terrain force exceeds 0.035 throughout the goal region.
#[test]
fn benchmarks_find_minimum_steps() {
    for (engine_limit, expected_steps) in
        [(0.018, None), (0.025, None), (0.03, None), (0.04, Some(16)), (0.06, Some(9))]
    {
        let run =
            create_run(CarSettings { engine_limit, agent: Driver::Manual, ..Default::default() });
        let actual = run.state().compute_benchmarks().complete();
        assert_eq!(actual.fewest.steps, expected_steps);
        assert_eq!(actual.agent.steps.is_some(), engine_limit > 0.03723);
        assert!(actual.naive.steps.is_none() && !actual.agent.beats(&actual.fewest));
    }
}

#[test]
fn rerun_retains_inputs_except_driver_changes() {
    let [mut original, mut expected] = [Driver::Active, Driver::Naive]
        .map(|agent| run_steps::<MountainCar>(edit_settings(|settings| settings.agent = agent), 5));
    original.retune(|settings| settings.agent = Driver::RxInfer).unwrap();
    for run in [&mut original, &mut expected] {
        run.act(CarInput::Position(-1.0)).unwrap();
        run.retune(|settings| settings.engine_limit = 0.03).unwrap();
        run.step(9).unwrap();
    }
    let mut baseline = original.timeline().rerun_with_driver(Driver::Naive).unwrap();
    baseline.catch_up(&|| true);
    assert_eq!(baseline.state().observe(), expected.observe());
}

#[test]
fn comparison_reports_winner_and_seed_agreement() {
    let compare_drivers = |settings, baseline| {
        create_run(settings).timeline().compare_drivers(baseline).unwrap().complete()
    };
    let noiseless =
        compare_drivers(edit_settings(|settings| settings.agent = Driver::Naive), Driver::Active);
    assert_eq!(
        (noiseless.own, noiseless.winner, noiseless.margin),
        (None, Some(ComparedDriver::Rival), None)
    );
    assert!(!noiseless.within_noise && noiseless.seeds == 1);

    let identical = compare_drivers(CarSettings::default(), Driver::Active);
    assert_eq!((identical.winner, identical.margin), (None, Some(0)));

    let low_noise =
        compare_drivers(edit_settings(|settings| settings.sensor_noise = 0.005), Driver::Naive);
    assert!(
        low_noise.winner == Some(ComparedDriver::Own)
            && !low_noise.within_noise
            && low_noise.seeds == 12
    );

    // At `sensor_noise` 0.05 the car remains parked on some seeds and departs on others.
    let high_noise =
        compare_drivers(edit_settings(|settings| settings.sensor_noise = 0.05), Driver::Naive);
    let is_parked_with_seed = |seed| {
        let settings = CarSettings { sensor_noise: 0.05, seed, ..Default::default() };
        compute_score(&create_run(settings)).steps.is_some()
    };
    assert_eq!(
        high_noise.agreeing,
        (1..=12).filter(|&seed| is_parked_with_seed(seed) == is_parked_with_seed(1)).count()
    );
    assert!(high_noise.within_noise, "{high_noise:?}");
}
