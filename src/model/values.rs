//! Leaf values of a model's JSON that need more than serde's built-in deserializers.

use crate::inference::discrete::MAX_ARRAYS;
use ndarray::ArrayD;
use serde::de::{self, DeserializeSeed, IntoDeserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::fmt;

/// The maximum rank of an array: that of a B which depends on every factor.
const MAX_RANK: usize = MAX_ARRAYS + 2;
/// What [`NestedArray`] expects, as its errors state it.
pub const NESTED_ARRAY: &str = "nested arrays of numbers, with rows of one length";

/// A zero-based index. NumPy often stores integers as floats, so 2.0 is accepted as 2.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct ArrayIndex(pub usize);

impl TryFrom<f64> for ArrayIndex {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let index = number as u32;
        if f64::from(index) == number {
            Ok(Self(index as usize))
        } else {
            Err(format!("must be a whole number from 0 to {}, not {number}", u32::MAX))
        }
    }
}

/// A name or a note. A number is taken as it was written, so 1.50 is "1.50".
#[derive(Default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string | number"))]
pub struct LabelText(pub String);

impl<'de> Deserialize<'de> for LabelText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        if json.parse::<f64>().is_ok() {
            return Ok(Self(json.into()));
        }
        let text = serde_json::from_str(json);
        text.map(Self).map_err(|_| de::Error::custom(format!("must be text, not {json}")))
    }
}

/// Deserializes an optional lowercase enum, ignoring case and surrounding whitespace.
pub fn deserialize_keyword<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    Option::<String>::deserialize(deserializer)?
        .map(|text| T::deserialize(text.trim().to_lowercase().into_deserializer()))
        .transpose()
}

/// A number, or an arithmetic expression over the model's parameters.
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number | string"))]
pub enum Scalar {
    Number(f64),
    Expression(String),
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

/// Unlike an untagged enum, it reports the value that it received.
struct ScalarVisitor;

impl Visitor<'_> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a number or an expression")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Scalar, E> {
        Ok(Scalar::Number(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Scalar, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Scalar, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Scalar, E> {
        Ok(Scalar::Expression(text.into()))
    }
}

/// Numbers in nested arrays, as NumPy's `tolist()` returns them. Any entry may be an expression.
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "ArrayLike<number> | readonly (NestedArray | number | string)[]")
)]
pub struct NestedArray {
    /// The entries, with 0 for an expression.
    pub numbers: ArrayD<f64>,
    /// The row-major index and the text of each expression.
    pub expressions: Vec<(usize, String)>,
}

impl<'de> Deserialize<'de> for NestedArray {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut builder = ArrayBuilder::default();
        deserializer.deserialize_any(&mut builder)?;
        let ArrayBuilder { shape, numbers, expressions, .. } = builder;
        let shape: Vec<usize> = shape.into_iter().flatten().collect();
        let numbers = ArrayD::from_shape_vec(shape, numbers).map_err(de::Error::custom)?;
        Ok(Self { numbers, expressions })
    }
}

/// Streams nested lists into a row-major buffer. The first list on each axis sets its length.
#[derive(Default)]
struct ArrayBuilder {
    shape: Vec<Option<usize>>,
    numbers: Vec<f64>,
    expressions: Vec<(usize, String)>,
    /// The number of lists that enclose the next value.
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for &mut ArrayBuilder {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut ArrayBuilder {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(NESTED_ARRAY)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        if self.depth != self.shape.len() {
            return Err(E::invalid_type(Unexpected::Other("a single number"), &self));
        }
        self.numbers.push(number);
        Ok(())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if self.depth == 0 || self.depth != self.shape.len() {
            return Err(E::invalid_type(Unexpected::Str(text), &self));
        }
        self.expressions.push((self.numbers.len(), text.into()));
        self.visit_f64(0.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let axis = self.depth;
        if axis == self.shape.len() {
            if !self.numbers.is_empty() || axis == MAX_RANK {
                return Err(de::Error::invalid_type(Unexpected::Seq, &self));
            }
            self.shape.push(None);
        }
        self.depth += 1;
        let mut length = 0;
        while items.next_element_seed(&mut *self)?.is_some() {
            length += 1;
        }
        self.depth -= 1;
        let expected = *self.shape[axis].get_or_insert(length);
        if length != expected {
            let actual = format!("of length {length}, not {expected}");
            return Err(de::Error::invalid_type(Unexpected::Other(&actual), &self));
        }
        Ok(())
    }
}
