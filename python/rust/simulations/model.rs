use super::{Argument, DiscreteWorld, Job, Result, Value};
use crate::discrete_agent::convert_counts;
use crate::model::read_parameters;
use freewheel::Simulation;
use freewheel::binding::{read_index, read_number, read_steps};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::de::DeserializeOwned;

const DEFAULT_TREE_NODE_COUNT: usize = 40;
const DEFAULT_SEED_COUNT: usize = 100;

fn read_last_step(last_step: &Argument) -> freewheel::Result<u32> {
    read_steps("last_step", last_step, freewheel::model::DiscreteWorld::MAX_STEPS)
}

/// Converts the keywords `array`, `index` and `at`.
fn read_address<T: DeserializeOwned>(
    py: Python,
    keywords: Option<Bound<PyDict>>,
) -> freewheel::Result<T> {
    Argument(keywords.unwrap_or_else(|| PyDict::new(py)).into_any()).read_nested("address")
}

#[pymethods]
impl DiscreteWorld {
    /// The model's sizes, labels and parameters.
    fn outline(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().metadata())
    }

    /// The model's JSON with the current overrides merged in, and if `learned` the current counts.
    #[pyo3(signature = (*, learned = false))]
    fn export_model(&self, py: Python, learned: bool) -> Result<Value> {
        self.0.timeline.query(py, |timeline| {
            let world = timeline.state();
            if learned { world.export_learned_model() } else { world.export_model() }
        })
    }

    /// The terms and the probability of every policy at this step.
    fn plan(&self, py: Python) -> Result<Value> {
        self.0.timeline.call(py, |timeline, _| Ok(Value::new(timeline.state().policies())))
    }

    /// For each entry of `plan()`: its remaining moves, as indices in `outline().moves`.
    fn policy_moves(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().get_policy_moves())
    }

    /// A closed-loop agent's plan after `move`, by default the chosen one, in at most `max_nodes`
    /// nodes, by default 40. None for another agent.
    #[pyo3(signature = (*, r#move = None, max_nodes = None))]
    fn tree(
        &self,
        py: Python,
        r#move: Option<Argument>,
        max_nodes: Option<Argument>,
    ) -> Result<Value> {
        let joint_action = r#move.map(|index| read_index("move", &index)).transpose()?;
        let node_count = max_nodes
            .map_or(Ok(DEFAULT_TREE_NODE_COUNT), |count| read_index("max_nodes", &count))?;
        self.0
            .timeline
            .try_query(py, |timeline| timeline.state().get_plan_tree(joint_action, node_count))
    }

    /// The agent's current `pA`, `pB` and `pD`.
    fn counts(&self, py: Python) -> Result<Value> {
        self.0
            .timeline
            .call(py, |timeline, _| Ok(convert_counts(timeline.state().agent().counts())))
    }

    /// Two axes of the agent's current A or B, selected by `array`, `index` and `at`.
    #[pyo3(signature = (**address))]
    fn slice(&self, py: Python, address: Option<Bound<PyDict>>) -> Result<Value> {
        let request = read_address(py, address)?;
        self.0.timeline.try_query(py, |timeline| timeline.state().slice(&request))
    }

    /// The setting `edits` after the cell at `array`, `index` and `at` is set to `value`.
    #[pyo3(signature = (*, value, **address))]
    fn edit_cell(
        &self,
        py: Python,
        value: Argument,
        address: Option<Bound<PyDict>>,
    ) -> Result<Value> {
        let (address, value) = (read_address(py, address)?, read_number("value", &value)?);
        self.0.timeline.try_query(py, |timeline| timeline.state().edit_cell(address, value))
    }

    /// The expression in the cell at `array`, `index` and `at`, or None if it holds a number.
    #[pyo3(signature = (**address))]
    fn cell_expression(&self, py: Python, address: Option<Bound<PyDict>>) -> Result<Value> {
        let address = read_address(py, address)?;
        self.0.timeline.query(py, |timeline| timeline.state().get_cell_expression(&address))
    }

    /// A new run in the same world, at this step, whose agent has `parameters` and makes every move.
    fn rival(&self, py: Python, parameters: Option<Argument>) -> Result<Py<Self>> {
        let parameters = read_parameters(parameters)?;
        Self::wrap(py, self.0.derive(py, |timeline| timeline.create_rival(&parameters))?)
    }

    /// A job that compares the log's beliefs and policy probabilities with exact inference.
    fn compare_log(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("compare_log", &[]), |timeline| timeline.state().compare_log())
    }

    /// A job that reports each trial from step 0 to `last_step`.
    fn record(&self, py: Python, last_step: Argument) -> Result<Job> {
        let step = read_last_step(&last_step)?;
        self.start_job(py, ("record", &[&last_step]), |timeline| timeline.record(step))
    }

    /// As `record`, with complete trials only. Its report is a log for a fit.
    fn choices(&self, py: Python, last_step: Argument) -> Result<Job> {
        let step = read_last_step(&last_step)?;
        self.start_job(py, ("choices", &[&last_step]), |timeline| timeline.record_choices(step))
    }

    /// A job that reports the rows of Steps CSV, from step 0 to `last_step`.
    fn step_table(&self, py: Python, last_step: Argument) -> Result<Job> {
        let step = read_last_step(&last_step)?;
        self.start_job(py, ("step_table", &[&last_step]), |timeline| {
            timeline.create_step_table(step)
        })
    }

    /// A job that reports the mean and the spread of this agent's runs over `seed_count` other
    /// seeds, by default 100.
    #[pyo3(signature = (last_step, seed_count = None))]
    fn ensemble(
        &self,
        py: Python,
        last_step: Argument,
        seed_count: Option<Argument>,
    ) -> Result<Job> {
        let step = read_last_step(&last_step)?;
        let count = seed_count
            .as_ref()
            .map_or(Ok(DEFAULT_SEED_COUNT), |count| read_index("seed_count", count))?;
        let arguments = Vec::from_iter([&last_step].into_iter().chain(&seed_count));
        self.start_job(py, ("ensemble", &arguments), |timeline| timeline.run_ensemble(step, count))
    }
}
