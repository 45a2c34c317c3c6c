//! The agent against the brute-force reference, over trials of random models.

use super::brute_force::{BruteForceAgent, normalize};
use super::create_agent;
use crate::common::models::{any_model, to_nested_lists};
use crate::common::{assert_all_close, seeded_config};
use freewheel::inference::discrete::DiscreteAgent;
use ndarray::{ArrayD, Axis};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};

fn flatten_numbers(array: &Value) -> Vec<f64> {
    array.as_array().map_or_else(
        || array.as_f64().into_iter().collect(),
        |items| items.iter().flat_map(flatten_numbers).collect(),
    )
}

/// Gives `model` a random combination of the keys for experiments.
fn add_experiment_keys(mut model: Value, rng: &mut TestRng) -> Value {
    let reference = BruteForceAgent::new(&model);
    let (action_count, is_sophisticated) = (reference.joint_actions.len(), rng.random_ratio(1, 3));
    let depth: usize = rng.random_range(1..=if action_count > 2 { 2 } else { 3 });
    let mut policy_count = action_count.pow(depth as u32);
    if rng.random() {
        policy_count = rng.random_range(1..8);
        let mut sample_step = |_| &reference.joint_actions[rng.random_range(0..action_count)];
        model["policies"] = (0..policy_count)
            .map(|_| json!((0..depth).map(&mut sample_step).collect::<Vec<_>>()))
            .collect();
    }
    let entry_count = if is_sophisticated { action_count } else { policy_count };
    model["E"] =
        (0..entry_count).map(|entry| usize::from(entry == 0) + rng.random_range(0..3)).collect();
    model["depth"] = json!(depth);
    model["trialLength"] = json!(depth);
    model["fixedHorizon"] = json!(rng.random::<bool>());
    model["sophisticated"] = json!(is_sophisticated);
    model["action_selection"] = json!("stochastic");
    model["alpha"] = json!(if rng.random() { 1.0 } else { rng.random_range(0.0..32.0) });
    model["forgetting"] = json!(if rng.random() { 0.0 } else { rng.random_range(0.0..1.0) });
    model["lr_pD"] = json!(rng.random_range(0.1..2.0));
    let priors = model["D"].as_array().unwrap().clone();
    model["pD"] =
        priors.iter().map(|prior| json!(rng.random_ratio(2, 3).then_some(prior))).collect();
    if !is_sophisticated && rng.random() {
        let sample_goals = |(factor, prior): (usize, &Value)| -> Value {
            let can_have_goals = reference.model["B_dependencies"][factor] == json!([factor]);
            flatten_numbers(prior)
                .iter()
                .map(|_| u8::from(can_have_goals && rng.random_ratio(2, 5)))
                .collect()
        };
        model["H"] = priors.iter().enumerate().map(sample_goals).collect();
        model["inductive_depth"] = json!(rng.random_range(1..5));
        model["inductive_threshold"] = json!(rng.random_range(0.0..0.6));
        model["inductive_epsilon"] = json!(rng.random_range(0.05..0.5));
    }
    model
}

/// A model with no zeros, whose factors and modalities depend on the given factors.
fn sample_dense_model(
    rng: &mut TestRng,
    states: &[usize],
    b_dependencies: &[&[usize]],
    a_dependencies: &[&[usize]],
) -> Value {
    let has_counts = rng.random_ratio(1, 3);
    let mut sample_array = |row_count: usize, factors: &[usize], action_count: Option<usize>| {
        let lengths = factors.iter().map(|&factor| states[factor]);
        let shape: Vec<_> = [row_count].into_iter().chain(lengths).chain(action_count).collect();
        let weights = ArrayD::from_shape_fn(shape, |_| rng.random_range(0.05..1.0_f64).powi(3));
        to_nested_lists((&weights / &weights.sum_axis(Axis(0))).view())
    };
    let factors = 0..states.len();
    let a: Value = a_dependencies.iter().map(|factors| sample_array(4, factors, None)).collect();
    let b: Value = factors
        .clone()
        .map(|factor| sample_array(states[factor], b_dependencies[factor], Some(2)))
        .collect();
    let c: Value =
        a_dependencies.iter().map(|_| json!([sample_array(4, &[], None), [0, 1, -1, 2]])).collect();
    let d: Value = factors.map(|factor| sample_array(states[factor], &[], None)).collect();
    json!({
        "pA": has_counts.then_some(&a), "pB": has_counts.then_some(&b), "A": a, "B": b, "C": c, "D": d,
        "A_dependencies": a_dependencies, "B_dependencies": b_dependencies,
        "precision": 2, "curiosity": true, "novelty": true, "jointInformation": rng.random::<bool>(),
    })
}

/// Returns the joint actions on offer.
fn assert_plans_match(agent: &DiscreteAgent, reference: &BruteForceAgent) -> Vec<usize> {
    let (model, plan, entries) = (&reference.model, agent.plan(), reference.plan());
    for (index, entry) in entries.iter().enumerate() {
        let terms = [&plan.utility, &plan.information_gain, &plan.novelty, &plan.inductive];
        assert_all_close(&terms.map(|series| series[index]), &entry.unwrap_or_default().1, 1e-9);
        assert_eq!(agent.get_next_action(index), entry.map(|(action, _)| action));
    }
    let odds: Vec<f64> = entries
        .iter()
        .map(|entry| entry.map_or(0.0, |(_, terms)| reference.get_odds(terms)))
        .collect();
    let weighted: Vec<f64> =
        odds.iter().zip(flatten_numbers(&model["E"])).map(|(odds, weight)| odds * weight).collect();
    let probabilities =
        normalize(if weighted.iter().any(|&odds| odds > 0.0) { &weighted } else { &odds });
    assert_all_close(&plan.probability, &probabilities, 1e-8);

    let mut sums = vec![0.0; reference.joint_actions.len()];
    for (entry, probability) in entries.iter().zip(probabilities) {
        sums[entry.unwrap_or_default().0] += probability;
    }
    let alpha = model["alpha"].as_f64().unwrap();
    let normalizer = sums.iter().map(|sum| sum.powf(alpha)).sum::<f64>().ln();
    let logs: Vec<f64> = sums.iter().map(|sum| alpha * sum.ln() - normalizer).collect();
    for (actual, expected) in agent.get_action_log_probabilities(&plan).into_iter().zip(&logs) {
        assert!(
            actual == *expected || (actual - expected).abs() < 1e-6,
            "{actual} is not {expected}"
        );
    }
    let expected: Vec<f64> = logs.into_iter().map(f64::exp).collect();
    assert_all_close(&agent.get_action_probabilities(&plan), &expected, 1e-7);
    entries.iter().flatten().map(|&(action, _)| action).collect()
}

/// Both agents take the joint `action`, if any, and observe random outcomes.
fn assert_steps_match(
    agent: &mut DiscreteAgent,
    reference: &mut BruteForceAgent,
    action: Option<usize>,
    rng: &mut TestRng,
) {
    if let Some(action) = action {
        agent.act(&reference.joint_actions[action]).unwrap();
    }
    let sample_outcome =
        |&count: &usize| rng.random_ratio(4, 5).then(|| rng.random_range(0..count));
    let outcomes: Vec<_> = agent.sizes().outcomes.iter().map(sample_outcome).collect();
    let is_possible = reference.step(action, &outcomes);
    assert_eq!(agent.observe_partial(&outcomes).is_ok(), is_possible);
    if !is_possible {
        let no_outcomes = vec![None; outcomes.len()];
        reference.step(action, &no_outcomes);
        agent.observe_partial(&no_outcomes).unwrap();
    }
    for (factor, belief) in agent.beliefs().iter().enumerate() {
        assert_all_close(belief, &reference.get_marginal(factor), 1e-10);
    }
}

fn assert_trials_match(model: &Value, rng: &mut TestRng) {
    let (mut agent, mut reference) = (create_agent(model).unwrap(), BruteForceAgent::new(model));
    for _ in 0..2 {
        assert_steps_match(&mut agent, &mut reference, None, rng);
        for _ in 0..model["trialLength"].as_u64().unwrap() {
            let actions = assert_plans_match(&agent, &reference);
            let action = actions[rng.random_range(0..actions.len())];
            assert_steps_match(&mut agent, &mut reference, Some(action), rng);
        }
        agent.end_trial();
        reference.end_trial();
    }
    let counts = agent.counts();
    for (key, actual) in [("pA", counts.p_a), ("pB", counts.p_b), ("pD", counts.p_d)] {
        let actual: Vec<f64> = actual.iter().flatten().flatten().copied().collect();
        assert_all_close(&actual, &flatten_numbers(&reference.model[key]), 1e-10);
    }
}

fn any_rng() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(seeded_config(150))]

    #[test]
    fn beliefs_plans_and_counts_match_brute_force(model in any_model(), mut rng in any_rng()) {
        assert_trials_match(&add_experiment_keys(model, &mut rng), &mut rng);
    }
}

proptest! {
    #![proptest_config(seeded_config(6))]

    /// One factor, coupled factors, mutually dependent factors, and factors that are planned separately.
    #[test]
    fn dense_models_match_brute_force(mut rng in any_rng()) {
        for model in [
            sample_dense_model(&mut rng, &[27], &[&[0]], &[&[0], &[0]]),
            sample_dense_model(&mut rng, &[9, 3], &[&[1, 0], &[1]], &[&[0, 1], &[1]]),
            sample_dense_model(&mut rng, &[4, 3], &[&[0, 1], &[0, 1]], &[&[0]]),
            sample_dense_model(&mut rng, &[6, 5], &[&[0], &[1]], &[&[0], &[1]]),
        ] {
            assert_trials_match(&add_experiment_keys(model, &mut rng), &mut rng);
        }
    }
}
