//! Parsing and validation of a model's JSON.

use super::{create_lamp_model, create_run};
use crate::common::models::{any_model, to_nested_lists};
use crate::common::{assert_all_close, seeded_config};
use freewheel::model::{DiscreteWorld, ModelSettings};
use freewheel::{Job, Run};
use ndarray::ArrayD;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

fn load_run(text: &str) -> freewheel::Result<Run<DiscreteWorld>> {
    Run::new(ModelSettings { model: text.into(), ..Default::default() })
}

/// A stored file with every key of the first released format.
#[test]
fn stored_file_keeps_its_meaning() {
    let mut run = load_run(include_str!("stored.json")).unwrap();
    // The counts' means are 3/4 and 1/4, so a prior of 1:1 and the outcome "dark" give 3:1.
    assert_all_close(&run.observe().beliefs[0], &[0.75, 0.25], 1e-12);
    run.step(5).unwrap();
    let (observation, metadata) = (run.observe(), run.state().metadata());
    assert_eq!(
        (run.current_step(), observation.actions, observation.outcomes),
        (1, vec![1], vec![None])
    );
    assert_eq!(
        (
            observation.options.depth,
            observation.options.precision,
            observation.options.curiosity,
            observation.options.novelty
        ),
        (2, 4.0, false, true)
    );
    assert_eq!((observation.moves_left, metadata.labels.factors[0].grid), (Some(2), Some([1, 2])));
    assert_eq!(metadata.modalities[0].preferences, [[0.0, 1.0], [0.0, 2.0]]);
    // At a rate of 2, the one outcome adds twice the belief to its row.
    let counts = run.state().agent().counts();
    assert_all_close(
        counts.p_a[0].as_ref().unwrap().as_slice().unwrap(),
        &[4.5, 1.5, 1.0, 3.0],
        1e-12,
    );
    assert_eq!(counts.p_b[0].as_ref().unwrap().sum(), 4.0);
}

#[test]
fn errors_name_the_array_index_and_label() {
    #[rustfmt::skip]
    let cases = [
        (json!({ "A": [[[1, 0.2], [0, 0.7]]] }), "A[0] must sum to 1 along its first axis, the outcomes of modality 0 “eye”, but column [:, 1] sums to 0.9 (state 1 “on” of factor 0 “lamp”)"),
        (json!({ "A": [[[0.9, 0.1], [0.3, 0.7]]] }), "axes 0 and 1 look swapped"),
        (json!({ "A": [[[1, 0, 0], [0, 1, 1]]] }), "A[0] must have shape 2×2, not 2×3: its axes are outcomes of modality 0 “eye” × states of factor 0 “lamp”"),
        (json!({ "A": [[[1, 0], [0]]] }), "A[0] must be nested arrays of numbers, with rows of one length, but its item [1] is of length 1, not 2"),
        (json!({ "A": [[[1, 0], [0, null]]] }), "its item [1][1] is null"),
        (json!({ "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 0.5]]]] }), "column [:, 1, 1] sums to 0.5 (state 1 “on” of factor 0 “lamp”, action 1 “light”)"),
        (json!({ "B": [[[1, 0], [0, 1]]] }), "B[0] must have shape 2×2×2, not 2×2"),
        (json!({ "pA": [[[1, 1], [-2, 1]]] }), "pA[0] must hold counts from 0 to 1e30, but [1, 0] is -2 (outcome 1 “bright” of modality 0 “eye”, state 0 “off” of factor 0 “lamp”)"),
        (json!({ "C": [[0, 1], [0, 1]] }), "C must have one item for each modality: 1, not 2"),
        (json!({ "C": [[0, 2e6]] }), "C[0] must hold numbers from -1e6 to 1e6, but [1] is 2000000"),
        (json!({ "D": [[0.5, 0.6]] }), "D[0] must sum to 1 over the states of factor 0 “lamp”, not 1.1"),
        (json!({ "D": [[[0.5, 0.5]]] }), "Is the first a batch axis?"),
        (json!({ "E": [1, 1, 1] }), "E must have one number for each policy: 2, not 3"),
        (json!({ "A_dependencies": [[1]] }), "A_dependencies[0] must list factors from 0 to 0"),
        (json!({ "A_dependencies": [[0.5]] }), "A_dependencies[0][0] must be a whole number from 0 to 4294967295, not 0.5"),
        (json!({ "curiosity": 1 }), "curiosity must be true or false, not integer 1"),
        (json!({ "tieBreaking": "last" }), "tieBreaking must be first or random, not last"),
        (json!({ "notes": "hello" }), "notes must be a list, not string \"hello\""),
        (json!({ "world": { "C": [] } }), "world.C is not part of world; use one of A, B, D,"),
        (json!({ "learn_B": true }), "learn_B needs the counts pB"),
        (json!({ "gamma": 1 }), "gamma is not part of a model; here it is precision"),
        (json!({ "labels": { "factors": [{ "states": ["one"] }] } }), "labels.factors[0].states must have 2 names, not 1"),
        (json!({ "labels": { "factors": [{ "grid": [2, 2] }] } }), "labels.factors[0].grid is 2×2, but factor 0 has 2 states"),
        (json!({ "world": { "D": [[1, 0, 0]] } }), "world.D[0] must have shape 2, not 3"),
        (json!({ "log": { "outcomes": [[0], [2]], "actions": [[0]] } }), "log.outcomes[1][0] must be a whole number from 0 to 1, for modality 0 “eye”"),
        (json!({ "log": { "outcomes": [[0], [0]], "actions": [[1]] } }), "log.outcomes[1][0] is impossible: A[0] gives outcome 0 “dark” of modality 0 “eye” probability 0"),
        (json!({ "log": { "outcomes": [[0], [0], [0]], "actions": [[0]] } }), "log.actions must have one list for each step"),
    ];
    for (overrides, expected) in cases {
        let actual = create_run(&create_lamp_model(overrides)).err().expect(expected).to_string();
        assert!(actual.contains(expected), "{actual}");
    }
    let python_error = load_run("{'A': [[[1.0]]]}").err().unwrap().to_string();
    assert!(
        python_error.contains("line 1 column 2") && python_error.contains("double quotes"),
        "{python_error}"
    );
}

#[test]
fn non_finite_numbers_are_rejected_by_path() {
    for (overrides, path) in [
        (json!({ "precision": "?" }), "precision"),
        (json!({ "trialLength": "?" }), "trialLength"),
        (json!({ "E": [1, "?"] }), "E[1]"),
        (json!({ "pA": [[[1, "?"], [1, 1]]] }), "pA[0]"),
        (json!({ "world": { "D": [[1, "?"]] } }), "world.D[0]"),
        (json!({ "log": { "outcomes": [["?"]] } }), "log.outcomes[0][0]"),
        (json!({ "log": { "outcomes": [[0]], "beliefs": [[[1, "?"]]] } }), "log.beliefs[0][0][1]"),
    ] {
        // Python writes the bare tokens, and the JavaScript API the quoted ones.
        for token in ["NaN", "Infinity", "-Infinity", "1e999", "\"Infinity\""] {
            let error =
                load_run(&create_lamp_model(overrides.clone()).to_string().replace("\"?\"", token))
                    .err()
                    .unwrap();
            assert!(error.field().starts_with(&format!("model.{path}")), "{error}");
            assert!(
                error.reason().contains(if token == "1e999" { "finite" } else { token }),
                "{error}"
            );
        }
    }
}

/// The model has 3 and 4 states, 5 outcomes, 2 and 6 actions, and C has 7 planned steps.
#[test]
fn any_swapped_axes_are_reported_with_the_implied_shape() {
    let create_array = |shape: &[usize]| ArrayD::from_elem(shape, 1.0 / shape[0] as f64);
    let shapes: [(&str, usize, &[usize]); 5] = [
        ("A", 0, &[5, 3, 4]),
        ("B", 0, &[3, 3, 2]),
        ("B", 1, &[4, 4, 6]),
        ("C", 0, &[7, 5]),
        ("pA", 0, &[5, 3, 4]),
    ];
    let mut valid = json!({ "A": [0], "B": [0, 0], "C": [0], "pA": [0] });
    for (key, index, shape) in shapes {
        valid[key][index] = to_nested_lists(create_array(shape).view());
    }
    create_run(&valid).unwrap();
    let format_shape =
        |shape: &[usize]| shape.iter().map(usize::to_string).collect::<Vec<_>>().join("×");
    for (key, index, shape) in shapes {
        let pairs = [(0, 1), (0, 2), (1, 2)].into_iter();
        for (first, second) in pairs.filter(|&(a, b)| b < shape.len() && shape[a] != shape[b]) {
            let (mut model, mut array) = (valid.clone(), create_array(shape));
            array.swap_axes(first, second);
            model[key][index] = to_nested_lists(array.view());
            let actual = create_run(&model).err().unwrap().to_string();
            let [expected_shape, actual_shape] = [shape, array.shape()].map(format_shape);
            let prefix = format!(
                "model.{key}[{index}] must have shape {expected_shape}, not {actual_shape}"
            );
            assert!(actual.starts_with(&prefix), "{actual}");
            assert!(
                actual.ends_with(&format!("Axes {first} and {second} look swapped")),
                "{actual}"
            );
        }
    }
}

#[test]
fn accepts_float32_nulls_numeric_labels_and_a_byte_order_mark() {
    let third = f64::from(1.0_f32 / 3.0);
    let model = create_lamp_model(json!({
        "A": [[[third, third], [third, third], [third, third]]],
        "C": null,
        "depth": 2.0,
        "action_selection": " Deterministic",
        "labels": { "factors": [{ "states": [10, 2.5] }] },
    }));
    let run = load_run(&format!("\u{feff}{model:#}\r\n")).unwrap();
    assert_eq!(run.state().metadata().labels.factors[0].states, ["10", "2.5"]);
}

/// Released versions accepted each form on the left, with the meaning of the one on the right.
#[test]
fn irregular_json_keeps_its_meaning() {
    #[rustfmt::skip]
    let cases = [
        (r#""depth": 3, "depth": 2"#, r#""depth": 2"#),
        (r#""depth": "deep", "d\u0065pth": 2"#, r#""depth": 2"#),
        (r#""depth": 3, "depth": null"#, r#""depth": 1"#),
        (r#""world": {"D": [[1, 0]], "D": [[0, 1]]}"#, r#""world": {"D": [[0, 1]]}"#),
        (r#""log": {"outcomes": 1, "outcomes": [[1]]}"#, r#""log": {"outcomes": [[1]]}"#),
        (r#""labels": {"senses": [{"name": "a", "name": 1.50}]}"#, r#""labels": {"senses": [{"name": "1.50"}]}"#),
        (r#""notes": [1.50, 1e3, -0, 1e999, 123456789012345678901]"#, r#""notes": ["1.50", "1e3", "-0", "1e999", "123456789012345678901"]"#),
        (r#""learn_A": false, "lr_pA": "none", "learn_B": false, "lr_pB": [1]"#, r#""depth": 1"#),
        (r#""depth": 0.2E1, "moves": [[-0], [1.0]], "C": [[1e-999, 1e0]]"#, r#""depth": 2, "C": [[0, 1]]"#),
        (r#""E": null, "pA": [null], "pB": [], "world": null, "labels": {"factors": [null], "senses": null}"#, r#""depth": 1"#),
    ];
    let load_state = |entries: &str| {
        let arrays = r#""A": [[[1, 0], [0, 1]]], "B": [[[[1, 0], [1, 0]], [[0, 1], [0, 1]]]]"#;
        let run = load_run(&format!("\u{feff}{{{arrays}, {entries}}}\u{200b}")).expect(entries);
        let mut metadata = run.state().metadata();
        metadata.labels.factors.retain(|labels| *labels != Default::default());
        (run.observe(), metadata)
    };
    for (irregular, regular) in cases {
        assert_eq!(load_state(irregular), load_state(regular), "{irregular}");
    }
    assert_eq!(load_run(r#"{"depth": 2, "depth": "deep"}"#).err().unwrap().field(), "model.depth");
}

/// Appends the JSON pointers of `value` and its descendants to `pointers`.
fn collect_pointers(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
            collect_pointers(item, format!("{pointer}/{index}"), pointers)
        }),
        Value::Object(items) => items
            .iter()
            .for_each(|(key, item)| collect_pointers(item, format!("{pointer}/{key}"), pointers)),
        _ => {}
    }
    pointers.push(pointer);
}

fn any_edge_case() -> impl Strategy<Value = Value> {
    let edge_case = json!([
        null,
        true,
        "x",
        {},
        [],
        [[]],
        [[], []],
        [0],
        [[0]],
        [1, 0],
        -1,
        0,
        1,
        2,
        3,
        0.5,
        17,
        1e-320,
        1e6,
        1e30,
        1e308,
        4294967296.0
    ]);
    select(edge_case.as_array().unwrap().clone())
}

fn create_recorded_model() -> Value {
    let beliefs = json!([[[1, 0]], [[0.5, 0.5]], [[0, 1]]]);
    let log = json!({
        "outcomes": [[0], [0], [null]], "actions": [[1], [0]], "beliefs": beliefs, "priorBeliefs": beliefs,
        "policyProbabilities": [[0, 0, 1, 0], [0.25, 0.25, 0.5, 0]], "planner": null,
    });
    create_lamp_model(
        json!({ "depth": 2, "E": [1, 0, 0, 1], "alpha": 2, "trialLength": 2, "pB": create_lamp_model(json!({}))["B"], "log": log }),
    )
}

fn assert_valid_run_or_error(text: &str) {
    let Ok(mut run) = load_run(text) else { return };
    run.step(6).unwrap();
    run.state().metadata();
    run.state().compare_log().unwrap().complete();
    let (observation, policies) = (run.observe(), run.state().policies());
    let numbers =
        [&policies.utility, &policies.information_gain, &policies.novelty, &policies.probability];
    assert!(numbers.iter().flat_map(|series| series.iter()).all(|number| number.is_finite()));
    assert_all_close(
        &[policies.probability.iter().sum(), observation.beliefs[0].iter().sum()],
        &[1.0, 1.0],
        1e-9,
    );
}

proptest! {
    #![proptest_config(seeded_config(1000))]

    #[test]
    fn mutated_model_runs_or_is_rejected(
        mut model in prop_oneof![any_model(), Just(serde_json::from_str(include_str!("stored.json")).unwrap()), Just(create_recorded_model())],
        mutations in prop::collection::vec((any::<Index>(), prop::option::of(any_edge_case()), any::<Index>()), 1..3),
        removed_index in prop::option::weighted(0.1, any::<Index>()),
    ) {
        for (target, edge_case, source) in mutations {
            let mut pointers = Vec::new();
            collect_pointers(&model, String::new(), &mut pointers);
            let value = edge_case.unwrap_or_else(|| model.pointer(source.get::<String>(&pointers)).unwrap().clone());
            *model.pointer_mut(target.get::<String>(&pointers)).unwrap() = value;
        }
        let mut text = model.to_string();
        if let Some(removed_index) = removed_index {
            text.remove(removed_index.index(text.len()));
        }
        assert_valid_run_or_error(&text);
    }
}
