//! Conversion of JavaScript arguments to Rust values.

use crate::Result;
use crate::settings::MAX_TEXT_LENGTH;
use js_sys::{Array, ArrayBuffer, DataView, JsString, Object};
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Deserializer;
use wasm_bindgen::prelude::*;

pub use crate::binding::*;

/// Casts an array or a typed array, for access to its length and items only.
pub fn as_list(js: &JsValue) -> Option<&Array> {
    let is_list = js.is_array() || (ArrayBuffer::is_view(js) && !js.is_instance_of::<DataView>());
    is_list.then(|| js.unchecked_ref())
}

impl HostValue for JsValue {
    type Deserializer = Deserializer;

    fn is_null(&self) -> bool {
        JsValue::is_null(self)
    }

    fn as_flag(&self) -> Option<bool> {
        self.as_bool()
    }

    fn as_number(&self) -> Option<f64> {
        self.as_f64()
    }

    fn as_text(&self) -> Option<String> {
        self.as_string()
    }

    fn get_text_length(&self) -> Option<usize> {
        self.dyn_ref::<JsString>().map(|text| text.length() as usize)
    }

    fn as_list(&self) -> Option<impl ExactSizeIterator<Item = Self>> {
        as_list(self).map(Array::iter)
    }

    fn describe_other(&self) -> String {
        if self.is_null_or_undefined() {
            return if self.is_undefined() { "undefined" } else { "null" }.into();
        }
        format!("a value of type {}", self.js_typeof().as_string().unwrap_or_default())
    }

    fn to_deserializer(&self) -> Deserializer {
        self.clone().into()
    }
}

/// The properties of the object argument `name`, except those that are `undefined`.
pub fn read_properties(name: &str, js: &JsValue) -> Result<Vec<(String, JsValue)>> {
    if !is_record(js) {
        return Err(create_type_error(name, "an object of names and values", js));
    }
    let entries = Object::entries(js.unchecked_ref::<Object>());
    let pairs = entries.iter().map(|entry| entry.unchecked_into::<Array>());
    let properties = pairs.map(|pair| (pair.get(0).as_string().unwrap_or_default(), pair.get(1)));
    Ok(properties.filter(|(_, value)| !value.is_undefined()).collect())
}

/// Whether `js` is an object that stores its values as properties, unlike an array or a `Map`.
fn is_record(js: &JsValue) -> bool {
    js.is_object() && !js_sys::Symbol::iterator().js_in(js)
}

/// Whether `js` is a tree of at most [`MAX_VALUES`] values, which serde can safely traverse.
pub fn is_bounded(js: &JsValue) -> bool {
    fn visit(js: &JsValue, depth: usize, value_count: &mut usize) -> bool {
        if !js.is_object() {
            return js.get_text_length().is_none_or(|length| length <= MAX_TEXT_LENGTH);
        }
        let children = match as_list(js) {
            Some(list) => list.clone(),
            None if is_record(js) => Object::values(js.unchecked_ref::<Object>()),
            None => return false,
        };
        *value_count = value_count.saturating_add(children.length() as usize);
        *value_count <= MAX_VALUES
            && depth < MAX_NESTING_DEPTH
            && children.iter().all(|child| visit(&child, depth + 1, value_count))
    }
    visit(js, 0, &mut 0)
}

/// Converts a nested argument of any deserializable type. An error has the invalid value's path.
pub fn read_nested<T: DeserializeOwned>(name: &str, js: &JsValue) -> Result<T> {
    deserialize_nested(name, is_bounded(js).then(|| js.to_deserializer()))
}
