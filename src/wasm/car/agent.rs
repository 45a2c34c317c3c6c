use crate::Result;
use crate::car::CarAgent;
use crate::wasm::from_js;
use wasm_bindgen::prelude::*;

/// A [`CarAgent`] for JavaScript.
#[wasm_bindgen]
pub struct CarAgentBinding(CarAgent);

#[wasm_bindgen]
impl CarAgentBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &JsValue) -> Result<CarAgentBinding> {
        let properties = from_js::read_properties("settings", settings)?;
        CarAgent::new(from_js::read_car_agent_settings(properties)?).map(Self)
    }

    pub fn drive(&mut self, position: &JsValue, velocity: &JsValue) -> Result<f64> {
        self.0.drive(
            from_js::read_number("position", position)?,
            from_js::read_number("velocity", velocity)?,
        )
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }
}
