use super::MazeRun;
use crate::Result;
use crate::wasm::job::JobBinding;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl MazeRun {
    pub fn comparison(&self) -> Result<JobBinding> {
        Ok(JobBinding::new(self.0.state().comparison()?))
    }
}
