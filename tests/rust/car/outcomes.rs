//! Outcome reports, checked against the history of the run.

use super::{create_run, edit_settings, evaluate_run, evaluate_settings};
use crate::common::{assert_close, run_steps, seeded_config};
use freewheel::car::{
    CarInput, CarObservation, CarSettings, Driver, MountainCar, Outcome, OutcomeReport, PathTarget,
    Terrain,
};
use freewheel::inference::dynamics::{Dynamics, ForceField};
use freewheel::inference::gaussian::State;
use freewheel::{Job, Run};
use proptest::prelude::*;

/// An exhaustive search parks in 16 steps at `engine_limit` 0.04, 9 at 0.06 and 81 at 0.02, and
/// finds no path at 0.018. Holding the car at the goal needs a force of 0.03723.
#[test]
fn outcomes_match_reference_cases() {
    let default_report = evaluate_settings(CarSettings::default());
    assert!(default_report.outcome == Outcome::Swung && (16..=18).contains(&default_report.step));
    let strong_engine_report =
        evaluate_settings(edit_settings(|settings| settings.engine_limit = 0.06));
    assert!(
        strong_engine_report.outcome == Outcome::Straight
            && (9..=11).contains(&strong_engine_report.step)
    );
    for (engine_limit, horizon, outcome) in [
        (0.04, 10, Outcome::ShortSighted),
        (0.033, 57, Outcome::TooWeakToStay),
        (0.02, 50, Outcome::ShortSighted),
        (0.02, 80, Outcome::TooWeakToStay),
        (0.018, 200, Outcome::TooWeak),
    ] {
        let settings = CarSettings { engine_limit, horizon, ..Default::default() };
        assert_eq!(evaluate_settings(settings).outcome, outcome, "{engine_limit}, {horizon}");
    }
    let rxinfer_report =
        evaluate_settings(edit_settings(|settings| settings.agent = Driver::RxInfer));
    assert!(rxinfer_report.outcome == Outcome::Passed && rxinfer_report.at_rest);
    assert_close(rxinfer_report.position, 0.727, 0.005);
    let naive_report = evaluate_settings(edit_settings(|settings| settings.agent = Driver::Naive));
    assert_eq!(naive_report.outcome, Outcome::Missed);
    assert_close(naive_report.nearest, 0.231, 1e-3);
}

#[test]
fn manual_inputs_do_not_reset_evaluation() {
    let mut agent_run = create_run(CarSettings::default());
    let mut manual_run = create_run(edit_settings(|settings| settings.agent = Driver::Manual));
    for _ in 0..40 {
        manual_run.act(CarInput::Force(agent_run.observe().planned[0])).unwrap();
        agent_run.step(1).unwrap();
        manual_run.step(1).unwrap();
    }
    manual_run.act(CarInput::Pedal(0.0)).unwrap();
    let actual = evaluate_run(&manual_run);
    assert_eq!((actual.outcome, actual.since), (Outcome::Fell, 0));
    assert!(actual.step < 20 && actual.left_at > Some(40) && actual.backed_to < Some(-0.7));
}

#[test]
fn out_of_bounds_terminates_run_until_position_input() {
    let settings = CarSettings {
        agent: Driver::Naive,
        engine_limit: 0.2,
        friction: 0.0,
        ..Default::default()
    };
    let mut run = run_steps::<MountainCar>(settings, 1000);
    assert!(run.is_finished() && run.current_step() < 20);
    assert_eq!(evaluate_run(&run).outcome, Outcome::Lost);
    run.act(CarInput::Position(0.0)).unwrap();
    assert!(!run.is_finished());
}

#[test]
fn outcome_grid_cells_match_individual_runs() {
    // With `hurry`, the cells of a row share their searches.
    for hurry in [false, true] {
        assert_grid_matches_individual_runs(CarSettings {
            friction: 0.12,
            hurry,
            ..Default::default()
        });
    }
}

fn assert_grid_matches_individual_runs(settings: CarSettings) {
    let mut run = run_steps::<MountainCar>(settings.clone(), 5);
    run.act(CarInput::Position(1.0)).unwrap();
    let grid = run.state().compute_outcome_grid().complete();
    assert_eq!(grid.episodes, 1600);
    for cell in (0..1600).step_by(13) {
        let horizon = grid.horizons[cell % 40] as usize;
        let engine_limit = grid.engine_limits[cell / 40];
        let actual = evaluate_settings(CarSettings { horizon, engine_limit, ..settings.clone() });
        let expected = match actual.outcome {
            Outcome::ShortSighted | Outcome::Missed | Outcome::TooWeak => 0.0,
            Outcome::Swung | Outcome::Straight => 2.0,
            Outcome::Lost | Outcome::BrokeDown => 4.0,
            _ if actual.at_rest => 3.0,
            _ => 1.0,
        };
        assert_eq!(grid.cells[cell], expected);
    }
}

/// A run's positions and velocities, classified independently of the evaluation code.
struct History {
    positions: Vec<f64>,
    velocities: Vec<f64>,
    settings: CarSettings,
}

impl History {
    fn distance_to_goal(&self, step: usize) -> f64 {
        (self.positions[step] - self.settings.goal).abs()
    }

    fn is_parked(&self, step: usize) -> bool {
        self.distance_to_goal(step) <= 0.05 && self.velocities[step].abs() <= 0.01
    }

    fn intersects_goal(&self, step: usize, start_step: usize) -> bool {
        let is_right_of_goal = |step: usize| self.positions[step] > self.settings.goal;
        self.distance_to_goal(step) <= 0.05
            || (step > start_step && is_right_of_goal(step) != is_right_of_goal(step - 1))
    }

    fn is_planner(&self) -> bool {
        matches!(self.settings.agent, Driver::Active | Driver::RxInfer)
    }

    fn is_affected_by_noise(&self) -> bool {
        self.is_planner() && self.settings.sensor_noise > 0.0
    }

    fn is_within_parking_tolerance(&self, step: usize) -> bool {
        if self.is_affected_by_noise() {
            self.distance_to_goal(step) <= 0.15
        } else {
            self.is_parked(step)
        }
    }

    /// Whether full force in either direction, or along the velocity, reaches the goal from `step`.
    fn can_reach_from(&self, step: usize) -> bool {
        let CarSettings { friction, engine_limit, goal, .. } = self.settings;
        let terrain = Terrain::new(&self.settings.hill).unwrap();
        let walls = terrain.walls();
        let dynamics = Dynamics {
            field: terrain,
            force_offset: 0.0,
            friction,
            force_limit: engine_limit,
            speed_limit: f64::INFINITY,
            walls,
        };
        let policies: [fn(f64) -> f64; 3] = [|_| 1.0, |_| -1.0, f64::signum];
        policies.iter().any(|policy| {
            let mut state = State::new(self.positions[step], self.velocities[step]);
            (0..300).any(|_| {
                state = dynamics.step(state, policy(state.y) * engine_limit);
                (state.x - goal).abs() < 0.02
            })
        })
    }

    fn can_hold(&self) -> bool {
        let terrain_force =
            Terrain::new(&self.settings.hill).unwrap().compute_force(self.settings.goal).force;
        terrain_force.abs() <= self.settings.engine_limit
    }
}

fn observe_at(run: &mut Run<MountainCar>, step: u32) -> CarObservation {
    run.seek(step).unwrap();
    run.observe()
}

fn assert_matches_history(run: &mut Run<MountainCar>, actual: &OutcomeReport) {
    let rows = run.history(0, actual.watched + 500).unwrap();
    let get_column = |index: usize| rows.iter().map(|row| row[index]).collect();
    let settings = run.timeline().current_settings().clone();
    let history = History { positions: get_column(1), velocities: get_column(2), settings };
    let [start_step, step, end, last_simulated_step] =
        [actual.since, actual.step, actual.end, actual.watched].map(|step| step as usize);
    let last = rows.len() - 1;
    assert!(
        start_step <= step
            && step <= end
            && end <= last_simulated_step
            && last_simulated_step <= last
    );
    assert_eq!(actual.position, history.positions[end]);

    let reached_step =
        (start_step..=last_simulated_step).find(|&step| history.intersects_goal(step, start_step));
    let min_distance = (start_step..=last_simulated_step)
        .map(|step| history.distance_to_goal(step))
        .fold(f64::MAX, f64::min);
    let reported_distance = (actual.nearest - history.settings.goal).abs();
    assert!(
        reported_distance == min_distance || (reported_distance == 0.0 && reached_step.is_some())
    );
    for position in [actual.backed_to, actual.overshot_to, actual.slid_to].into_iter().flatten() {
        assert!(history.positions[start_step..=last_simulated_step].contains(&position));
    }
    if actual.at_rest {
        let final_step =
            if history.is_affected_by_noise() || (history.settings.fog && history.is_planner()) {
                last_simulated_step
            } else {
                last
            };
        assert!(
            history.positions[end..=final_step].iter().all(|x| (x - actual.position).abs() <= 0.01)
        );
    }
    let stays_parked = last_simulated_step >= start_step + 100
        && (last_simulated_step - 100..=last_simulated_step).all(|step| history.is_parked(step));

    match actual.outcome {
        Outcome::Swung | Outcome::Straight => {
            let final_step =
                if history.is_affected_by_noise() { last_simulated_step } else { last };
            assert!(
                history.is_parked(step)
                    && (step..=final_step).all(|step| history.is_within_parking_tolerance(step))
            );
            assert!(step == start_step || !history.is_parked(step - 1));
            let max_distance = (step..=last_simulated_step)
                .map(|step| history.distance_to_goal(step))
                .fold(0.0, f64::max);
            assert_eq!(actual.strayed, Some(max_distance));
            let has_retreat = |from: usize, min_retreat: f64| {
                (from..step).any(|to| {
                    history.distance_to_goal(to) > history.distance_to_goal(from) + min_retreat
                })
            };
            if actual.outcome == Outcome::Swung {
                assert!(
                    (start_step..step).any(|from| has_retreat(from, 0.05)
                        || history.intersects_goal(from + 1, start_step))
                );
            } else {
                assert!(!(start_step..step).any(|from| has_retreat(from, 0.15)));
            }
        }
        Outcome::Fell => {
            let departure_step = actual.left_at.unwrap() as usize;
            assert!(
                history.is_parked(step)
                    && (step..=step + 12).all(|step| history.is_within_parking_tolerance(step))
            );
            assert!(
                step < departure_step
                    && departure_step <= end
                    && !history.is_within_parking_tolerance(departure_step)
                    && history.distance_to_goal(departure_step) > 0.05
            );
        }
        Outcome::StoppedNearby => {
            assert!(reached_step == Some(step) && !history.can_hold() && actual.at_rest);
            assert!(history.distance_to_goal(last_simulated_step) <= 0.4);
        }
        Outcome::TooWeakToStay => assert!(reached_step == Some(step) && !history.can_hold()),
        Outcome::Passed => {
            assert!(reached_step == Some(step) && history.can_hold() && !stays_parked)
        }
        Outcome::ShortSighted | Outcome::Missed | Outcome::TooWeak => {
            assert_eq!(reached_step, None);
            let exceeds_horizon = |steps| history.is_planner() && steps > history.settings.horizon;
            let expected = match actual.fewest_steps {
                None => Outcome::TooWeak,
                Some(steps) if exceeds_horizon(steps) => Outcome::ShortSighted,
                Some(_) => Outcome::Missed,
            };
            assert_eq!(actual.outcome, expected);
        }
        Outcome::StayedPut => {
            assert!(
                reached_step.is_none()
                    && !history.settings.curiosity
                    && history.settings.hidden_camp
            );
            for step in actual.since..actual.watched {
                assert_eq!(observe_at(run, step).heading, Some(PathTarget::Rest));
            }
        }
        Outcome::Trapped => {
            assert!(history.settings.fog && history.settings.agent == Driver::Active);
            assert!(!(step + 1..=last).any(|step| history.intersects_goal(step, start_step)));
            assert!(!history.can_reach_from(step) && !history.can_reach_from(last_simulated_step));
        }
        Outcome::NeverLearned => {
            assert!(reached_step.is_none() && actual.fewest_steps.is_some());
            let [first, last] = [actual.since, actual.watched].map(|step| observe_at(run, step));
            assert!(history.settings.fog && first.believed_pull == last.believed_pull);
        }
        Outcome::StillSearching | Outcome::GaveUp => {
            let observation = observe_at(run, actual.watched);
            assert!(reached_step.is_none() && actual.fewest_steps.is_some());
            assert_ne!(observation.known_camp, Some(history.settings.goal));
            assert_eq!(
                observation.heading == Some(PathTarget::Rest),
                actual.outcome == Outcome::GaveUp
            );
        }
        Outcome::Lost => assert!(last == step && history.positions[last].abs() > 3.0),
        Outcome::BrokeDown => assert!(last == step && history.settings.agent == Driver::RxInfer),
    }
}

#[derive(Clone, Debug)]
enum Intervention {
    Input(CarInput),
    Goal(f64),
    Engine(f64),
    Driver(Driver),
    Hill(Vec<f64>),
    Learning(bool),
}

fn any_driver() -> impl Strategy<Value = Driver> {
    use Driver::*;
    prop::sample::select(&[Active, Active, Active, RxInfer, Naive, Manual][..])
}

fn any_intervention() -> impl Strategy<Value = Intervention> {
    prop_oneof![
        (-2.0..2.0).prop_map(|position| Intervention::Input(CarInput::Position(position))),
        (-1.0..1.0).prop_map(|pedal| Intervention::Input(CarInput::Pedal(pedal))),
        (-1.9..1.9).prop_map(Intervention::Goal),
        (0.01..0.08).prop_map(Intervention::Engine),
        any_driver().prop_map(Intervention::Driver),
        prop::collection::vec(-0.6..0.6, 3..10).prop_map(Intervention::Hill),
        any::<bool>().prop_map(Intervention::Learning),
    ]
}

prop_compose! {
    fn any_settings()(
        agent in any_driver(),
        horizon in 2..90_usize,
        engine_limit in 0.01..0.08,
        friction in prop_oneof![Just(0.0), Just(0.1), 0.0..0.3],
        start in -2.0..2.0,
        goal in -1.9..1.9,
        hurry: bool,
        sensor_noise in prop_oneof![2 => Just(0.0), 1 => 0.0..0.05],
        hill in prop_oneof![Just(vec![]), prop::collection::vec(-0.6..0.6, 3..10)],
        seed in 0..1000_u64,
    ) -> CarSettings {
        CarSettings { agent, horizon, engine_limit, friction, start, goal, hurry, sensor_noise, hill, seed, ..Default::default() }
    }
}

prop_compose! {
    fn any_fog_settings()(
        base in any_settings(),
        learning in prop::bool::weighted(0.8),
        curiosity in prop::bool::weighted(0.7),
        hidden_camp: bool,
        height_scale in 1.0..3.0,
    ) -> CarSettings {
        let agent = if base.agent == Driver::RxInfer { Driver::Active } else { base.agent };
        let scaled_hill: Vec<f64> = base.hill.iter().map(|height| height_scale * height).collect();
        let hill = if Terrain::new(&scaled_hill).is_ok() { scaled_hill } else { base.hill };
        CarSettings { agent, hill, fog: true, learning, curiosity, hidden_camp, ..base }
    }
}

fn apply_and_check_interventions(settings: CarSettings, interventions: Vec<(u32, Intervention)>) {
    let fog = settings.fog;
    let mut run = create_run(settings);
    for (delay_steps, intervention) in interventions {
        run.step(delay_steps).unwrap();
        match intervention {
            Intervention::Input(input) => run.act(input),
            Intervention::Goal(goal) => run.retune(|settings| settings.goal = goal),
            Intervention::Engine(limit) => run.retune(|settings| settings.engine_limit = limit),
            Intervention::Driver(Driver::RxInfer) if fog => Ok(()),
            Intervention::Driver(agent) => run.retune(|settings| settings.agent = agent),
            Intervention::Hill(hill) => run.retune(|settings| settings.hill = hill),
            Intervention::Learning(learning) => run.retune(|settings| settings.learning = learning),
        }
        .unwrap();
    }
    let actual = evaluate_run(&run);
    assert_matches_history(&mut run, &actual);
}

proptest! {
    #![proptest_config(seeded_config(250))]

    #[test]
    fn outcome_report_is_consistent_with_history(
        settings in any_settings(),
        interventions in prop::collection::vec((1..50_u32, any_intervention()), 0..3),
    ) {
        apply_and_check_interventions(settings, interventions);
    }

    #[test]
    fn outcome_report_in_fog_is_consistent_with_history(
        settings in any_fog_settings(),
        interventions in prop::collection::vec((1..50_u32, any_intervention()), 0..3),
    ) {
        apply_and_check_interventions(settings, interventions);
    }
}
