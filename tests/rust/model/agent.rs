//! The discrete agent, against closed forms.

use super::brute_force::enumerate_indices;
use super::{create_agent, create_lamp_model};
use crate::common::{assert_all_close, assert_close};
use freewheel::inference::discrete::{Arrays, DiscreteAgent, Model, Options};
use ndarray::{Array2, Array3, ArrayD};
use serde_json::{Value, json};
use std::f64::consts::LN_2;

/// A model with three cyclic factors of 16 states. Action 1 increments a factor, and action 0 keeps
/// it.
fn create_ring_model(modalities: Vec<(ArrayD<f64>, Vec<usize>)>) -> Model {
    let ring = Array3::from_shape_fn((16, 16, 2), |(to, from, shift)| {
        f64::from(to == (from + shift) % 16)
    });
    let (a, a_dependencies) = modalities.into_iter().unzip();
    Model {
        a_dependencies,
        ..Arrays { a, b: vec![ring.into_dyn(); 3], ..Arrays::default() }.into()
    }
}

/// Each state has 16 exclusive outcomes, so a step gains all 12 bits, over 16 million joint
/// outcomes.
#[test]
fn plans_with_4096_states_and_256_outcomes_per_modality() {
    let likelihood = Array2::from_shape_fn((256, 16), |(outcome, state)| {
        f64::from(outcome / 16 == state) / 16.0
    });
    let model = create_ring_model(
        (0..3).map(|factor| (likelihood.clone().into_dyn(), vec![factor])).collect(),
    );
    let mut agent = DiscreteAgent::new(model, Options { depth: 2, ..Options::default() }).unwrap();
    assert_all_close(&agent.plan().information_gain, &[24.0 * LN_2; 64], 1e-9);
    agent.observe(&[255, 0, 17]).unwrap();
    agent.act(&[1, 0, 1]).unwrap();
    assert_eq!(
        agent
            .beliefs()
            .iter()
            .map(|belief| belief.iter().position(|&mass| mass == 1.0))
            .collect::<Vec<_>>(),
        [Some(0), Some(0), Some(2)]
    );
}

#[test]
fn limit_errors_name_what_to_reduce() {
    let get_error_message = |model: Model, depth| {
        DiscreteAgent::new(model, Options { depth, ..Options::default() }).unwrap_err().to_string()
    };
    let noisy_likelihood = Array2::from_shape_fn((256, 16), |(outcome, state)| {
        (1.0 + 16.0 * f64::from(outcome == state)) / 272.0
    });
    let noisy = create_ring_model(vec![(noisy_likelihood.into_dyn(), vec![0]); 5]);
    assert!(get_error_message(noisy.clone(), 1).starts_with(
        "jointInformation is too much work for so many noisy modalities; set it to false"
    ));
    let mut oversized = noisy;
    oversized.arrays.b.push(oversized.arrays.b[0].clone());
    assert_eq!(
        get_error_message(oversized, 1),
        "B has 16×16×16×16 joint states, and the limit is 16384; drop a factor, or give one fewer states"
    );
    assert_eq!(
        get_error_message(freewheel::maze::MazeSettings::default().arrays().into(), 9),
        "depth gives too many policies; with 4 joint actions this model can plan to depth 8, not 9"
    );
}

/// There are more distinct beliefs than the planner caches. The probability of state 1 is a binary
/// fraction whose digits are the actions so far, latest first.
#[test]
fn utilities_are_exact_when_the_belief_cache_is_full() {
    let model = create_lamp_model(
        json!({ "B": [[[[1, 0.5], [0.5, 0]], [[0, 0.5], [0.5, 1]]]], "D": [[1, 0]], "C": [[0, 1]], "depth": 16 }),
    );
    let plan = create_agent(&model).unwrap().plan();
    for (policy, actions) in enumerate_indices(&[2; 16]).iter().enumerate() {
        let probabilities = actions.iter().scan(0.0, |probability, &action| {
            *probability = (*probability + action as f64) / 2.0;
            Some(*probability)
        });
        assert_close(
            plan.utility[policy],
            probabilities.sum::<f64>() - 16.0 * 1_f64.exp().ln_1p(),
            1e-10,
        );
    }
}

/// With a precision of 0 the policies' probabilities are E itself.
#[test]
fn action_selection_modes_match_pymdp() {
    let get_probabilities = |overrides: Value| {
        let mut model = create_lamp_model(overrides);
        model["precision"] = json!(0);
        let agent = create_agent(&model).unwrap();
        agent.get_action_probabilities(&agent.plan())
    };
    let policy_prior = [0.3, 0.3, 0.4, 0.0];
    assert_all_close(
        &get_probabilities(json!({ "depth": 2, "E": policy_prior })),
        &[0.6, 0.4],
        1e-12,
    );
    assert_eq!(
        get_probabilities(
            json!({ "depth": 2, "E": policy_prior, "action_selection": "deterministic" })
        ),
        [1.0, 0.0]
    );
    let by_policy = json!({ "depth": 2, "E": policy_prior, "action_selection": "deterministic", "sampling_mode": "full" });
    assert_eq!(get_probabilities(by_policy), [0.0, 1.0]);
    let with_alpha_2 =
        json!({ "depth": 2, "E": policy_prior, "alpha": 2, "sampling_mode": "full" });
    assert_all_close(&get_probabilities(with_alpha_2), &[18.0 / 34.0, 16.0 / 34.0], 1e-12);
    let transitions = &create_lamp_model(json!({}))["B"][0];
    let by_factor = json!({ "B": [transitions, transitions], "A_dependencies": [[0]], "E": policy_prior, "sampling_mode": "marginal" });
    assert_all_close(&get_probabilities(by_factor), &[0.42, 0.18, 0.28, 0.12], 1e-12);
}

#[test]
fn policy_prior_is_converted_when_depth_changes() {
    let mut agent =
        create_agent(&create_lamp_model(json!({ "depth": 2, "precision": 0, "E": [1, 2, 3, 4] })))
            .unwrap();
    for (depth, expected) in
        [(1, vec![0.3, 0.7]), (3, vec![0.05, 0.05, 0.1, 0.1, 0.15, 0.15, 0.2, 0.2])]
    {
        agent.set_options(Options { depth, ..*agent.options() }).unwrap();
        assert_all_close(&agent.plan().probability, &expected, 1e-12);
    }
}

/// Two independent lamps, with four joint actions unless `overrides` lists `moves`.
fn create_two_lamp_model(overrides: Value) -> Value {
    let single = create_lamp_model(json!({}));
    let mut model = create_lamp_model(json!({
        "A": [single["A"][0], single["A"][0]], "A_dependencies": [[0], [1]], "B": [single["B"][0], single["B"][0]],
        "C": [[0, 1], [0, -0.25]], "depth": 2, "precision": 1,
    }));
    model.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    model
}

#[test]
fn policies_use_only_the_listed_joint_actions() {
    let agent = create_agent(&create_two_lamp_model(json!({ "moves": [[1, 1], [0, 0]] }))).unwrap();
    // A step with both lamps on has 1 − 0.25 more utility than one with both off.
    let odds = [1.5f64, 0.75, 0.75, 0.0].map(f64::exp);
    assert_all_close(
        &agent.plan().probability,
        &odds.map(|weight| weight / odds.iter().sum::<f64>()),
        1e-12,
    );

    for selection in ["stochastic", "deterministic"] {
        let options = json!({
            "moves": [[0, 1], [1, 0]], "C": [[0, 0], [0, 0]],
            "sampling_mode": "marginal", "action_selection": selection,
        });
        let agent = create_agent(&create_two_lamp_model(options)).unwrap();
        assert_close(agent.get_action_probabilities(&agent.plan()).iter().sum(), 1.0, 1e-12);
    }
    for moves in [json!([[0, 0], [0, 2]]), json!([[0, 0], [1]]), json!([[1, 1], [1, 1]])] {
        assert_eq!(
            create_agent(&create_two_lamp_model(json!({ "moves": moves }))).unwrap_err().field(),
            "moves[1]"
        );
    }
}
