use crate::detach::{Shared, call_core};
use crate::error::Result;
use crate::from_python::Argument;
use crate::model::{ModelText, read_parameters};
use crate::package;
use crate::value::Value;
use freewheel::binding::{read_joint_action, read_outcomes};
use freewheel::inference::discrete::{self, DirichletCounts};
use freewheel::model::ParameterValues;
use freewheel::ndarray::ArrayD;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A call that changes an agent.
enum Call {
    Observe(Vec<Option<usize>>),
    Act(Vec<usize>),
    EndTrial,
    Reset,
}

impl Call {
    /// Appends its tag, its length and its items, in which 0 is no observation. The core has
    /// accepted the call, so its limits keep each below 2¹⁶.
    fn encode(&self, words: &mut Vec<u16>) {
        match self {
            Self::Observe(outcomes) => {
                words.extend([0, outcomes.len() as u16]);
                words.extend(
                    outcomes.iter().map(|outcome| outcome.map_or(0, |index| index as u16 + 1)),
                );
            }
            Self::Act(actions) => {
                words.extend([1, actions.len() as u16]);
                words.extend(actions.iter().map(|&action| action as u16));
            }
            Self::EndTrial => words.extend([2, 0]),
            Self::Reset => words.extend([3, 0]),
        }
    }

    /// Removes the first call from `words`.
    fn decode(words: &mut &[u16]) -> Option<Self> {
        let (&tag, &length) = (words.split_off_first()?, words.split_off_first()?);
        let items = words.split_off(..usize::from(length))?.iter().map(|&word| usize::from(word));
        Some(match tag {
            0 => Self::Observe(items.map(|item| item.checked_sub(1)).collect()),
            1 => Self::Act(items.collect()),
            2 => Self::EndTrial,
            _ => Self::Reset,
        })
    }
}

struct AgentState {
    agent: discrete::DiscreteAgent,
    /// The encoded calls that its state depends on. A pickle is these and the model.
    calls: Vec<u16>,
    has_counts: bool,
}

impl AgentState {
    fn apply(&mut self, call: &Call) -> freewheel::Result {
        match call {
            Call::Observe(outcomes) => self.agent.observe_partial(outcomes).map(drop)?,
            Call::Act(actions) => self.agent.act(actions)?,
            Call::EndTrial => self.agent.end_trial(),
            Call::Reset => self.agent.reset(),
        }
        match call {
            Call::EndTrial | Call::Reset if !self.has_counts => self.calls.clear(),
            _ => call.encode(&mut self.calls),
        }
        Ok(())
    }
}

/// pA, pB and pD. A list is `None` if none of its arrays has counts.
pub fn convert_counts(DirichletCounts { p_a, p_b, p_d }: DirichletCounts) -> Value {
    let convert_list = |arrays: Vec<Option<ArrayD<f64>>>| {
        if arrays.iter().all(Option::is_none) {
            return Value::None;
        }
        Value::List(
            arrays.into_iter().map(|array| array.map_or(Value::None, Value::Tensor)).collect(),
        )
    };
    let lists = [("pA", p_a), ("pB", p_b), ("pD", p_d)];
    Value::Record(lists.map(|(name, arrays)| (name, convert_list(arrays))).into())
}

/// An active inference agent for any discrete model. A call that raises has changed nothing.
///
/// `model` and `options` are the arguments of `Model`, so `model` may be a pymdp agent.
/// `parameters` overrides the values of the model's own.
#[pyclass(frozen, subclass, module = "freewheel")]
pub struct DiscreteAgent {
    model: Py<ModelText>,
    parameters: ParameterValues,
    state: Shared<AgentState>,
}

impl DiscreteAgent {
    fn apply(&self, py: Python, call: Call) -> Result {
        self.state.call(py, |state, _| state.apply(&call))
    }
}

#[pymethods]
impl DiscreteAgent {
    #[new]
    #[pyo3(signature = (model, parameters = None, **options))]
    fn new<'py>(
        model: Bound<'py, PyAny>,
        parameters: Option<Argument>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Self> {
        let py = model.py();
        let model = package::get_model_converter(py)?.call((model,), options)?.getattr("_text")?;
        let model = model.cast_into::<ModelText>().map_err(PyErr::from)?.unbind();
        let parameters = read_parameters(parameters)?;
        let agent = call_core(py, |_| model.get().0.create_agent(&parameters))?;
        let DirichletCounts { p_a, p_b, p_d } = agent.counts();
        let has_counts = [p_a, p_b, p_d].iter().flatten().any(Option::is_some);
        let state = Shared::new(AgentState { agent, calls: Vec::new(), has_counts });
        Ok(Self { model, parameters, state })
    }

    /// Updates the belief and then the counts, from an outcome for each modality, or None for no
    /// observation.
    fn observe(&self, outcomes: Argument) -> Result {
        self.apply(outcomes.py(), Call::Observe(read_outcomes(&outcomes.flatten_batch())?))
    }

    /// Propagates the belief through B, given an action for each factor.
    fn act(&self, actions: Argument) -> Result {
        self.apply(actions.py(), Call::Act(read_joint_action(&actions.flatten_batch())?))
    }

    /// Learns D from the trial, if there is a pD, and resets the belief to D.
    fn end_trial(&self, py: Python) -> Result {
        self.apply(py, Call::EndTrial)
    }

    /// Resets the belief to D, and keeps the counts.
    fn reset(&self, py: Python) -> Result {
        self.apply(py, Call::Reset)
    }

    /// The terms and the probability of every policy, from the current belief.
    fn plan(&self, py: Python) -> Result<Value> {
        self.state.try_query(py, |AgentState { agent, .. }| {
            agent.validate_can_plan().map(|()| agent.plan())
        })
    }

    /// The probability of selecting each of `moves`, under the model's `action_selection`.
    fn move_chances(&self, py: Python) -> Result<Value> {
        self.state.try_query(py, |AgentState { agent, .. }| {
            agent.validate_can_plan().map(|()| agent.get_action_probabilities(&agent.plan()))
        })
    }

    /// The indices of the `moves` that some policy makes now.
    fn allowed_moves(&self, py: Python) -> Result<Value> {
        self.state.query(py, |state| state.agent.list_allowed_actions())
    }

    /// The marginal belief about each hidden factor.
    fn beliefs(&self, py: Python) -> Result<Value> {
        self.state.query(py, |state| state.agent.beliefs())
    }

    /// The current `pA`, `pB` and `pD`.
    fn counts(&self, py: Python) -> Result<Value> {
        self.state.call(py, |state, _| Ok(convert_counts(state.agent.counts())))
    }

    /// The joint actions: for each, an action for each factor.
    #[getter]
    fn moves(&self, py: Python) -> Result<Value> {
        self.state.call(py, |state, _| Ok(Value::new(state.agent.joint_actions())))
    }

    fn __getnewargs__(&self) -> (&str, Value) {
        (self.model.get().0.as_str(), Value::new(&self.parameters))
    }

    fn __getstate__(&self, py: Python) -> Result<Vec<u16>> {
        self.state.call(py, |state, _| Ok(state.calls.clone()))
    }

    #[pyo3(signature = (calls, /))]
    fn __setstate__(&self, py: Python, calls: Vec<u16>) -> Result {
        self.state.call(py, |state, signals| {
            let mut words = &calls[..];
            while let Some(call) = Call::decode(&mut words).filter(|_| signals.may_continue()) {
                state.apply(&call)?;
            }
            Ok(())
        })
    }
}
