//! Parameters, expressions and the other keys of an experiment's JSON.

use super::*;
use crate::common::{assert_close, seeded_config};
use freewheel::model::{ParameterValues, format_model, locate_model_error};
use proptest::prelude::*;

fn evaluate(expression: &str) -> Result<f64> {
    let parameters = json!({ "x": { "value": 3 }, "info": { "value": 0.5 }, "β": { "value": 2 } });
    let model = json!({ "parameters": parameters, "C": [[0, expression]], "precision": 1 });
    let run = Run::<DiscreteWorld>::new(ModelSettings {
        model: create_lamp_task(model),
        ..Default::default()
    })?;
    Ok(run.state().metadata().modalities[0].preferences[0][1])
}

#[test]
fn expressions_follow_the_usual_precedence() {
    for (expression, expected) in [
        ("1 - x - info", -2.5),
        ("12 / x / β", 2.0),
        ("1 + x * β ^ 3", 25.0),
        ("-x^2", -9.0),
        ("(-x)**2", 9.0),
        ("β^-1 - 1", -0.5),
        ("x^β * β^β", 36.0),
        ("x * -info", -1.5),
        ("1e-2 * x + .5", 0.53),
        ("exp(-ln(β)) + sqrt(abs(1 - 5))", 2.5),
        ("\t1 − 1/4 ", 0.75),
    ] {
        assert_close(evaluate(expression).unwrap(), expected, 1e-12);
    }
}

#[test]
fn invalid_expressions_are_rejected_by_path() {
    let deep = format!("{}x{}", "(".repeat(17), ")".repeat(17));
    for (expression, expected) in [
        ("2 * gain", "uses \"gain\", which is not a parameter; the model's parameters are"),
        ("1 / (x - 3)", "must be finite"),
        ("sqrt(-x)", "must be finite"),
        (&"x + ".repeat(70), "must be an expression of at most 256 characters, not 280"),
    ] {
        assert_error_starts_with(evaluate(expression), &format!("model.C[0][1] {expected}"));
    }
    for expression in ["", "2x", "1,5", "x +", "* 2 3", "alert(1)", "2^3^2", "2 * -x^2", &deep] {
        assert_error_starts_with(
            evaluate(expression),
            "model.C[0][1] must be a number or an expression",
        );
    }
}

#[test]
fn invalid_keys_are_rejected_by_path() {
    let create_world = |schedule| json!({ "world": { "schedule": schedule } });
    let trial = json!({ "outcomes": [[0], [1]], "actions": [[1]] });
    for (overrides, expected) in [
        (json!({ "parameters": { "2a": { "value": 1 } } }), "parameters.2a must be a name"),
        (json!({ "parameters": { "exp": { "value": 1 } } }), "parameters.exp must be a name"),
        (json!({ "parameters": { "a": { "min": 1 } } }), "parameters.a.value is missing"),
        (
            json!({ "parameters": { "a": { "value": 3, "max": 2 } } }),
            "parameters.a.value must be from",
        ),
        (
            json!({ "parameters": { "a": { "value": 3, "min": 0, "scale": "log" } } }),
            "parameters.a.min must be above 0",
        ),
        (json!({ "A": [[[1, "liking"], [0, 1]]] }), "A[0] must sum to 1"),
        (json!({ "depth": "gain" }), "depth must be a number"),
        (json!({ "fixedHorizon": true, "trialLength": null }), "fixedHorizon needs trialLength"),
        (json!({ "learn_D": true }), "learn_D needs the counts pD"),
        (json!({ "policies": [] }), "policies must have at least one"),
        (
            create_world(json!([{ "trial": 2 }, { "trial": 2 }])),
            "world.schedule[1].trial must be later",
        ),
        (
            create_world(json!([{ "trial": 2, "D": [[1, 1]] }])),
            "world.schedule[0].D[0] must sum to 1",
        ),
        (
            create_world(json!([{ "trial": 2, "D": [[1, "y"]] }])),
            "world.schedule[0].D[0][1] uses \"y\"",
        ),
        (json!({ "log": { "trials": [trial], "outcomes": [[0]] } }), "log.trials replaces"),
        (
            json!({ "log": { "trials": [trial], }, "trialLength": 2 }),
            "log.trials[0].actions must have trialLength rows: 2, not 1",
        ),
        (
            json!({ "log": { "trials": [trial, { "outcomes": [[0], [0]], "actions": [[1]] }] } }),
            "log.trials[1].outcomes[1][0] is impossible",
        ),
    ] {
        assert_error_starts_with(create_lamp_task(overrides).validate(), expected);
    }
}

#[test]
fn parameter_values_are_read_as_people_type_them() {
    let expected = ParameterValues::from_iter([("win", 3.0), ("rate", -0.5)]);
    for text in ["win=3 rate=-0.5", " win = 3, rate: −.5;", r#"{"win": 3, "rate": -5e-1}"#] {
        assert_eq!(text.parse(), Ok(expected.clone()));
    }
    assert_eq!(expected.to_string(), "win=3 rate=-0.5");
    for text in ["win", "win=3,5", "win=three", "win=1 win=2"] {
        assert_error_starts_with(text.parse::<ParameterValues>(), "parameters must");
    }
}

#[test]
fn an_invalid_override_names_the_setting_and_leaves_the_run() {
    let mut run = create_run(&HINT_TASK.into());
    for (text, expected) in [
        ("winn=3", "parameters names \"winn\", which is not a parameter"),
        ("win=NaN", "parameters must give win a finite number"),
        ("hintAccuracy=2", "parameters cannot have hintAccuracy=2, because then A[0] must hold"),
    ] {
        assert_error_starts_with(
            run.configure(|settings| settings.parameters = text.into()),
            expected,
        );
    }
    let metadata = run.state().metadata();
    assert_eq!(metadata.parameters[0].value, 4.0);
    assert_eq!(metadata.bound_options, ["A", "C", "alpha", "forgetting", "lr_pD"]);
    assert_eq!(metadata.bound_preferences, [[1, 2]]);
}

#[test]
fn formatting_keeps_the_order_and_the_numbers() {
    let text = r#"{"trialLength":2,"A":[[[0.50,1e-3,0.25],["1 - p",1,0.75]]],"moves":[[0],[1]],"parameters":{"p":{"value":1}}}"#;
    let expected = r#"{
  "trialLength": 2,
  "A": [
    [
      [0.50, 1e-3, 0.25],
      ["1 - p", 1, 0.75]
    ]
  ],
  "moves": [[0], [1]],
  "parameters": {
    "p": { "value": 1 }
  }
}
"#;
    assert_eq!(format_model(text).unwrap(), expected);
    assert_eq!(format_model(expected).unwrap(), expected);
    assert_error_starts_with(format_model("{\"A\": ["), "model is not JSON");
}

#[test]
fn an_error_is_located_in_utf16_units() {
    let text = "\u{feff}{\"notes\": [\"🙂\"], \"depth\": 1,\r\n\"A\": [[[1, 0], [0, 1]]],\r\n\"B\": [[[[1], [0]], [[0], [1]]]]}";
    assert_eq!(locate_model_error(text), None);
    for (old, new, expected_line, expected_text) in [
        ("\"depth\": 1", "\"depth\": 99", 1, "99"),
        ("[0, 1]]]", "[0, 7]]]", 2, "7"),
        ("[0, 1]]]", "[0, \"p\"]]]", 2, "\"p\""),
        ("[0, 1]]]", "[0]]]", 2, "[0]"),
        ("\"B\":", "\"B\" é", 3, "é"),
        ("]]]]}", "]]]]", 3, "]"),
    ] {
        let invalid = text.replace(old, new);
        let location = locate_model_error(&invalid).unwrap();
        let units: Vec<u16> = invalid.encode_utf16().collect();
        let actual_text = String::from_utf16(&units[location.from..location.to]).unwrap();
        assert_eq!((location.line, &actual_text[..]), (expected_line, expected_text));
    }
    assert_eq!(locate_model_error("").unwrap().line, 1);
}

proptest! {
    #![proptest_config(seeded_config(500))]

    #[test]
    fn any_expression_is_finite_or_an_error(expression in "(x|β|2|1e|\\.|exp|[-+*/^(), {}é]){0,10}") {
        match evaluate(&expression) {
            Ok(value) => prop_assert!(value.is_finite()),
            Err(error) => prop_assert!(error.field().starts_with("model.C[0]")),
        }
    }
}
