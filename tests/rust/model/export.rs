//! Exporting a model with the overrides merged in.

use super::{create_lamp_model, create_run};
use crate::common::models::any_model;
use crate::common::{assert_all_close, seeded_config};
use freewheel::Run;
use freewheel::model::{DiscreteWorld, FlagOverride, ModelSettings};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

fn parse_export(run: &Run<DiscreteWorld>) -> Value {
    serde_json::from_str(&run.state().export_model()).unwrap()
}

fn assert_export_has_same_policies(run: &Run<DiscreteWorld>) {
    let reopened = create_run(&parse_export(run)).unwrap();
    assert_eq!(reopened.observe().options, run.observe().options);
    let (actual, expected) = (reopened.state().policies(), run.state().policies());
    assert_eq!(actual.utility, expected.utility);
    assert_all_close(&actual.probability, &expected.probability, 1e-12);
}

#[test]
fn text_is_unchanged_unless_an_override_differs_from_the_model() {
    let text = format!("\u{feff}{:#}\n", create_lamp_model(json!({ "depth": 2 })));
    let settings = ModelSettings { model: text.as_str().into(), ..Default::default() };
    let mut run = Run::<DiscreteWorld>::new(settings).unwrap();
    assert_eq!(run.state().export_model(), text);
    run.adjust(|settings| (settings.depth, settings.novelty) = (2, FlagOverride::On)).unwrap();
    assert_eq!(run.state().export_model(), text);
    run.step(1).unwrap();
    run.adjust(|settings| (settings.precision, settings.novelty) = (4.0, FlagOverride::Model))
        .unwrap();
    assert_eq!(parse_export(&run), create_lamp_model(json!({ "depth": 2, "precision": 4.0 })));
    run.seek(0).unwrap();
    assert_eq!(run.state().export_model(), text);
}

#[test]
fn policy_prior_is_converted_to_the_new_depth() {
    for (weights, depth, expected) in [
        ([1.0, 2.0, 3.0, 4.0], 1, vec![3.0, 7.0]),
        ([1.0, 2.0, 3.0, 4.0], 3, vec![1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0]),
        // The sum of the first two exceeds the limit on E.
        ([1e30, 1e30, 1e30, 0.0], 1, vec![1.0, 0.5]),
    ] {
        let mut run = create_run(&create_lamp_model(json!({ "depth": 2, "E": weights }))).unwrap();
        run.adjust(|settings| settings.depth = depth).unwrap();
        assert_eq!(parse_export(&run)["E"], json!(expected));
        assert_export_has_same_policies(&run);
    }
}

#[test]
fn recorded_policy_probabilities_are_omitted_and_recorded_beliefs_kept() {
    let mut log = json!({ "outcomes": [[0]], "beliefs": [[[0.9, 0.1]]] });
    let expected = log.clone();
    log["policyProbabilities"] = json!([[0.3, 0.7]]);
    let mut run = create_run(&create_lamp_model(json!({ "C": [[0, 1]], "log": log }))).unwrap();
    run.adjust(|settings| settings.depth = 2).unwrap();
    assert_eq!(parse_export(&run)["log"], expected);
    assert_export_has_same_policies(&run);
}

proptest! {
    #![proptest_config(seeded_config(100))]

    #[test]
    fn reopening_an_export_gives_the_same_policies(
        model in any_model(),
        depth in 0..4_usize,
        precision in select(vec![0.0, 0.3, 20.0]),
        flags in prop::array::uniform2(select(vec![FlagOverride::Model, FlagOverride::On, FlagOverride::Off])),
        preference in prop::option::of(-3.0..3.0),
    ) {
        let mut run = create_run(&model).unwrap();
        run.adjust(|settings| {
            (settings.depth, settings.precision) = (depth, precision);
            [settings.curiosity, settings.novelty] = flags;
            settings.preferences = preference.map_or_default(|value| vec![0.0, 0.0, value]);
        }).unwrap();
        assert_export_has_same_policies(&run);
    }
}
