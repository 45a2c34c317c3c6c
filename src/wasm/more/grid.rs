//! The grid's methods beyond the common run interface.

use super::GridRun;
use crate::Result;
use crate::grid::{FrozenLake, Map};
use crate::wasm::from_js::{self, read_map, read_map_text};
use crate::wasm::to_js::to_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl GridRun {
    pub fn clean(map: &JsValue) -> Result<String> {
        Ok(read_map(map)?.text())
    }

    #[wasm_bindgen(js_name = parseFrozenLake)]
    pub fn parse_frozen_lake(map: &JsValue) -> Result<JsValue> {
        Ok(to_js(&FrozenLake::parse(&read_map_text(map)?)?))
    }

    pub fn paint(map: &JsValue, from: &JsValue, to: &JsValue, letter: &JsValue) -> Result<String> {
        let mut map = read_map(map)?;
        map.paint(
            from_js::read_index("from", from)?,
            from_js::read_index("to", to)?,
            &from_js::read_text("letter", letter)?,
        )?;
        Ok(map.text())
    }

    pub fn resize(map: &JsValue, rows: &JsValue, columns: &JsValue) -> Result<String> {
        let (rows, columns) =
            (from_js::read_index("rows", rows)?, from_js::read_index("columns", columns)?);
        Ok(read_map(map)?.resized(rows, columns)?.text())
    }

    pub fn maze(side: &JsValue, seed: &JsValue) -> Result<String> {
        let side = from_js::read_index("side", side)?;
        Ok(Map::maze(side, from_js::read_seed("seed", seed)?)?.text())
    }

    #[wasm_bindgen(unchecked_return_type = "types.PolicyReport")]
    pub fn routes(&self) -> JsValue {
        to_js(&self.0.state().routes())
    }

    #[wasm_bindgen(unchecked_return_type = "types.Backup[]")]
    pub fn backups(&self, cell: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.0.state().backups(from_js::read_index("cell", cell)?)?))
    }
}
