//! Driving on unknown terrain.

use super::{create_run, evaluate_run, evaluate_settings};
use crate::common::{assert_all_close, assert_close, collect_observations, run_steps};
use freewheel::car::{
    CarInput, CarObservation, CarSettings, Driver, MountainCar, Outcome, PathSelectionReason,
    PathTarget, Terrain, apply_brush,
};
use freewheel::inference::dynamics::ForceField;
use freewheel::inference::gaussian_process::{GaussianProcess, MaternPrior};
use freewheel::settings::Settings;
use freewheel::{Job, Run};

fn edit_fog_settings(edit: impl FnOnce(&mut CarSettings)) -> CarSettings {
    let mut settings = CarSettings { fog: true, ..Default::default() };
    edit(&mut settings);
    settings
}

fn find_max_error(observations: &[CarObservation]) -> f64 {
    observations.iter().map(|observation| observation.prediction_error.abs()).fold(0.0, f64::max)
}

fn get_knot_index(position: f64) -> usize {
    ((position + 2.0) * 8.0).round() as usize
}

const PRIOR: MaternPrior = MaternPrior { range: [-2.0, 2.0], length_scale: 0.3, std_dev: 2.0 };

/// With prior variance 4 and noise variance 1, a measurement of 1 gives a mean of 4/5 and a
/// variance of 4/5. Its information gain is ½·ln 5, and that of a second one is ½·ln(9/5).
#[test]
fn gaussian_process_update_follows_bayes_rule() {
    let mut belief = GaussianProcess::new(PRIOR, 1);
    let gains: Vec<f64> = belief.compute_information_gains(&[0.0, 0.0], 1.0).collect();
    assert_all_close(&gains, &[0.5 * 5.0_f64.ln(), 0.5 * 1.8_f64.ln()], 1e-12);
    belief.condition_on_value(0.0, 1.0, 1.0);
    assert_close(belief.mean()[16], 0.8, 1e-12);
    assert_close(belief.variance_at(0.0), 0.8, 1e-12);
    let distance = 3.0_f64.sqrt() * 0.25 / 0.3;
    assert_close(belief.mean()[18], 0.8 * (1.0 + distance) * (-distance).exp(), 1e-12);
}

/// The integral of the posterior is the midpoint rule's weighted sum of its values.
#[test]
fn integral_variance_matches_quadrature() {
    let mut belief = GaussianProcess::new(PRIOR, 1);
    belief.condition_on_value(0.2, 1.0, 0.01);
    for (from, to) in [(-2.0, -1.95), (-0.53, 0.41), (2.0, 0.06)] {
        let width = (to - from) / 4000.0;
        let weights = (0..4000)
            .map(|index| from + (f64::from(index) + 0.5) * width)
            .map(|position| belief.compute_interpolation_weights(position) * width)
            .sum();
        let expected = belief.compute_weighted_variance(&weights);
        assert_close(belief.compute_integral_variance(from, to), expected, 1e-6 * expected);
    }
}

#[test]
fn posterior_samples_match_std_devs_after_change_detection() {
    let fit_process = |seed| {
        let mut belief = GaussianProcess::new(PRIOR, seed);
        for (position, measurement) in [(0.0, 1.0), (0.3, 0.5), (0.0, 2.5)] {
            belief.condition_on_value(position, measurement, 0.01);
        }
        belief
    };
    let belief = fit_process(0);
    assert_close(belief.mean()[16], 2.5, 0.02);
    let samples: Vec<_> =
        (0..300).flat_map(|seed| fit_process(seed).samples().collect::<Vec<_>>()).collect();
    for knot in [4, 15, 16, 18, 22] {
        let squared_errors =
            samples.iter().map(|sample| (sample[knot] - belief.mean()[knot]).powi(2));
        assert_close(
            (squared_errors.sum::<f64>() / 4800.0).sqrt() / belief.std_devs()[knot],
            1.0,
            0.05,
        );
    }
}

/// On known terrain, the minimum parking time is 16 steps.
#[test]
fn learned_terrain_shortens_second_attempt() {
    for hidden_camp in [false, true] {
        let mut run = create_run(edit_fog_settings(|settings| settings.hidden_camp = hidden_camp));
        let observations = collect_observations(&mut run, 70);
        assert!(find_max_error(&observations[60..]) < 0.02 * find_max_error(&observations[..10]));
        let observation = run.observe();
        for position in [-0.5, 0.25, 0.5] {
            assert_close(
                observation.believed_pull[get_knot_index(position)],
                Terrain::Classic.compute_force(position).force,
                0.003,
            );
        }
        assert!(
            observation.pull_doubt[get_knot_index(1.75)]
                > 20.0 * observation.pull_doubt[get_knot_index(0.5)]
        );
        let min_position =
            observations.iter().map(|observation| observation.position).fold(0.0, f64::min);
        assert!(observation.felt.len() == 1 && observation.felt[0][0] == min_position);

        run.act(CarInput::Position(-0.5)).unwrap();
        run.step(40).unwrap();
        let [first, second] = run.observe().attempts[..] else { panic!("expected two attempts") };
        assert_eq!((Some(first.steps), second.from), (observation.parked_at, 70));
        assert!(first.parked && (25..=45).contains(&first.steps));
        assert!(second.parked && (16..=18).contains(&second.steps));
        assert_close(
            first.error,
            observations[..first.steps as usize]
                .iter()
                .map(|observation| observation.prediction_error.abs())
                .sum(),
            1e-12,
        );
        assert!(second.error < 0.3 * first.error && !second.disturbed);
    }
}

/// The prior mean is flat terrain, so the first error is the whole terrain force: −0.05·(2x + 1).
#[test]
fn prediction_error_is_reading_minus_prediction() {
    let get_first_error =
        |settings| run_steps::<MountainCar>(settings, 1).observe().prediction_error;
    assert_close(get_first_error(edit_fog_settings(|settings| settings.start = -1.0)), 0.05, 1e-15);
    for agent in [Driver::Active, Driver::RxInfer, Driver::Naive, Driver::Manual] {
        let settings = CarSettings { agent, start: -1.0, ..Default::default() };
        assert_eq!(find_max_error(&collect_observations(&mut create_run(settings), 60)), 0.0);
    }
    let mut run = create_run(edit_fog_settings(|settings| settings.learning = false));
    assert!(
        collect_observations(&mut run, 200)[100..]
            .iter()
            .all(|observation| observation.prediction_error < -0.03)
    );
}

#[test]
fn terrain_estimate_persists_across_drivers() {
    let mut run = create_run(edit_fog_settings(|settings| settings.agent = Driver::Naive));
    let initial_forecast = collect_observations(&mut run, 1)[0].future[5];
    assert_close(
        initial_forecast,
        -0.5 + (1..=7).map(|step| 0.4 * (1.0 - 0.9_f64.powi(step))).sum::<f64>(),
        1e-9,
    );
    run.step(30).unwrap();
    let forces = run.observe().believed_pull;
    assert_close(forces[get_knot_index(-0.25)], -0.025, 0.002);
    run.retune(|settings| settings.agent = Driver::Manual).unwrap();
    assert_eq!(run.observe().believed_pull, forces);
}

#[test]
fn unobserved_changes_do_not_affect_plan() {
    let hill = apply_brush(&[], 0.0, 0.0).unwrap();
    let settings = edit_fog_settings(|settings| {
        (settings.hill, settings.hidden_camp, settings.goal) = (hill.clone(), true, 1.5)
    });
    let [mut control, mut modified] =
        [(); 2].map(|()| run_steps::<MountainCar>(settings.clone(), 3));
    modified.retune(|settings| settings.hill[30] += 0.1).unwrap();
    modified.retune(|settings| settings.goal = 1.8).unwrap();
    let collect_plans = |run| {
        collect_observations::<MountainCar>(run, 15)
            .into_iter()
            .map(|observation| observation.planned)
    };
    assert!(collect_plans(&mut control).eq(collect_plans(&mut modified)));
}

#[test]
fn moved_hidden_goal_becomes_unknown() {
    let mut run =
        run_steps::<MountainCar>(edit_fog_settings(|settings| settings.hidden_camp = true), 60);
    run.act(CarInput::Position(-0.5)).unwrap();
    run.retune(|settings| settings.goal = -1.6).unwrap();
    let mut known_goals: Vec<_> = collect_observations(&mut run, 30)
        .iter()
        .map(|observation| observation.known_camp)
        .collect();
    known_goals.dedup();
    assert_eq!(known_goals[..2], [Some(0.5), None]);
}

#[test]
fn estimate_adapts_to_changed_terrain() {
    let mut run = run_steps::<MountainCar>(edit_fog_settings(|_| {}), 500);
    let hill = apply_brush(&[], 0.7, -0.012).unwrap();
    let force = Terrain::new(&hill).unwrap().compute_force(0.5).force;
    assert!(force - Terrain::Classic.compute_force(0.5).force > 0.03);
    run.retune(|settings| settings.hill = hill).unwrap();
    let observations = collect_observations(&mut run, 30);
    assert!(observations[0].prediction_error > 0.03 && find_max_error(&observations[12..]) < 0.002);
    assert_close(observations[29].believed_pull[get_knot_index(0.5)], force, 0.002);
    assert!(observations[29].parked_at.is_some());
}

#[test]
fn hill_adjustment_is_an_input_only_in_fog() {
    for fog in [false, true] {
        let settings = CarSettings { fog, ..Default::default() };
        let mut run = run_steps::<MountainCar>(settings.clone(), 20).timeline().clone();
        let all_changes = CarSettings { hill: vec![0.0; 3], ..settings.clone() }.into_changes();
        let changes = all_changes
            .into_iter()
            .filter(|change| !settings.clone().into_changes().contains(change));
        run.adjust(changes.collect()).unwrap();
        assert_eq!((run.inputs().count() == 1, run.settings().hill.is_empty()), (fog, fog));
    }
    let mut run = create_run(CarSettings::default());
    assert_eq!(run.retune(|settings| settings.hill = vec![0.0; 2]).unwrap_err().field(), "hill");
}

#[test]
fn every_entry_point_rejects_rxinfer_in_fog() {
    let result =
        Run::<MountainCar>::new(edit_fog_settings(|settings| settings.agent = Driver::RxInfer));
    let mut run = create_run(edit_fog_settings(|_| {}));
    let errors = [
        result.err(),
        run.retune(|settings| settings.agent = Driver::RxInfer).err(),
        run.timeline().rerun_with_driver(Driver::RxInfer).err(),
        run.timeline().compare_drivers(Driver::RxInfer).err(),
    ];
    assert!(errors.iter().all(|error| error.as_ref().unwrap().to_string().contains("fog")));
}

#[test]
fn selection_reason_names_deciding_term() {
    let get_reason = |settings| create_run(settings).observe().motive.unwrap();
    assert_eq!(get_reason(edit_fog_settings(|_| {})), PathSelectionReason::Camp);
    assert_eq!(
        get_reason(edit_fog_settings(|settings| settings.hidden_camp = true)),
        PathSelectionReason::Curiosity
    );
    assert_eq!(
        get_reason(edit_fog_settings(
            |settings| (settings.horizon, settings.curiosity) = (5, false)
        )),
        PathSelectionReason::Nearer
    );
    assert_eq!(
        get_reason(edit_fog_settings(
            |settings| (settings.hidden_camp, settings.curiosity) = (true, false)
        )),
        PathSelectionReason::Nothing
    );
    for observation in collect_observations(&mut create_run(edit_fog_settings(|_| {})), 60) {
        let best = observation.options.iter().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
        assert_eq!(observation.heading, Some(best.name));
        for option in observation.options.iter().filter(|option| option.name != PathTarget::Rest) {
            assert_close(option.score, option.worth + option.information_gain - 0.3, 1e-12);
        }
    }
}

#[test]
fn terrain_samples_pass_through_car_and_converge_where_visited() {
    let compute_max_error = |steps, position: f64| {
        let run = run_steps::<MountainCar>(edit_fog_settings(|_| {}), steps);
        let car_position = run.observe().position;
        let height_samples = run.state().sample_terrain_heights(&[car_position, position]).unwrap();
        height_samples.iter().for_each(|heights| {
            assert_close(heights[0], Terrain::Classic.height(car_position).unwrap(), 1e-12)
        });
        let true_height = Terrain::Classic.height(position).unwrap();
        height_samples.iter().map(|heights| (heights[1] - true_height).abs()).fold(0.0, f64::max)
    };
    assert!(
        compute_max_error(0, 0.4) > 0.05
            && compute_max_error(50, -0.5) < 0.002
            && compute_max_error(50, 1.8) > 0.05
    );
}

#[test]
fn outcome_names_cause_of_failure_in_fog() {
    let get_outcome = |settings| evaluate_settings(settings).outcome;
    assert_eq!(
        get_outcome(edit_fog_settings(|settings| settings.learning = false)),
        Outcome::NeverLearned
    );
    let without_curiosity =
        edit_fog_settings(|settings| (settings.hidden_camp, settings.curiosity) = (true, false));
    let actual = evaluate_settings(without_curiosity.clone());
    assert_eq!((actual.outcome, actual.position), (Outcome::StayedPut, -0.5));
    assert!(
        create_run(without_curiosity)
            .timeline()
            .rerun_with_toggled_curiosity()
            .compute_score()
            .complete()
            .steps
            .is_some()
    );
    // With a weak engine and a horizon of 2, no reachable position has enough information gain.
    let short_horizon = edit_fog_settings(|settings| {
        (settings.hidden_camp, settings.horizon, settings.goal) = (true, 2, 1.5)
    });
    let mut run = create_run(CarSettings { engine_limit: 0.025, ..short_horizon });
    let actual = evaluate_run(&run);
    assert_eq!(actual.outcome, Outcome::GaveUp);
    run.step(actual.watched).unwrap();
    let observation = run.observe();
    assert_eq!((observation.known_camp, observation.heading), (None, Some(PathTarget::Rest)));

    // A plateau with the goal at one end, and a steep descent at the other.
    let hill = vec![0.0, 0.0, 0.0, 0.0, 0.0, -0.5, -2.0, -3.5, -4.0];
    let steep_descent = edit_fog_settings(|settings| {
        (settings.hill, settings.hidden_camp, settings.start, settings.goal) =
            (hill, true, -1.0, -1.9)
    });
    let mut run = create_run(CarSettings { engine_limit: 0.02, ..steep_descent });
    let actual = evaluate_run(&run);
    assert_eq!(actual.outcome, Outcome::Trapped);
    run.step(actual.step).unwrap();
    assert!((-0.5..0.7).contains(&run.observe().position));
}

#[test]
fn agent_parks_on_most_seeds_with_sensor_noise() {
    let is_parked_with_seed = |&seed: &u64| {
        let settings = edit_fog_settings(|settings| {
            (settings.sensor_noise, settings.seed, settings.hidden_camp) = (0.01, seed, seed > 10)
        });
        evaluate_settings(settings).outcome == Outcome::Swung
    };
    let count = (1..=20).filter(is_parked_with_seed).count();
    assert!(count >= 18, "{count}");
}
