//! The serde serializer whose output is a [`Value`].

use super::Value;
use serde::ser::{self, Error as _, Impossible, Serialize, Serializer};

type Error = serde::de::value::Error;
type Result<T = Value> = std::result::Result<T, Error>;

pub struct ValueSerializer;

/// Collects the children of a compound value, which `finish` wraps.
pub struct Collector<T> {
    children: Vec<T>,
    finish: fn(Vec<T>) -> Value,
}

impl<T> Collector<T> {
    fn new(length: usize, finish: fn(Vec<T>) -> Value) -> Result<Self> {
        Ok(Self { children: Vec::with_capacity(length), finish })
    }

    fn push(&mut self, child: T) -> Result<()> {
        self.children.push(child);
        Ok(())
    }
}

/// Whether `T` is one of the types, or a reference to one.
macro_rules! is_type {
    ($type:ty, $($candidate:ty)|+) => {
        [$(typeid::of::<$candidate>(), typeid::of::<&$candidate>()),+].contains(&typeid::of::<$type>())
    };
}

/// Collects `$values`, which are all of the variant `$variant`, into the variant `$array`.
macro_rules! collect_array {
    ($values:expr, $variant:ident, $array:ident) => {
        Value::$array(
            $values
                .map(|value| if let Value::$variant(item) = value { item } else { unreachable!() })
                .collect(),
        )
    };
}

macro_rules! serialize_as {
    ($variant:ident: $($method:ident($type:ty)),+) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(Value::$variant(value.into()))
        }
    )+};
}

impl Serializer for ValueSerializer {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Collector<Value>;
    type SerializeTuple = Collector<Value>;
    type SerializeMap = Collector<(Value, Value)>;
    type SerializeStruct = Collector<(&'static str, Value)>;
    type SerializeTupleStruct = Impossible<Value, Error>;
    type SerializeTupleVariant = Impossible<Value, Error>;
    type SerializeStructVariant = Impossible<Value, Error>;

    serialize_as!(Flag: serialize_bool(bool));
    serialize_as!(Integer: serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    serialize_as!(Integer: serialize_u8(u8), serialize_u16(u16), serialize_u32(u32));
    serialize_as!(Float: serialize_f32(f32), serialize_f64(f64));
    serialize_as!(Text: serialize_char(char), serialize_str(&str));

    fn serialize_u64(self, value: u64) -> Result {
        value.try_into().map(Value::Integer).map_err(Error::custom)
    }

    /// The type of the items selects the result, so an empty `Vec<f64>` is an array too.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result {
        let values = items.into_iter().map(|item| Value::new(&item));
        Ok(if is_type!(I::Item, f64) {
            collect_array!(values, Float, FloatArray)
        } else if is_type!(I::Item, u8 | u32 | u64 | usize | i32 | i64) {
            collect_array!(values, Integer, IntegerArray)
        } else if is_type!(I::Item, bool) {
            collect_array!(values, Flag, FlagArray)
        } else {
            Value::List(values.collect())
        })
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::None)
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        Ok(Value::None)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(Value::Record(vec![(variant, value.serialize(self)?)]))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self::SerializeSeq> {
        Collector::new(length.unwrap_or(0), Value::List)
    }

    fn serialize_tuple(self, length: usize) -> Result<Self::SerializeTuple> {
        Collector::new(length, Value::Tuple)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self::SerializeMap> {
        Collector::new(length.unwrap_or(0), Value::Dict)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Self::SerializeStruct> {
        Collector::new(length, Value::Record)
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Self::SerializeTupleStruct> {
        Err(create_unsupported_error(name))
    }

    fn serialize_tuple_variant(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant> {
        Err(create_unsupported_error(name))
    }

    fn serialize_struct_variant(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant> {
        Err(create_unsupported_error(name))
    }
}

fn create_unsupported_error(type_name: &str) -> Error {
    Error::custom(format!("{type_name} has no Python form; use a struct, or a tagged enum"))
}

/// Implements one of serde's traits for compound values, given its methods that add a child.
macro_rules! impl_collector {
    ($trait:ident, $child:ty, $($methods:tt)+) => {
        impl ser::$trait for Collector<$child> {
            type Ok = Value;
            type Error = Error;

            $($methods)+

            fn end(self) -> Result {
                Ok((self.finish)(self.children))
            }
        }
    };
}

impl_collector! { SerializeSeq, Value,
    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.push(Value::new(item))
    }
}

impl_collector! { SerializeTuple, Value,
    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.push(Value::new(item))
    }
}

impl_collector! { SerializeStruct, (&'static str, Value),
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        self.push((name, Value::new(value)))
    }
}

impl_collector! { SerializeMap, (Value, Value),
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.push((Value::new(key), Value::None))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.children.last_mut().expect("a key precedes its value").1 = Value::new(value);
        Ok(())
    }
}
