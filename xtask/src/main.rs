//! `xtask DIRECTORY` writes `declarations.json`, `observations.ts`, `model-keys.json` and
//! `declarations.pyi`, and `xtask DIRECTORY WASM` writes the bindings of WASM.

mod bindings;
mod declarations;
mod model_keys;
mod python_records;
mod python_stubs;
mod types;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    match &paths[..] {
        [output_directory] => write_declarations(output_directory),
        [output_directory, wasm_path] => bindings::write_bindings(wasm_path, output_directory),
        _ => Err("usage: xtask DIRECTORY [WASM]".into()),
    }
}

fn write_declarations(output_directory: &Path) -> Result<(), Box<dyn Error>> {
    fs::write(
        output_directory.join("declarations.json"),
        format!("{:#}", declarations::declare_simulations()),
    )?;
    fs::write(output_directory.join("observations.ts"), types::declare_types())?;
    fs::write(
        output_directory.join("model-keys.json"),
        serde_json::to_string(model_keys::collect_keys())?,
    )?;
    fs::write(output_directory.join("declarations.pyi"), python_stubs::declare_stubs()?)?;
    Ok(())
}
