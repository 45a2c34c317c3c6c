//! Small random models as JSON, with every feature of the format.

use ndarray::{ArrayD, ArrayViewD, Axis};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};

pub fn to_nested_lists(array: ArrayViewD<f64>) -> Value {
    match array.ndim() {
        0 => json!(array.first()),
        _ => array.outer_iter().map(to_nested_lists).collect(),
    }
}

/// Random weights. About a third are zero, but no column is all zeros.
fn sample_weights(rng: &mut TestRng, shape: Vec<usize>) -> ArrayD<f64> {
    let sample_weight = |_| if rng.random_ratio(1, 3) { 0.0 } else { rng.random_range(0.1..3.0) };
    let mut weights = ArrayD::from_shape_fn(shape, sample_weight);
    for mut column in weights.lanes_mut(Axis(0)) {
        let row = rng.random_range(0..column.len());
        column[row] += 0.5;
    }
    weights
}

fn sample_distributions(rng: &mut TestRng, shape: Vec<usize>) -> Value {
    let weights = sample_weights(rng, shape);
    to_nested_lists((&weights / &weights.sum_axis(Axis(0))).view())
}

/// A random subset of the factors, in random order.
fn sample_dependencies(rng: &mut TestRng, factor_count: usize) -> Vec<usize> {
    let mut chosen = Vec::new();
    for factor in 0..factor_count {
        if rng.random_ratio(3, 5) {
            chosen.insert(rng.random_range(0..=chosen.len()), factor);
        }
    }
    chosen
}

fn sample_model(rng: &mut TestRng) -> Value {
    let (factor_count, modality_count) = (rng.random_range(1..=3), rng.random_range(1..=3));
    let states: Vec<usize> = (0..factor_count).map(|_| rng.random_range(1..=3)).collect();
    let actions: Vec<usize> = (0..factor_count).map(|_| rng.random_range(1..=2)).collect();
    let depth = rng.random_range(1..=2);
    let mut model = json!({
        "depth": depth,
        "precision": rng.random_range(0.2..8.0),
        "curiosity": rng.random::<bool>(),
        "novelty": rng.random::<bool>(),
        "jointInformation": rng.random::<bool>(),
        "action_selection": if rng.random() { "stochastic" } else { "deterministic" },
    });
    let mut push = |key: &str, item: Value| match model[key].as_array_mut() {
        Some(list) => list.push(item),
        None => model[key] = json!([item]),
    };
    let get_state_counts =
        |factors: &[usize]| factors.iter().map(|&factor| states[factor]).collect::<Vec<_>>();
    let sample_counts = |rng: &mut TestRng, shape| {
        if rng.random_ratio(1, 3) {
            to_nested_lists(sample_weights(rng, shape).view())
        } else {
            Value::Null
        }
    };
    for factor in 0..factor_count {
        let dependencies = sample_dependencies(rng, factor_count);
        let shape =
            [vec![states[factor]], get_state_counts(&dependencies), vec![actions[factor]]].concat();
        push("B", sample_distributions(rng, shape.clone()));
        push("pB", sample_counts(rng, shape));
        push("B_dependencies", json!(dependencies));
        push("D", sample_distributions(rng, vec![states[factor]]));
    }
    for _ in 0..modality_count {
        let (dependencies, outcomes) =
            (sample_dependencies(rng, factor_count), rng.random_range(1..=3));
        let shape = [vec![outcomes], get_state_counts(&dependencies)].concat();
        push("A", sample_distributions(rng, shape.clone()));
        push("pA", sample_counts(rng, shape));
        push("A_dependencies", json!(dependencies));
        let shape = if rng.random() { vec![depth, outcomes] } else { vec![outcomes] };
        push("C", to_nested_lists(sample_weights(rng, shape).view()));
    }
    if rng.random() {
        let policies = actions.iter().product::<usize>().pow(depth as u32);
        model["E"] = to_nested_lists(sample_weights(rng, vec![policies]).view());
    }
    if rng.random() {
        model["trialLength"] = json!(rng.random_range(1..5));
    }
    model
}

/// If the model has counts, its environment can produce outcomes that the agent gives probability
/// 0.
pub fn any_model() -> impl Strategy<Value = Value> {
    Just(()).prop_perturb(|(), mut rng| sample_model(&mut rng))
}
