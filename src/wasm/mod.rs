//! The JavaScript bindings, which only convert values and delegate to the core.
//!
//! An argument arrives as a `JsValue`, and [`from_js`] converts it or returns an error that names
//! it. An object result goes through [`to_js::to_js`], with its TypeScript type named in
//! `unchecked_return_type`; `xtask` generates those types, which are imported as `types`.

#[macro_use]
mod run;

mod deadline;
#[allow(dead_code, reason = "neither wasm file uses every conversion")]
mod from_js;
mod history;
mod job;
mod panic;
mod to_js;

#[cfg(feature = "js-car")]
mod car;
#[cfg(feature = "js-more")]
mod more;

use crate::Result;
use crate::settings::ValueSchema;
use crate::settings::parse::parse_value;
use wasm_bindgen::prelude::*;

// The generated classes use `Symbol.dispose`, which a user's TypeScript `lib` may not include.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"/// <reference lib="esnext.disposable" />
import type * as types from "../observations.js";"#;

/// A random seed of at most six digits, which keeps URLs short.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> u32 {
    getrandom::u32().expect("the system's random source should be available") % 1_000_000
}

/// Parses `text` as a value of `schema`. An error has `name` as its field.
#[wasm_bindgen(js_name = readValue, unchecked_return_type = "unknown")]
pub fn read_value(name: &JsValue, schema: &JsValue, text: &JsValue) -> Result<JsValue> {
    let name = from_js::read_text("name", name)?;
    let schema: ValueSchema = from_js::read_nested("shape", schema)?;
    Ok(to_js::to_js(&parse_value(&name, &schema, &from_js::read_text(&name, text)?)?))
}
