//! The four drivers.

use super::{create_run, edit_settings};
use crate::common::{assert_close, collect_observations, run_steps};
use freewheel::car::{
    ActiveInferenceAgent, CarInput, CarSettings, Driver, GoalRegion, InitialGuessSource,
    MountainCar, PlanningTask, Terrain,
};
use freewheel::inference::dynamics::{Dynamics, ZeroField};
use freewheel::inference::gaussian::State;
use freewheel::inference::search::{ForwardSearch, StateGrid};

const DEFAULT_GRID: StateGrid =
    StateGrid { range: [-2.0, 2.0], max_speed: 0.5, column_count: 160, row_count: 80 };
const FRICTIONLESS: Dynamics<ZeroField> = Dynamics {
    field: ZeroField,
    force_offset: 0.0,
    friction: 0.0,
    force_limit: 0.04,
    speed_limit: f64::INFINITY,
    walls: None,
};

/// Step, position and force, read off RxInfer.jl's animation (commit 8945344e), and from a NumPy
/// evaluation of its equations at horizon 20.
#[test]
fn rxinfer_matches_published_trajectory() {
    let published_points = [
        (10, 0.1496, 0.03899),
        (32, -0.0946, 0.039),
        (42, -1.2407, -0.00161),
        (50, 0.5428, 0.02669),
        (100, 0.7269, 0.03086),
    ];
    let horizon_20_points = [
        (10, -1.060157, -0.039),
        (20, 0.459254, 0.039),
        (32, 0.684933, 0.032035),
        (100, 0.726358, 0.030887),
    ];
    for (horizon, points, tolerance) in
        [(50, &published_points[..], 0.01), (20, &horizon_20_points[..], 1e-5)]
    {
        let settings = CarSettings { agent: Driver::RxInfer, horizon, ..Default::default() };
        let observations = collect_observations(&mut create_run(settings), 100);
        for &(step, position, force) in points {
            assert_close(observations[step - 1].position, position, tolerance);
            assert_close(observations[step - 1].force, force, tolerance / 10.0);
        }
    }
}

/// Without friction, n steps of full force cover force_limit·n(n + 1)/2.
#[test]
fn search_reaches_full_force_distance_with_feasible_paths() {
    let mut search = ForwardSearch::new(DEFAULT_GRID, State::zeros());
    for depth in 1..=5 {
        let mut successors = Vec::new();
        search.expand_frontier(&FRICTIONLESS, |successor| successors.push(successor));
        let max_position = search.frontier().map(|state| state.x).fold(0.0, f64::max);
        assert_close(max_position, 0.04 * (depth * (depth + 1) / 2) as f64, 1e-12);
        for successor in successors {
            let forces = search.reconstruct_forces(&FRICTIONLESS, successor.path);
            let compute_displacement =
                |(index, force): (usize, &f64)| (depth - index) as f64 * force;
            assert_close(
                successor.state.x,
                forces.iter().enumerate().map(compute_displacement).sum(),
                1e-12,
            );
            assert_close(successor.state.y, forces.iter().sum(), 1e-12);
        }
    }
}

#[test]
fn search_advances_when_one_step_stays_in_cell() {
    let mut search = ForwardSearch::new(DEFAULT_GRID, State::new(0.01, 0.005));
    let mut min_position: f64 = 0.0;
    while !search.is_exhausted() {
        search.expand_frontier(&Dynamics { force_limit: 0.002, ..FRICTIONLESS }, |successor| {
            min_position = min_position.min(successor.state.x)
        });
    }
    assert!(min_position < -2.0);
}

/// With a flat model, the agent applies forward force only, and stalls where full throttle does.
#[test]
fn agent_plans_with_its_own_model() {
    let model = Dynamics { friction: 0.1, ..FRICTIONLESS };
    let task = PlanningTask {
        model,
        grid: DEFAULT_GRID,
        goal: GoalRegion { center: 0.5 },
        horizon: 50,
        minimizes_time: true,
        requires_parking: true,
        sensor_noise: 0.0,
    };
    let true_dynamics = Dynamics {
        field: Terrain::Classic,
        force_offset: 0.0,
        friction: 0.1,
        force_limit: 0.04,
        speed_limit: f64::INFINITY,
        walls: None,
    };
    let mut state = State::new(-0.5, 0.0);
    let mut agent = ActiveInferenceAgent::new(task, state);
    assert!(agent.force() > 0.03);
    for _ in 0..60 {
        let force = agent.force();
        state = true_dynamics.step(state, force);
        agent.observe(force, state);
        assert!((-0.5..0.24).contains(&state.x));
    }
}

#[test]
fn agent_parks_after_position_and_goal_changes() {
    let mut run =
        run_steps::<MountainCar>(edit_settings(|settings| settings.sensor_noise = 0.01), 40);
    let cases = [(-0.5, 0.5), (1.6, 0.5), (-1.8, 1.0), (0.9, -0.7), (-0.5, 0.6), (0.3, -0.85)];
    for (position, goal) in cases {
        run.act(CarInput::Position(position)).unwrap();
        run.retune(|settings| settings.goal = goal).unwrap();
        run.step(70).unwrap();
        assert_close(run.observe().position, goal, 0.05);
    }
}

/// The terrain force at −1.2 is 0.07, which exceeds the default engine limit.
#[test]
fn agent_visits_goal_too_steep_to_hold() {
    for hurry in [true, false] {
        let observations = collect_observations(
            &mut create_run(CarSettings { goal: -1.2, hurry, ..Default::default() }),
            55,
        );
        assert!(observations.iter().any(|observation| observation.at_camp));
    }
}

#[test]
fn next_step_matches_forecast() {
    for agent in [Driver::Active, Driver::RxInfer, Driver::Naive, Driver::Manual] {
        let mut run = create_run(edit_settings(|settings| settings.agent = agent));
        run.act(CarInput::Pedal(0.3)).unwrap();
        for _ in 0..70 {
            let previous = run.observe();
            run.step(1).unwrap();
            assert_eq!(previous.planned[0], run.observe().force);
            assert!(previous.predicted.ends_with(&previous.future));
            if agent == Driver::RxInfer {
                assert_eq!(previous.future.len(), 49);
            } else {
                assert_close(previous.future[0], run.observe().position, 1e-5);
            }
        }
    }
}

#[test]
fn trajectory_follows_initial_plan() {
    let mut run = create_run(CarSettings::default());
    let plan = run.observe();
    for (observation, predicted) in
        collect_observations(&mut run, 30).iter().zip(plan.predicted.iter())
    {
        assert_close(observation.position, *predicted, 0.03);
    }
    // The first step's variance is that of one force, and the goal prior constrains the last steps.
    assert!(plan.spread[0] < 0.04 && plan.spread[8] > 0.05 && plan.spread[40] < 0.015);
}

/// On flat, frictionless terrain, with both forces a and b free, the car ends at 2a + b with
/// speed a + b. For a goal at 0.02, the cost
/// 2500·((2a + b − 0.02)² + (a + b)²) + 312.5·(a² + b²) is minimal where
/// 41a + 24b = 0.32 and 24a + 17b = 0.16: at a = 1.6/121 and b = −1.12/121, where it is 17/121.
#[test]
fn optimizer_matches_analytic_optimum() {
    let observation = create_run(CarSettings {
        hill: vec![0.0; 3],
        friction: 0.0,
        start: 0.0,
        goal: 0.02,
        horizon: 2,
        hurry: false,
        ..Default::default()
    })
    .observe();
    assert_close(observation.planned[0], 1.6 / 121.0, 1e-12);
    assert_close(observation.planned[1], -1.12 / 121.0, 1e-12);
    assert_close(observation.plan_cost, 17.0 / 121.0, 1e-12);
}

#[test]
fn optimizer_trace_ends_in_current_plan() {
    let noisy_settings = edit_settings(|settings| settings.sensor_noise = 0.02);
    for (settings, steps, expected_source) in [
        (noisy_settings.clone(), 0, InitialGuessSource::Search),
        (noisy_settings.clone(), 3, InitialGuessSource::LastPlan),
        (noisy_settings, 25, InitialGuessSource::LastPlan),
        (edit_settings(|settings| settings.hurry = false), 0, InitialGuessSource::Idle),
        (edit_settings(|settings| settings.horizon = 10), 0, InitialGuessSource::Idle),
        (edit_settings(|settings| settings.engine_limit = 0.03), 5, InitialGuessSource::LastPlan),
    ] {
        let run = run_steps::<MountainCar>(settings, steps);
        let trace = run.state().trace_optimizer().unwrap();
        assert_eq!((trace.guess, trace.fresh), (expected_source, steps == 0));
        assert_eq!(trace.passes.last().unwrap().positions, run.observe().predicted);
        assert!(trace.passes.windows(2).all(|pair| pair[1].cost < pair[0].cost));
        let is_stationary = trace.passes[0].positions.iter().all(|&position| position == -0.5);
        assert_eq!(is_stationary, expected_source == InitialGuessSource::Idle);
    }
}

#[test]
fn filter_reduces_error_and_is_calibrated() {
    let observations = collect_observations(
        &mut create_run(edit_settings(|settings| settings.sensor_noise = 0.02)),
        600,
    );
    let compute_rms = |get_value: fn(&freewheel::car::CarObservation) -> f64| {
        (observations.iter().map(|observation| get_value(observation).powi(2)).sum::<f64>() / 600.0)
            .sqrt()
    };
    let error = compute_rms(|observation| observation.belief - observation.position);
    assert_close(
        compute_rms(|observation| observation.reading - observation.position),
        0.02,
        0.002,
    );
    assert_close(error, compute_rms(|observation| observation.belief_spread), 0.003);
    assert!(error < 0.014);
}

#[test]
fn naive_driver_accelerates_towards_goal() {
    let settings = CarSettings { agent: Driver::Naive, start: 0.8, ..Default::default() };
    let mut run = create_run(settings);
    assert!(
        collect_observations(&mut run, 10).iter().all(|observation| observation.force == -0.04)
    );
    run.act(CarInput::Position(0.0)).unwrap();
    assert_eq!(run.observe().planned[0], 0.04);
    run.retune(|settings| settings.goal = -1.0).unwrap();
    assert_eq!(run.observe().planned[0], -0.04);
}

#[test]
fn manual_control_persists_until_replaced_or_reset() {
    let mut run = create_run(edit_settings(|settings| settings.agent = Driver::Manual));
    let applies_force = |run: &mut _, force| {
        collect_observations::<MountainCar>(run, 3)
            .iter()
            .all(|observation| observation.force == force)
    };
    for (input, force) in [
        (CarInput::Pedal(-0.5), -0.02),
        (CarInput::Force(0.0123), 0.0123),
        (CarInput::Force(-7.0), -0.04),
        (CarInput::Position(-0.5), 0.0),
        (CarInput::Pedal(1.0), 0.04),
    ] {
        run.act(input).unwrap();
        assert!(applies_force(&mut run, force));
    }
    run.retune(|settings| settings.agent = Driver::Active).unwrap();
    run.act(CarInput::Pedal(1.0)).unwrap();
    run.step(40).unwrap();
    assert_close(run.observe().position, 0.5, 0.01);
    run.retune(|settings| settings.agent = Driver::Manual).unwrap();
    assert!(applies_force(&mut run, 0.0));
    assert!(run.act(CarInput::Force(f64::NAN)).is_err());
}
