//! Fixed horizons, closed-loop trees and inductive inference: edge cases, limits and errors.

use super::{create_agent, create_lamp_model};
use crate::common::{assert_all_close, assert_close};
use freewheel::inference::discrete::{Arrays, DiscreteAgent, Induction, Model, Options};
use freewheel::maze::MazeSettings;
use ndarray::{Array1, Array2, Array3};
use serde_json::json;

fn create_closed_loop_options(depth: usize) -> Options {
    Options { depth, sophisticated: true, ..Options::default() }
}

#[test]
fn fixed_horizon_rejects_moves_that_no_policy_allows() {
    let policies = json!([[[1], [0]], [[0], [0]], [[0], [1]]]);
    let model =
        json!({ "policies": policies, "fixedHorizon": true, "trialLength": 2, "pD": [[1, 1]] });
    let mut agent = create_agent(&create_lamp_model(model)).unwrap();
    agent.observe(&[1]).unwrap();
    agent.act(&[1]).unwrap();
    assert_eq!(agent.get_allowed_actions(), [true, false]);
    assert_eq!(
        agent.act(&[1]).unwrap_err().to_string(),
        "actions must be a move that a policy allows as move 1 of this trial, one of [[0]]; received [1]"
    );
    agent.act(&[0]).unwrap();

    assert_eq!(agent.validate_can_plan().unwrap_err().field(), "trialLength");
    assert!(agent.act(&[0]).unwrap_err().reason().ends_with("end the trial first"));
    assert_eq!(agent.get_action_probabilities(&agent.plan()), [0.0, 0.0]);
    assert_eq!(agent.compute_action_log_probability(0), f64::NEG_INFINITY);
    // The second call has no trial to learn from.
    agent.end_trial();
    agent.end_trial();
    assert_eq!(agent.counts().p_d[0].as_ref().unwrap().as_slice().unwrap(), [1.0, 2.0]);
    assert_eq!(agent.get_allowed_actions(), [true, true]);
}

/// The factors' marginals alone would also select [0, 0] and [1, 1].
#[test]
fn marginal_sampling_selects_only_allowed_moves() {
    let transitions = &create_lamp_model(json!({}))["B"][0];
    let agent = create_agent(&create_lamp_model(json!({
        "B": [transitions, transitions], "A_dependencies": [[0]],
        "policies": [[[0, 1]], [[1, 0]]], "sampling_mode": "marginal",
    })))
    .unwrap();
    assert_all_close(&agent.get_action_probabilities(&agent.plan()), &[0.0, 0.5, 0.5, 0.0], 1e-12);
}

/// The moves differ by 16 × 50 nats, so the worse one's probability underflows even before `alpha`.
#[test]
fn log_probabilities_do_not_underflow() {
    for sophisticated in [false, true] {
        let model =
            json!({ "C": [[0, 50]], "alpha": 32, "depth": 2, "sophisticated": sophisticated });
        let agent = create_agent(&create_lamp_model(model)).unwrap();
        assert_close(agent.compute_action_log_probability(0), -32.0 * 16.0 * 50.0, 1e-6);
    }
}

#[test]
fn invalid_experiment_keys_are_rejected_by_name() {
    for (overrides, expected) in [
        (
            json!({ "policies": [[[0]], [[0], [1]]] }),
            "policies[1] must have as many steps as policies[0]: 1, not 2",
        ),
        (
            json!({ "policies": [[[0], [2]]] }),
            "policies[0][1] must have one action for each factor",
        ),
        (json!({ "policies": [[[1]]], "moves": [[0]] }), "policies[0][0] must be an item of moves"),
        (
            json!({ "policies": [[[0]]], "fixedHorizon": true, "trialLength": 2 }),
            "policies must have trialLength steps",
        ),
        (json!({ "fixedHorizon": true, "trialLength": 17 }), "trialLength gives too many policies"),
        (
            json!({ "sophisticated": true, "depth": 2, "E": [1, 1, 1, 1] }),
            "E must have one number for each move",
        ),
        (
            json!({ "sophisticated": true, "H": [[0, 1]] }),
            "H cannot be combined with sophisticated",
        ),
        (json!({ "H": [[0, 2]] }), "H[0] must hold numbers from 0 to 1"),
        (json!({ "pD": [[1, -1]] }), "pD[0] must hold counts"),
        (json!({ "forgetting": 1.5 }), "forgetting must be a number from 0 to 1, not 1.5"),
    ] {
        let message = create_agent(&create_lamp_model(overrides)).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

/// Without sharing, this tree would have more than 4⁴⁰ nodes. The best plan reads the cue, and then
/// gets 3 at each of the other 39 steps.
#[test]
fn equal_beliefs_share_one_node_of_a_closed_loop_tree() {
    let arrays =
        MazeSettings { reward_probability: 1.0, loss_preference: -40.0, ..Default::default() }
            .arrays();
    let options =
        Options { fixed_horizon: Some(40), curiosity: false, ..create_closed_loop_options(1) };
    let agent = DiscreteAgent::new(arrays, options).unwrap();
    assert_close(agent.plan().utility[3] + agent.get_utility_offset(), 39.0 * 3.0, 1e-9);
}

/// Each of 2 actions and 4 outcomes leads to its own belief, so depth d has (8ᵈ − 1) / 7 nodes:
/// 37,449 at depth 6, and 299,593 at depth 7. The columns of pA are equal at first, but not once it
/// has learned.
#[test]
fn closed_loop_limit_holds_for_what_the_agent_may_learn() {
    let transitions = json!([[[[0.97, 0.11], [0.05, 0.93]], [[0.03, 0.89], [0.95, 0.07]]]]);
    let create_model = |learns: bool| json!({ "A": ([[[0.25; 2]; 4]]), "pA": ([[[1; 2]; 4]]), "learn_A": learns, "B": transitions, "sophisticated": true, "depth": 8 });
    assert!(create_agent(&create_model(false)).is_ok());
    assert_eq!(
        create_agent(&create_model(true)).err().unwrap().to_string(),
        "depth gives a closed-loop tree of over 100000 beliefs, or too much work; this model can plan to depth 6, not 8"
    );
}

#[test]
fn plan_tree_has_the_best_move_after_each_outcome() {
    let arrays = MazeSettings { cue_validity: 0.9, prior_left: 0.6, ..Default::default() }.arrays();
    let agent = DiscreteAgent::new(arrays, create_closed_loop_options(2)).unwrap();
    let nodes = agent.get_plan_tree(3, 100).unwrap().nodes;
    let branches: Vec<_> = nodes.iter().filter(|node| node.parent == Some(0)).collect();
    for (node, (cue, arm, probability)) in branches.iter().zip([(0, 1, 0.58), (1, 2, 0.42)]) {
        assert_eq!((&node.outcomes[..], &node.actions[..]), (&[3, 0, cue][..], &[arm, 0][..]));
        assert_close(node.outcome_probability, probability, 1e-12);
    }
    assert_close(branches[0].beliefs[1][0], 0.54 / 0.58, 1e-12);
    // Each arm has two payoffs, with two outcomes of the uninformative cue.
    assert_eq!((branches.len(), nodes.len()), (2, 1 + 2 + 2 * 4));
    assert!(nodes.iter().all(|node| node.actions.is_empty() == (node.depth == 2)));
    assert_eq!(agent.get_plan_tree(3, 3).unwrap().nodes, nodes[..3]);
}

/// A corridor whose goal is 7 steps away. Action 1 moves towards it with probability `advance`, and
/// action 0 stays.
fn plan_corridor(advance: f64, depth: usize) -> Vec<f64> {
    let transitions = Array3::from_shape_fn((8, 8, 2), |(next, state, action)| {
        let probability = advance * action as f64;
        probability * f64::from(next == (state + 1).min(7))
            + (1.0 - probability) * f64::from(next == state)
    });
    let create_one_hot =
        |state| vec![Array1::from_shape_fn(8, |index| f64::from(index == state)).into_dyn()];
    let arrays = Arrays {
        a: vec![Array2::eye(8).into_dyn()],
        b: vec![transitions.into_dyn()],
        c: Vec::new(),
        d: create_one_hot(0),
    };
    let options =
        Options { induction: Induction { depth, ..Induction::default() }, ..Options::default() };
    DiscreteAgent::new(Model { h: create_one_hot(7), ..arrays.into() }, options)
        .unwrap()
        .plan()
        .inductive
        .0
}

#[test]
fn inductive_term_needs_a_path_within_the_depth_and_above_the_threshold() {
    let penalty = 1e-3_f64.ln();
    assert_all_close(&plan_corridor(0.75, 8), &[penalty, 0.25 * penalty], 1e-12);
    assert_eq!(plan_corridor(0.75, 7), [0.0, 0.0]);
    // pymdp's arrays are float32, in which this equals the threshold.
    assert_eq!(plan_corridor(f64::from(0.1_f32), 8), [0.0, 0.0]);
}
