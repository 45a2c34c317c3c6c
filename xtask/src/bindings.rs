//! Generates the JavaScript bindings of a wasm file.

use std::error::Error;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

pub fn write_bindings(wasm_path: &Path, output_directory: &Path) -> Result<(), Box<dyn Error>> {
    Bindgen::new()
        .input_path(wasm_path)
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(output_directory)?;
    Ok(())
}
