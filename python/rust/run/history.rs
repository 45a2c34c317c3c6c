//! A run's history as columns.

use super::Run;
use crate::error::Result;
use crate::from_python::Argument;
use crate::value::Value;
use freewheel::Simulation;
use freewheel::binding::{read_history_interval, read_steps, split_history_columns};
use freewheel::run::HistoryRange;
use pyo3::Python;

impl<S: Simulation> Run<S> {
    pub fn query_history(
        &self,
        py: Python,
        from: Option<Argument>,
        to: Option<Argument>,
        every: Option<Argument>,
    ) -> Result<Value> {
        let range = HistoryRange {
            from: from.map(|from| read_steps("from_", &from, S::MAX_STEPS)).transpose()?,
            to: to.map(|to| read_steps("to", &to, S::MAX_STEPS)).transpose()?,
            every: every.map(|every| read_history_interval(&every, S::MAX_STEPS)).transpose()?,
        };
        self.timeline.call(py, |timeline, signals| {
            let mut table = Vec::new();
            timeline.history(range, &mut table, &|| signals.may_continue())?;
            let mut columns = split_history_columns::<S>(&table);
            let steps = columns.next().into_iter().flatten().map(|step| step as i64).collect();
            let mut fields = vec![("step", Value::IntegerArray(steps))];
            fields.extend(S::COLUMNS.iter().copied().zip(columns.map(Value::FloatArray)));
            Ok(Value::Record(fields))
        })
    }
}
