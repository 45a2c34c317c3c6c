use super::HintTaskRun;
use crate::Result;
use crate::slots::HintTask;
use crate::wasm::job::JobBinding;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl HintTaskRun {
    pub fn fit(&self) -> JobBinding {
        JobBinding::new(self.0.after_last_input(HintTask::start_fit))
    }

    pub fn recovery(&self) -> Result<JobBinding> {
        Ok(JobBinding::new(self.0.state().start_recovery()?))
    }
}
