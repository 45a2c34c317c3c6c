//! Properties that every simulation must have, over the whole range of its schemas.

use crate::common::calls::{Call, any_call_sequence};
use crate::common::seeded_config;
use freewheel::run::{Action, HistoryRange, Setting, Timeline};
use freewheel::settings::{Change, Field, Range, Settings, ValueKind, ValueSchema};
use freewheel::{Job, Result, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;
use serde::de::IntoDeserializer;
use serde::de::value::F64Deserializer;
use serde_json::{Value, json};
use std::fmt::Debug;

/// A simulation under test.
trait TestSubject: Simulation<Observation: Debug> {
    /// The number of generated call sequences.
    const CASE_COUNT: u32 = 100;

    /// The debug output of its queries other than `observe`.
    fn format_queries(&self) -> String {
        String::new()
    }
}

impl TestSubject for freewheel::car::MountainCar {
    fn format_queries(&self) -> String {
        format!("{:?}", (self.trace_optimizer(), self.evaluate_outcome().complete()))
    }
}

impl TestSubject for freewheel::bandit::Bandit {
    fn format_queries(&self) -> String {
        format!("{:?}", self.posteriors())
    }
}

impl TestSubject for freewheel::grid::GridWorld {
    fn format_queries(&self) -> String {
        format!("{:?}", (self.routes(), self.backups(0)))
    }
}

impl TestSubject for freewheel::perception::Perception {
    fn format_queries(&self) -> String {
        format!("{:?}", (self.densities(), self.lowest()))
    }
}

impl TestSubject for freewheel::guess::ParkedCar {}

impl TestSubject for freewheel::springs::Springs {}

impl TestSubject for freewheel::lane::Lane {}

impl TestSubject for freewheel::maze::TMaze {}

impl TestSubject for freewheel::slots::HintTask {
    /// Each case replays three agents.
    const CASE_COUNT: u32 = 20;
}

impl TestSubject for freewheel::model::DiscreteWorld {
    /// Planning at the maximum depth takes milliseconds per step.
    const CASE_COUNT: u32 = 20;

    fn format_queries(&self) -> String {
        format!("{:?}", (self.metadata(), self.policies()))
    }
}

#[track_caller]
fn assert_finite(debug_output: &str) {
    let mut tokens = debug_output.split(|character: char| !character.is_alphanumeric());
    assert!(!tokens.any(|word| word == "NaN" || word == "inf"), "{debug_output}");
}

fn create_default_run<S: TestSubject>() -> Timeline<S> {
    Timeline::new(S::Settings::default()).unwrap()
}

/// Completes the replay, and formats the step, observation, history row, settings and inputs.
fn replay_and_format<S: TestSubject>(run: &mut Timeline<S>) -> String {
    run.catch_up(&|| true);
    let mut row = Vec::new();
    run.state().record_columns(&mut row);
    assert_eq!(row.len(), S::COLUMNS.len());
    let inputs: Vec<_> =
        run.inputs().map(|(step, action)| json!([step, action.field().name(), action])).collect();
    let settings = (run.settings(), run.current_settings());
    format!(
        "step {}: {:?} {row:?} {settings:?} {}",
        run.step(),
        run.state().observe(),
        json!(inputs)
    )
}

fn get_history<S: TestSubject>(run: &mut Timeline<S>) -> Vec<f64> {
    let mut table = Vec::new();
    assert!(run.history(HistoryRange::default(), &mut table, &|| true).unwrap());
    table
}

fn assert_finite_and_replayable<S: TestSubject>(calls: &[Call]) {
    let mut run = create_default_run::<S>();
    let mut previous = replay_and_format(&mut run);
    for call in calls {
        let result = call.apply_to(&mut run);
        let current = replay_and_format(&mut run);
        assert_finite(&current);
        assert!(result.is_ok() || current == previous, "{result:?} changed the run");
        previous = current;
    }
    assert_finite(&run.state().format_queries());

    let mut replay = Timeline::<S>::new(run.settings().clone()).unwrap();
    let inputs = run.inputs().map(|(step, action)| (step, action.clone()));
    replay.restore(inputs.collect(), run.step()).unwrap();
    assert_eq!(replay_and_format(&mut replay), previous);
}

/// After each call, the lazy run replays the next of `batch_counts`, which is often 0.
fn assert_lazy_equals_eager<S: TestSubject>(calls: &[Call], batch_counts: &[u8]) {
    let (mut eager, mut lazy) = (create_default_run::<S>(), create_default_run::<S>());
    for (call, &count) in calls.iter().zip(batch_counts.iter().cycle()) {
        assert_eq!(call.apply_to(&mut lazy), call.apply_to(&mut eager));
        eager.catch_up(&|| true);
        for _ in 0..count {
            lazy.catch_up(&|| false);
        }
    }
    assert_eq!(get_history(&mut lazy.clone()), get_history(&mut eager));
    while !lazy.catch_up(&|| false) {}
    assert_eq!(replay_and_format(&mut lazy), replay_and_format(&mut eager));
}

fn list_invalid_values(schema: &ValueSchema) -> Vec<Value> {
    let mut values = vec![json!(null), json!("?"), json!({})];
    let Range { min, max, is_integer } = schema.range();
    match schema.kind {
        ValueKind::Number if is_integer => {
            values.extend([json!(min as i64 - 1), json!(max as i64 + 1), json!(min + 0.5)]);
        }
        ValueKind::Number => values.extend([json!(min.next_down()), json!(max.next_up())]),
        ValueKind::List => values.extend([json!(vec![1; max as usize + 1]), json!([1e300, 1e300])]),
        _ => values.push(json!(1)),
    }
    values
}

#[track_caller]
fn assert_error_names_field(result: Result, field: &Field) {
    let error = result.unwrap_err();
    assert_eq!(error.field(), field.name());
    let has_own_parser = field.schema.kind == ValueKind::Text;
    assert!(has_own_parser || error.reason().contains(&field.schema.describe()), "{error}");
}

fn assert_rejects_invalid_input<S: TestSubject>() {
    let mut run = create_default_run::<S>();
    run.advance(2).unwrap();
    let previous = replay_and_format(&mut run);
    let non_finite: [F64Deserializer<serde_json::Error>; 2] =
        [f64::NAN, f64::INFINITY].map(f64::into_deserializer);
    for field in Setting::<S>::FIELDS {
        let non_finite_results = non_finite.map(|value| Change::deserialize_field(field, value));
        for change in list_invalid_values(&field.schema)
            .into_iter()
            .map(|value| Change::deserialize_field(field, value))
            .chain(non_finite_results)
        {
            assert_error_names_field(
                change.clone().and_then(|change| run.configure(vec![change])),
                field,
            );
            assert_error_names_field(change.and_then(|change| run.adjust(vec![change])), field);
        }
    }
    for field in Action::<S>::fields() {
        let non_finite_results = non_finite.map(|value| Action::deserialize_field(field, value));
        for action in list_invalid_values(&field.schema)
            .into_iter()
            .map(|value| Action::deserialize_field(field, value))
            .chain(non_finite_results)
        {
            assert_error_names_field(
                action.clone().and_then(|action| run.act(vec![action])),
                field,
            );
            assert_error_names_field(
                action.and_then(|action| run.restore(vec![(1, action)], 1)),
                field,
            );
        }
    }
    assert_eq!(S::Settings::find_field("nope").unwrap_err().field(), "nope");
    assert_eq!(Action::<S>::find_field("seed").unwrap_err().field(), "seed");
    assert_eq!(run.advance(S::MAX_STEPS + 1).unwrap_err().field(), "count");
    assert_eq!(run.seek(S::MAX_STEPS + 1).unwrap_err().field(), "step");
    assert_eq!(replay_and_format(&mut run), previous);
}

/// The callback of `with_simulations!`. A simulation without a `TestSubject` impl fails to compile.
macro_rules! define_contract_tests {
    ([] $($wasm_file:ident { $($module:ident::$simulation:ident => $binding:ident,)+ })+) => {$($(
        mod $module {
            use super::*;
            use freewheel::$module::$simulation as S;

            proptest! {
                #![proptest_config(seeded_config(S::CASE_COUNT))]

                #[test]
                fn any_run_is_finite_and_equals_its_replay(calls in any_call_sequence::<S>()) {
                    assert_finite_and_replayable::<S>(&calls);
                }

                #[test]
                fn a_lazy_run_equals_an_eager_one(
                    calls in any_call_sequence::<S>(),
                    batch_counts in vec(prop_oneof![3 => Just(0), 1 => 1..20_u8], 1..8),
                ) {
                    assert_lazy_equals_eager::<S>(&calls, &batch_counts);
                }
            }

            #[test]
            fn invalid_input_is_rejected_by_name_and_changes_nothing() {
                assert_rejects_invalid_input::<S>();
            }
        }
    )+)+};
}

freewheel::with_simulations!(define_contract_tests);
