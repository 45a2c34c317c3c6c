//! Conversion of results and errors to JavaScript values.

use crate::{Error, FieldVisitor, Simulation};
use js_sys::{Array, Reflect};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// Serializes `value` as plain objects and arrays, with `null` for `None`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).expect("a result should hold no integer beyond 2^53")
}

struct MaskedFieldCollector {
    /// One bit for each remaining field. The lowest is for the next.
    mask: u32,
    values: Array,
}

impl FieldVisitor for MaskedFieldCollector {
    fn visit_field<T: Serialize>(&mut self, compute: impl FnOnce() -> T) {
        if self.mask & 1 == 1 {
            self.values.push(&to_js(&compute()));
        }
        self.mask >>= 1;
    }
}

/// The values of the observation's fields whose bits are set in `mask`, in the order of `S::FIELDS`.
pub fn collect_fields<S: Simulation>(simulation: &S, mask: u32) -> Array {
    const { assert!(S::FIELDS.len() <= u32::BITS as usize) };
    let mut collector = MaskedFieldCollector { mask, values: Array::new() };
    simulation.visit_fields(&mut collector);
    collector.values
}

#[cfg(target_family = "wasm")]
impl Serialize for crate::Series {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&js_sys::Float64Array::from(&self[..]), serializer)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let js_error = js_sys::Error::new(&error.to_string());
        Reflect::set(&js_error, &"field".into(), &error.field().into())
            .expect("a new Error should be extensible");
        js_error.into()
    }
}
