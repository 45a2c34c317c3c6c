use super::BanditRun;
use crate::Result;
use crate::bandit::{self, TestRow};
use crate::wasm::from_js;
use crate::wasm::job::JobBinding;
use crate::wasm::to_js::to_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl BanditRun {
    #[wasm_bindgen(js_name = readTest, unchecked_return_type = "types.ParsedCounts")]
    pub fn read_test(rows: &JsValue) -> Result<JsValue> {
        let rows: Vec<TestRow> = from_js::read_nested("rows", rows)?;
        Ok(to_js(&bandit::read_test(&rows)))
    }

    #[wasm_bindgen(js_name = splitTest, unchecked_return_type = "types.PastedTest | null")]
    pub fn split_test(text: &JsValue, choices: &JsValue) -> Result<JsValue> {
        let choices = from_js::read_nested("choices", choices)?;
        Ok(to_js(&bandit::split_test(&from_js::read_text("text", text)?, &choices)?))
    }

    #[wasm_bindgen(js_name = readForm, unchecked_return_type = "types.ParsedForm")]
    pub fn read_form(json: &JsValue) -> Result<JsValue> {
        Ok(to_js(&bandit::read_form(&from_js::read_text("form", json)?)?))
    }

    #[wasm_bindgen(js_name = pasteIntoForm, unchecked_return_type = "types.PasteOutcome")]
    pub fn paste_into_form(
        rows: &JsValue,
        row_index: &JsValue,
        field: &JsValue,
        text: &JsValue,
    ) -> Result<JsValue> {
        let rows: Vec<TestRow> = from_js::read_nested("rows", rows)?;
        let (row_index, field) =
            (from_js::read_index("rowIndex", row_index)?, from_js::read_nested("field", field)?);
        Ok(to_js(&bandit::paste_into_form(
            &rows,
            row_index,
            field,
            &from_js::read_text("text", text)?,
        )?))
    }

    #[wasm_bindgen(unchecked_return_type = "types.Posteriors")]
    pub fn posteriors(&self) -> JsValue {
        to_js(&self.0.state().posteriors())
    }

    pub fn race(&self) -> JobBinding {
        JobBinding::new(self.0.state().race())
    }
}
