use crate::detach::{Shared, call_core};
use crate::error::Result;
use crate::from_python::{Argument, merge_keywords, read_keywords};
use crate::run::convert_declarations;
use crate::value::Value;
use freewheel::binding::{declare_settings, read_car_agent_settings, read_number};
use freewheel::car::{self, CarAgentSettings};
use freewheel::settings::{Change, Settings};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A position and a velocity, or `None` for a reset.
type Call = Option<[f64; 2]>;

struct AgentState {
    agent: car::CarAgent,
    /// Every accepted call. The agent is deterministic, so a pickle is these and the settings.
    calls: Vec<Call>,
}

impl AgentState {
    fn drive(&mut self, position: f64, velocity: f64) -> freewheel::Result<f64> {
        let force = self.agent.drive(position, velocity)?;
        self.calls.push(Some([position, velocity]));
        Ok(force)
    }

    fn reset(&mut self) {
        self.agent.reset();
        self.calls.push(None);
    }
}

/// The agent of a `MountainCar`, for an environment that you simulate.
#[pyclass(frozen, subclass, module = "freewheel")]
pub struct CarAgent {
    settings: CarAgentSettings,
    state: Shared<AgentState>,
}

#[pymethods]
impl CarAgent {
    #[new]
    #[pyo3(signature = (settings = None, /, **keywords))]
    fn new<'py>(
        py: Python<'py>,
        settings: Option<Argument<'py>>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> Result<Self> {
        let keywords = merge_keywords(py, "CarAgent", settings, keywords)?;
        let fields = <CarAgentSettings as Settings>::Change::FIELDS.iter();
        let settings = read_car_agent_settings(read_keywords("CarAgent", &keywords, fields)?)?;
        let agent = call_core(py, |_| car::CarAgent::new(settings.clone()))?;
        Ok(Self { settings, state: Shared::new(AgentState { agent, calls: Vec::new() }) })
    }

    /// The settings, as declared.
    #[classattr]
    fn declaration() -> Value {
        let settings = convert_declarations(&declare_settings::<CarAgentSettings>());
        Value::Record(vec![("name", Value::new("CarAgent")), ("settings", settings)])
    }

    /// Incorporates a reading, and returns the force for the next step. It assumes that the last
    /// force was applied.
    fn drive(&self, py: Python, position: Argument, velocity: Argument) -> Result<f64> {
        let position = read_number("position", &position)?;
        let velocity = read_number("velocity", &velocity)?;
        self.state.call(py, |state, _| state.drive(position, velocity))
    }

    /// Starts a new episode, and retains the learned terrain.
    fn reset(&self, py: Python) -> Result {
        self.state.call(py, |state, _| {
            state.reset();
            Ok(())
        })
    }

    fn __getnewargs__(&self) -> (Value,) {
        (Value::new(&self.settings),)
    }

    fn __getstate__(&self, py: Python) -> Result<Value> {
        self.state.call(py, |state, _| Ok(Value::new(&state.calls)))
    }

    #[pyo3(signature = (calls, /))]
    fn __setstate__(&self, py: Python, calls: Vec<Call>) -> Result {
        self.state.call(py, |state, signals| {
            for call in calls.into_iter().take_while(|_| signals.may_continue()) {
                match call {
                    Some([position, velocity]) => drop(state.drive(position, velocity)?),
                    None => state.reset(),
                }
            }
            Ok(())
        })
    }
}
