//! Trials in the model simulation: records, rivals, ensembles and logs.

use super::*;
use crate::common::{assert_all_close, assert_close};
use freewheel::model::{ModelAgent, ModelInput};

fn record(run: &Run<DiscreteWorld>, last_step: u32) -> RunRecord {
    run.timeline().record(last_step).unwrap().complete()
}

fn play(run: &mut Run<DiscreteWorld>, moves: &[usize]) {
    for &action in moves {
        run.act(ModelInput::Move(vec![0, action])).unwrap();
        run.step(1).unwrap();
    }
}

fn get_moves(record: &RunRecord) -> Vec<usize> {
    record.trials.iter().flat_map(|trial| trial.moves.iter().flatten().copied()).collect()
}

#[test]
fn simulated_trials_equal_the_run_with_that_seed() {
    let (model, parameters) = (ModelText::from(HINT_TASK), "hintAccuracy=0.8");
    let settings = ModelSettings {
        model: model.clone(),
        parameters: parameters.into(),
        seed: 7,
        ..Default::default()
    };
    assert_eq!(record(&Run::new(settings).unwrap(), 30), simulate(&model, 15, 7, parameters));
}

#[test]
fn a_schedule_keeps_the_arrays_that_an_item_omits() {
    let schedule = json!([{ "trial": 1, "D": [[0, 1]] }, { "trial": 3, "A": [[[0, 1], [1, 0]]] }]);
    let model = json!({ "A": [[[0.9, 0.1], [0.1, 0.9]]], "world": { "A": [[[1, 0], [0, 1]]], "schedule": schedule } });
    let trials = simulate(&create_lamp_task(model), 5, 1, "").trials;
    let actual: Vec<_> =
        trials.iter().map(|trial| (trial.states[0][0], trial.outcomes[0][0].unwrap())).collect();
    assert_eq!(actual, [(0, 0), (1, 1), (1, 1), (1, 0), (1, 0)]);
}

#[test]
fn an_outcome_that_the_agent_rules_out_fails_a_simulation() {
    let model =
        create_lamp_task(json!({ "world": { "schedule": [{ "trial": 2, "D": [[0, 1]] }] } }));
    let job = simulate_trials(&model, &TrialOptions::new(5)).unwrap();
    assert_error_starts_with(job.try_complete(), "trials[2].outcomes[0][0] is impossible");
    assert_error_starts_with(
        simulate_trials(&model, &TrialOptions::new(100_001)),
        "trialCount must be",
    );
}

#[test]
fn the_readers_moves_follow_the_policies_and_survive_a_parameter_change() {
    let mut run = create_run(&HINT_TASK.into());
    run.configure(|settings| settings.agent = ModelAgent::Manual).unwrap();
    play(&mut run, &[HINT]);
    assert_eq!(run.observe().allowed_moves, [LEFT, RIGHT]);
    assert_error_starts_with(run.act(ModelInput::Move(vec![0, HINT])), "move must be");
    play(&mut run, &[LEFT, RIGHT]);
    // The only allowed move needs no input.
    run.step(1).unwrap();
    play(&mut run, &[HINT]);
    run.configure(|settings| settings.parameters = "learningRate=1".into()).unwrap();

    let actual = record(&run, 5);
    assert_eq!(get_moves(&actual), [HINT, LEFT, RIGHT, WAIT, HINT]);
    assert_eq!(actual.trials[1].choice_counts, [4, 1]);
    // The hint showed left, so pD gains 1 there, in the trial's last row.
    assert_eq!(actual.trials[0].counts[1..], [[0.25, 0.25], [1.25, 0.25]]);
    assert_all_close(&actual.trials[0].learned[2], &[5.0 / 6.0, 1.0 / 6.0], 1e-12);
    assert_eq!(run.timeline().record_choices(5).unwrap().complete().trials, actual.trials[..2]);
}

#[test]
fn a_rival_meets_the_same_world_whatever_its_parameters() {
    let mut run = create_run(&create_hint_task(json!({ "world": null })));
    play(&mut run, &[WAIT, WAIT]);
    let rival = run.timeline().create_rival(&"hintAccuracy=0.6 win=1".parse().unwrap()).unwrap();
    let (own, other) = (record(&run, 80), rival.record(80).unwrap().complete());
    assert_ne!(get_moves(&own), get_moves(&other));
    let mut hint_count = 0;
    for (own, other) in own.trials.iter().zip(&other.trials) {
        assert_eq!(own.states[0], other.states[0]);
        assert!(own.actions != other.actions || own.outcomes == other.outcomes);
        if other.moves[0] == Some(HINT) {
            // The world's hint is still always true, and the rival trusts it less.
            assert_eq!(other.outcomes[1][0], Some(1 + other.states[0][0]));
            assert!(other.beliefs[1][0][other.states[0][0]] < 1.0);
            hint_count += 1;
        }
    }
    assert!(hint_count > 5);
}

#[test]
fn an_ensemble_summarises_the_seeds_after_the_runs() {
    let model = ModelText::from(HINT_TASK);
    let ensemble = create_run(&model).timeline().run_ensemble(24, 11).unwrap().complete();
    let runs: Vec<_> = (2..=12).map(|seed| simulate(&model, 12, seed, "")).collect();
    let mut samples: Vec<f64> =
        runs.iter().map(|run| run.trials[11].move_probabilities[0][HINT]).collect();
    samples.sort_by(f64::total_cmp);
    let band = &ensemble.moves[HINT];
    assert_close(band.mean[11], samples.iter().sum::<f64>() / 11.0, 1e-12);
    assert_eq!([band.low[11], band.high[11]], [samples[1], samples[9]]);
    let outcomes = runs.iter().flat_map(|run| &run.trials).flat_map(|trial| &trial.outcomes);
    let win_count = outcomes.filter(|row| row[1] == Some(2)).count();
    assert_close(ensemble.outcome_totals[1][2].mean, win_count as f64 / 11.0, 1e-12);
}

#[test]
fn a_log_of_trials_replays_the_beliefs_and_counts_of_its_run() {
    let mut expected = simulate(&HINT_TASK.into(), 12, 3, "");
    let mut run = create_run(&create_hint_task(json!({ "log": expected })));
    expected.trials.iter_mut().for_each(|trial| trial.states.fill(Vec::new()));
    assert_eq!(record(&run, 99), expected);
    run.step(99).unwrap();
    assert_eq!(run.current_step(), 24);
}

#[test]
fn logged_trials_may_differ_in_length_without_a_trial_length() {
    let mut log = create_lamp_trials([1, 1]);
    log["trials"][0] = json!({ "outcomes": [[0], [1], [0]], "actions": [[1], [0]] });
    let run = create_run(&create_lamp_task(json!({ "trialLength": null, "log": log })));
    assert_eq!(TrialLog::from(&record(&run, 9)), parse_log(&log));
}
