//! The semantics of settings, inputs and seeking, and the limits on a run.

use crate::common::allocator::{CountingAllocator, measure_retained_bytes};
use crate::common::calls::Call::{self, Act, Adjust, Advance, Configure, Reset, Seek};
use crate::common::declared::{NamedValues, to_actions};
use crate::common::{collect_observations, run_steps};
use freewheel::bandit::{Bandit, BanditInput};
use freewheel::car::{CarInput, CarSettings, MountainCar, apply_stroke};
use freewheel::grid::{GridWorld, Map};
use freewheel::lane::Lane;
use freewheel::maze::TMaze;
use freewheel::model::DiscreteWorld;
use freewheel::run::{HistoryRange, MAX_CHECKPOINT_BYTES, MAX_INPUTS, Timeline};
use freewheel::settings::MAX_SEED;
use freewheel::{Job, Simulation};
use serde::Serialize;
use serde_json::json;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn assign(name: &'static str, value: impl Serialize) -> NamedValues {
    vec![(name, json!(value))]
}

/// Creates a run and applies `calls` without replaying.
fn create_lazy_run<S: Simulation>(calls: &[Call]) -> Timeline<S> {
    let mut run = Timeline::new(S::Settings::default()).unwrap();
    calls.iter().for_each(|call| call.apply_to(&mut run).unwrap());
    run
}

/// Applies `calls` eagerly and lazily, asserts that the results are equal, and returns the run.
#[track_caller]
fn replay_calls<S: Simulation>(calls: &[Call]) -> Timeline<S> {
    let mut eager = create_lazy_run::<S>(&[]);
    for call in calls {
        call.apply_to(&mut eager).unwrap();
        eager.catch_up(&|| true);
    }
    let mut lazy = create_lazy_run::<S>(calls);
    lazy.catch_up(&|| true);
    let summarize = |run: &Timeline<S>| {
        json!([run.step(), get_input_steps(run), run.settings(), run.state().observe()])
    };
    assert_eq!(summarize(&lazy), summarize(&eager));
    eager
}

fn get_input_steps<S: Simulation>(run: &Timeline<S>) -> Vec<u32> {
    run.inputs().map(|(step, _)| step).collect()
}

/// Full throttle with the strongest engine, which leaves the map and terminates within 80 steps.
fn configure_early_termination() -> Call {
    Configure([assign("agent", "naive"), assign("engine_limit", 0.2)].concat())
}

#[test]
fn an_input_after_a_seek_discards_later_inputs() {
    let calls = [Advance(40), Act(assign("position", 1)), Seek(10), Act(assign("goal", 0.3))];
    assert_eq!(get_input_steps(&replay_calls::<MountainCar>(&calls)), [10]);
    assert_eq!(replay_calls::<MountainCar>(&[&calls[..], &[Reset]].concat()).inputs().count(), 0);
}

#[test]
fn the_last_input_for_a_field_in_a_step_replaces_earlier_ones() {
    let noisy = CarSettings { sensor_noise: 0.02, ..Default::default() };
    let [mut repeated, mut single] = [(); 2].map(|()| run_steps::<MountainCar>(noisy.clone(), 5));
    for position in [0.1, 0.2, -1.0] {
        repeated.act(CarInput::Position(position)).unwrap();
    }
    single.act(CarInput::Position(-1.0)).unwrap();
    assert_eq!(collect_observations(&mut repeated, 20), collect_observations(&mut single, 20));
}

#[test]
fn adjust_records_an_input_after_a_manual_step() {
    let adjust = Adjust(assign("engine_limit", 0.08));
    let manual_run = replay_calls::<MountainCar>(&[
        Configure(assign("agent", " MANUAL ")),
        Advance(7),
        adjust.clone(),
    ]);
    assert_eq!(get_input_steps(&manual_run), [7]);

    let manual_then_agent =
        [Advance(2), Act(assign("agent", "manual")), Advance(2), Act(assign("agent", "active"))];
    let run = replay_calls::<MountainCar>(
        &[&manual_then_agent[..], &[Advance(3), adjust.clone()]].concat(),
    );
    assert_eq!(get_input_steps(&run), [2, 4, 7]);

    let agent_run = replay_calls::<MountainCar>(&[Advance(7), adjust]);
    assert_eq!((agent_run.inputs().count(), agent_run.settings().engine_limit), (0, 0.08));
}

#[test]
fn adjust_preserves_restored_manual_steps_before_replay() {
    let mut run = create_lazy_run::<MountainCar>(&[]);
    let manual_inputs = to_actions(&[assign("agent", "manual"), assign("pedal", 1)].concat());
    run.restore(manual_inputs.into_iter().map(|action| (3, action)).collect(), 50).unwrap();
    Adjust(assign("engine_limit", 0.02)).apply_to(&mut run).unwrap();
    assert_eq!((run.step(), get_input_steps(&run)), (0, vec![3, 3, 50]));
    assert_eq!((run.settings().engine_limit, run.current_settings().engine_limit), (0.04, 0.02));
}

#[test]
fn adjust_records_an_input_in_a_continuing_run() {
    fn assert_recorded_as_input<S: Simulation>(changes: NamedValues) {
        let adjust = Adjust(changes);
        assert_eq!(replay_calls::<S>(std::slice::from_ref(&adjust)).inputs().count(), 0);
        assert_eq!(get_input_steps(&replay_calls::<S>(&[Advance(6), adjust.clone()])), [6]);
        assert_eq!(
            get_input_steps(&replay_calls::<S>(&[Advance(6), adjust.clone(), Seek(0), adjust])),
            [0]
        );
    }
    assert_recorded_as_input::<Lane>(assign("sensory_trust", 30));
    assert_recorded_as_input::<Bandit>(assign("agent", "ucb"));
    assert_recorded_as_input::<TMaze>(assign("curiosity", false));
}

#[test]
fn adjust_configures_only_changes_that_cannot_be_inputs() {
    let lane = replay_calls::<Lane>(&[
        Advance(6),
        Adjust([assign("seed", 2), assign("wind", 0.5)].concat()),
    ]);
    assert_eq!((lane.settings().seed, get_input_steps(&lane)), (2, vec![6]));
    let bandit = replay_calls::<Bandit>(&[Advance(6), Adjust(assign("rates", [0.1, 0.2]))]);
    assert_eq!((bandit.settings().rates.len(), bandit.inputs().count()), (2, 0));
}

#[test]
fn early_termination_keeps_the_target_step() {
    assert!(replay_calls::<MountainCar>(&[Advance(80), configure_early_termination()]).step() < 80);
    let weak_engine = Configure(assign("engine_limit", 0.01));
    assert_eq!(
        replay_calls::<MountainCar>(&[Advance(80), configure_early_termination(), weak_engine])
            .step(),
        80
    );

    // With a discount of 0 the first sweep finds the values, and the second confirms them.
    let slow_solver = Configure([assign("order", "rows"), assign("slip", 0.5)].concat());
    let calls = [
        slow_solver,
        Advance(5),
        Configure(assign("discount", 0)),
        Configure(assign("discount", 0.9)),
    ];
    assert_eq!(replay_calls::<GridWorld>(&calls[..3]).step(), 2);
    assert_eq!(replay_calls::<GridWorld>(&calls).step(), 5);
}

#[test]
fn an_input_after_termination_is_recorded_at_the_terminal_step() {
    let terminal_step =
        replay_calls::<MountainCar>(&[configure_early_termination(), Advance(500)]).step();
    let run = replay_calls::<MountainCar>(&[
        configure_early_termination(),
        Advance(500),
        Act(assign("position", -0.5)),
        Advance(2),
    ]);
    assert_eq!((get_input_steps(&run), run.step()), (vec![terminal_step], terminal_step + 2));
}

#[test]
fn a_converged_grid_stays_converged() {
    let corridor = Configure(assign("map", format!("S{}G", ".".repeat(30))));
    let grid =
        replay_calls::<GridWorld>(&[Configure(assign("order", "rows")), Advance(20), corridor]);
    assert!(grid.state().observe().converged && grid.step() > 20);
}

#[test]
fn an_invalidated_input_is_skipped_and_does_not_block_later_ones() {
    let two_arms = Configure(assign("rates", [0.3, 0.6]));
    let later_calls = [Act(assign("agent", "greedy")), Advance(9)];
    let expected =
        replay_calls::<Bandit>(&[&[two_arms.clone(), Advance(4)], &later_calls[..]].concat());
    for invalidated in [assign("pull", 2), assign("rates", [0.9, 0.1, 0.1])] {
        let run = replay_calls::<Bandit>(
            &[&[Advance(4), Act(invalidated), two_arms.clone()], &later_calls[..]].concat(),
        );
        assert_eq!(get_input_steps(&run), [4, 4]);
        assert_eq!(run.current_settings(), expected.current_settings());
        assert_eq!(run.state().observe(), expected.state().observe());
    }
}

#[test]
fn an_input_is_validated_without_replay() {
    let mut run = create_lazy_run::<Bandit>(&[Seek(9_000_000), Act(assign("pull", 2))]);
    let error = Act(assign("pull", 3)).apply_to(&mut run).unwrap_err();
    assert_eq!(error.to_string(), "pull must be a whole number from 0 to 2; received 3");
    assert_eq!((run.step(), get_input_steps(&run)), (0, vec![9_000_000]));
}

/// A job that reports the observation of its initial state.
struct ObservationJob(Lane);

impl Job for ObservationJob {
    type Report = <Lane as Simulation>::Observation;

    fn work(&mut self) -> bool {
        true
    }

    fn report(&self) -> Self::Report {
        self.0.observe()
    }
}

#[test]
fn a_deferred_job_replays_to_the_last_input_in_batches() {
    let calls = [Seek(4000), Act(assign("gust", 0.5)), Seek(3)];
    let run = create_lazy_run::<Lane>(&calls);
    let mut job = run.after_last_input(ObservationJob);
    assert_eq!(job.report(), None);
    let batch_count = std::iter::repeat_with(|| job.work()).take_while(|done| !done).count();
    assert!(batch_count as u32 >= 4000 / run.state().steps_per_batch());
    assert_eq!(job.report(), Some(replay_calls::<Lane>(&calls[..2]).state().observe()));
}

#[test]
fn history_matches_the_observations_and_does_not_move_the_playhead() {
    let mut run = run_steps::<MountainCar>(Default::default(), 0);
    let positions: Vec<f64> =
        collect_observations(&mut run, 30).iter().map(|observation| observation.position).collect();
    run.seek(4).unwrap();
    let rows = run.history(1, 30).unwrap();
    assert_eq!(rows.iter().map(|row| row[1]).collect::<Vec<_>>(), positions);
    assert_eq!(run.current_step(), 4);
}

#[test]
fn a_row_limit_error_names_an_option_that_was_set() {
    let mut run = create_lazy_run::<Bandit>(&[Seek(5_000_000)]);
    for (range, expected_field) in [
        (HistoryRange::default(), "history"),
        (HistoryRange { from: Some(1), ..HistoryRange::default() }, "from"),
        (HistoryRange { to: Some(1_000_001), ..HistoryRange::default() }, "to"),
        (HistoryRange { every: Some(4), ..HistoryRange::default() }, "every"),
    ] {
        assert_eq!(
            run.history(range, &mut Vec::new(), &|| true).unwrap_err().field(),
            expected_field
        );
    }
}

#[test]
fn an_input_beyond_the_limit_is_rejected() {
    let mut run = run_steps::<Bandit>(Default::default(), 0);
    for _ in 0..MAX_INPUTS {
        run.act(BanditInput::Pull(1)).unwrap();
        run.step(1).unwrap();
    }
    let error = run.act(BanditInput::Pull(1)).unwrap_err();
    assert_eq!(error.to_string(), "inputs must number at most 10000, not 10001; reset the run");
    assert_eq!(run.adjust(|settings| settings.preference = 1.0), Err(error));
}

#[test]
fn a_validation_error_includes_the_received_value() {
    let get_message = |name, value| {
        let mut run = create_lazy_run::<Bandit>(&[]);
        Configure(assign(name, value)).apply_to(&mut run).unwrap_err().to_string()
    };
    for (name, value, expected_suffix) in [
        ("preference", json!(-1e300), "; received -1e300"),
        ("seed", json!(u64::MAX), "; received 18446744073709551615"),
        ("rates", json!([0.5]), "; received a list of length 1"),
        ("rates", json!([0.5, 1.25]), "; item 2 is 1.25"),
        ("priors", json!([[1, 1], [1, 1], [-3, 1]]), "; in item 3, item 1 is -3"),
    ] {
        let message = get_message(name, value);
        assert!(message.starts_with(name) && message.ends_with(expected_suffix), "{message}");
    }
}

#[test]
fn the_crate_enforces_the_same_argument_limits_as_javascript() {
    let run = create_lazy_run::<MountainCar>(&[]);
    let car = run.state();
    assert_eq!(car.compute_heights(&[1001.0]).unwrap_err().field(), "positions");
    assert_eq!(car.sample_terrain_heights(&[f64::NAN]).unwrap_err().field(), "positions");
    assert_eq!(car.generate_scenario(MAX_SEED + 1).unwrap_err().field(), "seed");
    assert_eq!(Map::maze(5, MAX_SEED + 1).unwrap_err().field(), "seed");
    assert_eq!(apply_stroke(&[], &vec![[0.0; 2]; 10_001]).unwrap_err().field(), "path");
}

#[test]
fn an_impossible_outcome_is_rejected_at_the_destination() {
    // The state alternates from 0, and the outcome always equals the state.
    let model = json!({
        "A": [[[1, 0], [0, 1]]], "B": [[[[0], [1]], [[1], [0]]]], "C": [[0, 0]], "D": [[1, 0]],
    });
    let calls = [Configure(assign("model", model.to_string())), Advance(3)];
    let mut run = create_lazy_run::<DiscreteWorld>(&calls);
    let error = Act(assign("outcomes", [0])).apply_to(&mut run).unwrap_err();
    assert!(error.field().starts_with("outcomes"), "{error}");
    Act(assign("outcomes", [1])).apply_to(&mut run).unwrap();
    assert_eq!(get_input_steps(&run), [3]);
}

#[test]
fn unsorted_and_duplicate_inputs_are_reported_by_index() {
    let restore = |steps: [u32; 2]| {
        let gust = to_actions::<Lane>(&assign("gust", 0.5)).remove(0);
        let inputs = steps.map(|step| (step, gust.clone())).into();
        create_lazy_run::<Lane>(&[]).restore(inputs, 0).unwrap_err().to_string()
    };
    assert!(restore([9, 2]).ends_with("inputs[1].step (2) is less than inputs[0].step (9)"));
    assert!(restore([9, 9]).ends_with("inputs[1] duplicates \"gust\" at step 9"));
}

/// The heap bytes that the checkpoints of a run hold after `steps`, as counted by the allocator.
fn measure_checkpoint_bytes<S: Simulation>(settings: NamedValues, steps: u32) -> usize {
    let mut run = create_lazy_run::<S>(&[Configure(settings), Advance(steps)]);
    let initial_checkpoint_bytes = measure_retained_bytes(|| Box::new(run.state().clone()));
    initial_checkpoint_bytes + measure_retained_bytes(|| run.catch_up(&|| true))
}

/// The fastest figure, the lane at speed 10, takes 120 steps per second.
#[test]
fn checkpoints_of_an_hour_long_run_stay_within_the_memory_limit() {
    for bytes in [
        measure_checkpoint_bytes::<Lane>(vec![], 120 * 3600),
        measure_checkpoint_bytes::<MountainCar>(assign("horizon", 200), 60 * 3600),
        measure_checkpoint_bytes::<Bandit>(vec![], 2_000_000),
    ] {
        assert!((1..=MAX_CHECKPOINT_BYTES).contains(&bytes), "{bytes}");
    }
}

/// A state has 130,000 values of 8 bytes, so 13 checkpoints without eviction would be 13 MB.
#[test]
fn large_checkpoints_are_evicted_at_the_memory_limit() {
    let maze = [assign("map", Map::maze(512, 1).unwrap().text()), assign("order", "rows")].concat();
    let bytes = measure_checkpoint_bytes::<GridWorld>(maze, 200);
    assert!((MAX_CHECKPOINT_BYTES / 4..=MAX_CHECKPOINT_BYTES).contains(&bytes), "{bytes}");
}
