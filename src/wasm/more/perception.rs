use super::PerceptionRun;
use crate::perception::Perception;
use crate::wasm::job::JobBinding;
use crate::wasm::to_js::to_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl PerceptionRun {
    #[wasm_bindgen(unchecked_return_type = "types.Densities")]
    pub fn densities(&self) -> JsValue {
        to_js(&self.0.state().densities())
    }

    #[wasm_bindgen(unchecked_return_type = "types.FreeEnergyMinimum")]
    pub fn lowest(&self) -> JsValue {
        to_js(&self.0.state().lowest())
    }

    pub fn descent(&self) -> JobBinding {
        JobBinding::new(self.0.after_last_input(Perception::descent))
    }
}
