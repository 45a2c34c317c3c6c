use super::{Argument, Bandit, Job, Result, Value};
use crate::detach::query_core;
use freewheel::bandit::{self, TestRow};
use freewheel::binding::{read_index, read_text};
use pyo3::prelude::*;

#[pymethods]
impl Bandit {
    /// Parses the `views` and `clicks` of each row, which are text. An invalid row is reported in
    /// the result.
    #[staticmethod]
    fn read_test(py: Python, rows: Argument) -> Result<Value> {
        let rows: Vec<TestRow> = rows.read_nested("rows")?;
        query_core(py, || Ok(bandit::read_test(&rows)))
    }

    /// Splits a pasted table into rows for `read_test`, or returns None for one cell. `choices`
    /// resolves an ambiguous table.
    #[staticmethod]
    #[pyo3(signature = (text, choices = None))]
    fn split_test(py: Python, text: Argument, choices: Option<Argument>) -> Result<Value> {
        let text = read_text("text", &text)?;
        let choices = choices.map(|choices| choices.read_nested("choices")).transpose()?;
        query_core(py, || bandit::split_test(&text, &choices.unwrap_or_default()))
    }

    /// Parses the setting `form`.
    #[staticmethod]
    fn read_form(py: Python, json: Argument) -> Result<Value> {
        let json = read_text("form", &json)?;
        query_core(py, || bandit::read_form(&json))
    }

    /// Pastes `text` into `field` of a row. Invalid text is reported in the result.
    #[staticmethod]
    fn paste_into_form(
        py: Python,
        rows: Argument,
        row_index: Argument,
        field: Argument,
        text: Argument,
    ) -> Result<Value> {
        let rows: Vec<TestRow> = rows.read_nested("rows")?;
        let (row_index, field) =
            (read_index("row_index", &row_index)?, field.read_nested("field")?);
        let text = read_text("text", &text)?;
        query_core(py, || bandit::paste_into_form(&rows, row_index, field, &text))
    }

    /// Each arm's posterior mean, 95% credible interval and density curve.
    fn posteriors(&self, py: Python) -> Result<Value> {
        self.0.timeline.query(py, |timeline| timeline.state().posteriors())
    }

    /// A job that compares every agent's regret on the current `rates`, over 300 seeds.
    fn race(&self, py: Python) -> Result<Job> {
        self.start_job(py, ("race", &[]), |timeline| Ok(timeline.state().race()))
    }
}
