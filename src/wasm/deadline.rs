use super::from_js::read_timeout;
use crate::Result;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

fn now_ms() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

/// The time by which a call should return. The default never expires, and never reads the clock.
#[derive(Default)]
pub struct Deadline {
    expiry_ms: Option<f64>,
}

impl Deadline {
    /// `milliseconds` from now. It may be infinite, or negative when a frame has overrun.
    pub fn from_timeout(milliseconds: &JsValue) -> Result<Self> {
        let timeout = read_timeout(milliseconds)?;
        Ok(Self { expiry_ms: (timeout != f64::INFINITY).then(|| now_ms() + timeout) })
    }

    /// Converts it to the core's `has_time` predicate, which is true until the deadline expires.
    pub fn into_predicate(self) -> impl Fn() -> bool {
        move || self.expiry_ms.is_none_or(|expiry_ms| now_ms() < expiry_ms)
    }
}
