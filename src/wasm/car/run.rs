//! The car's own methods of `CarRun`.

use super::CarRun;
use crate::car::{self, Score, Terrain};
use crate::wasm::from_js::{self, read_driver, read_hill};
use crate::wasm::job::JobBinding;
use crate::wasm::to_js::to_js;
use crate::{FinalReportJob, Job, Result};
use wasm_bindgen::prelude::*;

fn bind_final_report(job: impl Job + 'static) -> JobBinding {
    JobBinding::new(FinalReportJob::new(job))
}

fn read_positions(positions: &JsValue) -> Result<Vec<f64>> {
    from_js::read_argument("positions", &car::POSITIONS_SCHEMA, positions)
}

// The methods have the public names of the JavaScript API.
#[wasm_bindgen]
impl CarRun {
    pub fn height(position: &JsValue) -> Result<f64> {
        Terrain::Classic.height(from_js::read_argument(
            "position",
            &car::POSITION_SCHEMA,
            position,
        )?)
    }

    #[wasm_bindgen(unchecked_return_type = "Float64Array")]
    pub fn ground(&self, positions: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.0.state().compute_heights(&read_positions(positions)?)?))
    }

    #[wasm_bindgen(js_name = possibleHills, unchecked_return_type = "Float64Array[]")]
    pub fn possible_hills(&self, positions: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.0.state().sample_terrain_heights(&read_positions(positions)?)?))
    }

    #[wasm_bindgen(js_name = computeHeightStdDevs, unchecked_return_type = "Float64Array")]
    pub fn compute_height_std_devs(&self, positions: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.0.state().compute_height_std_devs(&read_positions(positions)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn sculpt(hill: &JsValue, position: &JsValue, lift: &JsValue) -> Result<JsValue> {
        let hill = read_hill(hill)?;
        let position = from_js::read_number("position", position)?;
        Ok(to_js(&car::apply_brush(&hill, position, from_js::read_number("lift", lift)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn stroke(hill: &JsValue, path: &JsValue) -> Result<JsValue> {
        let hill = read_hill(hill)?;
        let path: Vec<[f64; 2]> = from_js::read_argument("path", &car::STROKE_PATH_SCHEMA, path)?;
        Ok(to_js(&car::apply_stroke(&hill, &path)?))
    }

    #[wasm_bindgen(unchecked_return_type = "types.Preset[]")]
    pub fn presets() -> JsValue {
        to_js(&car::list_presets())
    }

    #[wasm_bindgen(unchecked_return_type = "types.CarScenario")]
    pub fn surprise(&self, seed: &JsValue) -> Result<JsValue> {
        let seed = from_js::read_seed("seed", seed)?;
        Ok(to_js(&self.0.create_initial_car().generate_scenario(seed)?))
    }

    pub fn verdict(&self) -> JobBinding {
        bind_final_report(self.0.evaluate_outcome())
    }

    pub fn reach(&self) -> JobBinding {
        bind_final_report(self.0.compute_reachable_set())
    }

    pub fn outcomes(&self) -> JobBinding {
        JobBinding::new(self.0.create_initial_car().compute_outcome_grid())
    }

    pub fn rival(&self, agent: &JsValue) -> Result<CarRun> {
        Ok(Self(self.0.rerun_with_driver(read_driver(agent)?)?))
    }

    pub fn twin(&self) -> CarRun {
        Self(self.0.rerun_with_toggled_curiosity())
    }

    pub fn contest(&self, agent: &JsValue) -> Result<JobBinding> {
        Ok(bind_final_report(self.0.compare_drivers(read_driver(agent)?)?))
    }

    pub fn score(&self) -> JobBinding {
        bind_final_report(self.0.compute_score())
    }

    pub fn benchmarks(&self) -> JobBinding {
        bind_final_report(self.0.create_initial_car().compute_benchmarks())
    }

    #[wasm_bindgen(js_name = getMinParkedSteps)]
    pub fn get_min_parked_steps() -> u32 {
        Score::MIN_PARKED_STEPS
    }

    #[wasm_bindgen(js_name = computeHoldingForces, unchecked_return_type = "number[] | null")]
    pub fn compute_holding_forces(&self) -> JsValue {
        to_js(&self.0.state().compute_holding_forces())
    }

    pub fn beats(score: &JsValue, other: &JsValue) -> Result<bool> {
        Ok(from_js::read_nested::<Score>("score", score)?
            .beats(&from_js::read_nested("other", other)?))
    }

    #[wasm_bindgen(unchecked_return_type = "types.OptimizerTrace | null")]
    pub fn deliberation(&self) -> JsValue {
        to_js(&self.0.state().trace_optimizer())
    }
}
