use super::deadline::Deadline;
use super::to_js::to_js;
use crate::job::work_while;
use crate::{Job, Result};
use wasm_bindgen::prelude::*;

/// An object-safe [`Job`] whose report is a JavaScript value, since a binding cannot be generic.
trait DynJob {
    fn work(&mut self) -> bool;
    fn check(&self) -> Result;
    fn report(&self) -> JsValue;
}

impl<J: Job> DynJob for J {
    fn work(&mut self) -> bool {
        Job::work(self)
    }

    fn check(&self) -> Result {
        Job::check(self)
    }

    fn report(&self) -> JsValue {
        to_js(&Job::report(self))
    }
}

/// The binding of any [`Job`].
#[wasm_bindgen]
pub struct JobBinding(Box<dyn DynJob>);

impl JobBinding {
    pub(super) fn new(job: impl Job + 'static) -> Self {
        Self(Box::new(job))
    }
}

#[wasm_bindgen]
impl JobBinding {
    /// Works for at most about `milliseconds`. Returns whether the job is complete, or its error.
    pub fn work(&mut self, milliseconds: &JsValue) -> Result<bool> {
        let has_time = Deadline::from_timeout(milliseconds)?.into_predicate();
        let is_complete = work_while(&has_time, || self.0.work());
        self.0.check().map(|()| is_complete)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn report(&self) -> JsValue {
        self.0.report()
    }
}
