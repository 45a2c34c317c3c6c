//! Logs with a recorded agent, and their comparison with exact inference.

use super::{create_lamp_model, create_run};
use crate::common::{assert_all_close, assert_close};
use freewheel::model::{
    DifferenceKind, DiscreteWorld, LogComparison, LogDifference, LogOverride, ModelDecisionReason,
    ModelInput,
};
use freewheel::{Job, Run};
use serde_json::{Value, json};

/// A hidden bit that action 0 keeps and action 1 flips. Its sensor is right with odds of 3:1, so
/// the exact beliefs in state 0 are 3/4, 9/10 and 27/28. `log_entries` is merged into the log.
fn create_logged_run(log_entries: Value) -> Run<DiscreteWorld> {
    let mut log = json!({ "outcomes": [[0], [0], [0]], "actions": [[0], [0]] });
    log.as_object_mut().unwrap().extend(log_entries.as_object().unwrap().clone());
    let model = json!({
        "A": [[[0.75, 0.25], [0.25, 0.75]]], "B": [[[[1, 0], [0, 1]], [[0, 1], [1, 0]]]],
        "C": [[1, 0]], "precision": 2, "log": log,
    });
    create_run(&model).unwrap()
}

const EXACT_BELIEFS: [f64; 3] = [0.75, 0.9, 27.0 / 28.0];

fn create_beliefs(probabilities: [f64; 3]) -> Value {
    json!(probabilities.map(|probability| [[probability as f32, 1.0 - probability as f32]]))
}

/// The utility of action 0 exceeds that of action 1 by `belief` − ½. Their information gains are
/// equal.
fn get_keep_probability(belief: f64) -> f64 {
    1.0 / (1.0 + (-2.0 * (belief - 0.5)).exp())
}

fn create_policy_probabilities(beliefs: [f64; 3]) -> Value {
    json!(beliefs.map(get_keep_probability).map(|keep| [keep as f32, 1.0 - keep as f32]))
}

/// An agent that ignores the second and third outcomes.
fn create_stale_run() -> Run<DiscreteWorld> {
    create_logged_run(json!({
        "beliefs": create_beliefs([0.75; 3]),
        "policyProbabilities": create_policy_probabilities([0.75; 3]),
    }))
}

fn compare_log(run: &Run<DiscreteWorld>) -> LogComparison {
    run.state().compare_log().unwrap().complete()
}

#[test]
fn float32_rounding_is_not_a_difference() {
    let report = compare_log(&create_logged_run(json!({
        "beliefs": create_beliefs(EXACT_BELIEFS),
        "policyProbabilities": create_policy_probabilities(EXACT_BELIEFS),
    })));
    assert_eq!((report.step_count, report.first_difference), (3, None));
    assert!(
        report.max_belief_difference.unwrap().max(report.max_policy_difference.unwrap()) < 1e-6
    );
}

#[test]
fn observation_has_recorded_and_exact_values() {
    let mut run = create_stale_run();
    let report = compare_log(&run);
    assert_eq!(
        report.first_difference,
        Some(LogDifference { step: 1, kind: DifferenceKind::Beliefs })
    );
    assert_eq!(report.differing_step_count, 2);
    assert_close(report.max_belief_difference.unwrap(), 27.0 / 28.0 - 0.75, 1e-12);

    assert_eq!(run.observe().comparison.unwrap().exact_beliefs, [None]);
    run.step(1).unwrap();
    let observation = run.observe();
    assert_eq!(observation.beliefs, [[0.75, 0.25]]);
    assert_all_close(
        observation.comparison.unwrap().exact_beliefs[0].as_ref().unwrap(),
        &[0.9, 0.1],
        1e-12,
    );
    let plan = &observation.verdict.plans[observation.verdict.chosen];
    assert_eq!(
        (&plan.moves[0], observation.verdict.motive),
        (&vec![0], ModelDecisionReason::Utility)
    );
    assert_close(plan.probability, get_keep_probability(0.75), 1e-6);
    assert_close(plan.exact.as_ref().unwrap().probability, get_keep_probability(0.9), 1e-12);
}

#[test]
fn reason_is_recorded_if_the_terms_do_not_reproduce_the_probabilities() {
    let run = create_logged_run(json!({ "policyProbabilities": [[0.1, 0.9], [0.1, 0.9]] }));
    assert_eq!(
        compare_log(&run).first_difference,
        Some(LogDifference { step: 0, kind: DifferenceKind::Policies })
    );
    let decision = run.observe().verdict;
    assert_eq!(
        (decision.motive, decision.chosen, decision.plans[0].probability),
        (ModelDecisionReason::Recorded, 1, 0.9)
    );
}

#[test]
fn external_planner_may_record_first_actions_and_is_not_compared() {
    let log = json!({
        "outcomes": [[0]], "actions": [[1]], "beliefs": [[[1, 0]]],
        "policyProbabilities": [[0.011, 0.989]], "planner": "si_policy_search",
    });
    let run = create_run(&create_lamp_model(json!({ "depth": 3, "log": log }))).unwrap();
    let report = compare_log(&run);
    assert_eq!((report.first_difference, report.max_policy_difference), (None, None));
    let decision = run.observe().verdict;
    let plan = &decision.plans[decision.chosen];
    assert_eq!((&plan.moves, plan.move_probability, &plan.exact), (&vec![vec![1]], 0.989, &None));
}

#[test]
fn exact_inference_starts_from_the_first_recorded_prior() {
    let run = create_logged_run(json!({
        "priorBeliefs": create_beliefs([0.25, 0.5, 0.75]),
        "beliefs": create_beliefs([0.5, 0.75, 0.9]),
    }));
    assert_eq!(compare_log(&run).first_difference, None);
    assert_all_close(&run.observe().expected[0], &[0.375, 0.625], 1e-12);
}

#[test]
fn an_impossible_outcome_is_marked_and_the_run_continues_from_the_recorded_belief() {
    let log = json!({
        "outcomes": [[0], [0], [1]], "actions": [[1], [1]],
        "beliefs": [[[1, 0]], [[0.5, 0.5]], [[0, 1]]],
    });
    let mut run = create_run(&create_lamp_model(json!({ "log": log }))).unwrap();
    let report = compare_log(&run);
    assert_eq!(
        report.first_difference,
        Some(LogDifference { step: 1, kind: DifferenceKind::Impossible })
    );
    assert_eq!((report.step_count, report.differing_step_count), (3, 1));
    run.step(1).unwrap();
    let observation = run.observe();
    assert_eq!((observation.impasse, run.is_finished()), (None, false));
    assert!(observation.comparison.unwrap().impossible.unwrap().contains("“dark”"));
    // An input can replace the outcome, and then restore it.
    run.act(ModelInput::Outcomes(vec![1])).unwrap();
    assert_eq!(run.observe().beliefs, [[0.0, 1.0]]);
    run.state().validate_possible(&[0]).unwrap();
    run.act(ModelInput::Outcomes(vec![0])).unwrap();
    assert_eq!(run.observe().beliefs, [[0.5, 0.5]]);
}

#[test]
fn changed_settings_replace_recorded_plans_until_they_are_restored() {
    let mut run = create_stale_run();
    run.step(1).unwrap();
    let (recorded, report) = (run.observe(), compare_log(&run));
    run.adjust(|settings| settings.precision = 4.0).unwrap();
    let observation = run.observe();
    let comparison = observation.comparison.unwrap();
    assert_eq!(
        (comparison.overridden, comparison.policy_difference),
        (Some(LogOverride::Settings), None)
    );
    assert_eq!(observation.beliefs, recorded.beliefs);
    assert_close(observation.verdict.plans[0].probability, 1.0 / (1.0 + (-1.0_f64).exp()), 1e-12);
    assert_eq!(compare_log(&run), report);
    run.adjust(|settings| settings.precision = 2.0).unwrap();
    assert_eq!(run.observe(), recorded);
}

#[test]
fn a_forced_outcome_replaces_recorded_values_from_that_step_on() {
    let mut run = create_stale_run();
    run.act(ModelInput::Outcomes(vec![1])).unwrap();
    run.step(1).unwrap();
    let observation = run.observe();
    assert_eq!(observation.comparison.unwrap().overridden, Some(LogOverride::Outcomes));
    assert_all_close(&observation.beliefs[0], &[0.5, 0.5], 1e-12);
}

#[test]
fn invalid_recorded_values_are_rejected_by_path() {
    #[rustfmt::skip]
    let cases = [
        ("beliefs", json!([[[1, 0]]]), "log.beliefs must have one list for each step of log.outcomes: 3, not 1"),
        ("beliefs", json!([[[1, 0], [1, 0], [1, 0]]]), "log.beliefs must have shape 3×1, not 1×3: its axes are steps × factors. Axes 0 and 1 look swapped"),
        ("priorBeliefs", json!([[[1, 0]], [[1, 0, 0]], [[1, 0]]]), "log.priorBeliefs[1][0] must have a probability for each state of factor 0 “lamp”, but has 3 numbers, not 2"),
        ("beliefs", json!([[[1, 0]], [[1, 0]], [[2, -1]]]), "log.beliefs[2][0] must have a probability for each state of factor 0 “lamp”, but [1] is -1"),
        ("policyProbabilities", json!([[1, 0], [0.5, 0.4]]), "log.policyProbabilities[1] must have a probability for each policy, but sums to 0.9, not 1"),
        ("outcomes", json!([[0, 0, 0]]), "log.outcomes must have shape 3×1, not 1×3"),
    ];
    for (key, value, expected) in cases {
        let mut log = json!({ "outcomes": [[0], [0], [0]], "actions": [[0], [0]] });
        log[key] = value;
        let actual = create_run(&create_lamp_model(json!({ "log": log })))
            .err()
            .expect(expected)
            .to_string();
        assert!(actual.contains(expected), "{actual}");
    }
}
