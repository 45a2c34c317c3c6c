//! Parsing of input and pasted text.

use crate::common::declared::any_valid_value;
use crate::common::seeded_config;
use freewheel::run::Setting;
use freewheel::settings::parse::parse_value;
use freewheel::settings::{Change, ValueSchema};
use freewheel::{Simulation, each_simulation};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

fn number_schema(min: f64, max: f64) -> Value {
    json!({ "kind": "number", "min": min, "max": max })
}

fn count_schema() -> Value {
    json!({ "kind": "number", "min": 0, "max": 1e9, "whole": true })
}

fn list_schema(item: Value, min: usize, max: usize) -> Value {
    json!({ "kind": "list", "item": item, "min": min, "max": max })
}

fn parse(schema: &Value, input: &str) -> Result<Value, String> {
    let schema: ValueSchema = serde_json::from_value(schema.clone()).unwrap();
    parse_value("x", &schema, input).map(|value| json!(value)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_all_parse_to(schema: &Value, expected: Value, inputs: &[&str]) {
    for input in inputs {
        assert_eq!(parse(schema, input), Ok(expected.clone()), "{input:?}");
    }
}

#[test]
fn equivalent_number_formats_parse_equally() {
    let any = json!({ "kind": "number" });
    assert_all_parse_to(
        &any,
        json!(0.07),
        &["0.07", " .07 ", "0,07", ",07", "7%", "7 %", "7e-2", "+0.07", "\u{feff}0.07"],
    );
    assert_all_parse_to(&any, json!(-0.5), &["-0.5", "−0.5", "–0,5", "-50%", "-5E-1"]);
    assert_all_parse_to(&any, json!(1.125), &["1.125", "1,1250", "112,5 %"]);
    assert_all_parse_to(&any, json!(1234.5), &["1,234.5", "1.234,5", "1 234,5", "1234,500"]);
    assert_all_parse_to(
        &any,
        json!(1e6),
        &["1,000,000", "1.000.000", "1 000 000", "1e6", "1000000."],
    );
    assert_all_parse_to(
        &count_schema(),
        json!(20000.0),
        &[
            "20000",
            "20,000",
            "20 000",
            "20.000",
            "20'000",
            "20\u{202f}000",
            "20_000",
            "2e4",
            "0x4E20",
            "20,000.00",
        ],
    );
    assert_all_parse_to(&count_schema(), json!(100000.0), &["1,00,000"]);
}

#[test]
fn parses_flags_choices_and_text() {
    let flag = json!({ "kind": "flag" });
    assert_all_parse_to(&flag, json!(true), &["", "TRUE", " on", "yes", "1"]);
    assert_all_parse_to(&flag, json!(false), &["False", "off", "no", "0"]);
    assert_eq!(parse(&flag, "maybe").unwrap_err(), "x must be true or false; received \"maybe\"");
    let theme = json!({ "kind": "choice", "options": ["light", "dark"] });
    assert_all_parse_to(&theme, json!("dark"), &["dark", " Dark\n"]);
    assert_eq!(parse(&theme, "dim").unwrap_err(), "x must be one of light, dark; received \"dim\"");
    assert_all_parse_to(&json!({ "kind": "text" }), json!(" S.\n.G"), &[" S.\n.G"]);
}

#[test]
fn parses_pasted_list_formats() {
    let rates = list_schema(number_schema(0.0, 1.0), 2, 10);
    assert_all_parse_to(
        &rates,
        json!([0.25, 0.6]),
        &[
            "0.25,0.6",
            "0.25, 0.6",
            "[0.25, 0.6]",
            "0.25 0.6",
            "25%; 60%",
            "25 %, 60 %",
            "0,25 0,6",
            "0,25; 0,6",
            "0,25, 0,6",
            "0.25\r\n0.6\r\n",
            "0.25/0.6",
        ],
    );
    assert_all_parse_to(
        &rates,
        json!([0.1, 0.2, 0.3, 0.4]),
        &["0.1,0.2,\n0.3,0.4", "0.1,0.2 0.3,0.4"],
    );
    assert_all_parse_to(&rates, json!([0.0, 1.0]), &["0,1", "0,000 1,000"]);

    assert_all_parse_to(
        &list_schema(number_schema(-2.0, 2.0), 2, 65),
        json!([-0.5, 0.0, 1.125, -1.25]),
        &[
            "-0.5,0,1.125,-1.25",
            "−0.5, 0, +1.125, −1.25,",
            "-0,5\t0\t1,125\t-1,25\r\n",
            "\u{feff}−0,500\r\n0,000\r\n1,125\r\n−1,250\r\n\r\n",
            "-0,5;0;1,125;-1,25",
            "\"-0,5\",\"0\",\"1,125\",\"-1,25\"",
            "(-.5, 0, 1.125, -1.25)",
            "[-0.5    0.     1.125\n -1.25 ]",
            "np.array([-5.0e-01,  0.0e+00,  1.125e+00, -1.25e+00])",
        ],
    );

    let counts = list_schema(list_schema(count_schema(), 2, 2), 0, 10);
    assert_all_parse_to(
        &counts,
        json!([[3.0, 1200.0], [4.0, 50.0]]),
        &[
            "3,1200;4,50",
            "[[3, 1200], [4, 50]]",
            "[(3, 1200), (4, 50)]",
            "3 / 1,200\n4 / 50",
            "3\t1200\r\n4\t50\r\n\r\n",
            "3\t1 200\n4\t50",
            "3\t1.200\n4\t50",
        ],
    );
    assert_all_parse_to(&counts, json!([[3.0, 120.0], [5.0, 118.0]]), &["3,120;5,118"]);
    assert_all_parse_to(&counts, json!([[1200.0, 30000.0]]), &["1,200\t30,000", "1,200 / 30,000"]);
    assert_all_parse_to(&counts, json!([]), &["", "[]"]);
}

#[test]
fn errors_name_the_accepted_and_received_values() {
    for input in ["", "abc", "0.5.1", "1 2", "11", "--1", "5%%", "NaN", "inf", "1e999", "1,5,0"] {
        assert_eq!(
            parse(&number_schema(0.1, 10.0), input).unwrap_err(),
            format!("x must be a number from 0.1 to 10; received \"{input}\"")
        );
    }
    assert_eq!(
        parse(&count_schema(), "2,5").unwrap_err(),
        "x must be a whole number from 0 to 1000000000; received \"2,5\""
    );
    let rates = list_schema(number_schema(0.0, 1.0), 2, 10);
    let accepts = "x must be a list of 2 to 10 items, each a number from 0 to 1";
    assert_eq!(parse(&rates, "0.1 1.5 0.2").unwrap_err(), format!("{accepts}; item 2 is \"1.5\""));
    assert_eq!(
        parse(&rates, "rate\n0,1\n0,2").unwrap_err(),
        format!("{accepts}; item 1 is \"rate\"")
    );
    assert_eq!(
        parse(&rates, "0.1").unwrap_err(),
        format!("{accepts}; received a list of length 1")
    );
}

#[test]
fn an_ambiguous_comma_is_rejected() {
    let explanation = "\"1,000\" could be 1000 or 1; write one of those";
    assert_eq!(
        parse(&number_schema(0.1, 10.0), "1,000").unwrap_err(),
        format!("x is ambiguous: {explanation}")
    );
    let priors = list_schema(number_schema(0.01, 1e9), 2, 2);
    assert_eq!(
        parse(&priors, "2 1,000").unwrap_err(),
        format!("x is ambiguous: in item 2, {explanation}")
    );
    assert!(parse(&number_schema(-1000.0, 1000.0), "-1,000").unwrap_err().contains("ambiguous"));
    assert_eq!(parse(&number_schema(-2.0, 2.0), "-1,125"), Ok(json!(-1.125)));
}

/// Formats `value` as a URL stores it.
fn format_for_url(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().any(Value::is_array) { ";" } else { "," };
            items.iter().map(format_for_url).collect::<Vec<_>>().join(separator)
        }
        _ => value.to_string(),
    }
}

/// Converts every number in `value` to a float, as the parser returns it.
fn convert_to_floats(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(convert_to_floats).collect(),
        _ => value.as_f64().map_or(value.clone(), Value::from),
    }
}

fn assert_settings_round_trip<S: Simulation>() {
    for field in Setting::<S>::FIELDS {
        let schema = json!(field.schema);
        let round_trip = |value: Value| {
            prop_assert_eq!(parse(&schema, &format_for_url(&value)), Ok(convert_to_floats(&value)));
            Ok(())
        };
        TestRunner::new(seeded_config(100))
            .run(&any_valid_value(&field.schema), round_trip)
            .unwrap();
    }
}

#[test]
fn every_setting_round_trips_through_its_url_format() {
    each_simulation!(assert_settings_round_trip);
}

proptest! {
    #![proptest_config(seeded_config(5000))]

    #[test]
    fn any_text_gives_a_value_in_range_or_an_error(input in "[-0-9.,;%ex \t\n−()\\[\\]’é]{0,12}") {
        if let Ok(value) = parse(&number_schema(-2.0, 2.0), &input) {
            prop_assert!(value.as_f64().unwrap().abs() <= 2.0);
        }
        if let Ok(value) = parse(&list_schema(list_schema(count_schema(), 2, 2), 0, 3), &input) {
            prop_assert!(serde_json::from_value::<Vec<[f64; 2]>>(value).unwrap().len() <= 3);
        }
    }
}
