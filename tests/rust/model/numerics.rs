//! Underflow, tie-breaking and the work limit.

use super::{create_agent, create_lamp_model, create_run};
use crate::common::{assert_all_close, assert_close};
use serde_json::{Value, json};

fn create_static_model(overrides: Value) -> Value {
    let mut model = create_lamp_model(overrides);
    model["B"] = json!([[[[1], [0]], [[0], [1]]]]);
    model["labels"] = Value::Null;
    model
}

fn get_action_probabilities(model: &Value) -> Vec<f64> {
    let agent = create_agent(model).unwrap();
    agent.get_action_probabilities(&agent.plan())
}

/// Each outcome multiplies the odds by 9, so 314 of them stay above the floor of 1e-300.
#[test]
fn belief_is_exact_down_to_the_floor_and_recovers_from_it() {
    let model = create_static_model(json!({ "A": [[[0.9, 0.1], [0.1, 0.9]]] }));
    for (first_count, second_count, expected) in [(314, 314, 0.5), (2000, 400, 1.0)] {
        let mut agent = create_agent(&model).unwrap();
        for step in 0..first_count + second_count {
            agent.observe(&[usize::from(step >= first_count)]).unwrap();
            agent.act(&[0]).unwrap();
        }
        assert_close(agent.beliefs()[0][1], expected, 1e-9);
    }
}

#[test]
fn tiny_probabilities_in_any_array_stay_possible() {
    let identity = json!([[[1], [0]], [[0], [1]]]);
    let rare_transition = json!([[[1], [1]], [[1e-200], [1e-200]]]);
    let both_are_one = json!([[[1, 1], [1, 0]], [[0, 0], [0, 1]]]);
    for model in [
        json!({ "A": [both_are_one], "B": [identity, identity], "D": [[1, 1e-200], [1, 1e-200]] }),
        json!({ "A": [both_are_one], "B": [rare_transition, rare_transition] }),
        create_static_model(json!({ "A": [[[1, 1], [0, 1e-200]]], "D": [[1, 1e-200]] })),
        create_static_model(json!({ "pA": [[[1, 1e30], [0, 1e-320]]] })),
    ] {
        let mut agent = create_agent(&model).unwrap();
        agent.act(&vec![0; agent.sizes().states.len()]).unwrap();
        assert!(agent.expected_outcomes()[0][1] > 0.0, "{model}");
        agent.observe(&[1]).unwrap();
        assert_eq!(agent.beliefs()[0], [0.0, 1.0], "{model}");
    }
}

#[test]
fn transition_counts_gain_one_for_a_transition_at_the_floor() {
    let counts = json!([[[[1], [1e10]], [[0], [1e-200]]]]);
    let mut agent =
        create_agent(&create_static_model(json!({ "pB": counts, "D": [[1, 1e-200]] }))).unwrap();
    agent.act(&[0]).unwrap();
    agent.observe(&[1]).unwrap();
    assert_close(agent.counts().p_b[0].as_ref().unwrap()[[1, 1, 0]], 1.0, 1e-12);
}

#[test]
fn transition_counts_change_only_when_a_modality_reports() {
    let mut agent =
        create_agent(&create_static_model(json!({ "pB": [[[[1], [1]], [[1], [1]]]] }))).unwrap();
    agent.act(&[0]).unwrap();
    agent.observe_partial(&[None]).unwrap();
    assert_eq!(agent.counts().p_b[0].as_ref().unwrap().sum(), 4.0);
    agent.observe(&[1]).unwrap();
    let counts = agent.counts().p_b[0].clone().unwrap();
    assert_all_close(counts.as_slice().unwrap(), &[1.0, 1.0, 1.5, 1.5], 1e-12);
}

/// The actions differ by 16 × 50 nats, and the same policies follow each.
#[test]
fn alpha_is_applied_before_underflow_in_every_sampling_mode() {
    let expected = 1.0 / (1.0 + (0.001_f64 * 16.0 * 50.0).exp());
    for (mode, depth) in
        [None, Some("full"), Some("marginal")].map(|mode| [(mode, 1), (mode, 3)]).concat()
    {
        let model = create_lamp_model(
            json!({ "C": [[0, 50]], "alpha": 0.001, "sampling_mode": mode, "depth": depth }),
        );
        assert_close(get_action_probabilities(&model)[0], expected, 1e-12);
    }
    assert_eq!(
        get_action_probabilities(&create_lamp_model(json!({ "C": [[0, 50]], "alpha": 0 }))),
        [0.5, 0.5]
    );
    assert_eq!(
        get_action_probabilities(&create_lamp_model(json!({ "E": [0, 1], "alpha": 0 }))),
        [0.0, 1.0]
    );
}

/// With a precision of 0 the policy probabilities are E.
#[test]
fn random_tie_breaking_is_uniform_over_actions_within_1e_8() {
    for mode in [None, Some("full"), Some("marginal")] {
        for (tie_breaking, gap, expected) in
            [("first", 0.0, [1.0, 0.0]), ("random", 5e-9, [0.5, 0.5]), ("random", 5e-8, [0.0, 1.0])]
        {
            let model = create_lamp_model(json!({
                "precision": 0, "E": [0.5, 0.5 + gap], "action_selection": "deterministic",
                "sampling_mode": mode, "tieBreaking": tie_breaking,
            }));
            assert_eq!(get_action_probabilities(&model), expected);
        }
    }
}

/// Each predicted belief branches into 2¹⁶ joint outcomes.
#[test]
fn work_limit_counts_the_branches_of_noisy_modalities() {
    let create_model = |action_count: usize, depth: usize| {
        let self_probabilities: Vec<_> =
            (1..=action_count).map(|action| 0.9 / action as f64).collect();
        let exit_probabilities: Vec<_> =
            self_probabilities.iter().map(|probability| 1.0 - probability).collect();
        let likelihoods = vec![[[0.8, 0.3], [0.2, 0.7]]; 16];
        json!({ "A": likelihoods, "B": [[[self_probabilities, exit_probabilities], [exit_probabilities, self_probabilities]]], "depth": depth })
    };
    for action_count in [3, 4] {
        assert!(create_agent(&create_model(action_count, 6)).is_ok());
        let error = create_agent(&create_model(action_count, 8)).err().unwrap();
        assert_eq!(error.field(), "jointInformation");
    }
    assert_eq!(
        create_run(&create_model(4, 1)).unwrap().state().metadata().max_interactive_depth,
        3
    );
}
