//! A panic aborts with a wasm trap, which has no message. The hook stores the message, so that the
//! JavaScript engine can include it in the error that it throws.

use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static PANIC_MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(start)]
fn install_panic_hook() {
    std::panic::set_hook(Box::new(|panic| PANIC_MESSAGE.set(Some(panic.to_string()))));
}

/// Returns the last panic's message and clears it.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    PANIC_MESSAGE.take()
}
