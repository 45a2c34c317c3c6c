//! Proptest strategies for the values that a simulation's schemas accept.

use freewheel::Simulation;
use freewheel::run::{Action, Setting};
use freewheel::settings::{Change, Field, Range, ValueKind, ValueSchema};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

/// Untyped values, keyed by the snake_case identifier of their field.
pub type NamedValues = Vec<(&'static str, Value)>;

fn any_number(Range { min, max, is_integer }: Range) -> impl Strategy<Value = Value> {
    let [min, max] = [min, max].map(|bound| bound.clamp(-1e300, 1e300));
    // Biased toward small magnitudes, which a uniform draw from a wide range rarely reaches.
    let small = (0.0..1.0, any::<bool>()).prop_map(move |(fraction, negative): (f64, bool)| {
        if min > 0.0 {
            min * (max / min).powf(fraction)
        } else {
            fraction.powi(6) * if negative { min } else { max }
        }
    });
    let numbers = prop_oneof![1 => Just(min), 1 => Just(max), 1 => min..=max, 3 => small];
    numbers.prop_map(move |number| {
        let number = number.clamp(min, max);
        if is_integer { json!(number.round() as i64) } else { json!(number) }
    })
}

fn any_map() -> impl Strategy<Value = Value> {
    let rows = (1..7_usize).prop_flat_map(|width| vec(vec(select(&b".....XXGH"[..]), width), 1..7));
    rows.prop_map(|rows| json!(String::from_utf8(rows.join(&b'/')).unwrap().replacen('.', "S", 1)))
}

/// Any value that the schema accepts.
pub fn any_valid_value(schema: &'static ValueSchema) -> BoxedStrategy<Value> {
    match schema.kind {
        ValueKind::Flag => any::<bool>().prop_map(Value::from).boxed(),
        ValueKind::Number => any_number(schema.range()).boxed(),
        ValueKind::Choice => select(schema.options()).prop_map(Value::from).boxed(),
        ValueKind::Text if schema.describe().contains("model") => {
            super::models::any_model().prop_map(|model| json!(model.to_string())).boxed()
        }
        ValueKind::Text => any_map().boxed(),
        ValueKind::List => {
            let (min, max) = (schema.range().min as usize, schema.range().max as usize);
            select(vec![min, max, 3.clamp(min, max)])
                .prop_flat_map(|length| vec(any_valid_value(schema.item()), length))
                .prop_map(Value::from)
                .boxed()
        }
    }
}

/// Valid values for a subset of `fields`, each included with `probability`.
pub fn any_field_subset(
    fields: impl IntoIterator<Item = &'static Field>,
    probability: f64,
) -> BoxedStrategy<NamedValues> {
    let any_optional_value = |field: &'static Field| {
        proptest::option::weighted(
            probability,
            (Just(field.identifier), any_valid_value(&field.schema)),
        )
    };
    let strategies: Vec<_> = fields.into_iter().map(any_optional_value).collect();
    strategies.prop_map(|values| values.into_iter().flatten().collect()).boxed()
}

fn find_field(
    mut fields: impl Iterator<Item = &'static Field>,
    identifier: &str,
) -> &'static Field {
    fields.find(|field| field.identifier == identifier).expect(identifier)
}

pub fn to_changes<S: Simulation>(values: &[(&str, Value)]) -> Vec<Setting<S>> {
    let convert = |(name, value): &(&str, Value)| {
        Change::deserialize_field(find_field(Setting::<S>::FIELDS.iter(), name), value)
    };
    values.iter().map(convert).collect::<Result<_, _>>().unwrap()
}

pub fn to_actions<S: Simulation>(values: &[(&str, Value)]) -> Vec<Action<S>> {
    let convert = |(name, value): &(&str, Value)| {
        Action::deserialize_field(find_field(Action::<S>::fields(), name), value)
    };
    values.iter().map(convert).collect::<Result<_, _>>().unwrap()
}
