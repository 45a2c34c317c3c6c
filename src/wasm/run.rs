//! The binding that every simulation shares, and the conversion of its arguments.

use super::from_js;
use super::to_js::to_js;
use crate::run::{Action, Setting, Timeline};
use crate::{Result, Simulation};
use js_sys::Array;
use wasm_bindgen::JsValue;

/// For each entry of `with_simulations!`, defines a JavaScript class that wraps the simulation's
/// `Timeline`. A separate `#[wasm_bindgen] impl` can add the simulation's own methods.
macro_rules! define_run_bindings {
    ($($module:ident::$simulation:ident => $binding:ident,)+) => {
        use wasm_bindgen::prelude::*;
        $(define_run_bindings!($binding($crate::$module::$simulation));)+
    };
    ($binding:ident($simulation:ty)) => {
        #[wasm_bindgen]
        pub struct $binding($crate::run::Timeline<$simulation>);

        #[wasm_bindgen]
        impl $binding {
            #[wasm_bindgen(constructor)]
            pub fn new(settings: &JsValue) -> $crate::Result<$binding> {
                $crate::run::Timeline::from_changes($crate::wasm::run::read_changes::<$simulation>(settings)?).map(Self)
            }

            pub fn step(&self) -> u32 {
                self.0.step()
            }

            pub fn destination(&self) -> u32 {
                self.0.destination()
            }

            #[wasm_bindgen(js_name = finished)]
            pub fn is_finished(&self) -> bool {
                self.0.is_finished()
            }

            #[wasm_bindgen(unchecked_return_type = "unknown[]")]
            pub fn observe(&self, field_mask: u32) -> js_sys::Array {
                $crate::wasm::to_js::collect_fields(self.0.state(), field_mask)
            }

            #[wasm_bindgen(js_name = startingSettings, unchecked_return_type = "object")]
            pub fn starting_settings(&self) -> JsValue {
                $crate::wasm::to_js::to_js(self.0.settings())
            }

            #[wasm_bindgen(js_name = presentSettings, unchecked_return_type = "object")]
            pub fn current_settings(&self) -> JsValue {
                $crate::wasm::to_js::to_js(self.0.current_settings())
            }

            #[wasm_bindgen(unchecked_return_type = "[number, string, unknown][]")]
            pub fn inputs(&self) -> js_sys::Array {
                $crate::wasm::run::inputs_to_js(&self.0)
            }

            #[wasm_bindgen(js_name = catchUp)]
            pub fn catch_up(&mut self, milliseconds: &JsValue) -> $crate::Result<bool> {
                let deadline = $crate::wasm::deadline::Deadline::from_timeout(milliseconds)?;
                Ok(self.0.catch_up(&deadline.into_predicate()))
            }

            pub fn advance(&mut self, count: &JsValue) -> $crate::Result {
                self.0.advance($crate::wasm::from_js::read_steps("count", count, <$simulation as $crate::Simulation>::MAX_STEPS)?)
            }

            /// A fast path: converting an argument and a `Result` costs more than a cheap step.
            #[wasm_bindgen(js_name = stepOnce)]
            pub fn step_once(&mut self) {
                self.0.advance(1).expect("a count of 1 is valid");
                self.0.catch_up(&|| true);
            }

            pub fn seek(&mut self, step: &JsValue) -> $crate::Result {
                self.0.seek($crate::wasm::from_js::read_steps("step", step, <$simulation as $crate::Simulation>::MAX_STEPS)?)
            }

            pub fn reset(&mut self) {
                self.0.reset();
            }

            pub fn configure(&mut self, settings: &JsValue) -> $crate::Result {
                self.0.configure($crate::wasm::run::read_changes::<$simulation>(settings)?)
            }

            pub fn adjust(&mut self, settings: &JsValue) -> $crate::Result {
                self.0.adjust($crate::wasm::run::read_changes::<$simulation>(settings)?)
            }

            pub fn act(&mut self, input: &JsValue) -> $crate::Result {
                self.0.act($crate::wasm::run::read_actions::<$simulation>(input)?)
            }

            pub fn restore(&mut self, saved_run: &JsValue) -> $crate::Result {
                $crate::wasm::run::restore(&mut self.0, saved_run)
            }

            #[wasm_bindgen(unchecked_return_type = "{ columns: Float64Array[], whole: boolean }")]
            pub fn history(&mut self, options: &JsValue) -> $crate::Result<JsValue> {
                $crate::wasm::history::query_history(&mut self.0, options)
            }
        }
    };
}

pub fn read_changes<S: Simulation>(settings: &JsValue) -> Result<Vec<Setting<S>>> {
    from_js::read_changes::<S::Settings>(&from_js::read_properties("settings", settings)?)
}

pub fn read_actions<S: Simulation>(input: &JsValue) -> Result<Vec<Action<S>>> {
    from_js::read_actions(&from_js::read_properties("input", input)?)
}

/// Converts the timed inputs to an array of `[step, name, value]`.
pub fn inputs_to_js<S: Simulation>(timeline: &Timeline<S>) -> Array {
    let convert = |(step, action): (u32, &Action<S>)| {
        Array::of3(&step.into(), &action.field().name().into(), &to_js(action))
    };
    timeline.inputs().map(convert).collect()
}

/// Restores `timeline` from `saved_run`, an object with the properties `inputs` and `step`.
pub fn restore<S: Simulation>(timeline: &mut Timeline<S>, saved_run: &JsValue) -> Result {
    let properties = from_js::read_properties("moment", saved_run)?;
    let get_property = |key: &str| {
        let property = properties.iter().find(|(name, _)| name == key);
        property.map(|(_, value)| value.clone()).unwrap_or_default()
    };
    let inputs = from_js::read_timed_inputs(&get_property("inputs"), |name| name)?;
    timeline.restore(inputs, from_js::read_steps("step", &get_property("step"), S::MAX_STEPS)?)
}
