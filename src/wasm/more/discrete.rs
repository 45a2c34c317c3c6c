//! JavaScript bindings of the discrete agent and the model simulation.

use super::ModelRun;
use super::nested::NestedLists;
use crate::inference::discrete::DiscreteAgent;
use crate::model::{DiscreteWorld, MAX_BYTES, ModelText, ParameterValues};
use crate::settings::ValueSchema;
use crate::wasm::from_js;
use crate::wasm::job::JobBinding;
use crate::wasm::to_js::to_js;
use crate::{Result, Simulation};
use ndarray::ArrayD;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Converts the argument `name`, which TypeScript has serialized.
pub(super) fn read_json(name: &str, json: &JsValue) -> Result<String> {
    from_js::read_argument(name, &ValueSchema::long_text("an object, or its JSON", MAX_BYTES), json)
}

pub(super) fn read_model(json: &JsValue) -> Result<ModelText> {
    read_json("model", json).map(ModelText::from)
}

/// Converts an object of names and numbers, or their text form.
pub(super) fn read_parameters(parameters: &JsValue) -> Result<ParameterValues> {
    if parameters.is_string() {
        return from_js::read_text("parameters", parameters)?.parse();
    }
    let read_entry = |(name, value): (String, JsValue)| {
        from_js::read_number(&format!("parameters.{name}"), &value).map(|value| (name, value))
    };
    from_js::read_properties("parameters", parameters)?.into_iter().map(read_entry).collect()
}

fn read_last_step(last_step: &JsValue) -> Result<u32> {
    from_js::read_steps("lastStep", last_step, DiscreteWorld::MAX_STEPS)
}

/// A list is `null` if none of its arrays has counts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DirichletCounts<'a> {
    p_a: Option<Vec<Option<NestedLists<'a>>>>,
    p_b: Option<Vec<Option<NestedLists<'a>>>>,
    p_d: Option<Vec<Option<NestedLists<'a>>>>,
}

fn convert_counts(agent: &DiscreteAgent) -> JsValue {
    fn convert_arrays(arrays: &[Option<ArrayD<f64>>]) -> Option<Vec<Option<NestedLists<'_>>>> {
        let items = arrays.iter().map(|array| array.as_ref().map(NestedLists::new));
        arrays.iter().any(Option::is_some).then(|| items.collect())
    }
    let counts = agent.counts();
    to_js(&DirichletCounts {
        p_a: convert_arrays(&counts.p_a),
        p_b: convert_arrays(&counts.p_b),
        p_d: convert_arrays(&counts.p_d),
    })
}

/// A [`DiscreteAgent`] for JavaScript.
#[wasm_bindgen]
pub struct DiscreteAgentBinding(DiscreteAgent);

#[wasm_bindgen]
impl DiscreteAgentBinding {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &JsValue, parameters: &JsValue) -> Result<DiscreteAgentBinding> {
        read_model(json)?.create_agent(&read_parameters(parameters)?).map(Self)
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    #[wasm_bindgen(js_name = endTrial)]
    pub fn end_trial(&mut self) {
        self.0.end_trial();
    }

    pub fn observe(&mut self, outcomes: &JsValue) -> Result {
        self.0.observe_partial(&from_js::read_outcomes(outcomes)?).map(drop)
    }

    pub fn act(&mut self, actions: &JsValue) -> Result {
        self.0.act(&from_js::read_joint_action(actions)?)
    }

    #[wasm_bindgen(unchecked_return_type = "types.Policies")]
    pub fn plan(&self) -> Result<JsValue> {
        self.0.validate_can_plan()?;
        Ok(to_js(&self.0.plan()))
    }

    #[wasm_bindgen(js_name = moveChances)]
    pub fn get_action_probabilities(&self) -> Result<Vec<f64>> {
        self.0.validate_can_plan()?;
        Ok(self.0.get_action_probabilities(&self.0.plan()))
    }

    #[wasm_bindgen(js_name = allowedMoves, unchecked_return_type = "number[]")]
    pub fn list_allowed_actions(&self) -> JsValue {
        to_js(&self.0.list_allowed_actions())
    }

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn beliefs(&self) -> JsValue {
        to_js(&self.0.beliefs())
    }

    #[wasm_bindgen(unchecked_return_type = "object")]
    pub fn counts(&self) -> JsValue {
        convert_counts(&self.0)
    }
}

#[wasm_bindgen]
impl ModelRun {
    #[wasm_bindgen(unchecked_return_type = "types.ModelMetadata")]
    pub fn outline(&self) -> JsValue {
        to_js(&self.0.state().metadata())
    }

    #[wasm_bindgen(unchecked_return_type = "types.Slice")]
    pub fn slice(&self, request: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.0.state().slice(&from_js::read_nested("cut", request)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "types.Policies")]
    pub fn plan(&self) -> JsValue {
        to_js(self.0.state().policies())
    }

    #[wasm_bindgen(unchecked_return_type = "object")]
    pub fn counts(&self) -> JsValue {
        convert_counts(self.0.state().agent())
    }

    #[wasm_bindgen(js_name = exportModel)]
    pub fn export_model(&self) -> String {
        self.0.state().export_model()
    }

    #[wasm_bindgen(js_name = exportLearnedModel)]
    pub fn export_learned_model(&self) -> String {
        self.0.state().export_learned_model()
    }

    #[wasm_bindgen(js_name = policyMoves, unchecked_return_type = "number[][]")]
    pub fn get_policy_moves(&self) -> JsValue {
        to_js(&self.0.state().get_policy_moves())
    }

    #[wasm_bindgen(js_name = tree, unchecked_return_type = "types.PlanTree | null")]
    pub fn get_plan_tree(&self, joint_action: &JsValue, max_nodes: &JsValue) -> Result<JsValue> {
        let joint_action =
            (!joint_action.is_undefined()).then(|| from_js::read_index("move", joint_action));
        let max_node_count = from_js::read_index("maxNodes", max_nodes)?;
        Ok(to_js(&self.0.state().get_plan_tree(joint_action.transpose()?, max_node_count)?))
    }

    #[wasm_bindgen(js_name = editCell)]
    pub fn edit_cell(&self, address: &JsValue, value: &JsValue) -> Result<String> {
        let address = from_js::read_nested("cell", address)?;
        self.0.state().edit_cell(address, from_js::read_number("value", value)?)
    }

    #[wasm_bindgen(js_name = cellExpression)]
    pub fn get_cell_expression(&self, address: &JsValue) -> Result<Option<String>> {
        Ok(self.0.state().get_cell_expression(&from_js::read_nested("cell", address)?))
    }

    #[wasm_bindgen(js_name = rival)]
    pub fn create_rival(&self, parameters: &JsValue) -> Result<ModelRun> {
        self.0.create_rival(&read_parameters(parameters)?).map(Self)
    }

    pub fn record(&self, last_step: &JsValue) -> Result<JobBinding> {
        self.0.record(read_last_step(last_step)?).map(JobBinding::new)
    }

    #[wasm_bindgen(js_name = choices)]
    pub fn record_choices(&self, last_step: &JsValue) -> Result<JobBinding> {
        self.0.record_choices(read_last_step(last_step)?).map(JobBinding::new)
    }

    #[wasm_bindgen(js_name = stepTable)]
    pub fn create_step_table(&self, last_step: &JsValue) -> Result<JobBinding> {
        self.0.create_step_table(read_last_step(last_step)?).map(JobBinding::new)
    }

    #[wasm_bindgen(js_name = ensemble)]
    pub fn run_ensemble(&self, last_step: &JsValue, seed_count: &JsValue) -> Result<JobBinding> {
        let seed_count = from_js::read_index("seedCount", seed_count)?;
        self.0.run_ensemble(read_last_step(last_step)?, seed_count).map(JobBinding::new)
    }

    #[wasm_bindgen(js_name = compareLog)]
    pub fn compare_log(&self) -> Result<JobBinding> {
        Ok(JobBinding::new(self.0.state().compare_log()?))
    }
}
